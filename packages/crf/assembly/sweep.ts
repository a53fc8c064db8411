// Forward-backward for tagging, in log space. A sequence's rows have `size` cells and no padding.
import { addCells, combineRows, exponentiate, fillRow, logarithm } from './rows';

/** Below this, a sum of exponentials may have lost terms, and is redone exactly. */
const SAFE_SUM = 1e-100;

/** log Σ exp(sources + column), where the column's cells lie `step` bytes apart. */
function sumExactly(sources: usize, column: usize, step: usize, size: usize): f64 {
  let largest = -Infinity;
  for (let i: usize = 0; i < size; i++) {
    largest = max(largest, load<f64>(sources + i * 8) + load<f64>(column + i * step));
  }
  if (largest === -Infinity) return largest;
  let sum = 0.0;
  for (let i: usize = 0; i < size; i++) {
    sum += Math.exp(load<f64>(sources + i * 8) + load<f64>(column + i * step) - largest);
  }
  return largest + Math.log(sum);
}

/**
 * Fills `totals` with the log total score of reaching each label of each position, starting from
 * the first row or, if `isBackward`, from the last. `matrix` has rows of `width` bytes: one of
 * zeros, three of scratch, exp(score - `highest`) for each source label, then the scores themselves.
 */
export function sweep(
  totals: usize,
  scores: usize,
  length: usize,
  size: usize,
  isBackward: bool,
  matrix: usize,
  width: usize,
  highest: f64,
): void {
  const sources = matrix + width;
  const weights = sources + width;
  const sums = weights + width;
  const factors = sums + width;
  const rowBytes = size * 8;
  const usedBytes = (rowBytes + 15) & ~15;
  let from: usize = isBackward ? (length - 1) * rowBytes : 0;
  memory.fill(totals + from, 0, rowBytes);
  fillRow(sources, -Infinity, width);
  for (let t: usize = 1; t < length; t++) {
    const to = isBackward ? from - rowBytes : from + rowBytes;
    const shift = addCells(sources, totals + from, scores + from, rowBytes);
    exponentiate(weights, sources, shift, usedBytes);
    combineRows(sums, matrix, factors, size, weights, 8, width);
    logarithm(weights, sums, shift + highest, usedBytes);
    for (let at: usize = 0; at < rowBytes; at += 8) {
      const total =
        load<f64>(sums + at) > SAFE_SUM
          ? load<f64>(weights + at)
          : sumExactly(sources, factors + size * width + at, width, size);
      store<f64>(totals + to + at, total);
    }
    from = to;
  }
}
