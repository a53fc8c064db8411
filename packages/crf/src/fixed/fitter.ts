import {
  minimize,
  type MinimizeOptions,
  type Minimum,
  type Objective,
} from '../optimize/minimize.js';
import { corpusObjective } from './likelihood.js';
import type { PackedCorpus } from './pack.js';

/** Finds the weights of a packed corpus by L-BFGS. */
export type Fitter = (packed: PackedCorpus, options: MinimizeOptions) => Promise<Minimum>;

export const fitterOf =
  (createObjective: (packed: PackedCorpus) => Objective): Fitter =>
  (packed, options) =>
    minimize(createObjective(packed), new Float64Array(packed.featureLabels.length), options);

export const fitHere = fitterOf(corpusObjective);
