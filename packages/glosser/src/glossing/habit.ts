import { hashText, mix } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import type { CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

/** The context of all cases. A context that does not apply is left out of a list as {@link ABSENT}. */
export const ANYWHERE = 1;
export const ABSENT = 0;

export const contextKey = (kind: number, value: number): number => mix(kind, value) | 2;

export interface Value {
  text: string;
  id: number;
}

/** A row, arranged for counting by hash. */
interface Counted {
  total: number;
  counts: IntMap;
  /** Commonest first. */
  values: Value[];
}

function counted({ ranked, total }: Row): Counted {
  const counts = new IntMap(ranked.length);
  const values: Value[] = [];
  for (const [text, count] of ranked) {
    const id = hashText(text);
    counts.add(id, count);
    values.push({ text, id });
  }
  return { total, counts, values };
}

/** The cases of one context. */
export class Cases {
  constructor(
    private readonly context: number,
    private readonly whole: Counted,
    readonly total: number,
    private readonly heldOut: CountTable,
  ) {}

  count(id: number): number {
    const count = this.whole.counts.get(id);
    if (count === 0 || this.total === this.whole.total) return count;
    return count + this.heldOut.get((this.context + id) | 0);
  }

  commonest(wanted: number): Value[] {
    const { values, counts, total } = this.whole;
    if (this.total === total) return values.slice(0, wanted);
    const best: Value[] = [];
    let least = 0;
    for (let i = 0; i < values.length && counts.get(values[i].id) > least; i++) {
      const count = this.count(values[i].id);
      if (count <= least) continue;
      let at = Math.min(best.length, wanted - 1);
      for (; at > 0 && this.count(best[at - 1].id) < count; at--) best[at] = best[at - 1];
      best[at] = values[i];
      if (best.length === wanted) least = this.count(best[wanted - 1].id);
    }
    return best;
  }
}

/** How often a corpus has each of some values in each context. */
export class Habit {
  private readonly rows: TallyTable<number>;
  /** The rows are too long to copy for each part that is held out, so its counts are kept apart. */
  private readonly heldOut: CountTable;

  constructor(
    store: Store,
    name: string,
    private readonly isHeldOut: boolean,
  ) {
    this.rows = store.tally(name);
    this.heldOut = store.counts(`${name}/heldOut`);
  }

  add(context: number, text: string, id: number, amount: number): void {
    if (!this.isHeldOut) return void this.rows.add(context, text, amount);
    this.heldOut.add(context, amount);
    this.heldOut.add((context + id) | 0, amount);
  }

  casesOf(context: number): Cases | undefined {
    const whole = context === ABSENT ? undefined : this.rows.read(context, counted);
    const total = whole ? whole.total + this.heldOut.get(context) : 0;
    return whole && total > 0 ? new Cases(context, whole, total, this.heldOut) : undefined;
  }
}
