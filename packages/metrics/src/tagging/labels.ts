import { GlosskitError } from '@glosskit/core';
import type { PrecisionRecall } from '../ratios.js';
import { Tally, assertSameLength, type ScoresByClass } from './tally.js';

const MOST_CLASSES = 2000;

/** `precision`, `recall` and `f1` are the weighted means. */
export interface LabelScores extends PrecisionRecall, ScoresByClass {
  accuracy: number;
  /** `counts[i][j]` items have the gold label `labels[i]` and were given `labels[j]`. */
  confusion: { labels: string[]; counts: number[][] };
}

/**
 * Scores one label per item.
 *
 * @example
 * scoreLabels(['gn', 'gn'], ['gn', 'es']).accuracy; // 0.5
 */
export function scoreLabels(predicted: readonly string[], gold: readonly string[]): LabelScores {
  assertSameLength(predicted, gold);
  const tally = new Tally();
  gold.forEach((label, index) => {
    tally.add(label, 'gold');
    tally.add(predicted[index], 'predicted');
    if (label === predicted[index]) tally.add(label, 'correct');
  });
  const scores = tally.scores();

  const labels = scores.classes.map(({ label }) => label);
  if (labels.length > MOST_CLASSES) {
    throw new GlosskitError({
      code: 'too-large',
      message: `There are ${labels.length} different labels; the limit is ${MOST_CLASSES}.`,
      remedy: 'Check that the labels are in the right column.',
    });
  }
  const positions = new Map(labels.map((label, position) => [label, position]));
  const positionOf = (label: string): number => positions.get(label) ?? 0;
  const counts = labels.map(() => labels.map(() => 0));
  gold.forEach((label, index) => counts[positionOf(label)][positionOf(predicted[index])]++);

  const accuracy = scores.micro.recall;
  return { ...scores.weighted, accuracy, ...scores, confusion: { labels, counts } };
}
