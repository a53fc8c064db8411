import { LRUCache } from 'lru-cache';
import { standardise } from './features/spelling.js';

/** About 20 MB of descriptions. Text repeats its words so much that more gains little. */
const MOST_CACHED = 12_000;
const LONGEST_CACHED = 64;

/** Remembers what `describe` made of the standardised forms that were met most recently. */
export function cachedByForm<Description extends object>(
  describe: (standardised: string) => Description,
): (form: string) => Description {
  const cache = new LRUCache<string, Description>({ max: MOST_CACHED });
  return (form) => {
    const known = cache.get(form);
    if (known) return known;
    // A slice would keep alive the whole text that it was cut from.
    const copy = ` ${form}`.slice(1);
    const description = describe(standardise(copy));
    if (form.length <= LONGEST_CACHED) cache.set(copy, description);
    return description;
  };
}
