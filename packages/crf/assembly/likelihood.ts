// The negative log-likelihood of packed sequences, and its gradient. src/fixed/stream.ts has the format.
import { backward, forward } from './chain';
import { addRows, addTo, addToListedRows, sumListedRows } from './rows';

const ITEM_HEADER: usize = 20;
const RUN: usize = 16;

let width: usize = 0;
let weights: usize = 0;
let gradient: usize = 0;
let featureLabels: usize = 0;
/** The transition matrix, then one row for each dense attribute. */
let denseWeights: usize = 0;
let denseGradient: usize = 0;
/** Rows of 0 and -Infinity: labels that may start, end and occur, then each label set. */
let maskRows: usize = 0;
let scores: usize = 0;
let residuals: usize = 0;
let masks: usize = 0;

/** `scratch` holds 3 * longest rows. */
export function configureLikelihood(
  rowWidth: usize,
  longest: usize,
  scratch: usize,
  weightsAt: usize,
  gradientAt: usize,
  featureLabelsAt: usize,
  denseWeightsAt: usize,
  denseGradientAt: usize,
  maskRowsAt: usize,
): void {
  width = rowWidth;
  scores = scratch;
  residuals = scores + longest * width;
  masks = residuals + longest * width;
  weights = weightsAt;
  gradient = gradientAt;
  featureLabels = featureLabelsAt;
  denseWeights = denseWeightsAt;
  denseGradient = denseGradientAt;
  maskRows = maskRowsAt;
}

/** Copies weights into the dense matrix. A slot is a feature and its cell there. */
export function scatterWeights(firstSlot: usize, endSlot: usize): void {
  for (let slot = firstSlot; slot < endSlot; slot += 8) {
    store<f64>(denseWeights + load<u32>(slot, 4) * 8, load<f64>(weights + load<u32>(slot) * 8));
  }
}

export function gatherGradient(firstSlot: usize, endSlot: usize): void {
  for (let slot = firstSlot; slot < endSlot; slot += 8) {
    addTo(gradient + load<u32>(slot) * 8, load<f64>(denseGradient + load<u32>(slot, 4) * 8));
  }
}

/** Fills `row` with the item's score for each label. Returns the next item. */
function scoreItem(item: usize, row: usize): usize {
  const from = weights;
  const labels = featureLabels;
  const denseEnd = item + load<u32>(item, 4);
  const scaledEnd = item + load<u32>(item, 8);
  const listedEnd = item + load<u32>(item, 12);
  const end = item + load<u32>(item, 16);
  sumListedRows(row, denseWeights, item + ITEM_HEADER, denseEnd, scaledEnd, width);
  for (let at = scaledEnd; at < listedEnd; at += 4) {
    const feature = load<u32>(at);
    addTo(row + load<u16>(labels + feature * 2) * <usize>8, load<f64>(from + feature * 8));
  }
  for (let run = listedEnd; run < end; run += RUN) {
    const value = load<f64>(run, 8);
    for (let feature = load<u32>(run), stop = load<u32>(run, 4); feature < stop; feature++) {
      const weight = load<f64>(from + feature * 8);
      addTo(row + load<u16>(labels + feature * 2) * <usize>8, value * weight);
    }
  }
  return end;
}

/** Adds `row`, the loss's derivative by label, to the item's features. Returns the next item. */
function spreadResidual(item: usize, row: usize): usize {
  const to = gradient;
  const labels = featureLabels;
  const denseEnd = item + load<u32>(item, 4);
  const scaledEnd = item + load<u32>(item, 8);
  const listedEnd = item + load<u32>(item, 12);
  const end = item + load<u32>(item, 16);
  addToListedRows(row, denseGradient, item + ITEM_HEADER, denseEnd, scaledEnd, width);
  for (let at = scaledEnd; at < listedEnd; at += 4) {
    const feature = load<u32>(at);
    addTo(to + feature * 8, load<f64>(row + load<u16>(labels + feature * 2) * <usize>8));
  }
  for (let run = listedEnd; run < end; run += RUN) {
    const value = load<f64>(run, 8);
    for (let feature = load<u32>(run), stop = load<u32>(run, 4); feature < stop; feature++) {
      const residual = load<f64>(row + load<u16>(labels + feature * 2) * <usize>8);
      addTo(to + feature * 8, value * residual);
    }
  }
  return end;
}

/** Fills each group's dense row with the sum of its members' weights. */
export function sumGroups(first: usize, end: usize): void {
  for (let group = first; group < end;) group = scoreItem(group, denseWeights + load<u32>(group));
}

/** Hands the gradient of each group's row on to its members. */
export function spreadGroups(first: usize, end: usize): void {
  for (let group = first; group < end;) {
    group = spreadResidual(group, denseGradient + load<u32>(group));
  }
}

/** The score of a fully labelled sequence's path, whose counts are taken off the gradient. */
function subtractPath(item: usize, length: usize): f64 {
  let score = 0.0;
  let previous: usize = 0;
  for (let t: usize = 0; t < length; t++) {
    const label = <usize>load<u32>(item);
    score += load<f64>(scores + t * width + label * 8);
    addTo(residuals + t * width + label * 8, -1);
    if (t) {
      score += load<f64>(denseWeights + previous * width + label * 8);
      addTo(denseGradient + previous * width + label * 8, -1);
    }
    previous = label;
    item += load<u32>(item, 16);
  }
  return score;
}

/** Likewise for all the paths that a partly labelled sequence allows. */
function subtractAllowedPaths(item: usize, length: usize): f64 {
  for (let t: usize = 0; t < length; t++) {
    store<u32>(masks + t * 4, maskRows + (3 + load<u32>(item)) * width);
    item += load<u32>(item, 16);
  }
  const logPartition = forward(scores, length, masks);
  backward(residuals, length, -1);
  return logPartition;
}

/** Adds the gradient of the sequences from `first` to `end`, and returns their loss. */
export function addSequences(first: usize, end: usize): f64 {
  let total = 0.0;
  let sequence = first;
  while (sequence < end) {
    const length = <usize>load<u32>(sequence);
    const isPartial = load<u32>(sequence, 4);
    const firstItem = sequence + 8;
    let item = firstItem;
    for (let t: usize = 0; t < length; t++) {
      const row = scores + t * width;
      item = scoreItem(item, row);
      addRows(row, row, t ? maskRows + 2 * width : maskRows, width);
    }
    const lastRow = scores + (length - 1) * width;
    addRows(lastRow, lastRow, maskRows + width, width);

    memory.fill(residuals, 0, length * width);
    let loss = forward(scores, length, 0);
    backward(residuals, length, 1);
    loss -= isPartial ? subtractAllowedPaths(firstItem, length) : subtractPath(firstItem, length);
    // Only weights beyond the range of `exponentiate` give a negative loss.
    total += loss > -1e-6 * <f64>length ? loss : Infinity;

    item = firstItem;
    for (let t: usize = 0; t < length; t++) item = spreadResidual(item, residuals + t * width);
    sequence = item;
  }
  return total;
}
