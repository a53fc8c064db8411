// Where a model keeps its weights, and the scorers that read them.
import { FeatureScorer } from './engine/scorer.js';
import type { LearntWeights } from './engine/weights.js';
import { GLOSSING } from './features/glossing.js';
import type { Hyperparameters } from './features/hyperparameters.js';
import { SEGMENTING } from './features/segmenting.js';
import type { CountTable } from './storage/count-table.js';
import { wordsOf } from './storage/packed-counts.js';
import { countsSection, jsonSection, readJson, type Store } from './storage/store.js';

export const FEATURES = { glossing: GLOSSING, segmenting: SEGMENTING };

export type Task = keyof typeof FEATURES;
export type Scorers = Record<Task, FeatureScorer>;

export function perTask<T>(create: (task: Task) => T): Record<Task, T> {
  return { glossing: create('glossing'), segmenting: create('segmenting') };
}

export function weightSections(task: Task, weights: LearntWeights): [string, ArrayBufferView][] {
  return [
    [`weights/${task}/flags`, weights.flags],
    [`weights/${task}/measures`, jsonSection(weights.measures)],
    [countsSection(`squares/${task}`), weights.squares],
  ];
}

export const hasWeights = (store: Store): boolean =>
  Object.keys(FEATURES).every((task) => store.section(`weights/${task}/flags`));

function weightsOf(store: Store, task: Task): Omit<LearntWeights, 'squares'> {
  const section = (name: string) => store.section(`weights/${task}/${name}`) ?? jsonSection({});
  return store.memo(`weights/${task}`, () => ({
    flags: wordsOf(section('flags')),
    measures: readJson(section('measures')) as LearntWeights['measures'],
  }));
}

/** By key: how far lessons have moved each weight, and the sum of its squared gradients. */
export const movesOf = (store: Store, task: Task): CountTable => store.counts(`moves/${task}`);
export const squaresOf = (store: Store, task: Task): CountTable => store.counts(`squares/${task}`);

export function scorersOf(store: Store, { sharpness }: Hyperparameters): Scorers {
  return perTask(
    (task) =>
      new FeatureScorer(
        FEATURES[task],
        weightsOf(store, task),
        sharpness,
        movesOf(store, task).changes,
      ),
  );
}
