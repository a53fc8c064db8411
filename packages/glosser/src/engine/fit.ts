import type { Progress } from '@glosskit/core';
import { onlineSteps, type OnlineOptions } from '@glosskit/crf';
import { PackedCounts } from '../storage/packed-counts.js';
import { IntMap } from './int-map.js';
import type { FeatureRecorder } from './recorder.js';
import {
  FlagTable,
  measureKey,
  MOST_STEPS,
  SQUARE_STEP,
  WEIGHT_STEP,
  type LearntWeights,
} from './weights.js';

/** Smaller weights are most of the features and change next to nothing, so they are not kept. */
const FEWEST_STEPS = 14;
const LEAST_SQUARE = 1;

export function* fitWeights(
  { sequences, keys, table }: FeatureRecorder,
  options: Partial<OnlineOptions>,
  stage: string,
): Generator<Progress, LearntWeights> {
  const firstFlag = table.weights.length;
  const initial = new Float32Array(firstFlag + keys.length);
  table.weights.forEach(({ prior }, id) => (initial[id] = prior));
  const squares = new Float32Array(initial.length);
  const training = onlineSteps(sequences, initial, { ...options, squares });
  let step = training.next();
  for (; !step.done; step = training.next()) {
    yield { stage, done: step.value.done, total: step.value.total };
  }

  const weights = step.value;
  const stepsOf = (flag: number): number =>
    Math.max(
      -MOST_STEPS,
      Math.min(MOST_STEPS, Math.round(weights[firstFlag + flag] / WEIGHT_STEP)),
    );
  const kept: number[] = [];
  for (let flag = 0; flag < keys.length; flag++) {
    if (Math.abs(stepsOf(flag)) >= FEWEST_STEPS) kept.push(flag);
  }
  const measures = table.weights
    .map(({ name }, id) => [name, Math.round(weights[id] / WEIGHT_STEP) * WEIGHT_STEP] as const)
    .filter(([, weight]) => weight !== 0);
  const settled = new IntMap();
  for (let id = 0; id < squares.length; id++) {
    if (squares[id] < LEAST_SQUARE) continue;
    const key = id < firstFlag ? measureKey(table.weights[id].name) : keys[id - firstFlag];
    settled.add(key, Math.round(squares[id] / SQUARE_STEP));
  }
  return {
    squares: PackedCounts.pack(settled.pairs()),
    flags: FlagTable.pack(
      kept.map((flag) => keys[flag]),
      kept.map(stepsOf),
    ),
    measures: Object.fromEntries(measures),
  };
}
