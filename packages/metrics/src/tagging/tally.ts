import { GlosskitError } from '@glosskit/core';
import { precisionRecall, ratio, type PrecisionRecall } from '../ratios.js';

export interface ClassScores extends PrecisionRecall {
  label: string;
  /** How often the gold has this class. */
  support: number;
}

export interface ScoresByClass {
  support: number;
  /** Over all items together. */
  micro: PrecisionRecall;
  /** The mean over the classes that the gold or the prediction has. */
  macro: PrecisionRecall;
  /** The mean over classes, weighted by support. */
  weighted: PrecisionRecall;
  /** Commonest first. */
  classes: ClassScores[];
}

export function assertSameLength(predicted: readonly unknown[], gold: readonly unknown[]): void {
  if (predicted.length === gold.length) return;
  throw new GlosskitError({
    code: 'different-lengths',
    message: `The prediction has ${predicted.length} items where the gold has ${gold.length}.`,
    remedy: 'Give both the same sentences and tokens.',
  });
}

function average(classes: ClassScores[], weightOf: (row: ClassScores) => number): PrecisionRecall {
  const total = classes.reduce((sum, row) => sum + weightOf(row), 0);
  const mean = (measure: keyof PrecisionRecall): number =>
    ratio(
      classes.reduce((sum, row) => sum + weightOf(row) * row[measure], 0),
      total,
    );
  return { precision: mean('precision'), recall: mean('recall'), f1: mean('f1') };
}

const noCounts = () => ({ correct: 0, predicted: 0, gold: 0 });
type Counts = ReturnType<typeof noCounts>;

export class Tally {
  private readonly byClass = new Map<string, Counts>();
  private readonly all = noCounts();

  add(label: string, kind: keyof Counts): void {
    const counts = this.byClass.get(label) ?? noCounts();
    this.byClass.set(label, counts);
    counts[kind]++;
    this.all[kind]++;
  }

  scores(): ScoresByClass {
    const classes = Array.from(this.byClass, ([label, { correct, predicted, gold }]) => ({
      label,
      ...precisionRecall(correct, predicted, gold),
      support: gold,
    })).sort((a, b) => b.support - a.support || (a.label < b.label ? -1 : 1));
    return {
      support: this.all.gold,
      micro: precisionRecall(this.all.correct, this.all.predicted, this.all.gold),
      macro: average(classes, () => 1),
      weighted: average(classes, (row) => row.support),
      classes,
    };
  }
}
