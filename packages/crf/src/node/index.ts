/// <reference types="node" />
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { checkCounts } from '../errors.js';
import { fitterOf } from '../fixed/fitter.js';
import { corpusObjective } from '../fixed/likelihood.js';
import type { PackedCorpus } from '../fixed/pack.js';
import { trainWith, type TrainedCrf } from '../fixed/train.js';
import type { CrfOptions, TrainingData } from '../fixed/types.js';
import type { Objective } from '../optimize/minimize.js';
import type { Assignment } from './worker.js';

export { fitInThread } from './fit-in-thread.js';

export interface ThreadOptions extends Omit<CrfOptions, 'algorithm'> {
  /** Including the caller's. Default: one for each core, up to 8. */
  threads?: number;
}

/**
 * `trainCrf` by L-BFGS, with the sequences shared among worker threads. The same number of threads
 * gives the same model; another number rounds differently on the way to the same minimum.
 */
export async function trainCrfInThreads(
  sequences: TrainingData,
  { threads = Math.min(8, availableParallelism()), ...options }: ThreadOptions = {},
): Promise<TrainedCrf> {
  checkCounts({ threads });
  const failure = new AbortController();
  // Started first, so that they load while the data is read.
  const workers = Array.from({ length: threads - 1 }, () =>
    new Worker(new URL('./worker.js', import.meta.url), { execArgv: [] }).on('error', (error) =>
      failure.abort(error),
    ),
  );
  try {
    const share = (packed: PackedCorpus) => shareObjective(packed, workers, failure.signal);
    return await trainWith(fitterOf(share), sequences, options);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** The sequences that start in one of `parts` equal stretches of the stream. */
function shard(packed: PackedCorpus, part: number, parts: number): PackedCorpus {
  const { stream, sequenceOffsets } = packed;
  const [first, end] = [part, part + 1].map((cut) =>
    sequenceOffsets.findIndex((offset) => offset * parts >= stream.length * cut),
  );
  const offsets = sequenceOffsets.slice(first, end + 1);
  return {
    ...packed,
    stream: stream.slice(offsets[0], offsets.at(-1)),
    sequenceOffsets: offsets.map((offset) => offset - offsets[0]),
  };
}

function shareObjective(packed: PackedCorpus, workers: Worker[], signal: AbortSignal): Objective {
  const threads = workers.length + 1;
  const sharedVector = () =>
    new Float64Array(new SharedArrayBuffer(packed.featureLabels.length * 8));
  const weights = sharedVector();
  const gradients = workers.map((worker, index) => {
    const gradient = sharedVector();
    const assignment: Assignment = { packed: shard(packed, index + 1, threads), weights, gradient };
    worker.postMessage(assignment);
    return gradient;
  });
  const ownShare = corpusObjective(shard(packed, 0, threads));

  return async (point, gradient) => {
    weights.set(point);
    for (const worker of workers) worker.postMessage('evaluate');
    const replies = workers.map((worker) => once(worker, 'message', { signal }));
    const [ownLoss, ...others] = await Promise.all([ownShare(point, gradient), ...replies]);
    for (const addend of gradients) addInto(gradient, addend);
    return others.reduce((sum, [loss]) => sum + (loss as number), ownLoss);
  };
}

function addInto(sum: Float64Array, addend: Float64Array): void {
  for (let i = 0; i < sum.length; i++) sum[i] += addend[i];
}
