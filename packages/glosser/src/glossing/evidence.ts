// The features of a gloss lattice. Training records all of them; prediction adds up the cheap ones
// first, and spares the rest on candidates that have no chance.

import type { Lexicon } from '../corpus/lexicon.js';
import { slotOf } from '../corpus/paradigms.js';
import type { Gloss } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { hashNames, mix, mix3 } from '../engine/hash.js';
import type { Candidate } from './candidates.js';
import type { Context } from './context.js';
import { describeNeighbours, describeGuess } from './guess-evidence.js';
import { describeMention, describeSense } from './sense-evidence.js';
import { COMMON, type Scene, type Site } from './site.js';

/** A morph seen this often is not expected to have a new gloss; sooner, if it has had only one. */
const SETTLED = 40;
const SETTLED_ON_ONE = 15;
/** Gloss pairs are not weighed between two long lists of guesses. */
const MOST_EDGES = 400;

const WITH = hashNames(
  'sense',
  'gloss',
  'class',
  'label',
  'glosses',
  'classes',
  'into',
  'from',
  'attested',
  'affinity',
);

/** Whether a morph has one more option after its candidates: "none of these". */
export const mayBeNone = ({ morphCount }: Site): boolean => morphCount < SETTLED;

/** A common morph's gloss, if it has had no other. */
export function onlyGloss({ entries }: Scene, at: number): Gloss | undefined {
  const entry = entries[at];
  const isOnly = entry && entry.count >= SETTLED_ON_ONE && entry.senses[0].count === entry.count;
  return isOnly ? entry.senses[0].gloss : undefined;
}

/** Whether gloss pairs count between neighbours with these numbers of options. */
export const areLinked = (from: number, to: number): boolean =>
  from * to > 1 && from * to <= MOST_EDGES;

export function describeCandidate(sink: FeatureSink, site: Site, candidate: Candidate): void {
  if (candidate.sense) describeSense(sink, site, candidate.sense, candidate.rank);
  describeMention(sink, site, candidate);
  if (site.familiarity !== COMMON) describeGuess(sink, site, candidate);
}

/** Weighs a candidate against its rivals, so it is left out for a morph that has only one. */
export function describeInContext(
  sink: FeatureSink,
  site: Site,
  candidate: Candidate,
  context: Context,
): void {
  const { gloss, sense, term } = candidate;
  if (term && candidate.position >= 0) describeNeighbours(sink, site, candidate, term);
  if (sense) {
    sink.cross(mix3(WITH.sense, site.token.form.id, gloss.id), context.specific);
    sink.cross(mix(WITH.gloss, gloss.id), context.shared);
    sink.cross(mix(WITH.gloss, gloss.id), context.general);
  }
  const isPlainStem = gloss.isLexical && gloss.labels.length === 0;
  if (!isPlainStem && (gloss.isLexical || !sense)) {
    sink.cross(mix(WITH.class, gloss.classId), context.general);
  }
  if (gloss.labels.length < 2 || !sense) return;
  for (const label of gloss.labels) sink.cross(mix(WITH.label, label), context.general);
}

/** Whether a stem has taken an affix, or else how well its other affixes go with it. */
function fitBetween({ paradigms }: Lexicon, a: Gloss, b: Gloss): number {
  const stem = a.isLexical ? a : b;
  const slot = a.isLexical ? slotOf(b.id, 1) : slotOf(a.id, -1);
  if (paradigms.has(stem, slot)) return WITH.attested;
  return mix(
    WITH.affinity,
    Math.max(-4, Math.min(3, Math.round(2 * paradigms.affinity(stem, slot)))),
  );
}

export function describePair(
  sink: FeatureSink,
  lexicon: Lexicon,
  a: Gloss,
  b: Gloss,
  isInWord: boolean,
): void {
  const place = isInWord ? 1 : 0;
  sink.add(mix3(WITH.classes + place, a.classId, b.classId));
  if (isInWord && a.isLexical !== b.isLexical) sink.add(fitBetween(lexicon, a, b));
  if (a.isLexical) sink.add(mix3(WITH.from + place, a.id, b.classId));
  if (b.isLexical) sink.add(mix3(WITH.into + place, a.classId, b.id));
  if (a.isLexical && b.isLexical) sink.add(mix3(WITH.glosses + place, a.id, b.id));
}
