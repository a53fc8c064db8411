import { accuracyByCoverage, expectedCalibrationError, type Outcome } from '@glosskit/metrics';
import { linePlot } from '../plot.js';
import { percent, printTable } from '../table.js';
import type { Input, Measurement } from './measure.js';

const INPUTS: readonly Input[] = ['segmented', 'raw'];
const THRESHOLDS = [0.1, 0.2, 0.3, 0.5];

const accuracyOf = (outcomes: Outcome[]): number =>
  outcomes.filter(({ correct }) => correct).length / outcomes.length;

const pooledWords = (results: readonly Measurement[], input: Input): Outcome[] =>
  results.flatMap((result) => result[input].wordOutcomes);

export function printConfidence(results: readonly Measurement[]): void {
  printTable(
    'Expected calibration error of word confidence, pooled, in ten bins',
    ['Input', 'Words', 'Error'],
    INPUTS.map((input) => {
      const outcomes = pooledWords(results, input);
      return [input, outcomes.length, expectedCalibrationError(outcomes).toFixed(3)];
    }),
  );
  const morphs = results.flatMap(({ segmented }) => segmented.morphOutcomes);
  printTable(
    'What a threshold withholds from segmented text, pooled (%)',
    ['Threshold', 'Morphs left as ???', 'Of those, would be right', 'Of the rest, right'],
    THRESHOLDS.map((threshold) => {
      const withheld = morphs.filter(({ confidence }) => confidence < threshold);
      const kept = morphs.filter(({ confidence }) => confidence >= threshold);
      return [
        threshold,
        ...[withheld.length / morphs.length, accuracyOf(withheld), accuracyOf(kept)].map(percent),
      ];
    }),
  );
}

export function coveragePlot(results: readonly Measurement[]): string {
  return linePlot(
    { label: 'Words accepted, surest first (%)', ticks: [0, 20, 40, 60, 80, 100] },
    { label: 'Word accuracy (%)', ticks: [80, 85, 90, 95, 100] },
    INPUTS.map((input) => ({
      name: `${input} input`,
      isDashed: input === 'raw',
      points: accuracyByCoverage(pooledWords(results, input), 50).map((point) => [
        100 * point.coverage,
        100 * point.accuracy,
      ]),
    })),
  );
}
