import { seededRandom, shuffleInPlace } from '@glosskit/core';
import { Lattice } from './lattice.js';
import { addRowScores, ScoreGradient } from './sequence.js';
import type { FeatureRows, LatticeSequence } from './sequence.js';

export interface OnlineOptions {
  /** Passes over the data. */
  epochs: number;
  /** AdaGrad's step size. */
  rate: number;
  /** Added to each feature's squared gradients, so that slight evidence takes small steps. */
  damping: number;
  /** Penalties on a weight's distance from its initial value, paid each time it is updated. */
  l1: number;
  l2: number;
  /** The share of `nodes` features hidden at each step, so that none is relied on alone. */
  dropout: number;
  /** The result is the mean of the weights after each of this many last epochs. */
  averagedEpochs: number;
  seed: number;
  /** Each feature's squared gradients so far, to carry on from. Training adds to them in place. */
  squares?: Float32Array;
}

export const ONLINE_DEFAULTS: OnlineOptions = {
  epochs: 8,
  rate: 0.1,
  damping: 0.1,
  l1: 0,
  l2: 0,
  dropout: 0,
  averagedEpochs: 4,
  seed: 1,
};

/** Skipping gradients below this makes sequences that are already learnt cheap. */
const NEGLIGIBLE = 2e-3;
const GOLDEN_RATIO = 0x9e3779b1;

/** 0 for `dropped` features in 256, else 1; without a branch, which could not be predicted. */
const isKept = (id: number, salt: number, dropped: number): number =>
  (dropped - 1 - (Math.imul(id ^ salt, GOLDEN_RATIO) >>> 24)) >>> 31;

class AdaGrad {
  readonly weights: Float32Array;
  /** For each feature, side by side: its gradient in this step, and the sum of its squares so far. */
  private readonly slopes: Float32Array;
  private touched = new Int32Array(1024);
  private touchedCount = 0;
  private readonly lattice = new Lattice();
  private readonly byScore = new ScoreGradient();

  constructor(
    private readonly initial: Float32Array,
    private readonly options: OnlineOptions,
  ) {
    this.weights = initial.slice();
    this.slopes = new Float32Array(2 * initial.length);
    options.squares?.forEach((square, id) => (this.slopes[2 * id + 1] = square));
  }

  saveSquares(into: Float32Array): void {
    for (let id = 0; id < into.length; id++) into[id] = this.slopes[2 * id + 1];
  }

  /** `salt` picks the features to drop. Returns the loss before the update. */
  step({ widths, nodes, measures, edges, allowed }: LatticeSequence, salt: number): number {
    const { lattice, byScore, weights } = this;
    const dropped = Math.round(256 * this.options.dropout);
    lattice.reset(widths);
    this.scoreWithDropout(nodes, salt, dropped);
    if (measures) addRowScores(measures, weights, lattice.nodeScores);
    addRowScores(edges, weights, lattice.edgeScores);
    const loss = byScore.compute(lattice, allowed);
    const size = nodes.ids.length + (measures?.ids.length ?? 0) + edges.ids.length;
    if (this.touched.length <= size) this.touched = new Int32Array(2 * size);
    this.collect(nodes, byScore.nodes, salt, dropped);
    if (measures) this.collect(measures, byScore.nodes, 0, 0);
    this.collect(edges, byScore.edges, 0, 0);
    this.update();
    return loss;
  }

  private scoreWithDropout({ starts, ids, values }: FeatureRows, salt: number, dropped: number) {
    const { weights, lattice } = this;
    const scale = 256 / (256 - dropped);
    for (let row = 0; row < starts.length - 1; row++) {
      let sum = 0;
      for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
        const kept = isKept(ids[k], salt, dropped);
        sum += weights[ids[k]] * (values ? kept * values[k] : kept);
      }
      lattice.nodeScores[row] = sum * scale;
    }
  }

  private collect(rows: FeatureRows, byRow: Float64Array, salt: number, dropped: number): void {
    const { starts, ids, values } = rows;
    const { slopes, touched } = this;
    let count = this.touchedCount;
    for (let row = 0; row < starts.length - 1; row++) {
      const slope = byRow[row];
      if (Math.abs(slope) < NEGLIGIBLE) continue;
      // The kept features are listed first, so that the reads below need not wait for each other.
      const first = count;
      for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
        touched[count] = k;
        count += isKept(ids[k], salt, dropped);
      }
      for (let i = first; i < count; i++) {
        const k = touched[i];
        slopes[2 * (touched[i] = ids[k])] += values ? slope * values[k] : slope;
      }
    }
    this.touchedCount = count;
  }

  private update(): void {
    const { weights, slopes, initial, touched, touchedCount } = this;
    const { rate, damping, l1, l2 } = this.options;
    const isPenalised = l1 > 0 || l2 > 0;
    for (let i = 0; i < touchedCount; i++) {
      const id = touched[i];
      const slope = slopes[2 * id];
      slopes[2 * id] = 0;
      const size = rate / Math.sqrt((slopes[2 * id + 1] += slope * slope) + damping + 1e-12);
      weights[id] -= size * slope;
      if (!isPenalised || slope === 0) continue;
      const offset = weights[id] - initial[id];
      const shrunk = Math.max(0, Math.abs(offset) - size * l1) / (1 + size * l2);
      weights[id] = initial[id] + Math.sign(offset) * shrunk;
    }
    this.touchedCount = 0;
  }
}

function addShare(into: Float32Array, values: Float32Array, parts: number): void {
  for (let i = 0; i < into.length; i++) into[i] += values[i] / parts;
}

export interface OnlineStep {
  done: number;
  total: number;
  /** The loss so far in this epoch. */
  loss: number;
}

/**
 * Trains by AdaGrad from the `initial` weights, one for each feature. It yields after every
 * sequence, so that the caller can show progress, pause or stop, and returns the weights.
 */
export function* onlineSteps(
  sequences: readonly LatticeSequence[],
  initial: Float32Array,
  settings: Partial<OnlineOptions> = {},
): Generator<OnlineStep, Float32Array> {
  const options = { ...ONLINE_DEFAULTS, ...settings };
  const random = seededRandom(options.seed);
  const trainer = new AdaGrad(initial, options);
  const averaged = Math.max(1, Math.min(options.averagedEpochs, options.epochs));
  const mean = new Float32Array(initial.length);
  const order = [...sequences];
  const total = options.epochs * order.length;
  let done = 0;
  for (let epoch = 0; epoch < options.epochs; epoch++) {
    let loss = 0;
    for (const sequence of shuffleInPlace(order, random)) {
      loss += trainer.step(sequence, (random() * 2 ** 32) | 0);
      yield { done: ++done, total, loss };
    }
    if (epoch >= options.epochs - averaged) addShare(mean, trainer.weights, averaged);
  }
  if (options.squares) trainer.saveSquares(options.squares);
  return mean;
}

/** Runs {@link onlineSteps} to the end. */
export function trainOnline(...args: Parameters<typeof onlineSteps>): Float32Array {
  const steps = onlineSteps(...args);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
