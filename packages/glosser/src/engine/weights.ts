export interface LearntWeights {
  /** Features that are present or not, as a {@link FlagTable}: many, and each of little account. */
  flags: Int32Array;
  /** Features with values: few, and each important. A name that is missing weighs nothing. */
  measures: Record<string, number>;
  /** By key, for the features that training moved much: how firmly it has settled them. */
  squares: Int32Array;
}

export const WEIGHT_STEP = 1 / 256;
/** The unit in which squared gradients are stored. */
export const SQUARE_STEP = 1 / 64;
export const MOST_STEPS = 2 ** 11 - 1;

const STEP_BITS = 12;
const STEP_MASK = 2 ** STEP_BITS - 1;

const stepsOf = (entry: number): number => (entry << (32 - STEP_BITS)) >> (32 - STEP_BITS);

/** The steps in `entry` if its high bits are those of `mark`, else 0. */
const stepsIfMatching = (entry: number, mark: number): number =>
  stepsOf(entry) & ((((entry ^ mark) >>> STEP_BITS) - 1) >> 31);

const BUCKET_SIZE = 4;
/** A small table can afford the room to drop next to nothing. */
const ROOMY_BUCKETS = 2 ** 14;

/** A key's high bits choose its bucket, and its low bits mark its entry. */
const bucketOf = (key: number, scale: number): number => (((key >>> 0) * scale) | 0) * BUCKET_SIZE;

/**
 * Looks weights up where they lie and without a branch, since glossing mostly waits for this table's
 * memory. Where more keys fall in a bucket than it holds, a few in a hundred, the smallest is dropped.
 */
export class FlagTable {
  private readonly scale: number;
  /** Only so that the compiler keeps the first pass of {@link sum}. */
  lastFetched = 0;

  constructor(private readonly entries: Int32Array) {
    this.scale = entries.length / BUCKET_SIZE / 2 ** 32;
  }

  /** Takes each feature's key, and its weight in steps of {@link WEIGHT_STEP}. */
  static pack(keys: readonly number[], steps: readonly number[]): Int32Array {
    const buckets = 1 + Math.max(keys.length >> 1, Math.min(keys.length, ROOMY_BUCKETS));
    const entries = new Int32Array(BUCKET_SIZE * buckets);
    const size = (entry: number): number => Math.abs(stepsOf(entry));
    for (let i = 0; i < keys.length; i++) {
      // Kept in order of size, which leaves no trace of the order in which features were met.
      const first = bucketOf(keys[i], buckets / 2 ** 32);
      let entry = (keys[i] << STEP_BITS) | (steps[i] & STEP_MASK);
      for (let at = first; at < first + BUCKET_SIZE && entry !== 0; at++) {
        const held = entries[at];
        if ((size(entry) - size(held) || entry - held) < 0) continue;
        entries[at] = entry;
        entry = held;
      }
    }
    return entries;
  }

  /** The sum of the steps of the first `count` keys. */
  sum(keys: Int32Array, count: number): number {
    const { entries, scale } = this;
    // A bare loop first, in which the processor fetches many buckets at once.
    let fetched = 0;
    for (let i = 0; i < count; i++) fetched ^= entries[bucketOf(keys[i], scale)];
    this.lastFetched = fetched;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const mark = keys[i] << STEP_BITS;
      const first = bucketOf(keys[i], scale);
      sum += stepsIfMatching(entries[first], mark) + stepsIfMatching(entries[first + 1], mark);
      sum += stepsIfMatching(entries[first + 2], mark) + stepsIfMatching(entries[first + 3], mark);
    }
    return sum;
  }
}
