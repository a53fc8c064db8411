const FETCHED_AT_ONCE = 128;

/** A map from 32-bit keys to integers, in one flat array. A missing key reads as 0. */
export class IntMap {
  /** Keys and values side by side. A slot whose value is 0 is empty. */
  private slots: Int32Array;
  size = 0;
  /** Only so that the compiler keeps the reads of {@link warm}. */
  lastWarmed = 0;

  constructor(expectedSize = 3) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * expectedSize + 4)));
  }

  static fromPairs(pairs: Int32Array): IntMap {
    const map = new IntMap(pairs.length / 2);
    for (let i = 0; i < pairs.length; i += 2) map.add(pairs[i], pairs[i + 1]);
    return map;
  }

  get(key: number): number {
    return this.slots[this.find(key | 0) + 1];
  }

  /** Fetches the slots of `base` plus each offset at once: look-ups wait for memory one by one. */
  warm(base: number, offsets: readonly number[]): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let seen = 0;
    for (let i = 0; i < offsets.length; i++) seen ^= slots[((base + offsets[i]) << 1) & mask];
    this.lastWarmed = seen;
  }

  /** Returns the new value. A key whose value returns to 0 is removed. */
  add(key: number, amount: number): number {
    const { slots } = this;
    const slot = this.find(key | 0);
    const before = slots[slot + 1];
    const value = (slots[slot + 1] = before + amount);
    if (before === 0 && value !== 0) {
      slots[slot] = key;
      if (4 * ++this.size > slots.length) this.grow();
    } else if (before !== 0 && value === 0) this.closeGap(slot);
    return value;
  }

  /** Replaces each key with its number, from 0 in order of first sight. The map must have no other use. */
  number(keys: Int32Array): void {
    for (let start = 0; start < keys.length; start += FETCHED_AT_ONCE) {
      const end = Math.min(keys.length, start + FETCHED_AT_ONCE);
      const { slots } = this;
      let seen = 0;
      for (let i = start; i < end; i++) seen ^= slots[(keys[i] << 1) & (slots.length - 1)];
      this.lastWarmed = seen;
      for (let i = start; i < end; i++)
        keys[i] = (this.get(keys[i]) || this.add(keys[i], this.size + 1)) - 1;
    }
  }

  /** The keys that have been given a {@link number}, in its order. */
  numbered(): Int32Array {
    const { slots } = this;
    // Empty slots all write to the first place, which spares a branch.
    const keys = new Int32Array(this.size + 1);
    for (let slot = 0; slot < slots.length; slot += 2) keys[slots[slot + 1]] = slots[slot];
    return keys.subarray(1);
  }

  /** Each key followed by its value. */
  pairs(): Int32Array {
    const { slots } = this;
    const pairs = new Int32Array(2 * this.size);
    for (let slot = 0, at = 0; slot < slots.length; slot += 2) {
      if (slots[slot + 1] === 0) continue;
      pairs[at++] = slots[slot];
      pairs[at++] = slots[slot + 1];
    }
    return pairs;
  }

  /** The same, in an order that does not show when each key was added. */
  sortedPairs(): Int32Array {
    const pairs = this.pairs();
    new BigInt64Array(pairs.buffer).sort();
    return pairs;
  }

  clear(): void {
    if (this.size > 0) this.slots.fill(0);
    this.size = 0;
  }

  copy(): IntMap {
    return Object.assign(new IntMap(), { slots: this.slots.slice(), size: this.size });
  }

  private find(key: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = (key << 1) & mask;
    while (slots[slot] !== key && slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    return slot;
  }

  /** Moves back the keys that had to pass over a slot that is now empty. */
  private closeGap(emptied: number): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let gap = emptied;
    for (let slot = (gap + 2) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (((slot - (slots[slot] << 1)) & mask) < ((slot - gap) & mask)) continue;
      slots.copyWithin(gap, slot, slot + 2);
      slots[slot + 1] = 0;
      gap = slot;
    }
    this.size--;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array((old.length < 2 ** 20 ? 4 : 2) * old.length));
    for (let i = 0; i < old.length; i += 2) {
      if (old[i + 1] === 0) continue;
      const slot = this.find(old[i]);
      slots[slot] = old[i];
      slots[slot + 1] = old[i + 1];
    }
  }
}
