import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { GlosskitError, type Problem } from '@glosskit/core';
import { fitHere, type Fitter } from '../fixed/fitter.js';
import type { Minimum } from '../optimize/minimize.js';

/** A smaller corpus is fitted sooner than a thread starts. */
const FEWEST_WORDS = 200_000;

/**
 * Fits on a thread of its own, so that the caller's can train another model meanwhile. The weights
 * are the same, bit for bit. It reports no progress.
 */
export const fitInThread: Fitter = async (packed, options) => {
  const { l1, l2, maxIterations, tolerance, memory, scales, signal } = options;
  if (packed.stream.length < FEWEST_WORDS || availableParallelism() < 2)
    return fitHere(packed, options);
  const workerData = [packed, { l1, l2, maxIterations, tolerance, memory, scales }];
  const worker = new Worker(new URL('./fit-worker.js', import.meta.url), {
    workerData,
    execArgv: [],
  });
  try {
    const [result] = (await once(worker, 'message', { signal })) as [Minimum | Problem];
    if ('code' in result) throw new GlosskitError(result);
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    await worker.terminate();
  }
};
