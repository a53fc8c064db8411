// The sentences that a model holds only on request.
import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { jsonSection, readJson, type Store } from './storage/store.js';

/** What a model was made from, with only the fields that it learns from. */
export interface ModelTexts {
  sentences: Sentence[];
  /** Those given to `learn`, oldest first. */
  taught: Sentence[];
  dictionary: LexicalEntry[];
}

const TRAINED = 'texts/trained';
const TAUGHT = 'texts/taught';

export const isTextSection = (name: string): boolean =>
  name.endsWith(TRAINED) || name.endsWith(TAUGHT);

export const keepsTexts = (store: Store): boolean => store.section(TRAINED) !== undefined;

export function textSection(texts: Omit<ModelTexts, 'taught'>): [string, Uint8Array] {
  return [TRAINED, jsonSection(texts)];
}

export function countTaughtText(store: Store, sentence: Sentence, amount: number): void {
  if (keepsTexts(store)) store.tally(TAUGHT).add(0, JSON.stringify(sentence), amount);
}

export function textsOf(store: Store): ModelTexts | undefined {
  const section = store.section(TRAINED);
  if (!section) return undefined;
  const taught = store.tally(TAUGHT).row(0)?.values ?? [];
  return {
    ...(readJson(section) as ModelTexts),
    taught: taught.map((json) => JSON.parse(json) as Sentence),
  };
}
