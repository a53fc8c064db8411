import type { TransitionMatrix } from './transitions.js';

/**
 * The best label for each row of `scores`, which it overwrites, or undefined if all is forbidden.
 *
 * It is exact but rarely quadratic in the labels: a label is skipped as a source when no
 * transition could make up its distance from the best one.
 */
export function bestPath(
  scores: Float64Array,
  length: number,
  transitions: TransitionMatrix,
): number[] | undefined {
  const { size, scores: matrix } = transitions;
  const incoming = new Float64Array(size);
  let leader = 0;
  for (let t = 0; t < length; t++) {
    const row = t * size;
    let best = -Infinity;
    for (let label = 0; label < size; label++) {
      const score = (scores[row + label] += incoming[label]);
      if (score > best) {
        best = score;
        leader = label;
      }
    }
    if (best === -Infinity) return undefined;
    if (t === length - 1) break;
    const advantages = transitions.advantagesOver(leader);
    for (let to = 0; to < size; to++) incoming[to] = best + matrix[leader * size + to];
    for (let from = 0; from < size; from++) {
      const score = scores[row + from];
      if (!(score + advantages[from] > best)) continue;
      for (let to = 0; to < size; to++) {
        const through = score + matrix[from * size + to];
        if (through > incoming[to]) incoming[to] = through;
      }
    }
  }
  return traceBack(scores, length, leader, transitions.reversed);
}

/** Finding the source again for one label is cheaper than recording it for all. */
function traceBack(
  scores: Float64Array,
  length: number,
  last: number,
  { size, scores: into }: TransitionMatrix,
): number[] {
  const path = new Array<number>(length).fill(last);
  for (let t = length - 2; t >= 0; t--) {
    const column = path[t + 1] * size;
    let best = -Infinity;
    for (let from = 0; from < size; from++) {
      const score = scores[t * size + from] + into[column + from];
      if (score > best) {
        best = score;
        path[t] = from;
      }
    }
  }
  return path;
}
