import { GlosskitError } from '@glosskit/core';
import { GAP, matchKey } from '@glosskit/igt-format';
import { runsOf } from '../gloss-parts.js';
import { remembered } from '../tally.js';
import type { Text } from '../texts.js';

export interface Renaming {
  /** Old and new glosses or labels. They apply at once, so two can swap. */
  glosses: readonly { from: string; to: string }[];
  /** Only on this morph. `-ler` and `ni-` also say on which side it attaches. */
  morph?: string;
  /** Only whole glosses, so that `go` leaves `go.out` alone. */
  whole?: boolean;
}

export function assertValid({ glosses }: Renaming): void {
  const refuse = (message: string, remedy: string): never => {
    throw new GlosskitError({ code: 'bad-renaming', message, remedy });
  };
  if (glosses.length === 0) refuse('There is nothing to rename.', 'Give an old and a new gloss.');
  const seen = new Set<string>();
  for (const { from, to } of glosses) {
    if ([from, to].some((gloss) => !gloss || gloss === GAP || /^\s|\s$|\p{Cc}/u.test(gloss))) {
      refuse(
        `"${from}" cannot be renamed to "${to}".`,
        'Give two glosses, each on one line and with no space at either end.',
      );
    }
    if (seen.has(matchKey(from))) refuse(`"${from}" is renamed twice.`, 'Give it one new name.');
    seen.add(matchKey(from));
  }
}

/** Whether the text spells its accents apart from their letters, so that a new gloss should too. */
function isDecomposed({ sentences }: Text): boolean {
  let balance = 0;
  for (const { text, translation = '', words } of sentences) {
    const glosses = words.flatMap(({ morphs }) => morphs.map(({ gloss }) => gloss));
    const line = [text, translation, ...glosses].join(' ');
    balance += Number(line !== line.normalize('NFC')) - Number(line !== line.normalize('NFD'));
  }
  return balance > 0;
}

/** Each old name in NFC, and its new name as this text would spell it. */
export function newNames(text: Text, { glosses }: Renaming): Map<string, string> {
  const hasAccents = glosses.some(({ to }) => to.normalize('NFC') !== to.normalize('NFD'));
  const form = hasAccents && isDecomposed(text) ? 'NFD' : 'NFC';
  return new Map(glosses.map(({ from, to }) => [matchKey(from), to.normalize(form)]));
}

/** Returns a function that gives any gloss of the text as it is after the renaming. */
export function glossRenamer(text: Text, renaming: Renaming): (gloss: string) => string {
  const names = newNames(text, renaming);
  return remembered((gloss) => {
    const entire = names.get(matchKey(gloss));
    if (entire !== undefined || renaming.whole) return entire ?? gloss;
    let [result, done] = ['', 0];
    for (const [start, end] of runsOf(gloss)) {
      const name = start >= done && names.get(matchKey(gloss.slice(start, end)));
      if (!name) continue;
      // In `3SG` nothing but the digit keeps the two parts apart.
      const fusesLeft = /\p{N}/u.test(gloss[start - 1] ?? '') && !/^\p{L}/u.test(name);
      const fusesRight = /\p{L}/u.test(gloss[end] ?? '') && !/^\p{N}+$/u.test(name);
      if (fusesLeft || fusesRight) continue;
      result += gloss.slice(done, start) + name;
      done = end;
    }
    return result + gloss.slice(done);
  });
}
