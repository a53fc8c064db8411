// The features of a gloss lattice. Training records all of them; prediction adds up the cheap ones
// first, and spares the rest on candidates that have no chance.

import type { Lexicon } from '../corpus/lexicon.js';
import { slotOf } from '../corpus/paradigms.js';
import type { Gloss } from '../corpus/gloss.js';
import type { FeatureSink } from '../engine/features.js';
import { mix, mix3 } from '../engine/hash.js';
import { GLOSSING } from '../features/glossing.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import { describeNeighbours, describeGuess } from './guess-evidence.js';
import { describeGiven, describeMention, describeSense } from './sense-evidence.js';
import { COMMON, type Knowledge, type SentenceToGloss, type MorphInContext } from './in-context.js';

/** Gloss pairs are not weighed between two long lists of guesses. */
const MOST_EDGES = 400;

const F = GLOSSING.features;

/** Whether a morph has one more option after its candidates: "none of these". */
export const mayBeNone = ({ morphCount, sentence, familiarity }: MorphInContext): boolean =>
  familiarity !== COMMON || morphCount < sentence.knowledge.hyperparameters.settledMorph;

/** A common morph's gloss, if it has had no other. */
export function onlyGloss(sentence: SentenceToGloss, at: number): Gloss | undefined {
  const { entries, knowledge } = sentence;
  const entry = entries[at];
  const isOnly =
    entry &&
    entry.count >= knowledge.hyperparameters.settledOnOneGloss &&
    entry.senses[0].count === entry.count;
  return isOnly && sentence.familiarityAt(at) === COMMON ? entry.senses[0].gloss : undefined;
}

/** Whether gloss pairs count between neighbours with these numbers of options. */
export const areLinked = (from: number, to: number): boolean =>
  from * to > 1 && from * to <= MOST_EDGES;

export function describeCandidate(
  sink: FeatureSink,
  morph: MorphInContext,
  candidate: Candidate,
): void {
  if (candidate.sense) describeSense(sink, morph, candidate.sense, candidate.rank);
  describeMention(sink, morph, candidate);
  describeGiven(sink, morph, candidate);
  if (morph.familiarity !== COMMON) describeGuess(sink, morph, candidate);
}

/** Weighs a candidate against its rivals, so it is left out for a morph that has only one. */
export function describeInContext(
  sink: FeatureSink,
  morph: MorphInContext,
  candidate: Candidate,
  context: Context,
): void {
  const { gloss, sense, term } = candidate;
  if (term && candidate.position >= 0) describeNeighbours(sink, morph, candidate, term);
  if (sense) {
    sink.cross(mix3(F.senseWith, morph.token.form.id, gloss.id), context.specific);
    sink.cross(mix(F.glossWith, gloss.id), context.shared);
    sink.cross(mix(F.glossWith, gloss.id), context.general);
  }
  const isPlainStem = gloss.isLexical && gloss.labels.length === 0;
  if (!isPlainStem && (gloss.isLexical || !sense)) {
    sink.cross(mix(F.classWith, gloss.classId), context.general);
  }
  if (gloss.labels.length < 2 || !sense) return;
  for (const label of gloss.labels) sink.cross(mix(F.labelWith, label), context.general);
}

const band = (value: number, least: number, most: number): number =>
  Math.round(Math.max(least, Math.min(most, value)) - least) | 0;

/** Whether a stem has taken an affix, or else how well its other affixes go with it. */
function describeFit(sink: FeatureSink, { paradigms }: Lexicon, a: Gloss, b: Gloss): void {
  const stem = a.isLexical ? a : b;
  const slot = a.isLexical ? slotOf(b.id, 1) : slotOf(a.id, -1);
  if (paradigms.has(stem, slot)) sink.measure(F.affixAttested, 1);
  else sink.measure(F.affixAffinity, 1, band(2 * paradigms.affinity(stem, slot), -4, 3));
}

export function describePair(
  sink: FeatureSink,
  { lexicon, order }: Knowledge,
  a: Gloss,
  b: Gloss,
  isInWord: boolean,
): void {
  const place = isInWord ? 1 : 0;
  sink.add(mix3(F.classPair + place, a.classId, b.classId));
  if (isInWord && a.isLexical !== b.isLexical) describeFit(sink, lexicon, a, b);
  const attraction = band(1.5 * order.attraction(a, b, place), -4, 4);
  sink.measure(isInWord ? F.orderInWord : F.orderBetweenWords, 1, attraction);
  if (a.isLexical) sink.add(mix3(F.stemThenClass + place, a.id, b.classId));
  if (b.isLexical) sink.add(mix3(F.classThenStem + place, a.classId, b.id));
  if (a.isLexical && b.isLexical) sink.add(mix3(F.stemPair + place, a.id, b.id));
}
