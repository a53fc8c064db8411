import type { Cells } from './profile.js';

const MOST_LETTERS = 120;
const MOST_SENTENCES = 25;
const SHARED_ROW = new Uint16Array(MOST_LETTERS + 1);

/** The letters of a form, without case, tone marks or boundaries. */
export function lettersOf(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower.replace(/[^a-z\d]+/g, '');
  return lower.normalize('NFD').replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The share of letters that two spellings have in common, in order, from 0 to 1. */
export function similarity(a: string, b: string): number {
  if (a === b) return a === '' ? 0 : 1;
  const common =
    b.length < SHARED_ROW.length
      ? SHARED_ROW.fill(0, 0, b.length + 1)
      : new Uint16Array(b.length + 1);
  for (let i = 0; i < a.length; i++) {
    for (let j = 0, diagonal = 0; j < b.length; j++) {
      const above = common[j + 1];
      common[j + 1] =
        a.charCodeAt(i) === b.charCodeAt(j) ? diagonal + 1 : Math.max(above, common[j]);
      diagonal = above;
    }
  }
  return (2 * common[b.length]) / (a.length + b.length);
}

export const lettersIn = (cells: readonly string[]): string =>
  lettersOf(cells.join('').slice(0, 4 * MOST_LETTERS)).slice(0, MOST_LETTERS);

/** {@link spelling}, for lines whose letters have been taken out already. */
export function meanSimilarity(a: readonly string[], b: readonly string[]): number {
  let [sum, count] = [0, 0];
  for (let i = 0; i < a.length && count < MOST_SENTENCES; i++) {
    if (!a[i] || !b[i]) continue;
    sum += similarity(a[i], b[i]);
    count++;
  }
  return count === 0 ? 0 : sum / count;
}

/** Two lines with at least this {@link spelling} hold the same words. Unrelated ones score about 0.35. */
export const SAME_WORDS = 0.62;

/** How well one line spells another, from 0 to 1. */
export const spelling = (a: Cells, b: Cells): number =>
  meanSimilarity(a.map(lettersIn), b.map(lettersIn));
