// The best path. A sequence's rows have `size` cells and no padding.
import { addCells, fillRow } from './rows';

/** In the path: the label is known only once the next one is. */
const CONTESTED = u32.MAX_VALUE;

/** The label from which a column of transitions, `step` bytes apart, is best reached. */
function bestSource(row: usize, column: usize, step: usize, size: usize): u32 {
  let best = -Infinity;
  let source: u32 = 0;
  for (let from: usize = 0; from < size; from++) {
    const score = load<f64>(row + from * 8) + load<f64>(column + from * step);
    if (!(score > best)) continue;
    best = score;
    source = from;
  }
  return source;
}

/** For each label, the most that it can gain on `leader` in one transition. */
function measureAdvantages(
  out: usize,
  leader: usize,
  matrix: usize,
  size: usize,
  width: usize,
): void {
  for (let from: usize = 0; from < size; from++) {
    let most = -Infinity;
    for (let at: usize = 0; at < size * 8; at += 8) {
      // NaN, where both are forbidden, loses the comparison as it should.
      const gain = load<f64>(matrix + from * width + at) - load<f64>(matrix + leader * width + at);
      if (gain > most) most = gain;
    }
    store<f64>(out + from * 8, most);
  }
}

/** incoming = max(incoming, score + transitions) */
function offer(incoming: usize, score: f64, transitions: usize, bytes: usize): void {
  const scores = f64x2.splat(score);
  for (let at: usize = 0; at < bytes; at += 16) {
    const through = f64x2.add(scores, v128.load(transitions + at));
    v128.store(incoming + at, f64x2.pmax(v128.load(incoming + at), through));
  }
}

/**
 * Writes the best label of each row of `scores`, which it overwrites, to `path` as a u32. Returns
 * false if all is forbidden. `matrix` has a row of `width` bytes for each source label. `scratch`
 * has two more rows than that, starts as zeros, and is kept from one call to the next.
 *
 * It is exact but rarely quadratic in the labels: a label is skipped as a source when no
 * transition could make up its distance from the best one.
 */
export function bestPath(
  path: usize,
  scores: usize,
  length: usize,
  size: usize,
  matrix: usize,
  width: usize,
  scratch: usize,
): bool {
  const incoming = scratch;
  const isMeasured = scratch + width;
  const rowBytes = size * 8;
  fillRow(incoming, 0, width);
  for (let t: usize = 0; t < length; t++) {
    const row = scores + t * rowBytes;
    const best = addCells(row, row, incoming, rowBytes);
    if (!(best > -Infinity)) return false;
    let leader: usize = 0;
    while (load<f64>(row + leader * 8) !== best) leader++;
    store<u32>(path + t * 4, leader);
    if (t === length - 1) break;
    const advantages = scratch + (2 + leader) * width;
    if (!load<u8>(isMeasured + leader)) measureAdvantages(advantages, leader, matrix, size, width);
    store<u8>(isMeasured + leader, 1);
    fillRow(incoming, -Infinity, width);
    offer(incoming, best, matrix + leader * width, rowBytes);
    for (let from: usize = 0; from < size; from++) {
      const score = load<f64>(row + from * 8);
      if (!(score + load<f64>(advantages + from * 8) > best)) continue;
      offer(incoming, score, matrix + from * width, rowBytes);
      store<u32>(path + t * 4, CONTESTED);
    }
  }
  // Finding the source again for one label is cheaper than recording it for all.
  for (let t = <isize>length - 2; t >= 0; t--) {
    if (load<u32>(path + t * 4) !== CONTESTED) continue;
    const column = matrix + load<u32>(path + t * 4, 4) * 8;
    store<u32>(path + t * 4, bestSource(scores + t * rowBytes, column, width, size));
  }
  return true;
}
