import { crfError } from '../errors.js';
import { NUMBER_ENTRY_BYTES, writeNumberEntry } from '../fixed/attributes.js';
import { dataOf, type Crf } from '../fixed/crf.js';
import { Heap, Scratch } from '../kernel/heap.js';
import { roundUp } from '../kernel/kernel.js';
import type { ItemSink, KeySink } from './sink.js';

const BATCH_BYTES = 512 * NUMBER_ENTRY_BYTES;

/** What a group's attributes give to each label. It belongs to the scorer that made it. */
export type GroupScores = readonly number[];

/**
 * Scores keyed items under several CRFs at once, with one lookup for each key.
 *
 * @example
 * const scorer = new KeyedScorer([model]);
 * scorer.begin(1);
 * scorer.add(17, 1);
 * scorer.endItem();
 * const posterior = model.inferFromScores(scorer.finish()[0]);
 */
export class KeyedScorer implements ItemSink<GroupScores> {
  private readonly heap = new Heap();
  /** The CRFs' labels lie side by side in a row. */
  private readonly width: number;
  private readonly labelCounts: number[];
  private readonly rows: Scratch;
  private readonly batch: number;
  private end: number;
  private length = 0;
  private position = 0;
  private u32: Uint32Array;
  private f64: Float64Array;

  /** `keyOf` gives the key of an attribute that a model has as a string. */
  constructor(crfs: readonly Crf[], keyOf?: (name: string) => number) {
    this.labelCounts = crfs.map(({ labels }) => labels.length);
    this.width = this.labelCounts.reduce((sum, count) => sum + count, 0);
    this.end = this.batch = this.heap.allocate(BATCH_BYTES + 8);
    this.rows = new Scratch(this.heap);
    this.load(crfs, keyOf);
    ({ u32: this.u32, f64: this.f64 } = this.heap.views);
  }

  /** Starts a sequence of `length` items. */
  begin(length: number): void {
    // Rows for the keys, a row for summing a group, and rows for the groups. Keeping them apart
    // makes the rounding the same whenever a group was summed. SIMD may run four cells over.
    const cells = (2 * length + 1) * this.width + 4;
    const first = this.rows.reserve(8 * cells) / 8;
    ({ u32: this.u32, f64: this.f64 } = this.heap.views);
    this.f64.fill(0, first, first + cells);
    this.length = length;
    this.position = 0;
    this.end = this.batch;
  }

  add(key: number, value: number): void {
    writeNumberEntry(this.u32, this.f64, this.end, key, value, this.position);
    if ((this.end += NUMBER_ENTRY_BYTES) === this.batch + BATCH_BYTES) this.flush();
  }

  group(fill: (members: KeySink) => void): GroupScores {
    const { position, f64, width } = this;
    const first = this.rows.address / 8 + this.length * width;
    this.position = this.length;
    fill(this);
    this.flush();
    this.position = position;
    const sums = new Array<number>(width);
    for (let label = 0; label < width; label++) {
      sums[label] = f64[first + label];
      f64[first + label] = 0;
    }
    return sums;
  }

  addGroup(sums: GroupScores, value: number): void {
    const { f64, width } = this;
    const first = (this.rows.address >> 3) + (this.length + 1 + this.position) * width;
    for (let label = 0; label < width; label++) f64[first + label] += value * sums[label];
  }

  endItem(): void {
    if (this.position === this.length) throw this.miscount();
    this.position++;
  }

  /** For each CRF: the score of each label at each position, one position after another. */
  finish(): Float64Array[] {
    if (this.position !== this.length) throw this.miscount();
    this.flush();
    const { f64, width, length } = this;
    const groups = (length + 1) * width;
    let column = this.rows.address >> 3;
    return this.labelCounts.map((count) => {
      const scores = new Float64Array(length * count);
      for (let cell = 0, row = column; cell < scores.length; row += width) {
        for (let label = 0; label < count; label++)
          scores[cell++] = f64[row + label] + f64[groups + row + label];
      }
      column += count;
      return scores;
    });
  }

  private flush(): void {
    this.heap.kernel.scoreBatch(this.batch, this.end, this.rows.address, 8 * this.width);
    this.end = this.batch;
  }

  private miscount(): Error {
    const message = `The sequence was to have ${this.length} items.`;
    return crfError('crf-invalid-input', message, 'End as many items as you gave to begin.');
  }

  private load(crfs: readonly Crf[], keyOf?: (name: string) => number): void {
    const { heap, batch } = this;
    const models = crfs.map(dataOf);
    const bytes = 4 * roundUp(this.width, 4);
    const count = models.reduce((sum, { attributes }) => sum + attributes.length, 0);
    heap.checkRoom(count * (bytes + 2 * NUMBER_ENTRY_BYTES));
    heap.kernel.createDictionary(Math.random() * 2 ** 32, count);
    let column = 0;
    for (const { labels, attributes, rowStarts, featureLabels, weights } of models) {
      attributes.forEach((name, id) => {
        const key = typeof name === 'string' ? keyOf?.(name) : name;
        if (key === undefined) return;
        writeNumberEntry(heap.views.u32, heap.views.f64, batch, key, 1, 0);
        const row = (heap.kernel.addWeighted(batch, bytes, 1) >> 2) + column;
        const { f32 } = heap.views;
        const last = rowStarts[labels.length + id + 1];
        for (let at = rowStarts[labels.length + id]; at < last; at++)
          f32[row + featureLabels[at]] += weights[at];
      });
      column += labels.length;
    }
  }
}
