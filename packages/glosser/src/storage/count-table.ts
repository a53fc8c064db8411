import { IntMap } from '../engine/int-map.js';
import { PackedCounts } from './packed-counts.js';

const NO_COUNTS = new PackedCounts(PackedCounts.pack(new Int32Array(0)));

/** Integers under hashed keys: the frozen ones of a model file, plus changes made since. */
export class CountTable {
  constructor(
    readonly frozen = NO_COUNTS,
    readonly changes = new IntMap(),
  ) {}

  /** A missing key reads as 0. */
  get(key: number): number {
    const { changes } = this;
    return this.frozen.get(key) + (changes.size === 0 ? 0 : changes.get(key));
  }

  add(key: number, amount: number): void {
    this.changes.add(key, amount);
  }

  /** The counts under `base` plus each offset. */
  getEach(base: number, offsets: readonly number[]): number[] {
    this.frozen.warm(base, offsets);
    const values = offsets.slice();
    for (let i = 0; i < offsets.length; i++) values[i] = this.get((base + offsets[i]) | 0);
    return values;
  }

  /** Adds under `base` plus each offset. */
  addEach(base: number, offsets: readonly number[], amount: number): void {
    const { changes } = this;
    changes.warm(base, offsets);
    for (let i = 0; i < offsets.length; i++) changes.add((base + offsets[i]) | 0, amount);
  }

  /** Adds, and tells whether the key has thereby appeared or vanished. */
  turns(key: number, amount: number): boolean {
    return isTurn(this.changes.add(key, amount) + this.frozen.get(key), amount);
  }
}

/** Whether adding `amount` has just taken a count from 0, or to it. Types are counted then. */
export const isTurn = (count: number, amount: number): boolean => count === 0 || count === amount;
