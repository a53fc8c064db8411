import { hashOf, PackedRows } from './packed-rows.js';
import { Row, type Key } from './row.js';

const NO_ROWS = new PackedRows(PackedRows.pack([]));
const NO_VALUES: Row['ranked'] = [];

/** Strings counted under keys: the frozen rows of a model file, and those changed since. */
export class TallyTable<K extends Key = Key> {
  constructor(
    readonly frozen = NO_ROWS,
    /** Each stands in for the frozen row with its key. */
    readonly changes = new Map<Key, Row>(),
  ) {}

  get isEmpty(): boolean {
    return this.frozen.size === 0 && this.changes.size === 0;
  }

  /** How many keys have a value. */
  get size(): number {
    let { size } = this.frozen;
    for (const { key, values } of this.changes.values())
      size += Number(values.length > 0) - Number(!!this.frozen.find(key, hashOf(key)));
    return size;
  }

  /** The key's row, if it has any value. `hash` spares hashing a string again. */
  row(key: K, hash?: number): Row | undefined {
    const changed = this.changes.size === 0 ? undefined : this.changes.get(key);
    if (changed) return changed.values.length > 0 ? changed : undefined;
    return this.frozen.size === 0 ? undefined : this.frozen.find(key, hash ?? hashOf(key));
  }

  /**
   * What `reader` makes of a key's row, remembered until that row changes. A table has one reader,
   * whose result depends on the row alone.
   */
  read<T>(key: K, reader: (row: Row) => T, hash?: number): T | undefined {
    const row = this.row(key, hash);
    return row && ((row.reading ??= reader(row)) as T);
  }

  /** Returns the new count. */
  add(key: K, value: string, amount = 1): number {
    let row = this.changes.get(key);
    const frozen = this.frozen.size === 0 ? undefined : this.frozen.find(key, hashOf(key));
    if (!row && !frozen) {
      // Most rows keep one value, and a list that is pushed to makes room for seventeen.
      if (amount > 0) this.changes.set(key, new Row(key, [value], [amount]));
      return Math.max(0, amount);
    }
    if (!row) this.changes.set(key, (row = (frozen as Row).copy()));
    const count = row.add(value, amount);
    if (frozen ? row.equals(frozen) : row.total === 0) this.changes.delete(key);
    return count;
  }

  count(key: K, value: string): number {
    return this.row(key)?.count(value) ?? 0;
  }

  /** Commonest first; ties keep the order of first sight. */
  ranked(key: K): Row['ranked'] {
    return this.row(key)?.ranked ?? NO_VALUES;
  }

  commonest(key: K): string | undefined {
    return this.row(key)?.commonest;
  }

  /** For a key whose values are `true` and `false`. */
  isUsuallyTrue(key: K): boolean | undefined {
    const commonest = this.commonest(key);
    return commonest === undefined ? undefined : commonest === 'true';
  }

  /** In no particular order, which saving changes. */
  keys(): K[] {
    const unchanged = this.frozen.all().filter(({ key }) => !this.changes.has(key));
    const changed = [...this.changes.values()].filter(({ values }) => values.length > 0);
    return unchanged.concat(changed).map(({ key }) => key as K);
  }
}
