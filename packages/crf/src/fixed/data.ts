import { crfError } from '../errors.js';
import { MAX_LABELS } from './labels.js';
import type { Attribute } from './types.js';

export const DATA_VERSION = 1;

/** A trained model. The weights are a sparse matrix: a row for each label, then each attribute. */
export interface CrfData {
  version: number;
  labels: readonly string[];
  attributes: readonly Attribute[];
  /** Each row's first feature, then the number of features. */
  rowStarts: Int32Array;
  featureLabels: Uint16Array;
  weights: Float32Array;
  /** Each is `from * (labels.length + 1) + to`, where `labels.length` is the start or the end. */
  forbidden: Int32Array;
}

type NumericField = 'rowStarts' | 'featureLabels' | 'weights' | 'forbidden';

/** As stored: a typed array may have become an array (JSON) or its bytes (MessagePack). */
export type StoredCrfData = Omit<CrfData, NumericField> & Record<NumericField, ArrayLike<number>>;

const damaged = () =>
  crfError('crf-invalid-model', 'The CRF model is damaged.', 'Copy it again, or retrain it.');

function restore<Typed>(
  Type: { new (source: ArrayLike<number> | ArrayBuffer): Typed; BYTES_PER_ELEMENT: number },
  stored: ArrayLike<number>,
): Typed {
  const isList = Array.isArray(stored) && stored.every(Number.isFinite);
  if (!isList && !ArrayBuffer.isView(stored)) throw damaged();
  if (!(stored instanceof Uint8Array)) return new Type(stored);
  if (stored.length % Type.BYTES_PER_ELEMENT !== 0) throw damaged();
  return new Type(new Uint8Array(stored).buffer);
}

const isDistinctList = (list: unknown, types: string[]) =>
  Array.isArray(list) &&
  list.every((entry) => types.includes(typeof entry)) &&
  new Set(list).size === list.length;

/** A loop, since `every` is slow on a million weights. */
function areSound(featureLabels: Uint16Array, weights: Float32Array, labelCount: number): boolean {
  for (let at = 0; at < weights.length; at++)
    if (featureLabels[at] >= labelCount || !Number.isFinite(weights[at])) return false;
  return true;
}

/** Checks stored data, and returns a copy with typed arrays. */
export function restoreData(stored: StoredCrfData): CrfData {
  if (stored?.version > DATA_VERSION) {
    throw crfError(
      'crf-invalid-model',
      `The CRF model has version ${stored.version}; this release reads up to ${DATA_VERSION}.`,
      'Upgrade @glosskit/crf.',
    );
  }
  if (stored?.version !== DATA_VERSION) throw damaged();
  const { version, labels, attributes } = stored;
  const rowStarts = restore(Int32Array, stored.rowStarts);
  const featureLabels = restore(Uint16Array, stored.featureLabels);
  const weights = restore(Float32Array, stored.weights);
  const forbidden = restore(Int32Array, stored.forbidden);
  const isSound =
    isDistinctList(labels, ['string']) &&
    isDistinctList(attributes, ['string', 'number']) &&
    labels.length > 0 &&
    labels.length <= MAX_LABELS &&
    rowStarts.length === labels.length + attributes.length + 1 &&
    rowStarts.every((start, row) => (row === 0 ? start === 0 : start >= rowStarts[row - 1])) &&
    rowStarts.at(-1) === weights.length &&
    featureLabels.length === weights.length &&
    areSound(featureLabels, weights, labels.length) &&
    forbidden.every((cell) => cell >= 0 && cell < (labels.length + 1) ** 2);
  if (!isSound) throw damaged();
  const names = { labels: [...labels], attributes: [...attributes] };
  return { version, ...names, rowStarts, featureLabels, weights, forbidden };
}
