import { HEADWORD_HEADINGS, plainHeading } from '@glosskit/igt-format/identify';
import type { MeaningKind, ReadOptions } from './dictionary.js';

interface MeaningColumn {
  index: number;
  kind: MeaningKind;
  language: string;
  field?: string;
}

/** Which cells of a row hold what, counting from 0. */
export interface Columns {
  form: number;
  variants: number[];
  plurals: number[];
  meanings: MeaningColumn[];
  category?: number;
  homograph?: number;
  morphType?: number;
}

const VARIANT_NAME = /^(?:(?:variant|allomorph|alternate|alternative)(?:s| forms?)?|va)$/;
const PLURAL_NAME = /^(?:plural(?:s| forms?)?|pl)$/;
const CATEGORY_NAME =
  /^(?:p ?o ?s|ps|parts? ?of ?speech|(?:word |lexical )?class|(?:grammatical |lexical )?(?:category|info)|cat[eé]gor(?:ie|[ií]a)(?: gramm?aticale?)?)$/;
const HOMOGRAPH_NAME = /^(?:hm|hn|homo(?:graph|nym)(?: (?:number|no))?)$/;
const TYPE_NAME = /^(?:morph(?:eme)? ?)?type$/;
const OTHER_NAME = /^$|\b(?:id|no|number|notes?|comments?|examples?|sentence|source|date|audio)\b/;
const GLOSS_WORD = /^(?:gloss|glosses|glosa|glose)$/;
const DEFINITION_WORD =
  /^(?:definitions?|meanings?|translations?|senses?|definición|définition|significado|traducción|traduction|tradução|перевод)$/;
const NOT_A_LANGUAGE = /^(?:id|no|number|\d+|notes?|examples?|sentence|source|literal|type|count)$/;
/** Languages in which dictionaries are commonly glossed. */
const LANGUAGE_NAME =
  /^(?:en|eng|english|spanish|french|portuguese|russian|german|indonesian|malay|chinese|mandarin|japanese|arabic|hindi|nepali|thai|swahili|dutch|italian|tok pisin|bislama|español|castellano|français|português|deutsch|русский|(?:bahasa )?indonesia|inglés|anglais)$/;
const MDF_COLUMNS = new Map<string, [MeaningKind, string]>([
  ['ge', ['glosses', 'en']],
  ['gn', ['glosses', 'national']],
  ['de', ['definitions', 'en']],
]);

function meaningColumn(name: string, index: number): MeaningColumn[] {
  const known = MDF_COLUMNS.get(name);
  if (known) return [{ index, kind: known[0], language: known[1] }];
  if (LANGUAGE_NAME.test(name)) return [{ index, kind: 'definitions', language: name }];
  const words = name.replace(/ ?\d+$/, '').split(' ');
  const rest = words.filter((word) => !GLOSS_WORD.test(word) && !DEFINITION_WORD.test(word));
  const language = rest.join(' ');
  const isLanguage =
    LANGUAGE_NAME.test(language) || (rest.length < 2 && !NOT_A_LANGUAGE.test(language));
  if (rest.length === words.length || !isLanguage) return [];
  const kind = words.some((word) => GLOSS_WORD.test(word)) ? 'glosses' : 'definitions';
  return [{ index, kind, language }];
}

/** A translation that follows an example is the example's. */
function meaningColumns(names: readonly string[]): MeaningColumn[] {
  const example = names.findIndex((name) => /\b(?:example|sentence)/.test(name));
  const all = names.flatMap(meaningColumn);
  const own = all.filter(
    ({ index }) => example < 0 || index < example || !names[index].includes('transl'),
  );
  return own.length > 0 ? own : all;
}

export const isColumnNumber = (field?: string): boolean => /^[1-9]\d*$/.test(field ?? '');

/** Finds as many of the columns as a row names. One that is missing is -1. */
export function findColumns(row: readonly string[], options: ReadOptions): Columns {
  const names = row.map(plainHeading);
  const named = (field: string): number => {
    if (!isColumnNumber(field)) return names.indexOf(plainHeading(field));
    return Number(field) <= row.length ? Number(field) - 1 : -1;
  };
  const matching = (pattern: RegExp): number[] =>
    names.flatMap((name, index) => (pattern.test(name) ? index : []));

  const forms = (options.formField ? [options.formField] : HEADWORD_HEADINGS).map(named);
  let form = forms.find((index) => index >= 0) ?? -1;
  const meanings: MeaningColumn[] = options.glossField
    ? [{ index: named(options.glossField), kind: 'glosses', language: '' }]
    : meaningColumns(names).filter(({ index }) => index !== form);
  for (const meaning of meanings) meaning.field = row.at(meaning.index)?.trim();
  if (form < 0 && !options.formField && meanings.length > 0) {
    // Headwords are often headed by the name of their language, which is then the one unknown heading.
    const known = [VARIANT_NAME, PLURAL_NAME, CATEGORY_NAME, HOMOGRAPH_NAME, TYPE_NAME, OTHER_NAME];
    const claimed = new Set([...known.flatMap(matching), ...meanings.map(({ index }) => index)]);
    const others = [...names.keys()].filter((index) => !claimed.has(index));
    if (others.length === 1) [form] = others;
  }
  return {
    form,
    meanings: meanings.filter(({ index }) => index >= 0),
    variants: options.variantFields?.map(named) ?? matching(VARIANT_NAME),
    plurals: matching(PLURAL_NAME),
    category: matching(CATEGORY_NAME).at(0),
    homograph: matching(HOMOGRAPH_NAME).at(0),
    morphType: matching(TYPE_NAME).at(0),
  };
}

/** The option that would supply what the columns lack, if they lack anything. */
export function lackingOption({
  form,
  meanings,
  variants,
}: Columns): keyof ReadOptions | undefined {
  if (form < 0) return 'formField';
  if (meanings.length === 0) return 'glossField';
  return variants.includes(-1) ? 'variantFields' : undefined;
}
