/** The letters of a form, without case, tone marks or boundaries. */
export function lettersOf(text: string): string {
  return text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The share of letters that two spellings have in common, in any order, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const unmatched = new Map<string, number>();
  for (const letter of a) unmatched.set(letter, (unmatched.get(letter) ?? 0) + 1);
  let shared = 0;
  for (const letter of b) {
    const left = unmatched.get(letter) ?? 0;
    if (left > 0) shared += letter.length;
    unmatched.set(letter, left - 1);
  }
  return shared === 0 ? 0 : (2 * shared) / (a.length + b.length);
}
