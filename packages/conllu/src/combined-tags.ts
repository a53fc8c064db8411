/** The three tasks of a GUA-SPA tag. Span labels are `O`, `B-class` or `I-class`. */
export interface TagParts {
  language: string;
  entity: string;
  /** A bare `es` gives `O`. Only the whole corpus shows whether that is a missing label. */
  codeClass: string;
}

/** The language label whose spans are named entities. Any other's spans are code classes. */
const ENTITY_LANGUAGE = 'ne';

/**
 * @example
 * splitTag('ne-b-per'); // { language: 'ne', entity: 'B-per', codeClass: 'O' }
 * splitTag('es-i-ul'); // { language: 'es', entity: 'O', codeClass: 'I-ul' }
 */
export function splitTag(tag: string): TagParts {
  const marker = /(?<=.)-([bi])-(?=.)/is.exec(tag);
  if (!marker) return { language: tag, entity: 'O', codeClass: 'O' };
  const language = tag.slice(0, marker.index);
  const span = `${marker[1].toUpperCase()}-${tag.slice(marker.index + marker[0].length)}`;
  return language.toLowerCase() === ENTITY_LANGUAGE
    ? { language, entity: span, codeClass: 'O' }
    : { language, entity: 'O', codeClass: span };
}

/** The inverse of {@link splitTag}. A tag holds one span label, so an entity wins over a class. */
export function joinTag(parts: Pick<TagParts, 'language'> & Partial<TagParts>): string {
  const { language, entity = 'O', codeClass = 'O' } = parts;
  const span = entity === 'O' ? codeClass : entity;
  return span === 'O' ? language : `${language}-${span[0].toLowerCase()}${span.slice(1)}`;
}
