// The lines beside a word's morphs and their glosses, named as `otherValues` names them.

import type { Lexeme, Morph, Origin, Word } from '@glosskit/igt-format';

export const CATEGORY = 'pos';
export const ENTRY = 'entry';
export const WORD_CATEGORY = 'word-pos';
export const MEANING = 'meaning';

export type Owner = Morph | Word;

export interface Cell {
  line: string;
  /** A lexicon link is in JSON. */
  value: string;
  origin: Origin | undefined;
}

const NO_CELLS: readonly Cell[] = [];

const isWord = (owner: Owner): owner is Word => 'morphs' in owner;

export const isWordLine = (line: string): boolean =>
  line === MEANING || line === WORD_CATEGORY || line.startsWith('w.');

export const isCategoryLine = (line: string): boolean =>
  line === CATEGORY || line === WORD_CATEGORY;

/** The fields in a fixed order, so that equal links count together. */
export const linkText = ({ citationForm, homograph, category, morphType, gloss }: Lexeme): string =>
  JSON.stringify({ citationForm, homograph, category, morphType, gloss });

export function cellsOf(owner: Owner): readonly Cell[] {
  const { partOfSpeech, partOfSpeechOrigin, lines } = owner;
  const own = isWord(owner) ? owner.meaning : owner.lexeme && linkText(owner.lexeme);
  if (partOfSpeech === undefined && own === undefined && !lines) return NO_CELLS;
  const [category, other, prefix, otherOrigin] = isWord(owner)
    ? [WORD_CATEGORY, MEANING, 'w.', owner.meaningOrigin]
    : [CATEGORY, ENTRY, 'm.', owner.lexemeOrigin];
  const cells = Object.entries(lines ?? {}).map(([name, { value, origin }]): Cell => ({
    line: prefix + name,
    value,
    origin,
  }));
  if (own !== undefined) cells.push({ line: other, value: own, origin: otherOrigin });
  if (partOfSpeech !== undefined)
    cells.push({ line: category, value: partOfSpeech, origin: partOfSpeechOrigin });
  return cells;
}

function guessedFields(owner: Owner, line: string, value: string): Partial<Morph & Word> {
  const origin = 'model';
  if (isCategoryLine(line)) return { partOfSpeech: value, partOfSpeechOrigin: origin };
  if (line === ENTRY) return { lexeme: JSON.parse(value) as Lexeme, lexemeOrigin: origin };
  if (line === MEANING) return { meaning: value, meaningOrigin: origin };
  return { lines: { ...owner.lines, [line.slice(2)]: { value, origin } } };
}

/** A copy with a model's value on the line. */
export const withGuess = <T extends Owner>(owner: T, line: string, value: string): T =>
  Object.assign({}, owner, guessedFields(owner, line, value));
