import { parentPort } from 'node:worker_threads';
import { corpusObjective } from '../fixed/likelihood.js';
import type { PackedCorpus } from '../fixed/pack.js';

/** The first message. Each later one asks for the loss at `weights`, which the threads share. */
export interface Assignment {
  packed: PackedCorpus;
  weights: Float64Array;
  gradient: Float64Array;
}

parentPort?.once('message', ({ packed, weights, gradient }: Assignment) => {
  const objective = corpusObjective(packed);
  parentPort?.on('message', () => parentPort?.postMessage(objective(weights, gradient)));
});
