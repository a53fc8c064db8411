import { packModel, unpackModel } from '@glosskit/crf/model-file';
import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import type { LearntWeights } from './engine/features.js';
import type { Weights } from './model.js';

const KIND = { kind: 'glosser', version: 1 };

/** Counts are not saved: loading takes them from the sentences again. */
export interface SavedModel {
  sentences: readonly Sentence[];
  taught: readonly Sentence[];
  dictionary: readonly LexicalEntry[];
  weights: Weights;
}

/** Sorted keys are stored as their differences, which compress. */
interface PackedWeights {
  gaps: number[];
  steps: number[];
}

type Content = Omit<SavedModel, 'weights'> & { weights: Record<keyof Weights, PackedWeights> };

function packWeights({ keys, steps }: LearntWeights): PackedWeights {
  const order = Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b]);
  return {
    gaps: order.map((index, i) => keys[index] - (i > 0 ? keys[order[i - 1]] : 0)),
    steps: order.map((index) => steps[index]),
  };
}

function unpackWeights({ gaps, steps }: PackedWeights): LearntWeights {
  let key = 0;
  return { keys: new Int32Array(gaps.map((gap) => (key += gap))), steps: new Int16Array(steps) };
}

export function encodeModel({ weights, ...rest }: SavedModel): Uint8Array {
  const packed = {
    glossing: packWeights(weights.glossing),
    segmenting: packWeights(weights.segmenting),
  };
  return packModel(KIND, { ...rest, weights: packed } satisfies Content);
}

export function decodeModel(bytes: Uint8Array): SavedModel {
  const { weights, ...rest } = unpackModel(bytes, KIND).content as Content;
  const unpacked = {
    glossing: unpackWeights(weights.glossing),
    segmenting: unpackWeights(weights.segmenting),
  };
  return { ...rest, weights: unpacked };
}
