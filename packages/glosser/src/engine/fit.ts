import { onlineSteps, type OnlineOptions } from '@glosskit/crf';
import { WEIGHT_STEP, type FeatureRecorder, type LearntWeights } from './features.js';
import type { Pacer } from './pacer.js';

/** Smaller weights are most of the features and change next to nothing, so they are not kept. */
const FEWEST_STEPS = 2;
const MOST_STEPS = 2 ** 15 - 1;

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
    if (pacer.isDue) await pacer.pause(stage, step.value.done, step.value.total);
  }

  const kept: number[] = [];
  const steps: number[] = [];
  step.value.forEach((weight, id) => {
    const distance = Math.round((weight - initial[id]) / WEIGHT_STEP);
    if (Math.abs(distance) < FEWEST_STEPS) return;
    kept.push(keys[id]);
    steps.push(Math.max(-MOST_STEPS, Math.min(MOST_STEPS, distance)));
  });
  return { keys: Int32Array.from(kept), steps: Int16Array.from(steps) };
}
