import { LRUCache } from 'lru-cache';
import { keyOf } from './features/keys.js';
import { standardise } from './features/spelling.js';

/** About 25 MB of descriptions. Text repeats its words so much that more gains little. */
const MOST_CACHED = 12_000;
const LONGEST_CACHED = 64;
const SIGHTING_BITS = 14;

/** Remembers what `describe` made of the standardised forms that were met most recently. */
export function cachedByForm<Description extends object>(
  describe: (standardised: string) => Description,
): (form: string) => Description {
  const cache = new LRUCache<string, Description>({ max: MOST_CACHED });
  // Most new words never come again. Once the cache is full, one gets in only when it is met twice.
  const sightings = new Int32Array(2 ** SIGHTING_BITS);
  function isWorthKeeping(form: string): boolean {
    if (form.length > LONGEST_CACHED) return false;
    if (cache.size < MOST_CACHED) return true;
    const key = keyOf(form);
    const slot = Math.imul(key, 0x9e3779b1) >>> (32 - SIGHTING_BITS);
    const wasSeen = sightings[slot] === key;
    sightings[slot] = key;
    return wasSeen;
  }
  return (form) => {
    const known = cache.get(form);
    if (known) return known;
    if (!isWorthKeeping(form)) return describe(standardise(form));
    // A slice would keep alive the whole text that it was cut from.
    const copy = ` ${form}`.slice(1);
    const description = describe(standardise(copy));
    cache.set(copy, description);
    return description;
  };
}
