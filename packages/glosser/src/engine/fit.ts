import type { Pacer } from '@glosskit/core';
import { onlineSteps, type OnlineOptions } from '@glosskit/crf';
import type { FeatureRecorder } from './recorder.js';
import { MOST_STEPS, WEIGHT_STEP, type LearntWeights, type WeightList } from './weights.js';

/** Smaller weights are most of the features and change next to nothing, so they are not kept. */
const FEWEST_STEPS = 14;

export async function fitWeights(
  { sequences, keys, priors }: FeatureRecorder,
  options: Partial<OnlineOptions>,
  stage: string,
  pacer: Pacer,
): Promise<LearntWeights> {
  const initial = new Float32Array(keys.length);
  priors.forEach((prior, id) => (initial[id] = prior));
  const training = onlineSteps(sequences, initial, options);
  let step = training.next();
  for (; !step.done; step = training.next()) {
    if (pacer.isDue) await pacer.pause({ stage, done: step.value.done, total: step.value.total });
  }

  const weights = step.value;
  const stepsOf = (id: number): number => Math.round((weights[id] - initial[id]) / WEIGHT_STEP);
  const listOf = (ids: number[]): WeightList => ({
    keys: new Int32Array(ids.map((id) => keys[id])),
    steps: new Int16Array(
      ids.map((id) => Math.max(-MOST_STEPS, Math.min(MOST_STEPS, stepsOf(id)))),
    ),
  });
  const flags: number[] = [];
  for (let id = 0; id < keys.length; id++) {
    if (Math.abs(stepsOf(id)) >= FEWEST_STEPS && !priors.has(id)) flags.push(id);
  }
  return { flags: listOf(flags), measures: listOf([...priors.keys()]) };
}
