import type { OnlineOptions } from '@glosskit/crf';
import { fitWeights } from '../engine/fit.js';
import type { Recording } from '../engine/recorder.js';
import type { LearntWeights } from '../engine/weights.js';
import type { CorpusModel } from '../model.js';
import { FEATURES, type Task } from '../scorers.js';
import type { Sections } from '../storage/store.js';
import { describe } from './describe.js';
import type { Job } from './jobs.js';
import type { Steps } from './steps.js';

/** Given a corpus's frozen counts: functions that each do one job at a time on another thread. */
export type Helpers = (counts: Sections) => ((job: Job) => Promise<Recording>)[];

const STAGES = { glossing: 'Learning glosses', segmenting: 'Learning segmentations' };

export function fitOptions(
  { hyperparameters }: CorpusModel,
  task: Task,
  seed: number,
): Partial<OnlineOptions> {
  return {
    epochs: hyperparameters[`${task}Epochs`],
    averagedEpochs: Math.ceil((2 * hyperparameters[`${task}Epochs`]) / 3),
    rate: hyperparameters[`${task}Rate`],
    dropout: hyperparameters[`${task}Dropout`],
    damping: hyperparameters.damping,
    seed,
  };
}

/** Helpers take jobs from the end, so that each thread has less code to compile. */
export function* describeAll(
  model: CorpusModel,
  jobs: readonly Job[],
  helpers: Helpers = () => [],
): Steps<Recording[]> {
  const recordings = Array<Recording>(jobs.length);
  let [first, end, done] = [0, jobs.length, 0];
  const helping = Promise.all(
    helpers(model.store.sections()).map(async (help) => {
      while (first < end) {
        const index = --end;
        recordings[index] = await help(jobs[index]);
        done++;
      }
    }),
  );
  // Its failure is thrown below, unless training has been stopped by then.
  helping.catch(() => (end = first));
  const without = model.holdingOut();
  while (first < end) {
    const index = first++;
    yield { stage: 'Preparing examples', done: index + done, total: jobs.length };
    recordings[index] = describe(jobs[index], without);
  }
  yield helping;
  return recordings;
}

export function fitTask(
  model: CorpusModel,
  task: Task,
  recordings: readonly Recording[],
  seed: number,
): Steps<LearntWeights> {
  return fitWeights(FEATURES[task], recordings, fitOptions(model, task, seed), STAGES[task]);
}
