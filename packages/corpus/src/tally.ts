/** Counts of things. */
export class Tally<Key = string> extends Map<Key, number> {
  add(key: Key, amount = 1): void {
    this.set(key, this.count(key) + amount);
  }

  count(key: Key): number {
    return this.get(key) ?? 0;
  }

  /** The commonest first; ties in order of appearance. */
  ranked(): [Key, number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }
}

/** The value under `key`, which `create` makes the first time. */
export function entryIn<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** Remembers a function's answers for as long as the returned function lives. */
export function remembered<Value>(compute: (key: string) => Value): (key: string) => Value {
  const answers = new Map<string, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) answers.set(key, (answer = compute(key)));
    return answer;
  };
}
