/** A map from 32-bit hashes to integers, in one flat array. A missing key reads as 0. */
export class IntMap {
  private slots: Int32Array;
  private size = 0;
  /** Only so that the compiler keeps the reads of {@link warm}. */
  lastWarmed = 0;

  constructor(expectedSize = 512) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(4 * expectedSize + 4)));
  }

  get(key: number): number {
    return this.slots[this.find(key) + 1];
  }

  /** Fetches the slots of `base` plus each offset at once: look-ups wait for memory one by one. */
  warm(base: number, offsets: readonly number[]): void {
    const { slots } = this;
    const mask = slots.length - 1;
    let seen = 0;
    for (let i = 0; i < offsets.length; i++) seen ^= slots[((base + offsets[i]) << 1) & mask];
    this.lastWarmed = seen;
  }

  add(key: number, amount: number): void {
    const slot = this.find(key);
    this.slots[slot + 1] += amount;
    if (this.slots[slot] !== 0) return;
    this.slots[slot] = key || 1;
    if (4 * ++this.size > this.slots.length) this.grow();
  }

  /** Key 0 marks an empty slot, so it shares the slot of key 1. */
  private find(key: number): number {
    const { slots } = this;
    const wanted = key || 1;
    const mask = slots.length - 1;
    let slot = (wanted << 1) & mask;
    while (slots[slot] !== wanted && slots[slot] !== 0) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let i = 0; i < old.length; i += 2) {
      if (old[i] === 0) continue;
      const slot = this.find(old[i]);
      this.slots[slot] = old[i];
      this.slots[slot + 1] = old[i + 1];
    }
  }
}
