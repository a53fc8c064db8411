import { MARK, traitsAt, VARIES } from '../corpus/characters.js';
import { fold } from '../corpus/spelling.js';
import { hashText } from '../engine/hash.js';

const GAP = 10;
const SUBSTITUTION = 12;
const DIACRITIC_SUBSTITUTION = 3;

/** For each letter, a number that it shares with the same letter under other diacritics. */
function baseLetters(text: string): number[] {
  const letters: number[] = [];
  for (let i = 0; i < text.length; i++) {
    const base = traitsAt(text, i) & VARIES ? fold(text[i]) : text[i];
    letters.push(base.length === 1 ? base.charCodeAt(0) : hashText(base));
  }
  return letters;
}

/**
 * Divides a word among its underlying morphs by edit distance: `esnazał` for `esyu-bi-ł` gives
 * `es`, `naza` and `ł`. Letters between two morphs go to the shorter, which is likelier the affix.
 */
export function surfacePieces(surface: string, morphs: readonly string[]): readonly string[] {
  const underlying = morphs.join('');
  if (underlying === surface) return morphs;
  const owners: number[] = [];
  morphs.forEach(({ length }, owner) => {
    for (let i = 0; i < length; i++) owners.push(owner);
  });
  const from = baseLetters(underlying);
  const to = baseLetters(surface);
  const swap = (i: number, j: number): number => {
    if (from[i] !== to[j]) return SUBSTITUTION;
    return underlying.charCodeAt(i) === surface.charCodeAt(j) ? 0 : DIACRITIC_SUBSTITUTION;
  };

  const width = surface.length + 1;
  const costs = Array<number>((underlying.length + 1) * width);
  for (let i = 0, at = 0; i <= underlying.length; i++) {
    for (let j = 0; j < width; j++, at++) {
      costs[at] =
        i === 0 || j === 0
          ? GAP * (i + j)
          : Math.min(
              costs[at - width - 1] + swap(i - 1, j - 1),
              Math.min(costs[at - width], costs[at - 1]) + GAP,
            );
    }
  }

  const pieces = morphs.map(() => '');
  for (let i = underlying.length, j = surface.length; j > 0;) {
    const at = i * width + j;
    if (i > 0 && costs[at] === costs[at - width - 1] + swap(i - 1, j - 1)) {
      const owner = owners[--i];
      pieces[owner] = surface[--j] + pieces[owner];
    } else if (i > 0 && costs[at] === costs[at - width] + GAP) {
      i--;
    } else {
      const before = owners.at(Math.max(0, i - 1)) ?? 0;
      const after = owners.at(i) ?? before;
      const isShorter = morphs[after].length <= morphs[before].length;
      const owner = isShorter && !(traitsAt(surface, j - 1) & MARK) ? after : before;
      pieces[owner] = surface[--j] + pieces[owner];
    }
  }
  return pieces;
}
