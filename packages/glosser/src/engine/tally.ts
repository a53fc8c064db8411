/** Counts values under keys, in passing. What a model keeps goes in its store. */
export class Tally<Key, Value> {
  private readonly byKey = new Map<Key, Map<Value, number>>();

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  /** Returns the new count. */
  add(key: Key, value: Value, amount = 1): number {
    let counts = this.byKey.get(key);
    if (!counts) this.byKey.set(key, (counts = new Map<Value, number>()));
    const count = (counts.get(value) ?? 0) + amount;
    counts.set(value, count);
    return count;
  }

  count(key: Key, value: Value): number {
    return this.byKey.get(key)?.get(value) ?? 0;
  }

  /** The values that have a count, commonest first; ties keep the order of first sight. */
  ranked(key: Key): [Value, number][] {
    const ranked: [Value, number][] = [];
    this.byKey.get(key)?.forEach((count, value) => count > 0 && ranked.push([value, count]));
    return ranked.length > 1 ? ranked.sort((a, b) => b[1] - a[1]) : ranked;
  }

  commonest(key: Key): Value | undefined {
    let best: Value | undefined;
    let most = 0;
    this.byKey.get(key)?.forEach((count, value) => {
      if (count <= most) return;
      best = value;
      most = count;
    });
    return best;
  }

  keys(): Iterable<Key> {
    return this.byKey.keys();
  }
}

export function getOrCreate<Key, Value>(
  map: Map<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}
