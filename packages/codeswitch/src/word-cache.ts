import { keyOf } from './features/keys.js';
import { standardise } from './features/spelling.js';

/** Two forms share each of 2^14 places, which makes about 35 MB of descriptions at most. */
const PLACE_BITS = 14;
const LONGEST_CACHED = 64;

/**
 * Remembers what `describe` made of standardised forms. A `Map` with a list of recent use is
 * slower to ask, and keeps the many words that never come again.
 */
export function cachedByForm<Description extends object>(
  describe: (standardised: string) => Description,
): (form: string) => Description {
  // A form enters the second slot of its place, and moves to the first when it is met again.
  const forms = new Array<string | undefined>(2 << PLACE_BITS).fill(undefined);
  const descriptions = new Array<Description>(2 << PLACE_BITS);
  return (form) => {
    if (form.length > LONGEST_CACHED) return describe(standardise(form));
    const first = 2 * (Math.imul(keyOf(form), 0x9e3779b1) >>> (32 - PLACE_BITS));
    const second = first + 1;
    if (forms[first] === form) return descriptions[first];
    if (forms[second] === form) {
      [forms[first], forms[second]] = [forms[second], forms[first]];
      [descriptions[first], descriptions[second]] = [descriptions[second], descriptions[first]];
      return descriptions[first];
    }
    // A slice would keep alive the whole text that it was cut from.
    const copy = ` ${form}`.slice(1);
    const slot = forms[first] === undefined ? first : second;
    descriptions[slot] = describe(standardise(copy));
    forms[slot] = copy;
    return descriptions[slot];
  };
}
