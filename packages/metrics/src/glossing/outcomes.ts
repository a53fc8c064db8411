import type { Sentence } from '@glosskit/igt-format';
import type { Outcome } from '../calibration.js';
import { wordPairs } from './pairs.js';
import { isCorrect, positions, type TokenPair } from './tokens.js';

export interface OutcomeOptions {
  /** Whether a word that the model segmented also needs the gold's morphs to be right. Default: yes. */
  segmentation?: boolean;
}

/** The outcome of each predicted word that has a confidence. Pool several texts' lists freely. */
export function wordOutcomes(
  predicted: readonly Sentence[],
  gold: readonly Sentence[],
  options?: OutcomeOptions,
): Outcome[] {
  return outcomesOf(wordPairs(predicted, gold), options);
}

export function outcomesOf(
  words: readonly TokenPair[],
  { segmentation = true }: OutcomeOptions = {},
): Outcome[] {
  return words.flatMap((pair) =>
    positions(pair).flatMap(([guess, wanted]) => {
      if (guess?.word?.confidence === undefined) return [];
      const isCompared =
        segmentation && guess.word.origin === 'model' && wanted.word?.morphs.length;
      const correct = isCorrect(guess, wanted) && (!isCompared || guess.form === wanted.form);
      return { confidence: guess.word.confidence, correct };
    }),
  );
}
