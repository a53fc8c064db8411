// A word's mark lists what a model gave, with a checksum of it. In `s,m1#k3f9+pos:m1#0ab2`, those
// are the segmentation, the gloss of morph 1 and its part of speech. Marks of version 1 have no
// checksums. docs/formats.md has the whole grammar.
import { fnv1a } from '@glosskit/core';
import { isGuessed } from '../guesses.js';
import { matchKey } from '../labels.js';
import type { Word } from '../model.js';
import { otherValues, type Value } from '../values.js';
import { loosely } from './loose-text.js';

export const WHOLE_WORD = 'all';
const NO_PART = 'none';
const CHECKSUM_DIGITS = 4;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';

export interface Mark {
  /** Of the segmentation and glosses: `all`, `none`, or a list of `s`, `m1`, `m2`… */
  parts: string;
  checksum?: string;
  /** The other lines, each with its guessed places where those are not all of them. */
  lines: { name: string; places?: string; checksum: string }[];
}

/** The checksum of texts as if they stood on lines of their own. */
class Checksum {
  private hash?: number;

  add(text: string): this {
    const loose = loosely(text);
    const hash = this.hash === undefined ? undefined : fnv1a('\n', 0, 1, this.hash);
    this.hash = fnv1a(loose, 0, loose.length, hash);
    return this;
  }

  get digits(): string {
    let [digits, rest] = ['', (this.hash ?? fnv1a('')) >>> 0];
    for (; digits.length < CHECKSUM_DIGITS; rest = Math.floor(rest / DIGITS.length))
      digits = DIGITS[rest % DIGITS.length] + digits;
    return digits;
  }
}

/** Formats divide spellings differently, so one counts only where the word has no morphs. */
export function analysisChecksum({ form, morphs, gloss }: Word): string {
  const sum = new Checksum();
  if (morphs.length === 0)
    return sum.add(form.replace(/[^\p{L}\p{N}\p{M}]/gu, '')).add(gloss ?? '').digits;
  for (let i = 0; i < morphs.length; i++) {
    const { boundary, form, gloss = '' } = morphs[i];
    sum
      .add(i > 0 && boundary !== '-' ? boundary : '')
      .add(form)
      .add(gloss);
  }
  return (gloss === undefined ? sum : sum.add(gloss)).digits;
}

export function lineChecksum(values: readonly Value[]): string {
  const sum = new Checksum();
  for (const { place, text } of values) sum.add(String(place)).add(text);
  return sum.digits;
}

export function valuesByLine(word: Word): Map<string, Value[]> {
  const lines = new Map<string, Value[]>();
  for (const value of otherValues(word)) {
    const { line } = value;
    const name = line[1] === '.' ? line.replace(/[^\p{L}\p{N}._-]/gu, '_') : line;
    const values = lines.get(name);
    if (values) values.push(value);
    else lines.set(name, [value]);
  }
  return lines;
}

function guessedParts({ origin, morphs, gloss }: Word): string {
  if (morphs.length === 0) return NO_PART;
  const glossed = morphs.filter((morph) => morph.gloss !== undefined);
  const isWhole = gloss === undefined && glossed.every((morph) => morph.origin === 'model');
  if (origin === 'model' && isWhole) return WHOLE_WORD;
  const parts = morphs.flatMap((morph, i) =>
    morph.origin === 'model' && morph.gloss !== undefined ? `m${i + 1}` : [],
  );
  return (origin === 'model' ? ['s', ...parts] : parts).join(',') || NO_PART;
}

/** The mark of any word, even one with no guess. `heldLines` names lines as `otherValues` does. */
export function markOf(word: Word, heldLines?: readonly string[]): Mark {
  const lines: Mark['lines'] = [];
  if (!isGuessed(word)) return { parts: NO_PART, checksum: analysisChecksum(word), lines };
  for (const [name, values] of valuesByLine(word)) {
    const guessed = values.filter(({ origin }) => origin === 'model');
    if (guessed.length === 0 || heldLines?.includes(name) === false) continue;
    const isWhole = guessed.length === values.length;
    const places = isWhole ? undefined : guessed.map(({ place }) => `m${place + 1}`).join(',');
    lines.push({ name, places, checksum: lineChecksum(values) });
  }
  return { parts: guessedParts(word), checksum: analysisChecksum(word), lines };
}

export const marksAGuess = ({ parts, lines }: Mark): boolean =>
  parts !== NO_PART || lines.length > 0;

export function formatMark({ parts, checksum, lines }: Mark): string {
  const others = lines.map(
    ({ name, places, checksum }) => `+${name}${places ? `:${places}` : ''}#${checksum}`,
  );
  return `${parts}#${checksum}${others.join('')}`;
}

const PARTS = String.raw`(?:all|none|[sg]|m\d+)(?:,(?:[sg]|m\d+))*`;
const LINE = String.raw`\+([\p{L}\p{N}._-]+)(?::(m\d+(?:,m\d+)*))?#([0-9a-z]{4})`;
const MARK = new RegExp(`^(${PARTS})(?:#([0-9a-z]{4})((?:${LINE})*))?$`, 'u');
const LINES = new RegExp(LINE, 'gu');

export function parseMark(text: string): Mark | undefined {
  if (text === '') return undefined;
  const match = MARK.exec(matchKey(text.trim()).replace(/[\s,]+/g, ','));
  if (!match) return undefined;
  const [, parts, checksum, others = ''] = match;
  const lines: Mark['lines'] = [];
  for (let line = LINES.exec(others); line; line = LINES.exec(others))
    lines.push({ name: line[1], places: line[2], checksum: line[3] });
  return { parts, checksum, lines };
}

/** For a format that marks each word where it stands. Empty if nothing in the word is a guess. */
export function guessMark(word: Word, heldLines?: readonly string[]): string {
  if (!isGuessed(word)) return '';
  const mark = markOf(word, heldLines);
  return marksAGuess(mark) ? formatMark(mark) : '';
}

/** Whether a mark of version 1, in a format that kept a word's meaning then, covers the meaning. */
export function marksMeaning(text: string): boolean {
  const mark = parseMark(text);
  return !!mark && mark.checksum === undefined && /\b(all|g)\b/.test(mark.parts);
}
