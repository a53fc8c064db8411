/** Each feature's weight, in steps of {@link WEIGHT_STEP}. */
export interface WeightList {
  keys: Int32Array;
  steps: Int16Array;
}

export interface LearntWeights {
  /** Features that are present or not: many, and each of little account. */
  flags: WeightList;
  /** Features with values: few, and each important. A name that is missing weighs nothing. */
  measures: Record<string, number>;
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
 * Looks weights up without a branch, since glossing mostly waits for this table's memory. A bucket
 * holds two entries; where three keys fall in one, a few in a hundred, the smallest weight is dropped.
 */
export class FlagTable {
  private readonly entries: Int32Array;
  private readonly mask: number;
  /** Only so that the compiler keeps the first pass of {@link sum}. */
  lastFetched = 0;

  constructor({ keys, steps }: WeightList) {
    const buckets = 2 ** Math.max(STEP_BITS + 2, Math.ceil(Math.log2(2 * keys.length + 1)));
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

  /** The sum of the steps of the first `count` keys. */
  sum(keys: Int32Array, count: number): number {
    const { entries, mask } = this;
    // A bare loop first, in which the processor fetches many buckets at once.
    let fetched = 0;
    for (let i = 0; i < count; i++) fetched ^= entries[(keys[i] & mask) << 1];
    this.lastFetched = fetched;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const key = keys[i];
      const first = (key & mask) << 1;
      sum += stepsIfMatching(entries[first], key) + stepsIfMatching(entries[first + 1], key);
    }
    return sum;
  }
}
