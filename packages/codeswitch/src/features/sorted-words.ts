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

/** The place of the first sorted word that is not before `word`. */
function placeOf(words: readonly string[], word: string): number {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (words[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findWord(words: readonly string[], word: string): number | undefined {
  const place = placeOf(words, word);
  return words[place] === word ? place : undefined;
}

/** The longest listed word with which `word` starts, other than itself. */
export function findStem(words: readonly string[], word: string): number | undefined {
  for (let end = word.length - 1; end >= SHORTEST_STEM - 1; end--) {
    const index = findWord(words, word.slice(0, end));
    if (index !== undefined && (end >= SHORTEST_STEM || word[end] === '-')) return index;
  }
  return undefined;
}

function sharedLength(word: string, other = ''): number {
  let length = 0;
  while (length < word.length && word[length] === other[length]) length++;
  return length;
}

/** Looks past a short prefix for the longest start of a listed word: `o-gana` finds `ganar`. */
export function findKin(words: readonly string[], word: string): Kin | undefined {
  let best: Kin | undefined;
  for (let start = 0; start <= LONGEST_PREFIX; start++) {
    const rest = word.slice(start);
    const place = placeOf(words, rest);
    for (const index of [place, place - 1]) {
      const length = sharedLength(rest, words[index]);
      if (length < SHORTEST_STEM || length <= (best?.length ?? 0)) continue;
      best = { index, prefix: word.slice(0, start), length, suffix: rest.slice(length) };
    }
  }
  return best;
}
