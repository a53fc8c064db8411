import { isGrammatical } from '@glosskit/igt-format';
import { precisionRecall, ratio, type PrecisionRecall } from '../ratios.js';
import { isCorrect, positions, type TokenPair } from './tokens.js';

export interface Accuracy {
  overall: number;
  /** The mean of each sentence's own accuracy. */
  perSentence: number;
  total: number;
}

export function accuracyOf(pairs: readonly TokenPair[]): Accuracy {
  const sums = { correct: 0, total: 0, accuracies: 0, sentences: 0 };
  for (const pair of pairs) {
    const scored = positions(pair);
    if (scored.length === 0) continue;
    const correct = scored.filter(([predicted, gold]) => isCorrect(predicted, gold)).length;
    sums.correct += correct;
    sums.total += scored.length;
    sums.accuracies += correct / scored.length;
    sums.sentences++;
  }
  return {
    overall: ratio(sums.correct, sums.total),
    perSentence: ratio(sums.accuracies, sums.sentences),
    total: sums.total,
  };
}

/** Scores the grammatical glosses, or the others. Predictions past the gold's end do not count. */
export function classScores(pairs: readonly TokenPair[], grammatical: boolean): PrecisionRecall {
  const counts = { correct: 0, predicted: 0, gold: 0 };
  for (const pair of pairs) {
    for (const [predicted, gold] of positions(pair)) {
      if (predicted && isGrammatical(predicted.gloss) === grammatical) counts.predicted++;
      if (isGrammatical(gold.gloss) !== grammatical) continue;
      counts.gold++;
      if (isCorrect(predicted, gold)) counts.correct++;
    }
  }
  return precisionRecall(counts.correct, counts.predicted, counts.gold);
}
