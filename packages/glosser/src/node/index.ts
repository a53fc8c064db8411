/// <reference types="node" />
import { availableParallelism } from 'node:os';
import { GlosskitError } from '@glosskit/core';
import type { Sentence } from '@glosskit/igt-format';
import type { Recording } from '../engine/recorder.js';
import type { CrfGlosser } from '../glosser.js';
import { trainWith, type TrainOptions } from '../train.js';
import type { Helpers } from '../training/weights.js';
import type { Assignment } from './describe-worker.js';

export interface ThreadOptions extends TrainOptions {
  /** Including the caller's. By default a large corpus gets one for every two cores, up to 4. */
  threads?: number;
}

const MOST_THREADS = 4;
/** The engine compiles and collects on a second core, so on two cores another thread gains nothing. */
const CORES_FOR_A_THREAD = 2;
/** A thread compiles the code anew, which pays only with about this many words for it. */
const WORDS_FOR_A_THREAD = 12_000;
/** A worker has its next jobs at hand, since the caller's thread hands them out only between its own. */
const JOBS_AT_HAND = 3;

function threadsFor(sentences: readonly Sentence[]): number {
  const words = sentences.reduce((sum, sentence) => sum + sentence.words.length, 0);
  const worthwhile = Math.min(
    availableParallelism() / CORES_FOR_A_THREAD,
    words / WORDS_FOR_A_THREAD,
  );
  return Math.min(MOST_THREADS, Math.floor(worthwhile)) || 1;
}

function sharedCopy({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(byteLength));
  copy.set(new Uint8Array(buffer, byteOffset, byteLength));
  return copy;
}

/** `trainGlosser`, with the help of worker threads. The model is the same for any number of them. */
export async function trainGlosserInThreads(
  sentences: readonly Sentence[],
  { threads = threadsFor(sentences), ...options }: ThreadOptions = {},
): Promise<CrfGlosser> {
  if (!Number.isInteger(threads) || threads < 1) {
    const message = `There cannot be ${threads} threads.`;
    const remedy = 'Give a whole number from 1 up.';
    throw new GlosskitError({ code: 'invalid-option', message, remedy, option: 'threads' });
  }
  if (threads === 1) return trainWith(sentences, options);
  const { Tinypool } = await import('tinypool');
  // Started first, so that the workers load while the corpus is counted.
  const pool = new Tinypool({
    filename: new URL('./describe-worker.js', import.meta.url).href,
    minThreads: threads - 1,
    maxThreads: threads - 1,
    concurrentTasksPerWorker: JOBS_AT_HAND,
    execArgv: [],
  });
  const helpers: Helpers = (sections) => {
    const counts = new Map([...sections].map(([name, section]) => [name, sharedCopy(section)]));
    return Array.from({ length: JOBS_AT_HAND * (threads - 1) }, () => (job) => {
      const blocks = job.blocks.map((block) => ({
        ...block,
        passages: block.passages.map(({ source }) => source),
      }));
      const assignment: Assignment = { counts, job: { ...job, blocks } };
      return pool.run(assignment) as Promise<Recording>;
    });
  };
  try {
    return await trainWith(sentences, options, helpers);
  } finally {
    await pool.destroy();
  }
}
