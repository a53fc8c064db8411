import { distance } from 'fastest-levenshtein';
import { overlap, ratio } from '../ratios.js';
import { isScored, type TokenPair } from './tokens.js';

const BLEU_ORDER = 4;

interface GlossPair {
  predicted: string;
  gold: string;
}

/**
 * Spells each of the gold's glosses as one character, and any other as U+0000, so that lines can be
 * compared as strings. It leaves out the positions at which the gold has a gap.
 */
function spelt({ predicted, gold }: TokenPair): GlossPair {
  const letters = new Map<string, string>();
  const line = { predicted: '', gold: '' };
  for (const token of gold) {
    if (!isScored(token)) continue;
    if (!letters.has(token.gloss)) letters.set(token.gloss, String.fromCharCode(letters.size + 1));
    line.gold += letters.get(token.gloss) ?? '';
  }
  predicted.forEach(({ gloss }, i) => {
    if (i >= gold.length || isScored(gold[i])) line.predicted += letters.get(gloss) ?? '\0';
  });
  return line;
}

function ngrams(line: string, n: number): string[] {
  const grams: string[] = [];
  for (let end = n; end <= line.length; end++) grams.push(line.slice(end - n, end));
  return grams;
}

function sumOver<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + measure(item), 0);
}

/** Corpus BLEU up to 4-grams, without smoothing. */
export function bleuOf(pairs: readonly TokenPair[]): number {
  const lines = pairs.map(spelt);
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

/** All the edits that turn the predictions into the gold, over the gold's length. */
export function errorRateOf(pairs: readonly TokenPair[]): number {
  const lines = pairs.map(spelt);
  return ratio(
    sumOver(lines, ({ predicted, gold }) => distance(predicted, gold)),
    sumOver(lines, ({ gold }) => gold.length),
  );
}
