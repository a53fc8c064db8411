import { seededRandom, shuffleInPlace } from '@glosskit/core';
import { AdaGrad } from './adagrad.js';
import type { LatticeSequence } from './sequence.js';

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
    if (epoch >= options.epochs - averaged) trainer.addWeightsTo(mean, 1 / averaged);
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
