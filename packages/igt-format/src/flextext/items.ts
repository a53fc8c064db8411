// A word as FLExText has it: lists of items, between the XML and the data model.
import { analysisChecksum } from '../shared/guess-marks.js';
import { childNamed, childrenNamed, plainText, type XmlElement } from '../xml/index.js';

export interface Item {
  type: string;
  lang: string;
  text: string;
  isGuess: boolean;
  /** Missing from an item that is being added. */
  element?: XmlElement;
}

export interface FlexMorph {
  type?: string;
  items: Item[];
  element?: XmlElement;
}

export interface FlexWord {
  items: Item[];
  morphs: FlexMorph[];
  /** Whether the segmentation is a guess. */
  isGuess: boolean;
  element?: XmlElement;
}

/** The type of our own item on a word or morph, which FLEx ignores. It holds tokens such as these. */
export const NOTE = 'glosskit';
/** The word gloss is only there because FLEx imports no morphs without one. */
export const MADE_GLOSS = 'made-gloss';
/** The `cf` names an entry that does not exist until the LIFT export is imported. */
export const NEW_ENTRY = 'new-entry';
/** Only there for the note's own language, which is that of the main glosses. */
export const MAIN_LANGUAGE = 'main-language';
/** A Leipzig gloss that does not align with the word's morphs. */
export const LOOSE_GLOSS = 'leipzig-gloss';
/** Hides a guess from FLEx where it would not heed the mark: `guess-pos`, or `guess-2-txt` for a morph. */
export const HIDDEN = 'guess-';
const HIDDEN_TYPE = /^guess-(?:([1-9]\d{0,2})-)?(.+)/;

/** Sentence notes that start so are ours. FLEx fails on items of other types there. */
export const SENTENCE_NOTE = 'Glosskit: ';
export const UNALIGNED = 'unaligned glosses: ';

const statusIsGuess = ({ attributes }: XmlElement, otherwise: boolean): boolean =>
  attributes.analysisStatus?.startsWith('guess') ?? otherwise;

export function itemsOf(parent: XmlElement, amongGuesses = false): Item[] {
  const items: Item[] = [];
  for (const element of parent.children) {
    if (element.name !== 'item') continue;
    const { type = '', lang = '' } = element.attributes;
    const isGuess = statusIsGuess(element, amongGuesses);
    items.push({ type, lang, text: plainText(element), isGuess, element });
  }
  return items;
}

export const wordsOf = (phrase: XmlElement): XmlElement[] =>
  childrenNamed(childNamed(phrase, 'words'), 'word');

export function noteTokens(items: readonly Item[]): string[] {
  return items.find(({ type }) => type === NOTE)?.text.split(' ') ?? [];
}

/** Covers all of the word but its spelling, so it holds whichever languages are read. */
export function checksumToken({ items, morphs }: FlexWord): string {
  const texts = (list: readonly Item[]): string[] =>
    list.flatMap(({ type, text }) => (type === NOTE || text === '' ? [] : text)).sort();
  const own = texts(items.filter(({ type }) => type !== 'txt'));
  const gloss = [own, ...morphs.map((morph) => texts(morph.items))].join('\n');
  return `#${analysisChecksum({ form: '', morphs: [], gloss })}`;
}

export const allItems = ({ items, morphs }: FlexWord): Item[] =>
  items.concat(...morphs.map((morph) => morph.items));

/** Gives hidden guesses their real types, and takes hidden morphs out of a word's items. */
function unhidden(items: Item[], hiddenMorphs: FlexMorph[] = []): Item[] {
  if (!items.some(({ type }) => type.startsWith(HIDDEN))) return items;
  return items.filter((item) => {
    const [, number, type] = HIDDEN_TYPE.exec(item.type) ?? [];
    if (!type) return true;
    item.type = type;
    item.isGuess = !item.element || statusIsGuess(item.element, true);
    if (!number) return true;
    const morph = (hiddenMorphs[Number(number) - 1] ??= { items: [] });
    if (type === 'type') morph.type = item.text;
    else morph.items.push({ ...item, element: undefined });
    return false;
  });
}

export function flexWordOf(element: XmlElement): FlexWord {
  const morphemes = childNamed(element, 'morphemes');
  const isGuess = !!morphemes && statusIsGuess(morphemes, false);
  const morphs = childrenNamed(morphemes, 'morph').map((morph): FlexMorph => ({
    type: morph.attributes.type,
    items: unhidden(itemsOf(morph, isGuess)),
    element: morph,
  }));
  const hidden: FlexMorph[] = [];
  const word = { items: unhidden(itemsOf(element), hidden), morphs, isGuess, element };
  if (morphs.length === 0) {
    word.morphs = hidden.filter(Boolean);
    word.isGuess = hidden.length > 0;
  }
  // A word that a person has edited since it was marked is theirs.
  const checksum = noteTokens(word.items).find((token) => token.startsWith('#'));
  if (checksum && checksum !== checksumToken(word)) {
    word.isGuess = false;
    for (const item of allItems(word)) item.isGuess = false;
  }
  return word;
}
