// Version 3 keeps the CRFs' weights in sections of their own, since they do not compress, and all
// else compressed in the section `content`. Versions 1 and 2 are one compressed value.
import {
  modelVersion,
  packModel,
  packSections,
  unpackModel,
  unpackSections,
} from '@glosskit/core/model-file';

/** Weights are stored by their features' names or keys, so any change to those needs a new version. */
const MODEL_KIND = { kind: 'codeswitch', version: 3 };
const CONTENT = 'content';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  !Array.isArray(value) &&
  !ArrayBuffer.isView(value);

/** A copy of nested records in which each `weights` is replaced, given its path. */
function replacingWeights(
  value: unknown,
  replace: (path: string, weights: unknown) => unknown,
  path = '',
): unknown {
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, own]) => [
    key,
    key === 'weights' ? replace(path + key, own) : replacingWeights(own, replace, `${path}${key}.`),
  ]);
  return Object.fromEntries(entries);
}

export function packTagger(content: unknown): Uint8Array {
  const sections = new Map<string, ArrayBufferView>();
  const rest = replacingWeights(content, (path, weights) => {
    sections.set(path, weights as ArrayBufferView);
    return null;
  });
  return packSections(MODEL_KIND, sections.set(CONTENT, packModel(MODEL_KIND, rest)));
}

export function unpackTagger(file: Uint8Array): unknown {
  if (modelVersion(file, MODEL_KIND) < 3) return unpackModel(file, MODEL_KIND).content;
  const sections = unpackSections(file, MODEL_KIND);
  const { content } = unpackModel(sections.get(CONTENT) ?? new Uint8Array(0), MODEL_KIND);
  return replacingWeights(content, (path) => sections.get(path));
}
