import { UNKNOWN_GLOSS, type Sentence } from '@glosskit/igt-format';
import { accuracyByCoverage, expectedCalibrationError } from '../calibration.js';
import type { CoveragePoint } from '../calibration.js';
import type { PrecisionRecall } from '../ratios.js';
import { confusionsOf, type Confusion } from './confusions.js';
import { outcomesOf } from './outcomes.js';
import { wordPairs } from './pairs.js';
import { accuracyOf, classScores } from './positional.js';
import { evaluateSegmentation, type SegmentationScores } from './segmentation.js';
import { bleuOf, errorRateOf } from './sequences.js';
import {
  isCorrect,
  mapPairs,
  positions,
  splitToken,
  type Token,
  type TokenPair,
} from './tokens.js';
import { vocabularySplit, type VocabularySplit } from './vocabulary.js';

export interface Accuracies {
  wordAccuracy: number;
  morphemeAccuracy: number;
}

/** Every score is a fraction. */
export interface GlossScores extends Accuracies {
  /** How many of each the gold glosses. */
  counts: { sentences: number; words: number; morphemes: number };
  /** The mean of each sentence's own accuracy. */
  perSentence: Accuracies;
  withoutPunctuation: Accuracies;
  stems: PrecisionRecall;
  grammatical: PrecisionRecall;
  bleu: number;
  morphemeErrorRate: number;
  /** How many words are wrong and hold a `???`. */
  unknownWords: number;
  /** Commonest first. */
  confusions: Confusion[];
  /** Present if a training corpus is given. */
  vocabulary?: VocabularySplit;
  /** Present if both sides are segmented. */
  segmentation?: SegmentationScores;
  /** Present if the predicted words have confidences. */
  calibration?: { words: number; expectedError: number; coverage: CoveragePoint[] };
}

export interface EvaluateOptions {
  /** The training corpus, to score seen and unseen words apart. */
  train?: readonly Sentence[];
}

function morphemesOf(words: readonly TokenPair[]): TokenPair[] {
  return mapPairs(words, (tokens) => {
    // `flatMap` takes several times as long.
    const morphemes: Token[] = [];
    for (const token of tokens) for (const piece of splitToken(token)) morphemes.push(piece);
    return morphemes;
  });
}

const withoutPunctuation = (pairs: readonly TokenPair[]): TokenPair[] =>
  mapPairs(pairs, (tokens) => tokens.filter((token) => !token.isPunctuation));

function accuraciesOf(words: readonly TokenPair[], morphemes = morphemesOf(words)): Accuracies {
  return {
    wordAccuracy: accuracyOf(words).overall,
    morphemeAccuracy: accuracyOf(morphemes).overall,
  };
}

function countUnknown(words: readonly TokenPair[]): number {
  return words
    .flatMap((pair) => positions(pair))
    .filter(([guess, gold]) => guess?.gloss.includes(UNKNOWN_GLOSS) && !isCorrect(guess, gold))
    .length;
}

/** The two official scores of the SIGMORPHON 2023 shared task alone, for loops that need no more. */
export function glossAccuracy(
  predicted: readonly Sentence[],
  gold: readonly Sentence[],
): Accuracies {
  return accuraciesOf(wordPairs(predicted, gold));
}

/** Scores predicted glosses against the same sentences as a person glossed them. */
export function evaluateGlosses(
  predicted: readonly Sentence[],
  gold: readonly Sentence[],
  { train }: EvaluateOptions = {},
): GlossScores {
  const words = wordPairs(predicted, gold);
  const morphemes = morphemesOf(words);
  const [word, morpheme] = [words, morphemes].map(accuracyOf);
  const scores: GlossScores = {
    wordAccuracy: word.overall,
    morphemeAccuracy: morpheme.overall,
    counts: { sentences: words.length, words: word.total, morphemes: morpheme.total },
    perSentence: { wordAccuracy: word.perSentence, morphemeAccuracy: morpheme.perSentence },
    withoutPunctuation: accuraciesOf(withoutPunctuation(words), withoutPunctuation(morphemes)),
    stems: classScores(morphemes, false),
    grammatical: classScores(morphemes, true),
    bleu: bleuOf(morphemes),
    morphemeErrorRate: errorRateOf(morphemes),
    unknownWords: countUnknown(words),
    confusions: confusionsOf(words),
  };
  if (train) scores.vocabulary = vocabularySplit(words, morphemes, train);

  const segmentation = evaluateSegmentation(predicted, gold);
  const isSegmented = predicted.some((own) => own.words.some(({ morphs }) => morphs.length > 0));
  if (isSegmented && segmentation.words > 0) scores.segmentation = segmentation;

  const outcomes = outcomesOf(words);
  if (outcomes.length > 0) {
    scores.calibration = {
      words: outcomes.length,
      expectedError: expectedCalibrationError(outcomes),
      coverage: accuracyByCoverage(outcomes),
    };
  }
  return scores;
}
