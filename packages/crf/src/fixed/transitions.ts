import type { Heap } from '../kernel/heap.js';
import { roundUp } from '../kernel/kernel.js';
import type { CrfData } from './data.js';
import type { LabelSet } from './labels.js';

/** Transition scores in one direction: a row for each source label. -Infinity forbids. */
export class TransitionMatrix {
  private readonly advantages: (Float64Array | undefined)[] = [];
  /** The address of a zero row, an input row, an output row, then exp(scores) by column. */
  private product?: number;
  private transposed?: TransitionMatrix;

  constructor(
    private readonly heap: Heap,
    readonly size: number,
    readonly scores: Float64Array,
  ) {}

  static of(heap: Heap, labels: LabelSet, data: CrfData): TransitionMatrix {
    const { count } = labels;
    const scores = new Float64Array(count * count);
    for (let from = 0; from < count; from++) {
      for (let feature = data.rowStarts[from]; feature < data.rowStarts[from + 1]; feature++) {
        scores[from * count + data.featureLabels[feature]] = data.weights[feature];
      }
      for (let to = 0; to < count; to++) {
        if (!labels.allows(from, to)) scores[from * count + to] = -Infinity;
      }
    }
    return new TransitionMatrix(heap, count, scores);
  }

  /** exp(scores) · vector. The next call overwrites it. */
  multiplyFactors(vector: Float64Array): Float64Array {
    const { heap, size } = this;
    const width = 8 * roundUp(size, 8);
    const zeros = (this.product ??= this.loadFactors(width));
    const [input, output] = [zeros + width, zeros + 2 * width];
    const { f64 } = heap.views;
    f64.set(vector, input / 8);
    heap.kernel.combineRows(output, zeros, output + width, size, input, 8, width);
    return f64.subarray(output / 8, output / 8 + size);
  }

  get reversed(): TransitionMatrix {
    const { size, scores } = this;
    return (this.transposed ??= new TransitionMatrix(
      this.heap,
      size,
      scores.map((_, cell) => scores[(cell % size) * size + Math.floor(cell / size)]),
    ));
  }

  /** For each label, the most that it can gain on `leader` in one transition. */
  advantagesOver(leader: number): Float64Array {
    return (this.advantages[leader] ??= this.measureAdvantages(leader));
  }

  private loadFactors(width: number): number {
    const { heap, size, scores } = this;
    // Aligned, so that no vector straddles two cache lines.
    const address = roundUp(heap.allocate((3 + size) * width + 64), 64);
    const { f64 } = heap.views;
    scores.forEach((score, cell) => {
      f64[(address + (3 + (cell % size)) * width) / 8 + Math.floor(cell / size)] = Math.exp(score);
    });
    return address;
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
