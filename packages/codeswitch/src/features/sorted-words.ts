import { prependUnit, unitAt } from './keys.js';

export const SHORTEST_STEM = 4;
const LONGEST_PREFIX = 6;

/** A stretch of a word with which a listed word starts. */
export interface Kin {
  /** The listed word's place. */
  index: number;
  prefix: string;
  length: number;
  suffix: string;
}

/** The place of the first sorted word that is not before `word`, searching from `low` to `high`. */
function placeOf(words: readonly string[], word: string, low = 0, high = words.length): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findWord(words: readonly string[], word: string): number | undefined {
  const place = placeOf(words, word);
  return place < words.length && words[place] === word ? place : undefined;
}

function sharedLength(word: string, other: string): number {
  const most = Math.min(word.length, other.length);
  let length = 0;
  while (length < most && unitAt(word, length) === unitAt(other, length)) length++;
  return length;
}

/** The length of the longest start that `word` shares with a listed word. */
export function sharedStart(words: readonly string[], word: string): number {
  const place = placeOf(words, word);
  const [before, after] = [place > 0 ? words[place - 1] : '', words.at(place) ?? ''];
  return Math.max(sharedLength(word, before), sharedLength(word, after));
}

function keyAt(word: string, start: number): number {
  let key = 0;
  for (let at = start; at < start + SHORTEST_STEM; at++) key = prependUnit(unitAt(word, at), key);
  return key;
}

/** Finds the listed words that another is related to. */
export class SortedWords {
  /** By the key of their first letters: where the words that start so lie. */
  private readonly ranges = new Map<number, { low: number; high: number }>();

  constructor(readonly words: readonly string[]) {
    words.forEach((word, index) => {
      if (word.length < SHORTEST_STEM) return;
      const range = this.ranges.get(keyAt(word, 0));
      if (range) range.high = index + 1;
      else this.ranges.set(keyAt(word, 0), { low: index, high: index + 1 });
    });
  }

  /** The longest listed word with which `word` starts, other than itself. */
  findStem(word: string): number | undefined {
    const { words } = this;
    const range = word.length > SHORTEST_STEM ? this.ranges.get(keyAt(word, 0)) : undefined;
    if (range) {
      let place = placeOf(words, word, range.low, range.high);
      // A stem is also a start of the last word that sorts before this one.
      for (let start = word; place > range.low;) {
        const length = sharedLength(start, words[place - 1]);
        if (length < SHORTEST_STEM) break;
        start = word.slice(0, length);
        place = placeOf(words, start, range.low, place);
        if (words[place] === start) return place;
      }
    }
    const short = SHORTEST_STEM - 1;
    return word.charAt(short) === '-' ? findWord(words, word.slice(0, short)) : undefined;
  }

  /** Looks past a short prefix for the longest start of a listed word: `o-gana` finds `ganar`. */
  findKin(word: string): Kin | undefined {
    let best: Kin | undefined;
    for (let start = 0; start <= Math.min(LONGEST_PREFIX, word.length - SHORTEST_STEM); start++) {
      const range = this.ranges.get(keyAt(word, start));
      if (!range) continue;
      const rest = word.slice(start);
      const place = placeOf(this.words, rest, range.low, range.high);
      for (
        let index = Math.min(place, range.high - 1);
        index >= Math.max(place - 1, range.low);
        index--
      ) {
        const length = sharedLength(rest, this.words[index]);
        if (length < SHORTEST_STEM || length <= (best?.length ?? 0)) continue;
        best = { index, prefix: word.slice(0, start), length, suffix: rest.slice(length) };
      }
    }
    return best;
  }
}
