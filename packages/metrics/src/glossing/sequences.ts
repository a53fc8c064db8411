import { distance } from 'fastest-levenshtein';
import { overlap, ratio } from '../ratios.js';
import { isScored, type TokenPair } from './tokens.js';

const BLEU_ORDER = 4;

interface GlossPair {
  predicted: string[];
  gold: string[];
}

/** Leaves out the positions at which the gold has a gap. */
function glossesOf({ predicted, gold }: TokenPair): GlossPair {
  const isKept = (_: unknown, i: number): boolean => i >= gold.length || isScored(gold[i]);
  return {
    predicted: predicted.filter(isKept).map(({ gloss }) => gloss),
    gold: gold.filter(isKept).map(({ gloss }) => gloss),
  };
}

function ngrams(glosses: readonly string[], n: number): string[] {
  return glosses.slice(n - 1).map((_, i) => glosses.slice(i, i + n).join(' '));
}

function sumOver<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + measure(item), 0);
}

/** Corpus BLEU up to 4-grams, without smoothing. */
export function bleuOf(pairs: readonly TokenPair[]): number {
  const lines = pairs.map(glossesOf);
  let logPrecision = 0;
  for (let n = 1; n <= BLEU_ORDER; n++) {
    const shared = sumOver(lines, (line) =>
      overlap(ngrams(line.predicted, n), ngrams(line.gold, n)),
    );
    if (shared === 0) return 0;
    const offered = sumOver(lines, ({ predicted }) => Math.max(0, predicted.length - n + 1));
    logPrecision += Math.log(shared / offered) / BLEU_ORDER;
  }
  const shortfall =
    sumOver(lines, ({ gold }) => gold.length) / sumOver(lines, ({ predicted }) => predicted.length);
  return Math.exp(logPrecision + Math.min(0, 1 - shortfall));
}

/** Spells each gloss as one character, for the bit-parallel string algorithm. */
function editDistance({ predicted, gold }: GlossPair): number {
  const letters = new Map(
    [...new Set(gold)].map((gloss, i) => [gloss, String.fromCharCode(i + 1)]),
  );
  const spell = (glosses: string[]): string =>
    glosses.map((gloss) => letters.get(gloss) ?? '\0').join('');
  return distance(spell(predicted), spell(gold));
}

/** All the edits that turn the predictions into the gold, over the gold's length. */
export function errorRateOf(pairs: readonly TokenPair[]): number {
  const lines = pairs.map(glossesOf);
  return ratio(
    sumOver(lines, editDistance),
    sumOver(lines, ({ gold }) => gold.length),
  );
}
