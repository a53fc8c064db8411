import type { Corpus } from './corpus.js';
import type { FeatureTable } from './features.js';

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
  const { labels, itemChoices, choices } = corpus;
  const counts = new Float64Array(rowStarts.length - 1);
  const attributes = corpus.counts;
  counts.set(attributes.counts, labels.count);
  for (const choice of itemChoices) {
    for (const label of choices[choice]) counts[label] += 1 / choices[choice].length;
  }
  const scales = new Float32Array(featureLabels.length);
  counts.forEach((count, row) => {
    if (rowStarts[row] === rowStarts[row + 1]) return;
    const squares = row < labels.count ? 0 : attributes.squares[row - labels.count];
    const meanSquare = squares > count ? squares / count : 1;
    const eighthRoot = Math.sqrt(Math.sqrt(Math.sqrt(count + 5)));
    const scale = 1 / (meanSquare * eighthRoot * eighthRoot * eighthRoot);
    scales.fill(Math.max(scale, SMALLEST), rowStarts[row], rowStarts[row + 1]);
  });
  return scales;
}
