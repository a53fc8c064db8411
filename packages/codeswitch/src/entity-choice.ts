import { sum } from './features/feature.js';
import { OUTSIDE } from './model.js';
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

/** For each token: how much likelier its language can be inside a named entity than outside one. */
function gainsInside(languages: readonly ArrayLike<number>[], scheme: Scheme): number[] {
  const [inside, outside] = [true, false].map((isInside) =>
    scheme.states
      .filter(({ entity }) => (entity !== OUTSIDE) === isInside)
      .map(({ language }) => scheme.labels.language.indexOf(language)),
  );
  const best = (row: ArrayLike<number>, among: number[]): number =>
    Math.max(0, ...among.map((language) => row[language]));
  return languages.map((row) => best(row, inside) - best(row, outside));
}

/**
 * The entity label of each token, from the guesses that do not overlap and promise most. Labels
 * chosen token by token can spell a span that no model thought likely.
 */
export function chooseEntities(
  guesses: readonly EntityGuess[],
  languages: readonly ArrayLike<number>[],
  scheme: Scheme,
): string[] {
  const gains = gainsInside(languages, scheme);
  const endingAt = languages.map((): EntityGuess[] => []);
  for (const guess of guesses) endingAt[guess.to - 1].push(guess);
  const best: { total: number; last?: EntityGuess }[] = [{ total: 0 }];
  endingAt.forEach((ending, at) => {
    best.push({ total: best[at].total });
    for (const last of ending) {
      const own = last.probability + LANGUAGE_WEIGHT * sum(gains.slice(last.from, last.to));
      const total = best[last.from].total + own - WORTH_GUESSING;
      if (total > best[last.to].total) best[last.to] = { total, last };
    }
  });

  const labels = languages.map(() => OUTSIDE);
  for (let end = labels.length; end > 0; end = best[end].last?.from ?? end - 1) {
    const { last } = best[end];
    if (last) labels.fill(`I-${last.label}`, last.from, end)[last.from] = `B-${last.label}`;
  }
  return labels;
}
