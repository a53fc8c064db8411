import { GlosskitError } from '@glosskit/core';
import { matchKey, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { analysedForm, isScored, splitToken, wordTokens, type TokenPair } from './tokens.js';

const REMEDY = 'Give the same sentences, in the same order, in both files.';
const QUOTED_CHARACTERS = 40;

/** Systems respell, retokenize or romanize some tiers, so any one that matches will do. */
const IDENTITIES: ((sentence: Sentence) => string)[] = [
  ({ text }) => text,
  ({ words }) => words.map(analysedForm).join(''),
  ({ translation = '' }) => translation,
];

function letters(text: string): string {
  return matchKey(text.toLowerCase()).replace(/[^\p{L}\p{N}\p{M}]/gu, '');
}

function correspond(predicted: Sentence, gold: Sentence): boolean {
  if (predicted.text === gold.text || letters(predicted.text) === letters(gold.text)) return true;
  return IDENTITIES.some((tierOf) => {
    const own = letters(tierOf(predicted));
    return own !== '' && own === letters(tierOf(gold));
  });
}

function quote({ text }: Sentence): string {
  return `"${text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text}"`;
}

/** Refuses predictions that are not of the gold's sentences. The error's line is the prediction's. */
export function assertCorresponding(
  predicted: readonly Sentence[],
  gold: readonly Sentence[],
): void {
  const at = predicted.findIndex((own, i) => i < gold.length && !correspond(own, gold[i]));
  if (at >= 0) {
    const goldLine = gold[at].line === undefined ? '' : ` (line ${gold[at].line})`;
    throw new GlosskitError({
      code: 'different-sentences',
      message: `Sentence ${at + 1} is ${quote(predicted[at])}, but the gold's is ${quote(gold[at])}${goldLine}.`,
      remedy: REMEDY,
      line: predicted[at].line,
    });
  }
  if (predicted.length !== gold.length) {
    throw new GlosskitError({
      code: 'different-sentences',
      message: `The number of sentences is ${predicted.length} in the predictions but ${gold.length} in the gold.`,
      remedy: REMEDY,
      line: (predicted.at(gold.length) ?? predicted.at(-1))?.line,
    });
  }
}

/** The word tokens of each sentence that a person has glossed in the gold. */
export function wordPairs(predicted: readonly Sentence[], gold: readonly Sentence[]): TokenPair[] {
  assertCorresponding(predicted, gold);
  const pairs = gold
    .map((own, i) => ({
      predicted: wordTokens(predicted[i]),
      gold: wordTokens(withoutGuesses(own)),
    }))
    .filter((pair) => pair.gold.some((token) => splitToken(token).some(isScored)));
  if (pairs.length > 0) return pairs;
  throw new GlosskitError({
    code: 'no-gold-glosses',
    message: 'The gold has no glosses that a person made or approved.',
    remedy: 'Give the corrected text as the gold.',
  });
}
