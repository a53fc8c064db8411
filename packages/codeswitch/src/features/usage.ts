import type { Pause } from '@glosskit/core';
import { linesOf } from '@glosskit/igt-format';
import { nextToken } from '../tokenize.js';
import { caseOf, endsClause, fold, standardise } from './spelling.js';

/** How an unlabelled text uses a word. */
export interface Usage {
  count: number;
  lower: number;
  /** Capitals that do not start a sentence. */
  capitals: number;
  /** The words before and after its first few occurrences, in turn. */
  neighbours: Spelling[];
}

export interface Spelling {
  folded: string;
  case: string;
}

/** These bound memory and the model's size, whatever the length of the text. */
const MOST_WORDS = 500_000;
const MOST_NEIGHBOURS = 40;
const TOKENS_BETWEEN_PAUSES = 5000;

export const LINE_EDGE: Spelling = { folded: '', case: 'none' };

/** Collects the usage of each folded word of a text or word list, and shows `observe` its tokens. */
export async function collectUsage(
  text: string,
  pause: Pause,
  observe: (token: Spelling) => void,
): Promise<Map<string, Usage>> {
  const usages = new Map<string, Usage>();
  const spellings = new Map<string, Spelling>();
  function spellingOf(form: string): Spelling {
    const spelling = spellings.get(form) ?? { folded: fold(standardise(form)), case: caseOf(form) };
    if (spellings.size < MOST_WORDS) spellings.set(form, spelling);
    return spelling;
  }

  let tokens = 0;
  for (const { text: line } of linesOf(text)) {
    let previous = LINE_EDGE;
    let awaitingNext: Usage | undefined;
    for (let token = nextToken(line); token; token = nextToken(line, token.end)) {
      if (++tokens % TOKENS_BETWEEN_PAUSES === 0) await pause();
      const spelling = spellingOf(token.form);
      observe(spelling);
      awaitingNext?.neighbours.push(spelling);
      awaitingNext = undefined;
      if (spelling.case !== 'none' && (usages.size < MOST_WORDS || usages.has(spelling.folded))) {
        const usage = usages.get(spelling.folded) ?? {
          count: 0,
          lower: 0,
          capitals: 0,
          neighbours: [],
        };
        usages.set(spelling.folded, usage);
        usage.count++;
        if (spelling.case === 'lower') usage.lower++;
        else if (!endsClause(previous.folded)) usage.capitals++;
        if (usage.neighbours.length < MOST_NEIGHBOURS)
          (awaitingNext = usage).neighbours.push(previous);
      }
      previous = spelling;
    }
    observe(LINE_EDGE);
    awaitingNext?.neighbours.push(LINE_EDGE);
  }
  return usages;
}

/** How often a word is capitalised, from 0 to 3; 4 if it only ever starts a sentence. */
export function capitalisation({ lower, capitals }: Usage): number {
  return lower + capitals === 0 ? 4 : Math.round((3 * capitals) / (lower + capitals));
}
