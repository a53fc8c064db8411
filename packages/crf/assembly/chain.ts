// Scaled forward-backward over one sequence. Every matrix has rows of `width` bytes.
import { backwardPairs, flushPairs, forwardPairs, loadPairs } from './pairs';
import { addProduct, addRows, combineRows, exponentiate, fillRow, multiplyRows } from './rows';

let labelCount: usize = 0;
let width: usize = 0;
let zeros: usize = 0;
let beta: usize = 0;
/** exp(transition weight), by earlier label and by later label. */
let forwardFactors: usize = 0;
let backwardFactors: usize = 0;
/** Expected transition counts, still to be multiplied by `forwardFactors`. */
let pairSums: usize = 0;
let potentials: usize = 0;
let alphas: usize = 0;
let inverseSums: usize = 0;
/** The label pairs that have a weight, if they are few. */
let pairs: usize = 0;
let pairsEnd: usize = 0;
let usePairs = false;

/** `scratch` holds 2 + 3 * labels + 3 * longest rows, and starts as zeros. */
export function configureChain(
  labels: usize,
  rowWidth: usize,
  longest: usize,
  scratch: usize,
  firstPair: usize,
  endPair: usize,
): void {
  pairs = firstPair;
  pairsEnd = endPair;
  labelCount = labels;
  width = rowWidth;
  zeros = scratch;
  beta = zeros + width;
  forwardFactors = beta + width;
  backwardFactors = forwardFactors + labels * width;
  pairSums = backwardFactors + labels * width;
  potentials = pairSums + labels * width;
  alphas = potentials + longest * width;
  inverseSums = alphas + longest * width;
}

export function loadTransitions(weights: usize): void {
  exponentiate(forwardFactors, weights, 0, labelCount * width);
  usePairs = loadPairs(pairs, pairsEnd, forwardFactors, width);
  if (usePairs) return;
  for (let from: usize = 0; from < labelCount; from++) {
    for (let to: usize = 0; to < labelCount; to++) {
      const factor = load<f64>(forwardFactors + from * width + to * 8);
      store<f64>(backwardFactors + to * width + from * 8, factor);
    }
  }
}

/** Adds the transition counts expected since the last call to `gradient`. */
export function finishTransitions(gradient: usize): void {
  flushPairs(pairs, pairsEnd, pairSums, width);
  addProduct(gradient, gradient, pairSums, forwardFactors, 1, labelCount * width);
  memory.fill(pairSums, 0, labelCount * width);
}

/** Returns the log partition. `masks`, unless 0, lists for each position a row to add to its scores. */
export function forward(scores: usize, length: usize, masks: usize): f64 {
  let logPartition = 0.0;
  for (let t: usize = 0; t < length; t++) {
    const potential = potentials + t * width;
    const mask = masks ? <usize>load<u32>(masks + t * 4) : zeros;
    const shift = addRows(potential, scores + t * width, mask, width);
    exponentiate(potential, potential, shift, width);
    logPartition += shift;
  }
  // Alphas are stored as they come; `inverseSums` holds the factor that makes each sum to 1.
  let sum = 1.0;
  let product = 1.0;
  for (let t: usize = 0; t < length; t++) {
    const alpha = alphas + t * width;
    if (t === 0) fillRow(alpha, 1, width);
    else if (usePairs) forwardPairs(pairs, pairsEnd, alpha, alpha - width, sum, width);
    else combineRows(alpha, zeros, forwardFactors, labelCount, alpha - width, 8, width);
    sum = multiplyRows(alpha, alpha, potentials + t * width, 1 / sum, width);
    store<f64>(inverseSums + t * 8, 1 / sum);
    product *= sum;
    if (product < 1e-30 || product > 1e30) {
      logPartition += Math.log(product);
      product = 1;
    }
  }
  return logPartition + Math.log(product);
}

/** After `forward`: adds `sign` times the marginals to `residuals`, and likewise for transitions. */
export function backward(residuals: usize, length: usize, sign: f64): void {
  fillRow(beta, sign, width);
  // Beta carries its position's normaliser, so alpha * beta is the marginal.
  let factor = load<f64>(inverseSums + (length - 1) * 8);
  for (let t = length - 1; ; t--) {
    const residual = residuals + t * width;
    addProduct(residual, residual, beta, alphas + t * width, factor, width);
    if (t === 0) break;
    const message = potentials + t * width;
    factor *= load<f64>(inverseSums + (t - 1) * 8);
    const total = multiplyRows(message, beta, message, factor, width);
    const previous = alphas + (t - 1) * width;
    if (usePairs) backwardPairs(pairs, pairsEnd, beta, message, total, previous, width);
    else combineRows(beta, zeros, backwardFactors, labelCount, message, 8, width);
    factor = 1;
  }
  if (usePairs) return;
  for (let from: usize = 0; from < labelCount; from++) {
    const sums = pairSums + from * width;
    combineRows(sums, sums, potentials + width, length - 1, alphas + from * 8, width, width);
  }
}
