// Transitions when few label pairs have a weight. The rest have the factor exp(0) = 1, so a product
// with the matrix is a plain sum, corrected for each listed pair.
//
//   pair: u32 byte offsets of its two labels in a row, f64 factor minus 1, f64 sum for its count
import { addTo, fillRow } from './rows';

const PAIR: usize = 24;
/** Below this, adding `factor - 1` to a sum would cancel too many digits. */
const SMALLEST_FACTOR = 1e-6;

/** Copies the pairs' factors from the matrix. Returns whether they are safe to use. */
export function loadPairs(first: usize, end: usize, factors: usize, width: usize): bool {
  for (let pair = first; pair < end; pair += PAIR) {
    const factor = load<f64>(factors + cellOf(pair, width));
    if (factor < SMALLEST_FACTOR) return false;
    store<f64>(pair, factor - 1, 8);
  }
  return first < end;
}

function cellOf(pair: usize, width: usize): usize {
  return (load<u32>(pair) / 8) * width + load<u32>(pair, 4);
}

/** out = alpha · factors, where `total` is the sum of `alpha`. */
export function forwardPairs(
  first: usize,
  end: usize,
  out: usize,
  alpha: usize,
  total: f64,
  width: usize,
): void {
  fillRow(out, total, width);
  for (let pair = first; pair < end; pair += PAIR) {
    addTo(out + load<u32>(pair, 4), load<f64>(alpha + load<u32>(pair)) * load<f64>(pair, 8));
  }
}

/** out = factors · message, where `total` is the sum of `message`. Also counts the pairs. */
export function backwardPairs(
  first: usize,
  end: usize,
  out: usize,
  message: usize,
  total: f64,
  alpha: usize,
  width: usize,
): void {
  fillRow(out, total, width);
  for (let pair = first; pair < end; pair += PAIR) {
    const from = load<u32>(pair);
    const incoming = load<f64>(message + load<u32>(pair, 4));
    addTo(out + from, incoming * load<f64>(pair, 8));
    addTo(pair + 16, incoming * load<f64>(alpha + from));
  }
}

/** Moves the pairs' sums into the matrix `sums`. */
export function flushPairs(first: usize, end: usize, sums: usize, width: usize): void {
  for (let pair = first; pair < end; pair += PAIR) {
    addTo(sums + cellOf(pair, width), load<f64>(pair, 16));
    store<f64>(pair, 0, 16);
  }
}
