import type { Pause } from '@glosskit/core';
import { linesOf } from '@glosskit/igt-format';
import { Counter } from '../counter.js';
import { caseOf, endsClause, fold, standardise } from '../features/spelling.js';
import { nextToken } from '../tokenize.js';

/** These bound time and memory, whatever the length of the text. */
const MOST_WORDS = 500_000;
const MOST_TOKENS = 2_000_000;
const TOKENS_BETWEEN_PAUSES = 5000;
/** A text with less than this share of its words beside others is a word list. */
const LEAST_RUNNING = 0.2;

/** In {@link Reading.tokens}, what stands for anything but a word of the language. */
export const BREAK = -1;

/** One language's text or word list. */
export interface Reading {
  /** Folded, in the order in which they first occur. */
  words: string[];
  /** For each line of running text: its words, as places in `words`. A list has none. */
  lines: Int32Array[];
  names: Counter<string>;
}

/** A line of a Hunspell dictionary ends in flags. */
const WITH_FLAGS = /^([^\s/]+)\/\S+$/;

export async function readSource(text: string, pause: Pause): Promise<Reading> {
  const ids = new Map<string, number>();
  const spellings = new Map<string, { folded: string; case: string }>();
  const lines: Int32Array[] = [];
  const names = new Counter<string>();
  let [tokens, wordCount, running] = [0, 0, 0];
  for (const { text: whole } of linesOf(text)) {
    const line = whole.replace(WITH_FLAGS, '$1');
    const own: number[] = [];
    const before = wordCount;
    let opens = true;
    for (
      let token = nextToken(line);
      token && tokens < MOST_TOKENS;
      token = nextToken(line, token.end)
    ) {
      if (++tokens % TOKENS_BETWEEN_PAUSES === 0) await pause();
      const { form } = token;
      const spelling = spellings.get(form) ?? {
        folded: fold(standardise(form)),
        case: caseOf(form),
      };
      if (spellings.size < MOST_WORDS / 5) spellings.set(form, spelling);
      const { folded } = spelling;
      // A capital that opens a line counts only if it is all the line, or is known in lower case.
      const isWord =
        spelling.case === 'lower' ||
        (spelling.case !== 'none' && opens && (form === line || ids.has(folded)));
      if (spelling.case !== 'none') wordCount++;
      if (isWord && !ids.has(folded) && ids.size < MOST_WORDS) ids.set(folded, ids.size);
      else if (!isWord && !opens && spelling.case !== 'none') names.add(folded);
      own.push(isWord ? (ids.get(folded) ?? BREAK) : BREAK);
      opens = spelling.case === 'none' && endsClause(folded);
    }
    if (wordCount <= before + 1) continue;
    running += wordCount - before;
    lines.push(Int32Array.from(own));
  }
  const isList = running < LEAST_RUNNING * wordCount;
  return { words: [...ids.keys()], lines: isList ? [] : lines, names };
}
