import { APOSTROPHES, isWebAddress } from '../tokenize.js';

const LONGEST_WORD = 48;
const ANY_APOSTROPHE = new RegExp(`[${APOSTROPHES}]`, 'gu');

/** Keeps both ends of a very long token, so that no token costs more than a long word. */
export function clip(form: string): string {
  if (form.length <= LONGEST_WORD) return form;
  const characters = [...form.normalize()];
  characters.splice(LONGEST_WORD / 2, Math.max(0, characters.length - LONGEST_WORD));
  return characters.join('');
}

/** One spelling for what a model should not tell apart. Corpora write `URL` and `@USER`. */
export function standardise(form: string): string {
  if (isWebAddress(form)) return 'URL';
  if (/^@[\p{L}\p{N}_]/u.test(form)) return '@USER';
  return clip(form.trim().replace(ANY_APOSTROPHE, "'").normalize());
}

/** Lower case, without accents or drawn-out letters: casual writers vary all three. */
export function fold(word: string): string {
  const bare = word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
  return bare.replace(/(\p{L})\1{2,}/gu, '$1').replace(/\d/g, '0');
}

export type Case = 'lower' | 'title' | 'upper' | 'mixed' | 'none';

export function caseOf(word: string): Case {
  if (!/\p{Lu}/u.test(word)) return /\p{L}/u.test(word) ? 'lower' : 'none';
  if (/^\P{L}*\p{Lu}\P{Lu}*$/u.test(word)) return 'title';
  return /\p{Ll}/u.test(word) ? 'mixed' : 'upper';
}

/** `Luque-pe` gives `Xxx-xx`. */
export function shapeOf(word: string): string {
  return word
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/\p{Lu}|(\p{L})|(\p{N})|([^\0-\u2100])/gu, (_, letter, digit, symbol) =>
      letter ? 'x' : digit ? '0' : symbol ? '*' : 'X',
    )
    .replace(/(.)\1{2,}/gu, '$1$1');
}

export function affixes(word: string, longest: number): string[] {
  const characters = [...word];
  const features: string[] = [];
  for (let length = 1; length <= Math.min(longest, characters.length); length++) {
    features.push(
      `p=${characters.slice(0, length).join('')}`,
      `s=${characters.slice(-length).join('')}`,
    );
  }
  return features;
}

export function ngrams(word: string, shortest: number, longest: number): string[] {
  const characters = [...word];
  const found = new Set<string>();
  characters.forEach((_, start) => {
    let gram = 'g=';
    for (let length = 1; length <= longest && start + length <= characters.length; length++) {
      gram += characters[start + length - 1];
      if (length >= shortest) found.add(gram);
    }
  });
  return [...found];
}
