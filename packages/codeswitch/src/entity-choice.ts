import { OUTSIDE } from './model.js';
import { indexOf } from './scheme-index.js';
import type { Scheme } from './scheme.js';

/** A stretch of tokens, with the probability that exactly it is a named entity of this class. */
export interface EntityGuess {
  from: number;
  to: number;
  label: string;
  probability: number;
}

/** F1 gains from a guess that is right more often than about half the F1. */
const WORTH_GUESSING = 0.3;
/** What a token's language counts for beside a whole entity, since choosing one settles the other. */
const LANGUAGE_WEIGHT = 0.1;

function highest(row: ArrayLike<number>, among: readonly number[]): number {
  let most = 0;
  for (let i = 0; i < among.length; i++) most = Math.max(most, row[among[i]]);
  return most;
}

/**
 * The entity label of each token, from the set of guesses that do not overlap and have the highest
 * total. Labels chosen token by token can spell a span that no model thought likely.
 */
export function chooseEntities(
  guesses: readonly EntityGuess[],
  languages: readonly ArrayLike<number>[],
  scheme: Scheme,
): string[] {
  const labels = languages.map(() => OUTSIDE);
  // A token's gain is at most 1, so most guesses can be dropped at sight.
  const possible = guesses.filter(
    ({ from, to, probability }) => probability + LANGUAGE_WEIGHT * (to - from) > WORTH_GUESSING,
  );
  if (possible.length === 0) return labels;
  const { languagesInside, languagesOutside, entityLabels } = indexOf(scheme);
  // A running sum of how much likelier a token's language can be inside an entity than outside.
  const gains = [0];
  languages.forEach((row, at) =>
    gains.push(gains[at] + highest(row, languagesInside) - highest(row, languagesOutside)),
  );
  const worth = ({ from, to, probability }: EntityGuess): number =>
    probability + LANGUAGE_WEIGHT * (gains[to] - gains[from]) - WORTH_GUESSING;
  const worthy = possible.filter((guess) => worth(guess) > 0).sort((a, b) => a.to - b.to);

  const totals = [0];
  const lasts = new Array<EntityGuess | undefined>(labels.length + 1);
  for (let end = 1, next = 0; end <= labels.length; end++) {
    totals.push(totals[end - 1]);
    for (; next < worthy.length && worthy[next].to === end; next++) {
      const total = totals[worthy[next].from] + worth(worthy[next]);
      if (total > totals[end]) [totals[end], lasts[end]] = [total, worthy[next]];
    }
  }
  for (let end = labels.length; end > 0; end = lasts[end]?.from ?? end - 1) {
    const last = lasts[end];
    const ends = last && entityLabels.get(last.label);
    if (ends) labels.fill(ends[1], last.from, end)[last.from] = ends[0];
  }
  return labels;
}
