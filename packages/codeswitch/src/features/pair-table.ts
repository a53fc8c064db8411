/** Numbers pairs of integers from 1 up, in the order in which they are added. */
export class PairTable {
  size = 0;
  /** The two integers and their number, for each slot. */
  private slots = new Int32Array(3 * 1024);
  private shift = 22;

  /** 0 if the pair is absent. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2];
  }

  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot + 2] !== 0) return this.slots[slot + 2];
    this.put(slot, first, second, ++this.size);
    if (this.size * 6 > this.slots.length) this.grow();
    return this.size;
  }

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    let slot = 3 * (Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> this.shift);
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second))
      slot = slot + 3 === slots.length ? 0 : slot + 3;
    return slot;
  }

  private put(slot: number, first: number, second: number, number: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = number;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2] !== 0)
        this.put(this.slotOf(old[at], old[at + 1]), old[at], old[at + 1], old[at + 2]);
    }
  }
}
