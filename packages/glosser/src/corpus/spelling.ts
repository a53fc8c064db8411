import { distance } from 'fastest-levenshtein';
import { isPlain, LETTER, MARK, NUMBER, seek, traitsAt, UPPER } from './characters.js';

/** Lower case, without the dot that lowering `İ` leaves behind. */
export function lowerCase(text: string): string {
  return isPlain(text) ? text : text.replaceAll('İ', 'i').toLowerCase();
}

export function capitalise(text: string): string {
  return text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

export function isCapitalised(text: string): boolean {
  const first = seek(text, 0, LETTER);
  return first < text.length && (traitsAt(text, first) & UPPER) !== 0;
}

/** Lower case and without diacritics, for loose comparison. */
export function fold(text: string): string {
  if (isPlain(text)) return text;
  const lower = text.toLowerCase();
  return isPlain(lower) ? lower : lower.normalize('NFD').replace(/\p{M}/gu, '');
}

export function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  const most = Math.min(a.length, b.length);
  while (length < most && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

export function sharedSuffixLength(a: string, b: string): number {
  let length = 0;
  const most = Math.min(a.length, b.length);
  while (
    length < most &&
    a.charCodeAt(a.length - 1 - length) === b.charCodeAt(b.length - 1 - length)
  )
    length++;
  return length;
}

/** From 0 for nothing in common to 1 for the same spelling. */
export function similarity(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}

/** A spelling without diacritics, and a bit for each of its letters. */
export interface Folded {
  folded: string;
  letterBits: number;
}

export function letterBitsOf(folded: string): number {
  let bits = 0;
  for (let i = 0; i < folded.length; i++) bits |= 1 << folded.charCodeAt(i);
  return bits;
}

function bitCount(bits: number): number {
  let count = 0;
  for (let left = bits; left !== 0; left &= (left - 1) | 0) count++;
  return count;
}

/** The {@link similarity}, or `floor` if that is more. The letters that each lacks often tell. */
export function similarityAbove(floor: number, a: Folded, b: Folded): number {
  const longest = Math.max(a.folded.length, b.folded.length, 1);
  const fewestEdits = Math.max(
    bitCount(a.letterBits & ~b.letterBits) + Math.max(0, b.folded.length - a.folded.length),
    bitCount(b.letterBits & ~a.letterBits) + Math.max(0, a.folded.length - b.folded.length),
  );
  if (1 - fewestEdits / longest <= floor) return floor;
  return Math.max(floor, similarity(a.folded, b.folded));
}

/** `A` for a capital, `a` for another letter, `9` for a digit and `.` for the rest, without repeats. */
export function shapeOf(text: string): string {
  let shape = '';
  for (let at = 0, last = ''; at < text.length && shape.length < 3; at++) {
    const traits = traitsAt(text, at);
    const kind =
      traits & UPPER ? 'A' : traits & (LETTER | MARK) ? 'a' : traits & NUMBER ? '9' : '.';
    if (kind !== last) shape += last = kind;
  }
  return shape;
}
