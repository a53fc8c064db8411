import { matchKey, withoutGuesses, type Sentence, type Word } from '@glosskit/igt-format';
import { overlap, precisionRecall, ratio, type PrecisionRecall } from '../ratios.js';
import { assertCorresponding } from './pairs.js';
import { analysedForm, isMark } from './tokens.js';

export interface SegmentationScores extends PrecisionRecall {
  /** The share of words whose morphs are all right, in order. */
  accuracy: number;
  /** How many words the gold segments. */
  words: number;
}

const spokenWords = ({ words }: Sentence): Word[] =>
  words.filter((word) => !isMark(analysedForm(word)));

const formsOf = (word?: Word): string[] => word?.morphs.map(({ form }) => matchKey(form)) ?? [];

/**
 * Scores the morphs of each word, leaving out punctuation. F1 is over morphs rather than
 * boundaries, because underlying forms have no position in the written word.
 */
export function evaluateSegmentation(
  predicted: readonly Sentence[],
  gold: readonly Sentence[],
): SegmentationScores {
  assertCorresponding(predicted, gold);
  const counts = { words: 0, exact: 0, shared: 0, predicted: 0, gold: 0 };
  gold.forEach((sentence, i) => {
    const guesses = spokenWords(predicted[i]);
    spokenWords(withoutGuesses(sentence)).forEach((word, at) => {
      const [guessed, wanted] = [formsOf(guesses.at(at)), formsOf(word)];
      if (wanted.length === 0) return;
      counts.words++;
      if (guessed.join('\n') === wanted.join('\n')) counts.exact++;
      counts.shared += overlap(guessed, wanted);
      counts.predicted += guessed.length;
      counts.gold += wanted.length;
    });
  });
  return {
    accuracy: ratio(counts.exact, counts.words),
    ...precisionRecall(counts.shared, counts.predicted, counts.gold),
    words: counts.words,
  };
}
