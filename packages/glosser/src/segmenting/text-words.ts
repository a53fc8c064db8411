import { firstFrom } from '../corpus/spelling.js';

/** What the other words of a text say of a stem that the corpus lacks. */
export interface StemSupport {
  /** It is also a word by itself. */
  standsAlone: boolean;
  /** How many other letters follow it after the same start, and precede it before the same end. */
  followers: number;
  leaders: number;
}

const MOST_SCANNED = 24;

const reversed = (text: string): string => text.split('').reverse().join('');

/** How many different letters, or the end, follow the word's first `length` in other words. */
function branches(sorted: readonly string[], word: string, length: number): number {
  const start = word.slice(0, length);
  const first = firstFrom(sorted, start);
  let count = 0;
  let last: string | undefined;
  for (let at = first; at < first + MOST_SCANNED && sorted.at(at)?.startsWith(start); at++) {
    const next = sorted[at].charAt(length);
    if (next !== last && next !== word.charAt(length)) count++;
    last = next;
  }
  return count;
}

/** The words of the text that is being segmented. A stem shows by recurring with other affixes. */
export class TextWords {
  private lists?: [forwards: string[], backwards: string[]];

  /** `keys` is called only if a word is unfamiliar. */
  constructor(private readonly keys: () => Iterable<string>) {}

  supportFor(word: string, stem: string): StemSupport {
    if (!this.lists) {
      const keys = [...new Set(this.keys())];
      this.lists = [keys.sort(), keys.map(reversed).sort()];
    }
    const [forwards, backwards] = this.lists;
    const start = Math.max(0, word.indexOf(stem));
    return {
      standsAlone: stem !== word && forwards[firstFrom(forwards, stem)] === stem,
      followers: branches(forwards, word, start + stem.length),
      leaders: branches(backwards, reversed(word), word.length - start),
    };
  }
}
