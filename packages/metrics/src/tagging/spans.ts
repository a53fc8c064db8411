import type { PrecisionRecall } from '../ratios.js';
import { Tally, assertSameLength, type ScoresByClass } from './tally.js';

/** The tokens from `from` up to, but not including, `to`. */
export interface BioSpan {
  label: string;
  from: number;
  to: number;
}

/** `precision`, `recall` and `f1` are the micro averages. */
export type SpanScores = PrecisionRecall & ScoresByClass;

/**
 * As in conlleval, an `I-x` that continues nothing starts a span.
 *
 * @example
 * bioSpans(['B-per', 'I-per', 'O']); // [{ label: 'per', from: 0, to: 2 }]
 */
export function bioSpans(labels: readonly string[]): BioSpan[] {
  const spans: BioSpan[] = [];
  labels.forEach((tag, index) => {
    if (!/^[BI]-/.test(tag)) return;
    const label = tag.slice(2);
    const last = spans.at(-1);
    if (tag[0] === 'I' && last?.to === index && last.label === label) last.to++;
    else spans.push({ label, from: index, to: index + 1 });
  });
  return spans;
}

/** Scores sentences of BIO labels. A span is right only with the gold's class and both its ends. */
export function scoreSpans(
  predicted: readonly (readonly string[])[],
  gold: readonly (readonly string[])[],
): SpanScores {
  assertSameLength(predicted, gold);
  const tally = new Tally();
  gold.forEach((labels, index) => {
    assertSameLength(predicted[index], labels);
    const expected = new Map(bioSpans(labels).map((span) => [span.from, span]));
    for (const { label } of expected.values()) tally.add(label, 'gold');
    for (const { label, from, to } of bioSpans(predicted[index])) {
      tally.add(label, 'predicted');
      const match = expected.get(from);
      if (match?.to === to && match.label === label) tally.add(label, 'correct');
    }
  });
  const scores = tally.scores();
  return { ...scores.micro, ...scores };
}
