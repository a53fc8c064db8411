export class Counter<Key> extends Map<Key, number> {
  add(key: Key, amount = 1): void {
    this.set(key, (this.get(key) ?? 0) + amount);
  }

  total(): number {
    let total = 0;
    for (const count of this.values()) total += count;
    return total;
  }

  /** Of equals, the first seen. */
  commonest(): Key | undefined {
    let best: Key | undefined;
    let most = -Infinity;
    this.forEach((count, key) => {
      if (count > most) [best, most] = [key, count];
    });
    return best;
  }

  /** Commonest first; of equals, the first seen. */
  ranked(): Key[] {
    return [...this].sort((a, b) => b[1] - a[1]).map(([key]) => key);
  }
}

/** A counter for each word. */
export class WordCounters extends Map<string, Counter<string>> {
  add(word: string, label: string, amount = 1): void {
    const counter = this.get(word) ?? new Counter<string>();
    this.set(word, counter);
    counter.add(label, amount);
  }
}
