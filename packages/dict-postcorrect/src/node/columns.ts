import type { MeaningKind, ReadOptions } from '../dictionary.js';

/** Which cells of a row hold what, counting from 0. */
export interface Columns {
  form: number;
  variants: number[];
  plurals: number[];
  meanings: { index: number; kind: MeaningKind; language: string; field?: string }[];
  category?: number;
  homograph?: number;
  morphType?: number;
}

/** In order of preference. */
const FORM_NAMES = [
  ...['lexeme form', 'lexeme', 'headword', 'head word', 'morpheme', 'morph', 'word', 'form'],
  ...['lemma', 'lx', 'citation form', 'stem', 'root', 'vernacular', 'entry'],
  ...['palabra', 'forma', 'mot', 'forme', 'palavra'],
];
const VARIANT_NAME = /^(?:(?:variant|allomorph|alternate|alternative)(?:s| forms?)?|va)$/;
const PLURAL_NAME = /^(?:plural(?:s| forms?)?|pl)$/;
const CATEGORY_NAME =
  /^(?:p ?o ?s|ps|parts? ?of ?speech|(?:word |lexical )?class|(?:grammatical |lexical )?(?:category|info)|cat[eé]gor(?:ie|[ií]a)(?: gramm?aticale?)?)$/;
const GLOSS_WORD = /^(?:gloss|glosses|glosa|glose)$/;
const DEFINITION_WORD =
  /^(?:definitions?|meanings?|translations?|senses?|definición|définition|significado)$/;
const NOT_A_LANGUAGE = /^(?:id|no|number|\d+|notes?|examples?|sentence|source|literal|type|count)$/;
/** Columns whose whole name says what they hold, in which language. */
const LANGUAGE_COLUMNS = new Map<string, [MeaningKind, string]>([
  ['ge', ['glosses', 'en']],
  ['gn', ['glosses', 'national']],
  ['de', ['definitions', 'en']],
  ...'english spanish french portuguese russian german indonesian español français'
    .split(' ')
    .map((name): [string, [MeaningKind, string]] => [name, ['definitions', name]]),
]);

/** Makes `Gloss (English)` and `gloss_english` the same. */
const plainName = (cell: string): string =>
  (cell.normalize().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ').toLowerCase();

function meaningColumn(name: string, index: number): Columns['meanings'] {
  const known = LANGUAGE_COLUMNS.get(name);
  if (known) return [{ index, kind: known[0], language: known[1] }];
  const words = name.replace(/ ?\d+$/, '').split(' ');
  const rest = words.filter((word) => !GLOSS_WORD.test(word) && !DEFINITION_WORD.test(word));
  if (rest.length === words.length || rest.length > 1 || NOT_A_LANGUAGE.test(rest[0] ?? '')) {
    return [];
  }
  const kind = words.some((word) => GLOSS_WORD.test(word)) ? 'glosses' : 'definitions';
  return [{ index, kind, language: rest[0] ?? '' }];
}

export const isColumnNumber = (field?: string): boolean => /^[1-9]\d*$/.test(field ?? '');

/** Finds the columns in a header row, or returns `undefined` if the row is not the header. */
export function findColumns(row: readonly string[], options: ReadOptions): Columns | undefined {
  const names = row.map(plainName);
  const named = (field: string): number => {
    if (!isColumnNumber(field)) return names.indexOf(plainName(field));
    return Number(field) <= row.length ? Number(field) - 1 : -1;
  };
  const matching = (pattern: RegExp): number[] =>
    names.flatMap((name, index) => (pattern.test(name) ? index : []));

  const forms = (options.formField ? [options.formField] : FORM_NAMES).map(named);
  const form = forms.find((index) => index >= 0);
  const meanings: Columns['meanings'] = options.glossField
    ? [{ index: named(options.glossField), kind: 'glosses', language: '' }]
    : names.flatMap(meaningColumn).filter(({ index }) => index !== form);
  const variants = options.variantFields?.map(named) ?? matching(VARIANT_NAME);
  if (form === undefined || meanings.length === 0) return undefined;
  if (meanings[0].index < 0 || variants.includes(-1)) return undefined;
  const [morphType] = matching(/^morph(?:eme)? ?type$/);
  const [category] = matching(CATEGORY_NAME);
  const [homograph] = matching(/^(?:hm|hn|homo(?:graph|nym)(?: (?:number|no))?)$/);
  for (const meaning of meanings) meaning.field = row[meaning.index].trim();
  const plurals = matching(PLURAL_NAME);
  return { form, variants, plurals, meanings, morphType, category, homograph };
}
