import { onlineSteps, type OnlineOptions } from '@glosskit/crf';
import type { FeatureTable } from '../features/declare.js';
import { PackedCounts } from '../storage/packed-counts.js';
import { UNREPORTED, type Steps } from '../training/steps.js';
import { IntMap } from './int-map.js';
import type { Recording } from './recorder.js';
import { TrainingSet } from './training-set.js';
import { FlagTable, MOST_STEPS, SQUARE_STEP, WEIGHT_STEP } from './weights.js';
import type { LearntWeights } from './weights.js';

/** Smaller weights are most of the features and change next to nothing, so they are not kept. */
const FEWEST_STEPS = 14;
const LEAST_SQUARE = 1;

function packFlags(keys: Int32Array, weights: Float32Array): Int32Array {
  const kept: number[] = [];
  const steps: number[] = [];
  for (let flag = 0; flag < keys.length; flag++) {
    if (Math.abs(weights[flag]) < (FEWEST_STEPS - 0.5) * WEIGHT_STEP) continue;
    kept.push(keys[flag]);
    steps.push(
      Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.round(weights[flag] / WEIGHT_STEP))),
    );
  }
  return FlagTable.pack(kept, steps);
}

function packSquares(table: FeatureTable, keys: Int32Array, squares: Float32Array) {
  const measures = table.keys();
  const settled = new IntMap();
  for (let id = 0; id < squares.length; id++) {
    if (squares[id] < LEAST_SQUARE) continue;
    const key = id < measures.length ? measures[id] : keys[id - measures.length];
    settled.add(key, Math.round(squares[id] / SQUARE_STEP));
  }
  return PackedCounts.pack(settled.pairs());
}

/** The recordings are spent. */
export function* fitWeights(
  table: FeatureTable,
  recordings: readonly Recording[],
  options: Partial<OnlineOptions>,
  stage: string,
): Steps<LearntWeights> {
  const set = new TrainingSet(table, recordings);
  for (const recording of recordings) {
    yield { stage, done: 0, total: 1 };
    set.add(recording);
  }
  const keys = set.flagKeys();
  const firstFlag = table.weights.length;
  const initial = new Float32Array(firstFlag + keys.length);
  table.weights.forEach(({ prior }, id) => (initial[id] = prior));
  const squares = new Float32Array(initial.length);
  const training = onlineSteps(set.sequences, initial, { ...options, squares });
  let step = training.next();
  for (; !step.done; step = training.next()) {
    const { done, total } = step.value;
    if (done % UNREPORTED === 0 || done === total) yield { stage, done, total };
  }

  const weights = step.value;
  const measures = table.weights
    .map(({ name }, id) => [name, Math.round(weights[id] / WEIGHT_STEP) * WEIGHT_STEP] as const)
    .filter(([, weight]) => weight !== 0);
  return {
    squares: packSquares(table, keys, squares),
    flags: packFlags(keys, weights.subarray(firstFlag)),
    measures: Object.fromEntries(measures),
  };
}
