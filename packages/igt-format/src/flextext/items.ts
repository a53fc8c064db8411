import { childNamed, childrenNamed, type XmlElement } from '../xml/index.js';

export function itemsOf(parent: XmlElement, type: string): XmlElement[] {
  return parent.children.filter(
    ({ name, attributes }) => name === 'item' && attributes.type === type,
  );
}

/** An item's text, which is split into `<run>`s where it mixes writing systems or styles. */
export function textOf(item: XmlElement | undefined): string {
  const runs = childrenNamed(item, 'run');
  return (runs.length > 0 ? runs.map((run) => run.text).join('') : (item?.text ?? '')).trim();
}

export const languageOf = (item: XmlElement): string => item.attributes.lang ?? '';

/** The item in this language, even if it is empty. */
export function itemIn(parent: XmlElement, type: string, language: string): XmlElement | undefined {
  const items = itemsOf(parent, type).filter((item) => [language, ''].includes(languageOf(item)));
  return items.find(textOf) ?? items[0];
}

/** The text in this language, or else in the first that has any, as for a foreign word. */
export function anyText(parent: XmlElement, type: string, language: string): string {
  return textOf(itemIn(parent, type, language)) || textOf(itemsOf(parent, type).find(textOf));
}

export function isGuess(element: XmlElement | undefined): boolean {
  return element?.attributes.analysisStatus?.startsWith('guess') ?? false;
}

/** Older exports call a sentence `<word>`, so every child of `<phrases>` is one. */
export function phrasesOf(text: XmlElement): XmlElement[] {
  return childrenNamed(text, 'paragraphs')
    .flatMap((paragraphs) => childrenNamed(paragraphs, 'paragraph'))
    .flatMap((paragraph) => childrenNamed(paragraph, 'phrases'))
    .flatMap((phrases) =>
      phrases.children.filter(({ name }) => name === 'phrase' || name === 'word'),
    );
}

export function wordsOf(phrase: XmlElement): XmlElement[] {
  return childrenNamed(childNamed(phrase, 'words'), 'word');
}

export function morphsOf(word: XmlElement): XmlElement[] {
  return childrenNamed(childNamed(word, 'morphemes'), 'morph');
}
