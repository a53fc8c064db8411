// The vector steps of L-BFGS and OWL-QN. `size` counts elements and is a multiple of 4.
// The history and the preconditioner are f32, which halves the memory that each iteration reads.
import { multiplyAdd, sumLanes } from './rows';

function wide(vector: usize, index: usize): v128 {
  return v128.load(vector + index * 8);
}

function narrow(vector: usize, index: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load_zero<u64>(vector + index * 4));
}

export function dot(a: usize, b: usize, size: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let i: usize = 0; i < size; i += 4) {
    low = multiplyAdd(low, wide(a, i), wide(b, i));
    high = multiplyAdd(high, wide(a, i + 2), wide(b, i + 2));
  }
  return sumLanes(f64x2.add(low, high));
}

/**
 * Adds the L2 term to `gradient`, and returns both penalties. `steepest` gets the direction of
 * steepest descent, which under L1 is zero wherever a weight is best left at zero.
 */
export function penalise(
  point: usize,
  gradient: usize,
  steepest: usize,
  l1: f64,
  l2: f64,
  size: usize,
): f64 {
  const zero = f64x2.splat(0);
  const upper = f64x2.splat(l1);
  const lower = f64x2.neg(upper);
  const twiceL2 = f64x2.splat(2 * l2);
  let magnitudes = zero;
  let squares = zero;
  for (let i: usize = 0; i < size; i += 2) {
    const x = wide(point, i);
    const slope = multiplyAdd(wide(gradient, i), x, twiceL2);
    v128.store(gradient + i * 8, slope);
    magnitudes = f64x2.add(magnitudes, f64x2.abs(x));
    squares = multiplyAdd(squares, x, x);
    const downhill = f64x2.neg(slope);
    const atZero = f64x2.pmin(f64x2.pmax(downhill, lower), upper);
    const elsewhere = v128.bitselect(upper, lower, f64x2.gt(x, zero));
    const pull = v128.bitselect(atZero, elsewhere, f64x2.eq(x, zero));
    v128.store(steepest + i * 8, f64x2.sub(downhill, pull));
  }
  return l1 * sumLanes(magnitudes) + l2 * sumLanes(squares);
}

/**
 * point = origin + step * direction. With `keepSigns`, a weight stops at zero instead of crossing
 * it, and leaves zero only downhill. Returns the decrease that the slope at `origin` predicts.
 */
export function move(
  point: usize,
  origin: usize,
  direction: usize,
  steepest: usize,
  step: f64,
  keepSigns: bool,
  size: usize,
): f64 {
  const zero = f64x2.splat(0);
  const steps = f64x2.splat(step);
  let decrease = zero;
  for (let i: usize = 0; i < size; i += 2) {
    const from = wide(origin, i);
    const downhill = wide(steepest, i);
    let to = multiplyAdd(from, steps, wide(direction, i));
    if (keepSigns) {
      const orthant = v128.bitselect(downhill, from, f64x2.eq(from, zero));
      to = v128.and(to, f64x2.gt(f64x2.mul(to, orthant), zero));
    }
    v128.store(point + i * 8, to);
    decrease = multiplyAdd(decrease, downhill, f64x2.sub(to, from));
  }
  return sumLanes(decrease);
}

/** The f32 vector `out` = a - b. */
export function subtract(out: usize, a: usize, b: usize, size: usize): void {
  for (let i: usize = 0; i < size; i += 2) {
    const difference = f32x4.demote_f64x2_zero(f64x2.sub(wide(a, i), wide(b, i)));
    v128.store_lane<u64>(out + i * 4, difference, 0);
  }
}

/** The dot product of two f32 vectors, each term times an f32 weight unless `weights` is 0. */
export function narrowDot(a: usize, b: usize, weights: usize, size: usize): f64 {
  let sum = f64x2.splat(0);
  for (let i: usize = 0; i < size; i += 2) {
    const left = weights ? f64x2.mul(narrow(a, i), narrow(weights, i)) : narrow(a, i);
    sum = multiplyAdd(sum, left, narrow(b, i));
  }
  return sumLanes(sum);
}

/** out = base + factor * addend. Returns out · probe. `addend` and `probe` are f32. */
export function addThenDot(
  out: usize,
  base: usize,
  factor: f64,
  addend: usize,
  probe: usize,
  size: usize,
): f64 {
  const factors = f64x2.splat(factor);
  let lowSum = f64x2.splat(0);
  let highSum = lowSum;
  for (let i: usize = 0; i < size; i += 4) {
    const low = multiplyAdd(wide(base, i), factors, narrow(addend, i));
    const high = multiplyAdd(wide(base, i + 2), factors, narrow(addend, i + 2));
    v128.store(out + i * 8, low);
    v128.store(out + i * 8, high, 16);
    lowSum = multiplyAdd(lowSum, low, narrow(probe, i));
    highSum = multiplyAdd(highSum, high, narrow(probe, i + 2));
  }
  return sumLanes(f64x2.add(lowSum, highSum));
}

/** vector *= factor * scales. Returns vector · probe. `scales` and `probe` are f32. */
export function scaleThenDot(
  vector: usize,
  factor: f64,
  scales: usize,
  probe: usize,
  size: usize,
): f64 {
  const factors = f64x2.splat(factor);
  let sum = f64x2.splat(0);
  for (let i: usize = 0; i < size; i += 2) {
    const scaled = f64x2.mul(wide(vector, i), f64x2.mul(factors, narrow(scales, i)));
    v128.store(vector + i * 8, scaled);
    sum = multiplyAdd(sum, scaled, narrow(probe, i));
  }
  return sumLanes(sum);
}
