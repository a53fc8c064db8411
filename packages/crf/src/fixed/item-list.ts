/** Items as integers. */
export interface Items {
  /** Each item's first occurrence, then their number. */
  itemStarts: number[];
  /** An attribute, or `~attribute` where it takes the next of `values`. */
  occurrences: Int32Array;
  values: Float64Array;
}

export const attributeOf = (occurrence: number): number => occurrence ^ (occurrence >> 31);

function doubled<List extends Int32Array | Float64Array>(list: List): List {
  const larger = new (list.constructor as new (length: number) => List)(2 * list.length);
  larger.set(list);
  return larger;
}

/** {@link Items} that are still being added to. */
export class ItemList {
  private readonly itemStarts = [0];
  private occurrences = new Int32Array(1024);
  private values = new Float64Array(1024);
  private size = 0;
  private valueCount = 0;

  get length(): number {
    return this.itemStarts.length - 1;
  }

  add(attribute: number, value: number): void {
    if (this.size === this.occurrences.length) this.occurrences = doubled(this.occurrences);
    this.occurrences[this.size++] = value === 1 ? attribute : ~attribute;
    if (value === 1) return;
    if (this.valueCount === this.values.length) this.values = doubled(this.values);
    this.values[this.valueCount++] = value;
  }

  endItem(): void {
    this.itemStarts.push(this.size);
  }

  finish(): Items {
    return {
      itemStarts: this.itemStarts,
      occurrences: this.occurrences.subarray(0, this.size),
      values: this.values.subarray(0, this.valueCount),
    };
  }
}
