import { damagedModel, modelVersion, packSections } from '@glosskit/core/model-file';
import { unpackModel, unpackSections, type UnpackOptions } from '@glosskit/core/model-file';
import { hasWeights } from './scorers.js';
import { Store, type Sections } from './storage/store.js';
import { textsOf, type ModelTexts } from './texts.js';

const KIND = { kind: 'glosser', version: 2 };

export function encodeModel(sections: Sections): Uint8Array {
  return packSections(KIND, sections);
}

/** Format 2 is a store. Of format 1 only the texts are of use, since its features are gone. */
export function decodeModel(bytes: Uint8Array, options?: UnpackOptions): Store | ModelTexts {
  if (modelVersion(bytes, KIND) === 1) {
    const content = unpackModel(bytes, KIND).content as ModelTexts | null;
    const lists = [content?.sentences, content?.taught, content?.dictionary];
    if (!content || !lists.every(Array.isArray)) throw damagedModel();
    return { sentences: content.sentences, taught: content.taught, dictionary: content.dictionary };
  }
  const store = Store.open(unpackSections(bytes, KIND, options));
  if (!hasWeights(store)) throw damagedModel();
  return store;
}

/**
 * The sentences, lessons and dictionary in a model file, if it keeps its texts. Every file of
 * format 1 does.
 */
export function readModelTexts(bytes: Uint8Array): ModelTexts | undefined {
  const saved = decodeModel(bytes);
  return saved instanceof Store ? textsOf(saved) : saved;
}
