import type { GlossOptions } from '../glosser.js';
import { matchKey } from '../labels.js';
import { UNKNOWN_GLOSS } from '../model.js';
import type { Analysis, Morph, ScoredGloss, Sentence, Word } from '../model.js';

/** The same as the default glosser's. */
const DEFAULT_MIN_CONFIDENCE = 0.2;
/** Ranking a word's analyses costs the square of their number. */
const MOST_ANALYSES = 50;

/** A model's glosses for one morph, best first. */
export type Ranking = readonly ScoredGloss[];

/** Adds up the probabilities of equal glosses, and sorts them. */
export function mergeRankings(glosses: readonly ScoredGloss[]): ScoredGloss[] {
  const merged = new Map<string, ScoredGloss>();
  for (const { gloss, confidence } of glosses) {
    const earlier = merged.get(matchKey(gloss));
    if (earlier) earlier.confidence = Math.min(1, earlier.confidence + confidence);
    else merged.set(matchKey(gloss), { gloss, confidence });
  }
  return [...merged.values()].sort((a, b) => b.confidence - a.confidence);
}

/** The likeliest ways to take one choice from each list, where the choices are independent. */
export function bestPaths<Choice extends { confidence: number }>(
  lists: readonly (readonly Choice[])[],
  count: number,
): { choices: Choice[]; confidence: number }[] {
  let paths = [{ choices: [] as Choice[], confidence: 1 }];
  for (const list of lists) {
    paths = paths
      .flatMap(({ choices, confidence }) =>
        list.slice(0, count).map((choice) => ({
          choices: [...choices, choice],
          confidence: confidence * choice.confidence,
        })),
      )
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, count);
  }
  return paths;
}

function bestAnalyses(
  { morphs, confidence: segmentation = 1 }: Word,
  rankings: readonly (Ranking | undefined)[],
  count: number,
): Analysis[] {
  const lists = morphs.map((morph, i) => {
    const guesses = rankings[i]?.map(({ gloss, confidence }) => ({
      morph: { ...morph, gloss, confidence, origin: 'model' as const },
      confidence,
    }));
    return guesses ?? [{ morph, confidence: 1 }];
  });
  return bestPaths<{ morph: Morph; confidence: number }>(lists, count).map(
    ({ choices, confidence }) => ({
      morphs: choices.map(({ morph }) => morph),
      confidence: segmentation * confidence,
    }),
  );
}

/**
 * Fills the gaps in a word from one ranking for each morph. An empty ranking gives `???`. The word's
 * own confidence, if it has one, is taken as that of the analysis so far.
 */
export function withGlosses(
  word: Word,
  rankings: readonly Ranking[],
  { minConfidence = DEFAULT_MIN_CONFIDENCE, alternatives = 0 }: GlossOptions,
): Word {
  const open = word.morphs.map((morph, i) => (morph.gloss === undefined ? rankings[i] : undefined));
  if (word.gloss !== undefined || open.every((ranking) => !ranking)) return { ...word };
  let confidence = word.confidence ?? 1;
  const morphs = word.morphs.map((morph, i): Morph => {
    const ranking = open[i];
    if (!ranking) return morph;
    const best = ranking[0] ?? { gloss: UNKNOWN_GLOSS, confidence: 0 };
    confidence *= best.confidence;
    return {
      ...morph,
      gloss: best.confidence < minConfidence ? UNKNOWN_GLOSS : best.gloss,
      origin: 'model',
      confidence: best.confidence,
      ...(alternatives > 0 && { alternatives: ranking.slice(0, alternatives) }),
    };
  });
  const glossed: Word = { ...word, morphs, confidence };
  if (alternatives > 0)
    glossed.alternatives = bestAnalyses(word, open, Math.min(alternatives, MOST_ANALYSES));
  return glossed;
}

/** Whether a glosser has anything to add to a segmented sentence. */
export function needsGlosses({ words, unalignedGloss }: Sentence): boolean {
  const hasGap = (word: Word): boolean =>
    word.gloss === undefined && word.morphs.some((morph) => morph.gloss === undefined);
  return unalignedGloss === undefined && words.some(hasGap);
}
