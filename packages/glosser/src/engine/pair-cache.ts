/** Remembers a number for each of the latest pairs of hashes, in the one slot that a pair may have. */
export class PairCache {
  /** Two views of the slots: both hashes, then the value. */
  private readonly hashes: Int32Array;
  private readonly values: Float64Array;

  constructor(private readonly bits: number) {
    this.values = new Float64Array(2 << bits).fill(NaN);
    this.hashes = new Int32Array(this.values.buffer);
  }

  /** `NaN` if the pair is not held. */
  get(a: number, b: number): number {
    const slot = this.slotOf(a, b);
    const isHeld = this.hashes[4 * slot] === a && this.hashes[4 * slot + 1] === b;
    return isHeld ? this.values[2 * slot + 1] : NaN;
  }

  set(a: number, b: number, value: number): number {
    const slot = this.slotOf(a, b);
    this.hashes[4 * slot] = a;
    this.hashes[4 * slot + 1] = b;
    return (this.values[2 * slot + 1] = value);
  }

  private slotOf(a: number, b: number): number {
    return (Math.imul(a, 0x2c1b3c6d) + b) & ((1 << this.bits) - 1);
  }
}
