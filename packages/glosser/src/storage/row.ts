export type Key = string | number;

/** Beyond this many values, a row finds them by an index. */
const FEW = 12;
/** Making the index costs about as much as this many searches without it. */
const SEARCHES = 24;

/** The values counted under one key, in order of first sight. */
export class Row {
  /** What a table's reader made of the row. A change clears it. */
  reading: unknown;
  /** The sum of its counts. */
  total = 0;
  private ranking?: [string, number][];
  private places?: Map<string, number>;
  private searches = 0;

  constructor(
    readonly key: Key,
    readonly values: string[] = [],
    readonly counts: number[] = [],
  ) {
    for (let i = 0; i < counts.length; i++) this.total += counts[i];
  }

  count(value: string): number {
    const at = this.placeOf(value);
    return at < 0 ? 0 : this.counts[at];
  }

  /** Commonest first; ties keep the order of first sight. */
  get ranked(): readonly (readonly [value: string, count: number])[] {
    return (this.ranking ??= this.values
      .map((value, i): [string, number] => [value, this.counts[i]])
      .sort((a, b) => b[1] - a[1]));
  }

  /** The first of {@link ranked}. */
  get commonest(): string {
    const { counts } = this;
    let best = 0;
    for (let i = 1; i < counts.length; i++) if (counts[i] > counts[best]) best = i;
    return this.values[best];
  }

  /** Returns the new count. A value whose count returns to 0 is removed. */
  add(value: string, amount: number): number {
    const { values, counts } = this;
    this.reading = this.ranking = undefined;
    let at = this.placeOf(value);
    if (at < 0) {
      at = values.push(value) - 1;
      counts.push(0);
      this.places?.set(value, at);
    }
    const count = (counts[at] += amount);
    this.total += amount;
    if (count > 0) return count;
    this.total -= count;
    values.splice(at, 1);
    counts.splice(at, 1);
    this.places = undefined;
    this.searches = 0;
    return 0;
  }

  copy(): Row {
    return new Row(this.key, this.values.slice(), this.counts.slice());
  }

  /** Whether it has the same counts, in whatever order. */
  equals(other: Row): boolean {
    const { values, counts } = this;
    return (
      this.total === other.total &&
      values.length === other.values.length &&
      values.every((value, i) => other.count(value) === counts[i])
    );
  }

  private placeOf(value: string): number {
    if (this.values.length <= FEW || ++this.searches < SEARCHES) return this.values.indexOf(value);
    this.places ??= new Map(this.values.map((known, at) => [known, at]));
    return this.places.get(value) ?? -1;
  }
}
