import type { FeatureScorer } from '../engine/scorer.js';
import { Candidates } from '../glossing/candidate.js';
import { framesOf, proposeGlosses } from '../glossing/candidates.js';
import { Surroundings } from '../glossing/context.js';
import { describeCandidate, describeInContext } from '../glossing/evidence.js';
import { addSuggestion, suggestionsFor, textOf } from '../glossing/from-translation.js';
import type { MorphInContext } from '../glossing/in-context.js';
import { describeNone } from '../glossing/sense-evidence.js';
import type { Weighed } from './word-completions.js';

const MOST_TERMS = 60;
const MOST_FRAMES = 5;
const MOST_ADDED = 40;
/** Training saw only the likelier candidates, so it overrates those that it would have left out. */
const ADDED_SHARE = 0.3;

/**
 * The probabilities of a new morph's candidates, and of none of them. The translation gives more
 * candidates than usual, since few start with the prefix.
 */
export function guessesAsNew(
  morph: MorphInContext,
  scorer: FeatureScorer,
  prefix: string,
): [Weighed, number] {
  const candidates = new Candidates(proposeGlosses(morph));
  const usual = candidates.list.length;
  for (const suggestion of suggestionsFor(morph, framesOf(morph, MOST_FRAMES), MOST_TERMS)) {
    if (candidates.list.length === usual + MOST_ADDED) break;
    if (textOf(suggestion).startsWith(prefix)) addSuggestion(candidates, morph, suggestion);
  }
  const { tokens } = morph.sentence.passage;
  const given = tokens.map(({ gloss }) => gloss);
  const context = new Surroundings(morph.sentence, given).contextOf(morph.at);
  const weights = candidates.list.map((candidate, i) => {
    describeCandidate(scorer, morph, candidate);
    describeInContext(scorer, morph, candidate, context);
    return Math.exp(scorer.take()) * (i < usual ? 1 : ADDED_SHARE);
  });
  describeNone(scorer, morph, []);
  const none = Math.exp(scorer.take());
  const total = weights.slice(0, usual).reduce((sum, weight) => sum + weight, none);
  return [
    new Map(candidates.list.map(({ gloss }, i) => [gloss.text, weights[i] / total])),
    none / total,
  ];
}
