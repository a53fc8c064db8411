import { GlosskitError, type Progress } from '@glosskit/core';
import { covered, withoutGuesses } from '@glosskit/igt-format';
import type { Glosser, Sentence, Word } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import { mostFrequentGlosser } from './baselines.js';
import { isFullyGlossed } from './memory.js';
import { trainGlosser, type TrainOptions } from './train.js';
import { isEligible, withApproval } from './training/data.js';

export interface CrossValidationOptions extends TrainOptions {
  /** 5 by default. */
  folds?: number;
}

/** Word accuracies, as fractions. */
export interface Comparison {
  glosser: number;
  baseline: number;
}

export interface CrossValidation {
  folds: number;
  /** How many glossed words were scored. */
  words: number;
  /** Missing if the corpus has no segmentation. */
  segmented?: Comparison;
  raw: Comparison;
}

const isScored = (word: Word): boolean => word.gloss !== undefined || isFullyGlossed(word);

/** Leaves out the words that nobody glossed, which can be neither right nor wrong. */
function wordAccuracy(predicted: Sentence[], gold: Sentence[]): number {
  const scoredOnly = (sentence: Sentence, i: number): Sentence => ({
    ...sentence,
    words: sentence.words.filter((_, j) => isScored(gold[i].words[j])),
  });
  return glossAccuracy(predicted.map(scoredOnly), gold.map(scoredOnly)).wordAccuracy;
}

/**
 * What to expect on new text, beside the most-frequent-gloss baseline. Each fold is a run of
 * consecutive sentences, so that its stories are as new to the model as the next text will be.
 * Synthetic sentences are left out, since they are made from those that are held out.
 */
export async function crossValidate(
  sentences: readonly Sentence[],
  options: CrossValidationOptions = {},
): Promise<CrossValidation> {
  const gold = sentences
    .filter((sentence) => isEligible(sentence))
    .map(({ provisionalWords, ...sentence }) => withoutGuesses(withApproval(sentence, options)))
    .filter(({ words }) => words.some(isScored));
  const folds = Math.min(options.folds ?? 5, gold.length);
  if (folds < 2) {
    throw new GlosskitError({
      code: 'too-few-sentences',
      message: 'Cross-validation needs at least two glossed sentences and two folds.',
      remedy: 'Gloss more text first; "glosskit inspect" shows what was read.',
    });
  }
  const inputs = {
    segmented: gold.map((sentence) => covered(sentence)),
    raw: gold.map((sentence) => covered(sentence, { segmentation: true })),
  };
  const outputs = { segmented: emptyOutputs(), raw: emptyOutputs() };
  for (let fold = 0; fold < folds; fold++) {
    const [start, end] = [fold, fold + 1].map((edge) => Math.round((edge * gold.length) / folds));
    const rest = gold.toSpliced(start, end - start);
    const onProgress = ({ stage, ...progress }: Progress): void =>
      options.onProgress?.({ ...progress, stage: `Fold ${fold + 1} of ${folds}: ${stage}` });
    const models: Record<keyof Comparison, Glosser> = {
      glosser: await trainGlosser(rest, { ...options, onProgress }),
      baseline: mostFrequentGlosser(rest),
    };
    for (const input of ['segmented', 'raw'] as const) {
      for (const name of ['glosser', 'baseline'] as const) {
        const settings = { minConfidence: 0, alternatives: 0, signal: options.signal };
        outputs[input][name].push(
          await models[name].gloss(inputs[input].slice(start, end), settings),
        );
      }
    }
  }
  const compare = ({ glosser, baseline }: ReturnType<typeof emptyOutputs>): Comparison => ({
    glosser: wordAccuracy(glosser.flat(), gold),
    baseline: wordAccuracy(baseline.flat(), gold),
  });
  const words = gold.flatMap((sentence) => sentence.words.filter(isScored));
  const segmented = words.some(isFullyGlossed) ? compare(outputs.segmented) : undefined;
  return { folds, words: words.length, segmented, raw: compare(outputs.raw) };
}

function emptyOutputs(): Record<keyof Comparison, Sentence[][]> {
  return { glosser: [], baseline: [] };
}
