import { IntMap } from './int-map.js';

/** Each feature's learnt distance from its prior, in steps of {@link WEIGHT_STEP}. */
export interface WeightList {
  keys: Int32Array;
  steps: Int16Array;
}

export interface LearntWeights {
  /** Features that are present or not: many, and each of little account. */
  flags: WeightList;
  /** Features with values: few, and each important. */
  measures: WeightList;
}

export const WEIGHT_STEP = 1 / 256;
export const MOST_STEPS = 2 ** 11 - 1;

const STEP_BITS = 12;
const STEP_MASK = 2 ** STEP_BITS - 1;

const stepsOf = (entry: number): number => (entry << (32 - STEP_BITS)) >> (32 - STEP_BITS);

/** The steps in `entry` if its high bits are the key's, else 0. */
const stepsIfMatching = (entry: number, key: number): number =>
  stepsOf(entry) & ((((entry ^ key) >>> STEP_BITS) - 1) >> 31);

/**
 * Looks weights up without a branch, so that the processor overlaps the cache misses on which
 * glossing spends most of its time. A bucket holds two entries; where three keys fall in one, about
 * one key in a hundred, the smallest weight is dropped.
 */
export class FlagTable {
  private readonly entries: Int32Array;
  private readonly mask: number;

  constructor({ keys, steps }: WeightList) {
    const buckets = 2 ** Math.max(STEP_BITS + 4, Math.ceil(Math.log2(3 * keys.length + 1)));
    const entries = (this.entries = new Int32Array(2 * buckets));
    this.mask = buckets - 1;
    const size = (entry: number): number => Math.abs(stepsOf(entry)) * 2 ** 32 + (entry >>> 0);
    keys.forEach((key, i) => {
      const first = (key & this.mask) << 1;
      const weaker = size(entries[first]) <= size(entries[first + 1]) ? first : first + 1;
      const entry = (key & ~STEP_MASK) | (steps[i] & STEP_MASK);
      if (size(entry) > size(entries[weaker])) entries[weaker] = entry;
    });
  }

  get(key: number): number {
    const first = (key & this.mask) << 1;
    return (
      stepsIfMatching(this.entries[first], key) + stepsIfMatching(this.entries[first + 1], key)
    );
  }
}

export function exactTable({ keys, steps }: WeightList): IntMap {
  const table = new IntMap(keys.length);
  keys.forEach((key, i) => table.add(key, steps[i]));
  return table;
}
