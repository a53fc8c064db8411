import type { Lattice } from '@glosskit/crf';
import { glossOf, type Gloss } from '../corpus/gloss.js';
import type { FeatureScorer } from '../engine/scorer.js';
import type { Candidate } from './candidate.js';
import { proposeGlosses } from './candidates.js';
import { Surroundings } from './context.js';
import { areLinked, describeCandidate, describeInContext, describePair } from './evidence.js';
import { mayBeNone, onlyGloss } from './evidence.js';
import { describeNone } from './sense-evidence.js';
import { MorphInContext, type SentenceToGloss } from './in-context.js';

/** A morph's nodes in a lattice. Those after its `glosses` take probability but are never written. */
export interface Column {
  glosses: Gloss[];
  /** For each node: the gloss that its neighbours see, if any. */
  seenAs: (Gloss | undefined)[];
  scores: number[];
  /** How many options it had before pruning. */
  breadth: number;
}

/**
 * Pruning leaves room for the alternatives that are wanted and this many more: both in the number of
 * candidates kept, and in how far below the best score each may be.
 */
const SPARE_ROOM = 3;
/** Stands for all the guesses at a stem that are pruned, so that those kept seem no surer. */
export const SOME_STEM = glossOf('\0stem');

const NO_GLOSS = glossOf('');

/** A morph with no form, in a corpus that glosses none such: FLEx leaves them in unfinished words. */
const isPlaceholder = ({ passage, entries }: SentenceToGloss, at: number): boolean =>
  passage.tokens[at].form.key === '' && !passage.tokens[at].gloss && !entries[at];

function columnOf(gloss: Gloss | undefined): Column {
  return { glosses: gloss ? [gloss] : [], seenAs: [gloss], scores: [0], breadth: 1 };
}

/** The least score that stays: within `margin` of the best, and among the `most` best. */
function floorOf(scores: readonly number[], margin: number, most: number): number {
  let floor = -Infinity;
  for (const score of scores) floor = Math.max(floor, score - margin);
  if (scores.length <= most) return floor;
  const best: number[] = [];
  for (const score of scores) {
    if (score <= floor) continue;
    let at = Math.min(best.length, most - 1);
    for (; at > 0 && best[at - 1] < score; at--) best[at] = best[at - 1];
    best[at] = score;
    if (best.length === most) floor = best[most - 1];
  }
  return floor;
}

/** Scores one sentence's lattice of glosses. */
class LatticeScorer {
  private surroundings?: Surroundings;

  constructor(
    private readonly sentence: SentenceToGloss,
    private readonly scorer: FeatureScorer,
    private readonly settled: readonly (Gloss | undefined)[],
    private readonly room: number,
  ) {}

  column(at: number): Column {
    const { sentence, scorer } = this;
    if (!sentence.passage.tokens[at].morph) return columnOf(undefined);
    if (isPlaceholder(sentence, at)) return columnOf(NO_GLOSS);
    const only = this.settled[at] ?? onlyGloss(sentence, at);
    if (only) return columnOf(only);
    const morph = new MorphInContext(sentence, at);
    const candidates = proposeGlosses(morph);
    if (candidates.length === 1 && !mayBeNone(morph)) return columnOf(candidates[0].gloss);
    const scores: number[] = [];
    for (const candidate of candidates) {
      describeCandidate(scorer, morph, candidate);
      scores.push(scorer.take());
    }
    if (mayBeNone(morph)) describeNone(scorer, morph, candidates);
    const none = mayBeNone(morph) ? scorer.take() : -Infinity;
    if (candidates.length > 1) this.addContext(morph, candidates, scores, none);
    const column = this.prune(candidates, scores);
    if (!mayBeNone(morph)) return column;
    column.seenAs.push(undefined);
    column.scores.push(none);
    column.breadth++;
    return column;
  }

  scoreEdges(from: Column, to: Column, at: number, lattice: Lattice): void {
    if (!areLinked(from.breadth, to.breadth) || from.scores.length * to.scores.length === 1) return;
    const { scorer } = this;
    const { passage, knowledge } = this.sentence;
    const isInWord = passage.tokens[at].word === passage.tokens[at - 1].word;
    let edge = lattice.edgeStarts[at];
    for (const a of from.seenAs) {
      for (const b of to.seenAs) {
        if (a && b) describePair(scorer, knowledge, a, b, isInWord);
        lattice.edgeScores[edge++] = scorer.take();
      }
    }
  }

  /** Adds the costly features to the scores of the candidates that have a chance. */
  private addContext(
    morph: MorphInContext,
    candidates: readonly Candidate[],
    scores: number[],
    none: number,
  ) {
    const { scorer, room } = this;
    const floor = floorOf(scores, room - 1, room + 2);
    let contenders = none >= floor ? 1 : 0;
    for (let i = 0; i < scores.length; i++) {
      if (scores[i] >= floor) contenders++;
      else if (candidates[i].sense) scores[i] = -Infinity;
    }
    if (contenders === 1) return;
    this.surroundings ??= new Surroundings(this.sentence, this.settled);
    const context = this.surroundings.contextOf(morph.at);
    for (let i = 0; i < scores.length; i++) {
      if (scores[i] < floor) continue;
      describeInContext(scorer, morph, candidates[i], context);
      scores[i] += scorer.take();
    }
  }

  private prune(candidates: readonly Candidate[], scores: readonly number[]): Column {
    const floor = floorOf(scores, this.room, this.room);
    const column: Column = { glosses: [], seenAs: [], scores: [], breadth: candidates.length };
    let rest = 0;
    for (let i = 0; i < scores.length; i++) {
      const { gloss, sense } = candidates[i];
      if (scores[i] >= floor) {
        column.glosses.push(gloss);
        column.seenAs.push(gloss);
        column.scores.push(scores[i]);
      } else if (!sense && gloss.isLexical) rest += Math.exp(scores[i] - floor);
    }
    if (rest === 0) return column;
    column.seenAs.push(SOME_STEM);
    column.scores.push(floor + Math.log(rest));
    return column;
  }
}

/**
 * Scores a sentence's glosses into `lattice`, keeping room for `alternatives` of each morph. A morph
 * with a `settled` gloss has no other option, and so constrains its neighbours.
 */
export function scoreGlossLattice(
  sentence: SentenceToGloss,
  scorer: FeatureScorer,
  settled: readonly (Gloss | undefined)[],
  alternatives: number,
  lattice: Lattice,
): Column[] {
  const scoring = new LatticeScorer(sentence, scorer, settled, alternatives + SPARE_ROOM);
  const columns = settled.map((_, at) => scoring.column(at));
  lattice.reset(columns.map(({ scores }) => scores.length));
  let node = 0;
  columns.forEach((column, at) => {
    for (const score of column.scores) lattice.nodeScores[node++] = score;
    if (at > 0) scoring.scoreEdges(columns[at - 1], column, at, lattice);
  });
  return columns;
}
