import type { Glosser, GlossOptions } from '../glosser.js';
import type { Morph } from '../model.js';
import { mergeRankings, type Ranking } from './rankings.js';

/** A member of an ensemble. The shares of all add up to 1. */
export interface Member<Model extends Glosser = Glosser> {
  glosser: Model;
  share: number;
}

const POOLED_ALTERNATIVES = 8;

/** What members are asked for, so that their whole rankings can be averaged. */
export function votingOptions(
  options: GlossOptions,
): Required<Pick<GlossOptions, 'alternatives'>> & GlossOptions {
  const alternatives = Math.max(POOLED_ALTERNATIVES, options.alternatives ?? 0);
  return { ...options, minConfidence: 0, alternatives };
}

export function rankingOf({ gloss, confidence = 1, alternatives }: Morph): Ranking {
  if (alternatives?.length) return alternatives;
  return gloss === undefined ? [] : [{ gloss, confidence }];
}

/** Averages one ranking from each member. */
export function pool(members: readonly Member[], rankings: readonly Ranking[]): Ranking {
  return mergeRankings(
    rankings.flatMap((ranking, i) =>
      ranking.map(({ gloss, confidence }) => ({
        gloss,
        confidence: confidence * members[i].share,
      })),
    ),
  );
}
