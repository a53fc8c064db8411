import { Pacer, type TaskOptions } from '@glosskit/core';
import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { CrfGlosser } from './glosser.js';
import type { WordLists } from './languages/english-words.js';
import { buildStore } from './training/build.js';
import { trainingSentences, type DataOptions } from './training/data.js';
import { runPaced } from './training/steps.js';
import type { Helpers } from './training/weights.js';

export interface TrainOptions extends TaskOptions, DataOptions {
  /** The same sentences and seed give the same model. */
  seed?: number;
  /** Proposes glosses for rare morphs, and stems for segmentation. It is enough without sentences. */
  dictionary?: readonly LexicalEntry[];
  /** Keeps the sentences, and any taught later, in the model and in the file that it saves. */
  keepTexts?: boolean;
  /** From `@glosskit/glosser/english-words`. A model whose translations are English keeps them. */
  englishWords?: WordLists;
}

export async function trainWith(
  given: readonly Sentence[],
  options: TrainOptions,
  helpers?: Helpers,
): Promise<CrfGlosser> {
  const pacer = new Pacer(options);
  const dictionary = [...(options.dictionary ?? [])];
  const hasEntries = dictionary.some(({ glosses }) => glosses.length > 0);
  const sentences = await runPaced(trainingSentences(given, options, hasEntries), pacer);
  const building = buildStore({ sentences, dictionary }, options, helpers);
  return new CrfGlosser(await runPaced(building, pacer));
}

/**
 * Learns from what people glossed; a model's unreviewed guesses are ignored. Words that have a
 * gloss but no segmentation get induced morphs.
 */
export function trainGlosser(
  given: readonly Sentence[],
  options: TrainOptions = {},
): Promise<CrfGlosser> {
  return trainWith(given, options);
}
