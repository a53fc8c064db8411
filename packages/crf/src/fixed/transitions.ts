import type { FeatureTable } from './features.js';
import type { LabelSet } from './labels.js';

/** Transition scores in one direction: a row for each source label. -Infinity forbids. */
export class TransitionMatrix {
  private readonly advantages: (Float64Array | undefined)[] = [];
  private exponentials?: Float64Array;
  private transposed?: TransitionMatrix;

  constructor(
    readonly size: number,
    readonly scores: Float64Array,
  ) {}

  static of(labels: LabelSet, table: FeatureTable, weights: Float32Array): TransitionMatrix {
    const { count } = labels;
    const scores = new Float64Array(count * count);
    for (let from = 0; from < count; from++) {
      for (let feature = table.rowStarts[from]; feature < table.rowStarts[from + 1]; feature++) {
        scores[from * count + table.featureLabels[feature]] = weights[feature];
      }
      for (let to = 0; to < count; to++) {
        if (!labels.allows(from, to)) scores[from * count + to] = -Infinity;
      }
    }
    return new TransitionMatrix(count, scores);
  }

  get factors(): Float64Array {
    return (this.exponentials ??= this.scores.map(Math.exp));
  }

  get reversed(): TransitionMatrix {
    const { size, scores } = this;
    return (this.transposed ??= new TransitionMatrix(
      size,
      scores.map((_, cell) => scores[(cell % size) * size + Math.floor(cell / size)]),
    ));
  }

  /** For each label, the most that it can gain on `leader` in one transition. */
  advantagesOver(leader: number): Float64Array {
    return (this.advantages[leader] ??= this.measureAdvantages(leader));
  }

  private measureAdvantages(leader: number): Float64Array {
    const { size, scores } = this;
    const advantages = new Float64Array(size).fill(-Infinity);
    for (let from = 0; from < size; from++) {
      for (let to = 0; to < size; to++) {
        // NaN, where both are forbidden, loses the comparison as it should.
        const gain = scores[from * size + to] - scores[leader * size + to];
        if (gain > advantages[from]) advantages[from] = gain;
      }
    }
    return advantages;
  }
}
