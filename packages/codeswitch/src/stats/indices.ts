import { sum } from '../features/feature.js';

/**
 * How evenly `k` languages share the tokens, from 0 to 1: (1 − Σp²) / ((k − 1) Σp²).
 * Barnett et al. (2000).
 */
export function mIndex(counts: readonly number[], k = counts.length): number {
  const total = sum(counts);
  if (k < 2 || total === 0) return 0;
  const squares = sum(counts.map((count) => (count / total) ** 2));
  return (1 - squares) / ((k - 1) * squares);
}

/**
 * The share of one sentence's tokens that are not in its commonest language, from 0 to 100.
 * Das & Gambäck (2014).
 */
export function codeMixingIndex(counts: readonly number[]): number {
  const total = sum(counts);
  return total === 0 ? 0 : 100 * (1 - Math.max(...counts) / total);
}

/**
 * (σ − m) / (σ + m) of the spans' lengths: −1 where all are as long, and above 0 where switches come
 * in bursts. σ is the sample standard deviation. Goh & Barabási (2008); Guzmán et al. (2017).
 */
export function burstiness(spansByLength: ReadonlyMap<number, number>): number | null {
  const lengths = [...spansByLength];
  const spans = sum(lengths.map(([, count]) => count));
  if (spans < 2) return null;
  const mean = sum(lengths.map(([length, count]) => length * count)) / spans;
  const squares = sum(lengths.map(([length, count]) => count * (length - mean) ** 2));
  const deviation = Math.sqrt(squares / (spans - 1));
  return (deviation - mean) / (deviation + mean);
}
