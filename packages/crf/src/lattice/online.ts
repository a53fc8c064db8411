import { seededRandom, shuffleInPlace } from '../random.js';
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

class AdaGrad {
  readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly gradient: Float32Array;
  private readonly touched: number[] = [];
  private readonly lattice = new Lattice();
  private readonly byScore = new ScoreGradient();

  constructor(
    private readonly initial: Float32Array,
    private readonly options: OnlineOptions,
  ) {
    this.weights = initial.slice();
    this.squares = new Float32Array(initial.length).fill(options.damping);
    this.gradient = new Float32Array(initial.length);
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
        // 0 or 1 without a branch, which could not be predicted.
        const kept = (dropped - 1 - (Math.imul(ids[k] ^ salt, GOLDEN_RATIO) >>> 24)) >>> 31;
        sum += weights[ids[k]] * (values ? kept * values[k] : kept);
      }
      lattice.nodeScores[row] = sum * scale;
    }
  }

  private collect(rows: FeatureRows, byRow: Float64Array, salt: number, dropped: number): void {
    const { starts, ids, values } = rows;
    const { gradient, touched } = this;
    for (let row = 0; row < starts.length - 1; row++) {
      const slope = byRow[row];
      if (Math.abs(slope) < NEGLIGIBLE) continue;
      for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
        const id = ids[k];
        if (Math.imul(id ^ salt, GOLDEN_RATIO) >>> 24 < dropped) continue;
        if (gradient[id] === 0) touched.push(id);
        gradient[id] += values ? slope * values[k] : slope;
      }
    }
  }

  private update(): void {
    const { weights, squares, gradient, initial, touched } = this;
    const { rate, l1, l2 } = this.options;
    for (const id of touched) {
      const slope = gradient[id];
      if (slope === 0) continue;
      gradient[id] = 0;
      const size = rate / Math.sqrt((squares[id] += slope * slope) + 1e-12);
      const offset = weights[id] - size * slope - initial[id];
      const shrunk = Math.max(0, Math.abs(offset) - size * l1) / (1 + size * l2);
      weights[id] = initial[id] + Math.sign(offset) * shrunk;
    }
    touched.length = 0;
  }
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
    if (epoch < options.epochs - averaged) continue;
    for (let id = 0; id < mean.length; id++) mean[id] += trainer.weights[id] / averaged;
  }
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
