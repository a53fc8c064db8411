import { Counter } from '../counter.js';

export const LONGEST_AFFIX = 8;
const SHORTEST_BASE = 4;
/** An affix must turn this many words, and this share of them, into other words. */
const FEWEST_WORDS = 3;
const LEAST_SHARE = 0.0005;
/** The probability that a word has no prefix, and likewise no suffix. */
const NO_AFFIX = 0.5;

/** A language's affixes with their probabilities. The empty affix is among them. */
export interface Affixes {
  prefixes: [affix: string, probability: number][];
  suffixes: [affix: string, probability: number][];
}

function common(counts: Counter<string>, words: number): [string, number][] {
  const kept = [...counts].filter(
    ([, count]) => count >= Math.max(FEWEST_WORDS, LEAST_SHARE * words),
  );
  const total = kept.reduce((sum, [, count]) => sum + count, 0);
  const shares = kept.map(([affix, count]): [string, number] => [
    affix,
    ((1 - NO_AFFIX) * count) / total,
  ]);
  return [['', NO_AFFIX], ...shares];
}

/** Finds the starts and ends that leave another of the `known` words when they are taken off. */
export function learnAffixes(sample: readonly string[], known: Pick<Set<string>, 'has'>): Affixes {
  const [prefixes, suffixes] = [new Counter<string>(), new Counter<string>()];
  for (const word of sample) {
    for (let length = 1; length <= Math.min(LONGEST_AFFIX, word.length - SHORTEST_BASE); length++) {
      if (known.has(word.slice(length))) prefixes.add(word.slice(0, length));
      if (known.has(word.slice(0, -length))) suffixes.add(word.slice(-length));
    }
  }
  return { prefixes: common(prefixes, sample.length), suffixes: common(suffixes, sample.length) };
}
