// A word's mark lists what a model gave, with a checksum of it. In `s,m1#k3f9+pos:m1#0ab2`, those
// are the segmentation, the gloss of morph 1 and its part of speech. Marks of version 1 have no
// checksums. docs/formats.md has the whole grammar.
import type { Word } from '../model.js';
import { otherValues, type Value } from '../values.js';
import { loosely } from './loose-text.js';

export const WHOLE_WORD = 'all';
const NO_PART = 'none';
const CHECKSUM_DIGITS = 4;

export interface Mark {
  /** Of the segmentation and glosses: `all`, `none`, or a list of `s`, `m1`, `m2`… */
  parts: string;
  checksum?: string;
  /** The other lines, each with its guessed places where those are not all of them. */
  lines: { name: string; places?: string; checksum: string }[];
}

/** FNV-1a. */
function checksumOf(texts: readonly string[]): string {
  const text = texts.map(loosely).join('\n');
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return ((hash >>> 0) % 36 ** CHECKSUM_DIGITS).toString(36).padStart(CHECKSUM_DIGITS, '0');
}

/** Formats divide spellings differently, so one counts only where the word has no morphs. */
export function analysisChecksum({ form, morphs, gloss }: Word): string {
  if (morphs.length === 0)
    return checksumOf([form.replace(/[^\p{L}\p{N}\p{M}]/gu, ''), gloss ?? '']);
  const parts = morphs.flatMap(({ boundary, form, gloss = '' }, i) => [
    i > 0 && boundary !== '-' ? boundary : '',
    form,
    gloss,
  ]);
  return checksumOf(gloss === undefined ? parts : [...parts, gloss]);
}

export const lineChecksum = (values: readonly Value[]): string =>
  checksumOf(values.flatMap(({ place, text }) => [String(place), text]));

export function valuesByLine(word: Word): Map<string, Value[]> {
  const lines = new Map<string, Value[]>();
  for (const value of otherValues(word)) {
    const name = value.line.replace(/[^\p{L}\p{N}._-]/gu, '_');
    lines.set(name, [...(lines.get(name) ?? []), value]);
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
  const lines = [...valuesByLine(word)].flatMap(([name, values]) => {
    const guessed = values.filter(({ origin }) => origin === 'model');
    if (guessed.length === 0 || heldLines?.includes(name) === false) return [];
    const isWhole = guessed.length === values.length;
    const places = isWhole ? undefined : guessed.map(({ place }) => `m${place + 1}`).join(',');
    return { name, places, checksum: lineChecksum(values) };
  });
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
  const match = MARK.exec(
    text
      .trim()
      .normalize('NFC')
      .replace(/[\s,]+/g, ','),
  );
  if (!match) return undefined;
  const [, parts, checksum, others = ''] = match;
  const lines = [...others.matchAll(LINES)].map(([, name, places, checksum]) => ({
    name,
    places,
    checksum,
  }));
  return { parts, checksum, lines };
}

/** For a format that marks each word where it stands. Empty if nothing in the word is a guess. */
export function guessMark(word: Word, heldLines?: readonly string[]): string {
  const mark = markOf(word, heldLines);
  return marksAGuess(mark) ? formatMark(mark) : '';
}

/** Whether a mark of version 1, in a format that kept a word's meaning then, covers the meaning. */
export function marksMeaning(text: string): boolean {
  const mark = parseMark(text);
  return !!mark && mark.checksum === undefined && /\b(all|g)\b/.test(mark.parts);
}
