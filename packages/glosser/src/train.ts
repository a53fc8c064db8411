import { GlosskitError, type TaskOptions, Pacer } from '@glosskit/core';
import type { LexicalEntry, Sentence } from '@glosskit/igt-format';
import { CrfGlosser } from './glosser.js';
import { CorpusModel } from './model.js';
import { trainWeights } from './train-weights.js';
import { essentials, hasGloss, segmentGlossedWords } from './training-data.js';

export interface TrainOptions extends TaskOptions {
  /** The same sentences and seed give the same model. */
  seed?: number;
  /** Proposes glosses for rare morphs, and stems for segmentation. */
  dictionary?: readonly LexicalEntry[];
}

/**
 * Learns from what people glossed; a model's unreviewed guesses are ignored. Words that have a
 * gloss but no segmentation get induced morphs.
 */
export async function trainGlosser(
  sentences: readonly Sentence[],
  options: TrainOptions = {},
): Promise<CrfGlosser> {
  const { seed = 1, dictionary = [] } = options;
  const pacer = new Pacer(options);
  const copies = sentences.map(essentials);
  for (const share of segmentGlossedWords(copies))
    await pacer.pause({ stage: 'Inducing morphs', done: share, total: 1 });
  const analysed = copies.filter(({ words }) => words.some(({ morphs }) => morphs.length > 0));
  if (!analysed.some(hasGloss)) {
    throw new GlosskitError({
      code: 'nothing-to-learn',
      message:
        sentences.length === 0
          ? 'There are no sentences.'
          : 'No sentence has aligned glosses that a person made or approved.',
      remedy: 'Train on glossed text; "glosskit inspect" shows what was read.',
      line: sentences.at(0)?.line,
    });
  }
  const entries = dictionary.map(({ forms, glosses }) => ({
    forms: [...forms],
    glosses: [...glosses],
  }));
  const model = new CorpusModel(analysed, entries);
  const steps = trainWeights(model, seed);
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    if (step.value.done === 0 || pacer.isDue) await pacer.pause(step.value);
  }
  return new CrfGlosser(model, step.value);
}
