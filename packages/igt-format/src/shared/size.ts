// A file of plain lines packs in far more words than XML does, so its bytes do not bound its memory.
import { GlosskitError } from '@glosskit/core';

const MOST_WORDS = 1_000_000;
/** On all the aligned lines together. */
const MOST_VALUES = 8_000_000;

/** Counts what spaces or a list's separators divide, without building any of it. */
function countTokens(lines: Iterable<string>): number {
  const token = /[^\s\\]+/g;
  let count = 0;
  for (const line of lines) while (token.test(line)) count++;
  return count;
}

export function tooLarge(what: string, limit: number): GlosskitError {
  return new GlosskitError({
    code: 'too-large',
    message: `The file is past the limit of ${limit.toLocaleString('en')} ${what}.`,
    remedy: 'Split it into several files.',
  });
}

/** Refuses a file before its sentences are built. `lines` are asked for only if it could be too large. */
export function assertFewEnough(
  characters: number,
  lines: () => { words: Iterable<string>; aligned: Iterable<string> },
): void {
  if (characters < 2 * MOST_WORDS) return;
  const { words, aligned } = lines();
  if (countTokens(words) > MOST_WORDS) throw tooLarge('words', MOST_WORDS);
  if (characters > 2 * MOST_VALUES && countTokens(aligned) > MOST_VALUES)
    throw tooLarge('words, morphs and values under them', MOST_VALUES);
}
