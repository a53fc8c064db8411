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
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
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
  let shape = '';
  for (const letter of text) {
    const kind = letter >= 'a' && letter <= 'z' ? 'a' : kindOf(letter);
    if (!shape.endsWith(kind) && (shape += kind).length === 3) break;
  }
  return shape;
}

function kindOf(letter: string): string {
  if (/[\p{Lu}\p{Lt}]/u.test(letter)) return 'A';
  return /[\p{L}\p{M}]/u.test(letter) ? 'a' : /\p{N}/u.test(letter) ? '9' : '.';
}
