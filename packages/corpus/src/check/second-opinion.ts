import type { TaskOptions } from '@glosskit/core';
import { matchKey, type ScoredGloss, type Sentence } from '@glosskit/igt-format';
import type { Token } from './usage.js';

/**
 * A model's view of a corpus. It resolves to the same sentences, words and morphs, where each
 * morph has `alternatives` from a model that has not seen that sentence.
 */
export type SecondOpinion = (
  sentences: readonly Sentence[],
  options: TaskOptions,
) => Promise<Sentence[]>;

/** What the model would have written for a token, if it has a view. */
export type Opinions = (token: Token) => readonly ScoredGloss[] | undefined;

export function opinionsIn(judged: readonly Sentence[]): Opinions {
  return ({ passageIndex, word, morph = 0 }) =>
    judged[passageIndex]?.words[word]?.morphs[morph]?.alternatives;
}

/** The model's mean confidence in a gloss for the tokens, or 0 if it has no view of them. */
export function confidenceIn(gloss: string, tokens: readonly Token[], opinions: Opinions): number {
  const views = tokens.map(opinions).filter((view) => view !== undefined);
  const matching = views.flat().filter((view) => matchKey(view.gloss) === gloss);
  return matching.reduce((sum, { confidence }) => sum + confidence / views.length, 0);
}
