import { likeliestSpans, type Lattice } from '@glosskit/crf';
import type { Morph } from '@glosskit/igt-format';
import type { Lesson } from '../learning/corrections.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { formOf, type Form } from '../corpus/form.js';
import { glossOf, type Gloss } from '../corpus/gloss.js';
import type { Column } from '../glossing/score-lattice.js';
import type { Segmentation } from '../segmenting/segmenter.js';

export interface RankedGloss {
  gloss: Gloss;
  confidence: number;
}

export interface Path {
  glosses: Gloss[];
  confidence: number;
}

/** One segmentation of a word, with what the gloss lattice made of it. */
export interface Hypothesis extends Segmentation {
  forms: Form[];
  /** For each morph, best first, given this segmentation. */
  glosses: RankedGloss[][];
  /** Whole-word glosses, best first, given this segmentation. */
  paths: Path[];
  /** A person taught it, boundaries and all. */
  isTaught?: boolean;
}

const LEAST_TWIN = 0.15;
const LEAST_LISTED = 1e-4;
/** Among hopeless guesses at a new stem, the likelier segmentation wins: its affixes are still of use. */
const SEGMENTATION_WEIGHT = 0.03;

const byConfidence = (a: { confidence: number }, b: { confidence: number }): number =>
  b.confidence - a.confidence;

function rankedGlosses({ glosses }: Column, marginals: Float64Array, first: number): RankedGloss[] {
  const ranked: RankedGloss[] = [];
  for (let j = 0; j < glosses.length; j++) {
    const confidence = marginals[first + j];
    let at = j;
    for (; at > 0 && ranked[at - 1].confidence < confidence; at--) ranked[at] = ranked[at - 1];
    ranked[at] = { gloss: glosses[j], confidence };
  }
  while (ranked.length > 1 && ranked[ranked.length - 1].confidence < LEAST_LISTED) ranked.pop();
  return ranked;
}

/** The paths of a word in which at most one morph, `open`, is in doubt. */
function simplePaths(glosses: RankedGloss[][], open: number, count: number): Path[] {
  let others = 1;
  for (let i = 0; i < glosses.length; i++) if (i !== open) others *= glosses[i][0].confidence;
  return glosses[open].slice(0, count).map(({ gloss, confidence }) => ({
    glosses: glosses.map((list, i) => (i === open ? gloss : list[0].gloss)),
    confidence: confidence * others,
  }));
}

function jointPaths(
  { start, end }: PassageWord,
  columns: readonly Column[],
  lattice: Lattice,
  count: number,
): Path[] {
  const paths: Path[] = [];
  for (const { candidates, score } of likeliestSpans(lattice, start, end, count)) {
    if (candidates.some((j, i) => j >= columns[start + i].glosses.length)) continue;
    const glosses = candidates.map((j, i) => columns[start + i].glosses[j]);
    paths.push({ glosses, confidence: Math.exp(score) });
  }
  return paths;
}

/** Reads a word's part of an inferred lattice. */
export function hypothesisOf(
  { morphs, probability }: Segmentation,
  { passage, word }: { passage: Passage; word: PassageWord },
  columns: readonly Column[],
  lattice: Lattice,
  pathCount: number,
): Hypothesis {
  const forms: Form[] = [];
  const glosses: RankedGloss[][] = [];
  let open = 0;
  let inDoubt = 0;
  for (let at = word.start; at < word.end; at++) {
    const ranked = rankedGlosses(columns[at], lattice.nodeMarginals, lattice.nodeStarts[at]);
    forms.push(passage.tokens[at].form);
    glosses.push(ranked);
    if (ranked.length === 1) continue;
    open = at - word.start;
    inDoubt++;
  }
  const joint = inDoubt > 1 ? jointPaths(word, columns, lattice, pathCount + 2) : [];
  const paths = joint.length > 0 ? joint : simplePaths(glosses, open, pathCount + 2);
  return { morphs, probability, forms, glosses, paths };
}

