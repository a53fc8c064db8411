import type { TaskOptions } from '@glosskit/core';
import type { Fitter } from '@glosskit/crf';
import type { LayerScores } from '../decode.js';
import type { GoldLayers } from '../gold.js';
import type { Scheme } from '../scheme.js';

/** For each token: another model's probability of each of its own labels. */
export type Hints = readonly (readonly number[])[];

/** A sentence whose languages are known. */
export interface Example extends GoldLayers {
  forms: string[];
  language: string[];
  hints?: Hints;
}

export interface PresetOptions extends TaskOptions {
  unlabelled: readonly string[];
  fitter?: Fitter;
}

/** A model may take the `known` languages of some tokens as evidence for the others. */
export type Scorer = (
  forms: readonly string[],
  known?: readonly (string | undefined)[],
  hints?: Hints,
) => LayerScores;

/** One way to learn. `Data` is all that it learnt, in a form that a model file can hold. */
export interface Preset<Data> {
  train(examples: readonly Example[], scheme: Scheme, options: PresetOptions): Promise<Data>;
  open(data: Data, scheme: Scheme): Scorer;
}
