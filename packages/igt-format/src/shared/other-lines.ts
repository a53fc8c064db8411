// The aligned lines beside the morphs and their glosses, for formats that keep each line in one place.
import {
  alignMorphs,
  formatLabels,
  formatSegmentation,
  GAP,
  parseSegmentation,
} from '../leipzig.js';
import type { Morph, Word } from '../model.js';
import type { ChosenTiers } from './evidence/index.js';
import { splitMarks } from './marks.js';

/** As in `Value.line`. A lexicon link is no line of text. */
export type LineKey = 'pos' | 'meaning' | 'word-pos' | `m.${string}` | `w.${string}`;

export const isMorphLine = (key: string): boolean => key === 'pos' || key.startsWith('m.');

export const isLineKey = (key: string): key is LineKey =>
  key === 'pos' ||
  key === 'meaning' ||
  key === 'word-pos' ||
  (key[1] === '.' && (key[0] === 'm' || key[0] === 'w'));

/** The tier of each other line. */
export function chosenLines(chosen: ChosenTiers): [LineKey, string][] {
  const lines: [LineKey, string | undefined][] = [
    ['pos', chosen.partOfSpeech],
    ['meaning', chosen.meaning],
    ['word-pos', chosen.wordPartOfSpeech],
    ...chosen.morphLines.map((name): [LineKey, string] => [`m.${name}`, name]),
    ...chosen.wordLines.map((name): [LineKey, string] => [`w.${name}`, name]),
  ];
  return lines.filter((line): line is [LineKey, string] => line[1] !== undefined);
}

export function valueOn(owner: Word | Morph, key: LineKey): string | undefined {
  if (key === 'pos' || key === 'word-pos') return owner.partOfSpeech;
  if (key === 'meaning') return (owner as Word).meaning;
  const name = key.slice(2);
  return owner.lines && Object.hasOwn(owner.lines, name) ? owner.lines[name].value : undefined;
}

export function setValue(owner: Word | Morph, key: LineKey, value: string | undefined): void {
  if (value === undefined || value === '' || value === GAP) return;
  if (key === 'pos' || key === 'word-pos') owner.partOfSpeech = value;
  else if (key === 'meaning') (owner as Word).meaning = value;
  else if (key.endsWith('.__proto__')) owner.lines = { ...owner.lines, ['__proto__']: { value } };
  else (owner.lines ??= {})[key.slice(2)] = { value };
}

/** A value of a morph line that does not divide as its word does stays whole, under this key. */
export const onWord = (key: LineKey): LineKey =>
  key === 'pos' ? 'word-pos' : key.startsWith('m.') ? `w.${key.slice(2)}` : key;

const isGuess = (owner: Word | Morph, key: LineKey): boolean =>
  (key.includes('.') ? owner.lines?.[key.slice(2)].origin : owner.partOfSpeechOrigin) === 'model';

/** Whether the word's own value takes its place on a morph line. A person's comes before guesses. */
export function holdsWhole(word: Word, key: LineKey): boolean {
  if (!isMorphLine(key) || valueOn(word, onWord(key)) === undefined) return false;
  const filled = word.morphs.filter((morph) => valueOn(morph, key) !== undefined);
  return !isGuess(word, onWord(key)) && filled.every((morph) => isGuess(morph, key));
}

/** The lines that a file with `present` must gain to hold these words. */
export function missingLines(words: readonly Word[], present: readonly LineKey[]): LineKey[] {
  const missing = new Set<LineKey>();
  const consider = (word: Word, line: LineKey): void => {
    if (missing.has(line) || present.includes(line)) return;
    const isHeld = present.some((key) => onWord(key) === line && holdsWhole(word, key));
    // A value that divides as the word does would be read as its morphs'.
    if (!isHeld || (line !== 'word-pos' && valuesOfMorphs(word.morphs, valueOn(word, line) ?? '')))
      missing.add(line);
  };
  for (const word of words) {
    if (word.meaning !== undefined) consider(word, 'meaning');
    if (word.partOfSpeech !== undefined) consider(word, 'word-pos');
    for (const name in word.lines) consider(word, `w.${name}`);
    for (const morph of word.morphs) {
      if (morph.partOfSpeech !== undefined) consider(word, 'pos');
      for (const name in morph.lines) consider(word, `m.${name}`);
    }
  }
  return [...missing];
}

const PLAIN_PIECES =
  /^[^-=~<*\s\u02c2-\u02dc\u2010-\uffff]+(?:-[^-=~<*\s\u02c2-\u02dc\u2010-\uffff]+)*$/;

/** The usual case, where hyphens alone divide both the word and the token into as many pieces. */
function plainValues(morphs: readonly Morph[], token: string): string[] | undefined {
  const isPlain = ({ form, boundary }: Morph, i: number): boolean =>
    (i === 0 || boundary === '-') && PLAIN_PIECES.test(form);
  if (!PLAIN_PIECES.test(token) || !morphs.every(isPlain)) return undefined;
  const values = token.split('-');
  return values.length === morphs.length ? values : undefined;
}

/** One value for each morph, from a token such as `n-sfx`, if it has as many. */
export function valuesOfMorphs(
  morphs: readonly Morph[],
  token: string,
): (string | undefined)[] | undefined {
  if (morphs.length < 2) return morphs.length === 1 ? [token] : undefined;
  const plain = plainValues(morphs, token);
  if (plain) return plain;
  const form = formatSegmentation(morphs);
  const parts = alignMorphs(form, token) ?? alignMorphs(form, splitMarks(token).bare);
  if (parts?.length === morphs.length) return parts.map(({ gloss }) => gloss);
  const pieces = parseSegmentation(token);
  return pieces.length === morphs.length ? pieces.map((piece) => piece.form) : undefined;
}

/** The reverse of {@link valuesOfMorphs}. */
export function tokenOfMorphs(
  morphs: readonly Morph[],
  valueOf: (morph: Morph) => string | undefined,
): string | undefined {
  if (morphs.length === 1) return valueOf(morphs[0]);
  return morphs.every((morph) => valueOf(morph) === undefined)
    ? undefined
    : formatLabels(morphs, valueOf);
}

/** Reads a line's token for a whole word. */
export function readToken(word: Word, key: LineKey, token: string): void {
  if (token === '' || token === GAP) return;
  const values = isMorphLine(key) ? valuesOfMorphs(word.morphs, token) : undefined;
  if (values) word.morphs.forEach((morph, i) => setValue(morph, key, values[i]));
  else if (valueOn(word, onWord(key)) === undefined) setValue(word, onWord(key), token);
}

/** A line's token for a whole word, in a file that has the lines `present`. */
export function tokenOf(word: Word, key: LineKey, present: readonly LineKey[]): string | undefined {
  if (!isMorphLine(key)) return valueOn(word, key);
  if (!present.includes(onWord(key)) && holdsWhole(word, key)) return valueOn(word, onWord(key));
  return tokenOfMorphs(word.morphs, (morph) => valueOn(morph, key));
}
