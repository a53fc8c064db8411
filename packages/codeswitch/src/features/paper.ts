import { affixes, caseOf, clip, ngrams } from './spelling.js';

function wordFeatures(form: string): string[] {
  const word = clip(form).normalize();
  const lower = word.toLowerCase();
  return [`w=${lower}`, `case=${caseOf(word)}`, ...affixes(lower, 5), ...ngrams(lower, 2, 3)];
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
