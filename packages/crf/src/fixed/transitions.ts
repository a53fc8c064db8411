import { Scratch, type Heap } from '../kernel/heap.js';
import { roundUp } from '../kernel/kernel.js';
import { copyOf } from './cells.js';
import type { CrfData } from './data.js';
import type { LabelSet } from './labels.js';

/** Transition scores in one direction: a row for each source label. -Infinity forbids. */
export class TransitionMatrix {
  /** As assembly/sweep.ts takes it. */
  private loaded?: { address: number; highest: number; rows: Scratch };
  private pathScratch?: number;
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

  /** The log total score of reaching each cell of `scores` from the first row, or from the last. */
  sweep(scores: Float64Array, direction: 'forward' | 'backward'): Float64Array {
    if (scores.length === 0) return scores;
    const { heap, size } = this;
    const isBackward = direction === 'backward';
    const { address, highest, rows } = (isBackward ? this.reversed : this).load();
    const input = rows.reserve(2 * scores.byteLength);
    const output = input + scores.byteLength;
    const { f64 } = heap.views;
    f64.set(scores, input / 8);
    const [length, width] = [scores.length / size, 8 * roundUp(size, 8)];
    heap.kernel.sweep(output, input, length, size, Number(isBackward), address, width, highest);
    return copyOf(f64.subarray(output / 8, output / 8 + scores.length));
  }

  /** The best of `names` for each row of `scores`, or undefined if all is forbidden. */
  bestPath(scores: Float64Array, names: readonly string[]): string[] | undefined {
    const { heap, size } = this;
    const [length, width] = [scores.length / size, 8 * roundUp(size, 8)];
    const { address, rows } = this.load();
    const scratch = (this.pathScratch ??= heap.allocate((2 + size) * width));
    const input = rows.reserve(scores.byteLength + 8 * length);
    const path = input + scores.byteLength;
    const { f64, u32 } = heap.views;
    f64.set(scores, input / 8);
    const matrix = address + (4 + size) * width;
    if (!heap.kernel.bestPath(path, input, length, size, matrix, width, scratch)) return undefined;
    const labels = new Array<string>(length);
    for (let t = 0; t < length; t++) labels[t] = names[u32[(path >> 2) + t]];
    return labels;
  }

  /** Replaces each log score by exp(score - shift). */
  exponentiate(cells: Float64Array, shift: number): Float64Array {
    const bytes = roundUp(cells.byteLength, 16);
    const address = this.load().rows.reserve(bytes);
    const { f64 } = this.heap.views;
    f64.set(cells, address / 8);
    this.heap.kernel.exponentiate(address, address, shift, bytes);
    for (let cell = 0; cell < cells.length; cell++) cells[cell] = f64[(address >> 3) + cell];
    return cells;
  }

  private get reversed(): TransitionMatrix {
    const { size, scores } = this;
    return (this.transposed ??= new TransitionMatrix(
      this.heap,
      size,
      scores.map((_, cell) => scores[(cell % size) * size + Math.floor(cell / size)]),
    ));
  }

  private load(): NonNullable<TransitionMatrix['loaded']> {
    if (this.loaded) return this.loaded;
    const { heap, size, scores } = this;
    const stride = roundUp(size, 8);
    const highest = scores.reduce((most, score) => Math.max(most, score), 0);
    // Aligned, so that no vector straddles two cache lines.
    const address = roundUp(heap.allocate((4 + 2 * size) * stride * 8 + 64), 64);
    const { f64 } = heap.views;
    scores.forEach((score, cell) => {
      const factor = address / 8 + (4 + Math.floor(cell / size)) * stride + (cell % size);
      f64[factor] = Math.exp(score - highest);
      f64[factor + size * stride] = score;
    });
    return (this.loaded = { address, highest, rows: new Scratch(heap) });
  }
}
