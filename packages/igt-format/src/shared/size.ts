// A file of plain lines packs in far more words than XML does, so its bytes do not bound its memory.
import { LIMITS, tooLarge } from '../limits.js';

/** On all the aligned lines together. */
const MOST_VALUES = 8_000_000;

/** Counts what spaces or a list's separators divide, without building any of it. */
function countTokens(lines: Iterable<string>): number {
  const token = /[^\s\\]+/g;
  let count = 0;
  for (const line of lines) while (token.test(line)) count++;
  return count;
}

/** Refuses a file before its sentences are built. `lines` are asked for only if it could be too large. */
export function assertFewEnough(
  characters: number,
  lines: () => { words: Iterable<string>; aligned: Iterable<string> },
): void {
  if (characters < 2 * LIMITS.fileWords) return;
  const { words, aligned } = lines();
  if (countTokens(words) > LIMITS.fileWords) throw tooLarge('words', LIMITS.fileWords);
  if (characters > 2 * MOST_VALUES && countTokens(aligned) > MOST_VALUES)
    throw tooLarge('words, morphs and values under them', MOST_VALUES);
}
