import { GlosskitError } from '@glosskit/core';

// Nearly all of a large vocabulary lies far below the best score, and `exp` is slow. Those terms
// come from a table, which moves each by under five millionths of the sum.
const STEPS = 256;
const [TABLE_START, TABLE_END] = [6 * STEPS, 24 * STEPS];
let table: Float32Array | undefined;

/** The logarithm of the softmax's denominator: subtract it from a score for a log probability. */
export function logSumExp(scores: Float32Array): number {
  let most = -Infinity;
  for (let i = 0; i < scores.length; i++) if (scores[i] > most) most = scores[i];
  let sum = 0;
  const terms = (table ??= new Float32Array(TABLE_END).map((_, i) => Math.exp(-(i + 0.5) / STEPS)));
  for (let i = 0; i < scores.length; i++) {
    const step = (most - scores[i]) * STEPS;
    if (step >= TABLE_END) continue;
    sum += step >= TABLE_START ? terms[step | 0] : Math.exp(scores[i] - most);
  }
  return most + Math.log(sum);
}

export function softmax(scores: Float32Array): Float32Array {
  const total = logSumExp(scores);
  return scores.map((score) => Math.exp(score - total));
}

/** The indices of the `count` highest scores that `accept` allows, best first. */
export function topIndices(
  scores: ArrayLike<number>,
  count: number,
  accept: (index: number) => boolean = () => true,
): number[] {
  const top: number[] = [];
  let threshold = -Infinity;
  for (let i = 0; i < scores.length; i++) {
    if (!(scores[i] > threshold) || !accept(i)) continue;
    let place = top.length;
    while (place > 0 && scores[top[place - 1]] < scores[i]) place--;
    top.splice(place, 0, i);
    if (top.length > count) top.pop();
    if (top.length === count) threshold = scores[top[count - 1]];
  }
  return top;
}

/** A graph that overflows gives scores that are not numbers, which must not pass for an answer. */
export function assertNumbers(scores: Float32Array): void {
  for (let i = 0; i < scores.length; i++) {
    if (scores[i] < Infinity) continue;
    throw new GlosskitError({
      code: 'graph-overflowed',
      message: "The model's scores are not numbers, as happens when fp16 overflows.",
      remedy: 'Use its graphs of another precision.',
      option: 'precision',
    });
  }
}
