import { Scratch, type Heap } from '../kernel/heap.js';
import { roundUp } from '../kernel/kernel.js';
import { AttributeTable } from './attributes.js';
import { copyOf } from './cells.js';
import type { CrfData } from './data.js';
import type { Item } from './types.js';

/** An attribute keeps a weight for every label once it has one for one label in this many. */
const DENSE_SHARE = 4;

/** Sums the weights that each item's attributes give to each label. */
export class StateScorer {
  private readonly table: AttributeTable;
  private readonly scores: Scratch;
  private readonly labelCount: number;

  constructor(
    private readonly heap: Heap,
    { labels, attributes, rowStarts, featureLabels, weights }: CrfData,
  ) {
    this.table = new AttributeTable(heap, attributes.length);
    this.scores = new Scratch(heap);
    this.labelCount = labels.length;
    attributes.forEach((attribute, id) => {
      const first = rowStarts[labels.length + id];
      const count = rowStarts[labels.length + id + 1] - first;
      const isDense = count * DENSE_SHARE >= labels.length;
      const bytes = isDense ? 4 * roundUp(labels.length, 8) : 8 * count;
      const [entry, end] = this.table.writeBatch([[attribute]]);
      heap.checkRoom(end - entry + bytes);
      const row = heap.kernel.addWeighted(entry, bytes, Number(isDense)) >> 2;
      const { u32, f32 } = heap.views;
      for (let i = 0; i < count; i++) {
        if (!isDense) u32[row + 2 * i] = featureLabels[first + i];
        f32[row + (isDense ? featureLabels[first + i] : 2 * i + 1)] = weights[first + i];
      }
    });
  }

  /** A row for each item. */
  score(items: readonly Item[]): Float64Array {
    const { heap, labelCount } = this;
    const cells = items.length * labelCount;
    const [first, end] = this.table.writeBatch(items);
    const address = this.scores.reserve(8 * (cells + 8));
    const scores = heap.views.f64.subarray(address / 8, address / 8 + cells).fill(0);
    heap.kernel.scoreBatch(first, end, address, 8 * labelCount);
    return copyOf(scores);
  }
}
