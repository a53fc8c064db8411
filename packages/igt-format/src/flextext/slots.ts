// Which item holds which value. Reading and writing both go by this.
import { LOOSE_GLOSS, NOTE, type Item } from './items.js';
import type { FileLanguages } from './languages.js';

const SPELLINGS = ['txt', 'punct', 'cf'];
const GLOSSES = ['gls', 'glsPrepend', 'glsAppend'];
/** Types that may come in several languages. Those that are not chosen are lines, such as `gls-es`. */
const MULTILINGUAL = ['txt', 'cf', 'gls', 'msa', 'pos'];
const LINE_IN_LANGUAGE = new RegExp(`^(${MULTILINGUAL.join('|')})-(.+)`);
const RESERVED = new Set([
  ...SPELLINGS,
  ...GLOSSES,
  ...MULTILINGUAL,
  ...['hn', 'variantTypes', LOOSE_GLOSS, NOTE],
]);
/** Goes before the name of a line that would be taken for something else. */
const ESCAPE = 'line-';

export interface Slots {
  main: Record<string, Item | undefined>;
  lines?: Map<string, Item>;
}

export function languageFor(type: string, languages: FileLanguages): string {
  if (SPELLINGS.includes(type)) return languages.writingSystem;
  return type === 'pos' || type === 'msa' ? languages.categoryLanguage : languages.glossLanguage;
}

/** Any language will do where the chosen one is missing, as for a foreign word, but not for a gloss. */
function fitness({ type, lang, text }: Item, languages: FileLanguages): number {
  if (lang === '' || lang === languageFor(type, languages)) return text ? 3 : 1;
  return text && !GLOSSES.includes(type) ? 2 : 0;
}

function lineName({ type, lang }: Item, main: Item | undefined): string | undefined {
  if (!RESERVED.has(type)) return type.startsWith(ESCAPE) ? type.slice(ESCAPE.length) : type;
  return MULTILINGUAL.includes(type) && lang !== main?.lang ? `${type}-${lang}` : undefined;
}

export function slotsOf(items: readonly Item[], languages: FileLanguages): Slots {
  const slots: Slots = { main: {} };
  let others: Item[] | undefined;
  for (const item of items) {
    const isReserved = RESERVED.has(item.type);
    const rival = isReserved ? slots.main[item.type] : undefined;
    const isMain = isReserved && fitness(item, languages) > (rival ? fitness(rival, languages) : 0);
    if (isMain) slots.main[item.type] = item;
    const other = isMain ? rival : item;
    if (other) (others ??= []).push(other);
  }
  for (const item of others ?? []) {
    const name = lineName(item, slots.main[item.type]);
    if (name && !slots.lines?.get(name)?.text) (slots.lines ??= new Map()).set(name, item);
  }
  return slots;
}

/** The type and language of a new item that reads back as the line `name`. */
export function itemForLine(name: string, languages: FileLanguages): Pick<Item, 'type' | 'lang'> {
  const [, type, lang] = LINE_IN_LANGUAGE.exec(name) ?? [];
  if (type && lang !== languageFor(type, languages)) return { type, lang };
  const needsEscape = type || RESERVED.has(name) || /^(guess|line)-/.test(name);
  return { type: needsEscape ? ESCAPE + name : name, lang: languages.glossLanguage };
}
