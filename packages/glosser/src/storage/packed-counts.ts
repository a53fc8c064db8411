import { IntMap } from '../engine/int-map.js';

/** Keys that differ only in this many low bits share a bucket, so neighbours lie side by side. */
const LOW_BITS = 3;
/** A small table gets more buckets than keys, for speed; a large one fewer, for size. */
const ROOMY_BITS = 14;
const KEYS_PER_BUCKET = 3;
const HEADER = 2;

function bucketBitsFor(size: number): number {
  const bitsFor = (buckets: number): number => Math.ceil(Math.log2(buckets + 1));
  return Math.max(4, Math.min(ROOMY_BITS, bitsFor(2 * size)), bitsFor(size / KEYS_PER_BUCKET));
}

/**
 * A frozen map from hashes to integers, read where it lies, in about six bytes a key. The bits of a
 * key that choose its bucket need not be stored, so they hold its value.
 *
 * Layout: the number of bucket bits; the number of values too large for those bits; such keys and
 * values in pairs; where each bucket starts; the entries.
 */
export class PackedCounts {
  private readonly mask: number = 0;
  private readonly starts: Int32Array;
  private readonly entries: Int32Array;
  private readonly large: IntMap;
  /** Only so that the compiler keeps the reads of {@link warm}. */
  lastWarmed = 0;

  constructor(words: Int32Array) {
    const [bits, largeCount] = words;
    const first = HEADER + 2 * largeCount;
    this.mask = (1 << bits) - 1;
    this.large = IntMap.fromPairs(words.subarray(HEADER, first));
    this.starts = words.subarray(first, first + this.mask + 2);
    this.entries = words.subarray(first + this.mask + 2);
  }

  /** A missing key reads as 0. */
  get(key: number): number {
    const { starts, entries, mask } = this;
    const bucket = (key >>> LOW_BITS) & mask;
    const keyBits = ~(mask << LOW_BITS);
    for (let at = starts[bucket], end = starts[bucket + 1]; at < end; at++) {
      const entry = entries[at];
      if (((entry ^ key) & keyBits) === 0)
        return (entry >>> LOW_BITS) & mask || this.large.get(key);
    }
    return 0;
  }

  /** Fetches the entries of `base` plus each offset at once: look-ups wait for memory one by one. */
  warm(base: number, offsets: readonly number[]): void {
    const { starts, entries, mask } = this;
    const last = entries.length - 1;
    let seen = 0;
    for (let i = 0; last >= 0 && i < offsets.length; i++)
      seen ^= entries[Math.min(last, starts[((base + offsets[i]) >>> LOW_BITS) & mask])];
    this.lastWarmed = seen;
  }

  /** Takes keys and values in pairs. The result does not depend on their order. */
  static pack(pairs: Int32Array): Int32Array {
    const bits = bucketBitsFor(pairs.length / 2);
    const mask = (1 << bits) - 1;
    const large = new IntMap();
    const starts = new Int32Array(mask + 2);
    for (let i = 0; i < pairs.length; i += 2) starts[(pairs[i] >>> LOW_BITS) & mask]++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    const entries = new Int32Array(pairs.length / 2);
    const ends = starts.slice();
    for (let i = 0; i < pairs.length; i += 2) {
      const key = pairs[i];
      const fits = (pairs[i + 1] & ~mask) === 0;
      if (!fits) large.add(key, pairs[i + 1]);
      const entry = (key & ~(mask << LOW_BITS)) | (fits ? pairs[i + 1] << LOW_BITS : 0);
      const bucket = (key >>> LOW_BITS) & mask;
      let at = --starts[bucket];
      for (; at + 1 < ends[bucket] && entries[at + 1] < entry; at++) entries[at] = entries[at + 1];
      entries[at] = entry;
    }
    return joined([Int32Array.of(bits, large.size), large.sortedPairs(), starts, entries]);
  }
}

export function joined(parts: readonly Int32Array[]): Int32Array {
  const whole = new Int32Array(parts.reduce((size, { length }) => size + length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

/** A section of a model file as 32-bit numbers, without copying it. */
export function wordsOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength >> 2);
}
