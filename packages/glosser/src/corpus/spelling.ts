import { distance } from 'fastest-levenshtein';

/** Lower case, without the dot that lowering `İ` leaves behind. */
export function lowerCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

export function capitalise(text: string): string {
  return text.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

export function isCapitalised(text: string): boolean {
  return /^\P{L}*[\p{Lu}\p{Lt}]/u.test(text);
}

/** Lower case and without diacritics, for loose comparison. */
export function fold(text: string): string {
  return text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
}

export function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export function sharedSuffixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[a.length - 1 - length] === b[b.length - 1 - length]) length++;
  return length;
}

/** From 0 for nothing in common to 1 for the same spelling. */
export function similarity(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}

/** `A` for a capital, `a` for another letter, `9` for a digit and `.` for the rest, without repeats. */
export function shapeOf(text: string): string {
  return text
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '.')
    .replace(/[\p{Ll}\p{Lo}\p{Lm}\p{M}]+/gu, 'a')
    .replace(/[\p{Lu}\p{Lt}]+/gu, 'A')
    .replace(/\p{N}+/gu, '9')
    .slice(0, 3);
}

/** The place of the first of the sorted words that does not come before `word`. */
export function firstFrom(words: readonly string[], word: string): number {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}