/** Gives a taught analysis its share of the probability. */
export function withLesson(
  hypotheses: Hypothesis[],
  { morphs, trust }: Lesson,
  given: Morph[],
): Hypothesis[] {
  const glosses = morphs.map(({ gloss = '' }) => glossOf(gloss));
  const bare = morphs.map(({ form, boundary, infix }) => ({
    form,
    boundary,
    ...(infix && { infix: { ...infix } }),
  }));
  const chosen = given.length > 0 ? given : bare;
  const taught: Hypothesis = {
    morphs: chosen,
    probability: trust,
    isTaught: true,
    forms: chosen.map(({ form }) => formOf(form)),
    glosses: glosses.map((gloss) => [{ gloss, confidence: 1 }]),
    paths: [{ glosses, confidence: 1 }],
  };
  const rest = hypotheses.map((other) => ({
    ...other,
    probability: other.probability * (1 - trust),
  }));
  return [taught, ...rest];
}

export interface RankedAnalysis extends Path {
  /** The likeliest segmentation that leads to these glosses. */
  hypothesis: Hypothesis;
}

const areSame = (a: readonly Gloss[], b: readonly Gloss[]): boolean =>
  a.length === b.length && a.every(({ id }, i) => id === b[i].id);

/** Ranks whole-word glosses. Segmentations that lead to the same glosses add their weight. */
export function rankAnalyses(
  hypotheses: readonly Hypothesis[],
  keepsApart = false,
): RankedAnalysis[] {
  const ranked: RankedAnalysis[] = [];
  for (const hypothesis of hypotheses) {
    for (const { glosses, confidence } of hypothesis.paths) {
      const known =
        hypothesis === hypotheses[0] || keepsApart
          ? undefined
          : ranked.find((other) => areSame(other.glosses, glosses));
      if (known) known.confidence += hypothesis.probability * confidence;
      else ranked.push({ hypothesis, glosses, confidence: hypothesis.probability * confidence });
    }
  }
  if (hypotheses.length === 1) return ranked;
  const merit = ({ confidence, hypothesis }: RankedAnalysis): number =>
    confidence + SEGMENTATION_WEIGHT * hypothesis.probability;
  ranked.sort((a, b) => merit(b) - merit(a));
  for (let i = 1; i < ranked.length; i++) {
    ranked[i].confidence = Math.min(ranked[i].confidence, ranked[i - 1].confidence);
  }
  return ranked;
}

/** An analysis that differs from a far likelier one only in capitals would waste a place in a list. */
export function isWorthListing(
  one: RankedAnalysis,
  rank: number,
  all: readonly RankedAnalysis[],
): boolean {
  const isTwin = ({ glosses, hypothesis, confidence }: RankedAnalysis): boolean =>
    one.confidence < LEAST_TWIN * confidence &&
    hypothesis === one.hypothesis &&
    glosses.every(
      ({ id, text }, i) =>
        id === one.glosses[i].id ||
        (text.length === one.glosses[i].text.length &&
          text.toLowerCase() === one.glosses[i].text.toLowerCase()),
    );
  return rank === 0 || !all.slice(0, rank).some(isTwin);
}

/** Where a form has the given occurrence, counting from 0, or -1. */
function placeOf(forms: readonly Form[], id: number, occurrence: number): number {
  let left = occurrence;
  return forms.findIndex((form) => form.id === id && left-- === 0);
}

/** A morph's glosses, summed over the segmentations that contain it, best first. */
export function glossesOfMorph(
  hypotheses: readonly Hypothesis[],
  { forms }: Hypothesis,
  index: number,
): RankedGloss[] {
  if (hypotheses.length === 1) return hypotheses[0].glosses[index];
  const { id } = forms[index];
  const occurrence = forms.slice(0, index).filter((form) => form.id === id).length;
  const total = hypotheses.reduce((sum, { probability }) => sum + probability, 0) || 1;
  const summed: RankedGloss[] = [];
  for (const hypothesis of hypotheses) {
    const place = placeOf(hypothesis.forms, id, occurrence);
    if (place < 0) continue;
    for (const { gloss, confidence } of hypothesis.glosses[place]) {
      const share = (confidence * hypothesis.probability) / total;
      const known = summed.find((other) => other.gloss.id === gloss.id);
      if (known) known.confidence += share;
      else summed.push({ gloss, confidence: share });
    }
  }
  return summed.sort(byConfidence);
}
