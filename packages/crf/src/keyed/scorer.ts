import { crfError } from '../errors.js';
import { newCells } from '../fixed/cells.js';
import { dataOf, type Crf } from '../fixed/crf.js';
import { Heap, Scratch } from '../kernel/heap.js';
import { roundUp } from '../kernel/kernel.js';
import type { ItemSink, KeySink } from './sink.js';

/** assembly/keyed.ts has the formats. */
const ENTRY_WORDS = 4;
const BATCH_ENTRIES = 256;
/** The groups' sums lie in a ring, in which each new one replaces the oldest. */
const RING_GROUPS = 2 ** 17;
/** A group this near to being replaced counts as gone, since a batch may still refer to it. */
const RING_MARGIN = 256;

/**
 * Scores keyed items under several CRFs at once, with one lookup for each key. Sums are 32-bit.
 *
 * @example
 * const scorer = new KeyedScorer([model]);
 * scorer.begin(1);
 * scorer.add(17, 1);
 * scorer.endItem();
 * const posterior = model.inferFromScores(scorer.finish()[0]);
 */
export class KeyedScorer implements ItemSink {
  private readonly heap = new Heap();
  private readonly labelCounts: number[];
  /** The bytes of a row, in which the CRFs' labels lie side by side. */
  private readonly width: number;
  private readonly ring: number;
  private readonly rows: Scratch;
  /** The batch's first word, and the first that is free. */
  private readonly batch: number;
  private end: number;
  /** The row that is being added to. */
  private target = 0;
  private length = 0;
  private groups = 0;
  private u32: Uint32Array;
  private f32: Float32Array;

  /** `keyOf` gives the key of an attribute that a model has as a string. */
  constructor(crfs: readonly Crf[], keyOf?: (name: string) => number) {
    const { heap } = this;
    this.labelCounts = crfs.map(({ labels }) => labels.length);
    const labels = this.labelCounts.reduce((sum, count) => sum + count, 0);
    this.width = 4 * roundUp(labels, 8);
    this.end = this.batch = heap.allocate(4 * ENTRY_WORDS * BATCH_ENTRIES) / 4;
    this.load(crfs, keyOf);
    this.ring = heap.allocate(RING_GROUPS * this.width);
    this.rows = new Scratch(heap);
    ({ u32: this.u32, f32: this.f32 } = heap.views);
  }

  /** Starts a sequence of `length` items. */
  begin(length: number): void {
    this.flush();
    // The spare row takes whatever is added after the last item has ended.
    this.target = this.rows.reserve((length + 1) * this.width);
    ({ u32: this.u32, f32: this.f32 } = this.heap.views);
    this.f32.fill(0, this.target / 4, (this.target + length * this.width) / 4);
    this.length = length;
  }

  add(key: number, value: number): void {
    this.write(key, 0, value);
  }

  group(fill: (members: KeySink) => void): number {
    const { target, f32 } = this;
    const group = this.groups++;
    if (group % RING_MARGIN === 0) this.flush();
    const row = (this.target = this.rowOf(group));
    for (let cell = row >> 2; cell < (row + this.width) >> 2; cell++) f32[cell] = 0;
    fill(this);
    this.target = target;
    return group;
  }

  hasGroup(group: number): boolean {
    return this.groups - group < RING_GROUPS - RING_MARGIN;
  }

  addGroup(group: number, value: number): void {
    this.write(0, this.rowOf(group), value);
  }

  endItem(): void {
    if (this.isComplete) throw this.miscount();
    this.target += this.width;
  }

  /** For each CRF: the score of each label at each position, one position after another. */
  finish(): Float64Array[] {
    if (!this.isComplete) throw this.miscount();
    this.flush();
    const { f32, width, length } = this;
    let column = this.rows.address >> 2;
    return this.labelCounts.map((count) => {
      const scores = newCells(length * count);
      for (let cell = 0, row = column; cell < scores.length; row += width >> 2) {
        for (let label = 0; label < count; label++) scores[cell++] = f32[row + label];
      }
      column += count;
      return scores;
    });
  }

  private get isComplete(): boolean {
    return this.target === this.rows.address + this.length * this.width;
  }

  private rowOf(group: number): number {
    return this.ring + (group & (RING_GROUPS - 1)) * this.width;
  }

  private write(key: number, row: number, value: number): void {
    const { u32, end } = this;
    u32[end] = key;
    u32[end + 1] = row;
    this.f32[end + 2] = value;
    u32[end + 3] = this.target;
    if ((this.end = end + ENTRY_WORDS) === this.batch + ENTRY_WORDS * BATCH_ENTRIES) this.flush();
  }

  private flush(): void {
    if (this.end > this.batch)
      this.heap.kernel.addKeyedRows(4 * this.batch, 4 * this.end, this.width);
    this.end = this.batch;
  }

  private miscount(): Error {
    const message = `The sequence was to have ${this.length} items.`;
    return crfError('crf-invalid-input', message, 'End as many items as you gave to begin.');
  }

  private load(crfs: readonly Crf[], keyOf?: (name: string) => number): void {
    const { heap, width } = this;
    const models = crfs.map(dataOf);
    const count = models.reduce((sum, { attributes }) => sum + attributes.length, 0);
    const bits = Math.ceil(Math.log2(2 * count + 2));
    heap.kernel.configureKeys(heap.allocate(8 * 2 ** bits), bits);
    // Aligned, so that a row touches as few cache lines as it can.
    let free = roundUp(heap.allocate(count * width + 64), 64);
    const { u32, f32 } = heap.views;
    let column = 0;
    for (const { labels, attributes, rowStarts, featureLabels, weights } of models) {
      attributes.forEach((name, id) => {
        const key = typeof name === 'string' ? keyOf?.(name) : name;
        if (key === undefined) return;
        const slot = heap.kernel.slotOfKey(key) >> 2;
        if (u32[slot + 1] === 0) {
          u32[slot] = key;
          u32[slot + 1] = free;
          free += width;
        }
        const row = (u32[slot + 1] >> 2) + column;
        const last = rowStarts[labels.length + id + 1];
        for (let at = rowStarts[labels.length + id]; at < last; at++)
          f32[row + featureLabels[at]] += weights[at];
      });
      column += labels.length;
    }
  }
}
