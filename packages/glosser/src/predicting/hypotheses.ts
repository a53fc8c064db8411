import { likeliestSpans, type Lattice } from '@glosskit/crf';
import type { Morph, ScoredGloss } from '@glosskit/igt-format';
import type { Lesson } from '../corrections.js';
import type { PassageWord } from '../corpus/passage.js';
import { glossOf } from '../corpus/vocabulary.js';
import type { Options } from '../glossing/gloss-lattice.js';
import { senseId } from '../memory.js';
import type { Segmentation } from '../segmenting/segmenter.js';

/** One segmentation of a word, with what the gloss lattice made of it. */
export interface Hypothesis extends Segmentation {
  /** For each morph, best first, given this segmentation. */
  glosses: ScoredGloss[][];
  /** Whole-word glosses, best first, given this segmentation. */
  paths: { glosses: string[]; confidence: number }[];
}

const LEAST_LISTED = 1e-4;
/** Among hopeless guesses at a new stem, the likelier segmentation wins: its affixes are still of use. */
const SEGMENTATION_WEIGHT = 0.03;

/** Reads a word's part of an inferred lattice. */
export function hypothesisOf(
  { morphs, probability }: Segmentation,
  { start, end }: PassageWord,
  options: readonly Options[],
  lattice: Lattice,
  pathCount: number,
): Hypothesis {
  const glosses = options.slice(start, end).map((list, i) => {
    const first = lattice.nodeStarts[start + i];
    const scored: ScoredGloss[] = [];
    list.forEach((gloss, j) => {
      const confidence = lattice.nodeMarginals[first + j];
      if (gloss) scored.push({ gloss: gloss.text, confidence });
    });
    scored.sort((a, b) => b.confidence - a.confidence);
    return scored.filter(({ confidence }, rank) => rank === 0 || confidence >= LEAST_LISTED);
  });
  const likeliest = {
    glosses: glosses.map(([best]) => best.gloss),
    confidence: glosses.reduce((product, [best]) => product * best.confidence, 1),
  };
  const isSettled = glosses.every((list) => list.length === 1);
  const paths: Hypothesis['paths'] = [];
  for (const { candidates, score } of isSettled
    ? []
    : likeliestSpans(lattice, start, end, pathCount + 2)) {
    const chosen = candidates.flatMap((j, i) => options[start + i][j]?.text ?? []);
    if (chosen.length === morphs.length)
      paths.push({ glosses: chosen, confidence: Math.exp(score) });
  }
  return { morphs, probability, glosses, paths: paths.length > 0 ? paths : [likeliest] };
}

/** Gives a taught analysis its share of the probability. */
export function withLesson(
  hypotheses: Hypothesis[],
  { morphs, trust }: Lesson,
  given: Morph[],
): Hypothesis[] {
  const glosses = morphs.map(({ gloss = '' }) => glossOf(gloss).text);
  const bare = morphs.map(({ form, boundary, infix }) => ({
    form,
    boundary,
    ...(infix && { infix }),
  }));
  const taught: Hypothesis = {
    morphs: given.length > 0 ? given : bare,
    probability: trust,
    glosses: glosses.map((gloss) => [{ gloss, confidence: 1 }]),
    paths: [{ glosses, confidence: 1 }],
  };
  const rest = hypotheses.map((other) => ({
    ...other,
    probability: other.probability * (1 - trust),
  }));
  return [taught, ...rest];
}

export interface RankedAnalysis {
  morphs: Morph[];
  glosses: string[];
  confidence: number;
}

/** Ranks whole-word glosses. Segmentations that lead to the same glosses add their weight. */
export function rankAnalyses(hypotheses: readonly Hypothesis[]): RankedAnalysis[] {
  const merged = new Map<string, RankedAnalysis & { bonus: number }>();
  for (const { morphs, probability, paths } of hypotheses) {
    for (const { glosses, confidence } of paths) {
      const key = glosses.join('\t');
      const known = merged.get(key);
      if (known) known.confidence += probability * confidence;
      else
        merged.set(key, {
          morphs,
          glosses,
          confidence: probability * confidence,
          bonus: SEGMENTATION_WEIGHT * probability,
        });
    }
  }
  const ranked = [...merged.values()].sort(
    (a, b) => b.confidence + b.bonus - a.confidence - a.bonus,
  );
  for (let i = 1; i < ranked.length; i++) {
    ranked[i].confidence = Math.min(ranked[i].confidence, ranked[i - 1].confidence);
  }
  return ranked;
}

/** A morph's glosses, summed over the segmentations that contain it, best first. */
export function glossesOfMorph(
  hypotheses: readonly Hypothesis[],
  morphs: Morph[],
  index: number,
): ScoredGloss[] {
  if (hypotheses.length === 1) return hypotheses[0].glosses[index];
  const id = senseId({ form: morphs[index].form, boundary: '' });
  const isSame = ({ form }: Morph): boolean => senseId({ form, boundary: '' }) === id;
  const occurrence = morphs.slice(0, index).filter(isSame).length;
  const total = hypotheses.reduce((sum, { probability }) => sum + probability, 0) || 1;
  const summed = new Map<string, number>();
  for (const hypothesis of hypotheses) {
    const places = hypothesis.morphs.flatMap((morph, i) => (isSame(morph) ? i : []));
    for (const { gloss, confidence } of hypothesis.glosses[places[occurrence]] ?? []) {
      summed.set(gloss, (summed.get(gloss) ?? 0) + (confidence * hypothesis.probability) / total);
    }
  }
  return [...summed]
    .map(([gloss, confidence]) => ({ gloss, confidence }))
    .sort((a, b) => b.confidence - a.confidence);
}
