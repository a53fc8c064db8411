import { packModel, unpackModel } from '@glosskit/core/model-file';
import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { MOST_STEPS, type LearntWeights, type WeightList } from './engine/weights.js';
import type { Hyperparameters } from './features/hyperparameters.js';
import type { Weights } from './model.js';

const KIND = { kind: 'glosser', version: 2 };

/** Counts are not saved: loading takes them from the sentences again. */
export interface SavedModel {
  sentences: readonly Sentence[];
  taught: readonly Sentence[];
  dictionary: readonly LexicalEntry[];
  hyperparameters?: Hyperparameters;
  /** Missing in format 1, whose features are gone. */
  weights?: Weights;
}

/** Sorted keys are stored as their differences, which compress. */
interface PackedList {
  gaps: number[];
  steps: number[];
}

type Lists<List> = Record<keyof Weights, Omit<LearntWeights, 'flags'> & { flags: List }>;
type Content = Omit<SavedModel, 'weights'> & { weights: Lists<PackedList> };

function mapLists<From, To>(
  { glossing, segmenting }: Lists<From>,
  convert: (list: From) => To,
): Lists<To> {
  return {
    glossing: { flags: convert(glossing.flags), measures: glossing.measures },
    segmenting: { flags: convert(segmenting.flags), measures: segmenting.measures },
  };
}

const STEP_RANGE = 2 * (MOST_STEPS + 1);

function packList({ keys, steps }: WeightList): PackedList {
  // Each key and its steps as one number, since plain numbers sort several times faster.
  const pairs = new Float64Array(keys.length);
  for (let i = 0; i < keys.length; i++) pairs[i] = keys[i] * STEP_RANGE + steps[i] + MOST_STEPS;
  const packed: PackedList = { gaps: [], steps: [] };
  let previous = 0;
  for (const pair of pairs.sort()) {
    const key = Math.floor(pair / STEP_RANGE);
    packed.gaps.push(key - previous);
    packed.steps.push(pair - key * STEP_RANGE - MOST_STEPS);
    previous = key;
  }
  return packed;
}

function unpackList({ gaps, steps }: PackedList): WeightList {
  let key = 0;
  return { keys: new Int32Array(gaps.map((gap) => (key += gap))), steps: new Int16Array(steps) };
}

export function encodeModel({ weights, ...rest }: Required<SavedModel>): Uint8Array {
  return packModel(KIND, { ...rest, weights: mapLists(weights, packList) } satisfies Content);
}

export function decodeModel(bytes: Uint8Array): SavedModel {
  const { version, content } = unpackModel(bytes, KIND);
  const { weights, ...rest } = content as Content;
  return version === 1 ? rest : { ...rest, weights: mapLists(weights, unpackList) };
}
