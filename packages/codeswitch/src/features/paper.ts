import { caseOf, clip } from './spelling.js';

const LONGEST_AFFIX = 5;

function wordFeatures(form: string): string[] {
  const word = clip(form).normalize();
  const lower = word.toLowerCase();
  const characters = [...lower];
  const part = (from: number, to?: number) => characters.slice(from, to).join('');
  const features = new Set([`w=${lower}`, `case=${caseOf(word)}`]);
  for (let length = 1; length <= Math.min(LONGEST_AFFIX, characters.length); length++)
    features.add(`p=${part(0, length)}`).add(`s=${part(-length)}`);
  for (let start = 0; start < characters.length; start++) {
    for (const end of [start + 2, start + 3])
      if (end <= characters.length) features.add(`g=${part(start, end)}`);
  }
  return [...features];
}

/**
 * The features of Pugh & Tyers, section 4.1: for a word and each neighbour, its lower-case form,
 * its case, its prefixes and suffixes up to five characters, and its bigrams and trigrams.
 */
export function paperFeatures(forms: readonly string[]): string[][] {
  const words = forms.map(wordFeatures);
  const neighbour = (position: number, side: string): string[] =>
    (words[position] ?? ['edge']).map((feature) => side + feature);
  return words.map((own, at) => [...own, ...neighbour(at - 1, '-1:'), ...neighbour(at + 1, '+1:')]);
}
