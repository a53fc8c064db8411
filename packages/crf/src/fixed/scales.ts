import type { Corpus } from './corpus.js';
import { attributeOf, type FeatureTable } from './features.js';

/** Still above zero as an f32. */
const SMALLEST = 1e-37;

/**
 * A preconditioner for L-BFGS: smaller steps for attributes that are common or have large values.
 *
 * The curvature grows with the count, but common attributes overlap, so dividing by all of it
 * overshoots. Its 3/8th power took the fewest iterations, and square roots round alike everywhere.
 */
export function stepScales(
  corpus: Corpus,
  { rowStarts, featureLabels }: FeatureTable,
): Float32Array {
  const { labels, occurrences, values, itemChoices, choices } = corpus;
  const counts = new Float64Array(rowStarts.length - 1);
  const excessSquares = new Float64Array(counts.length);
  for (const choice of itemChoices) {
    for (const label of choices[choice]) counts[label] += 1 / choices[choice].length;
  }
  for (let at = 0, next = 0; at < occurrences.length; at++) {
    const row = labels.count + attributeOf(occurrences[at]);
    counts[row]++;
    if (occurrences[at] < 0) excessSquares[row] += values[next] * values[next++] - 1;
  }
  const scales = new Float32Array(featureLabels.length);
  counts.forEach((count, row) => {
    const meanSquare = excessSquares[row] > 0 ? 1 + excessSquares[row] / count : 1;
    const eighthRoot = Math.sqrt(Math.sqrt(Math.sqrt(count + 5)));
    const scale = 1 / (meanSquare * eighthRoot * eighthRoot * eighthRoot);
    scales.fill(Math.max(scale, SMALLEST), rowStarts[row], rowStarts[row + 1]);
  });
  return scales;
}
