// Features that name no particular morph or gloss, and so carry over to new ones.

import { UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Sense } from '../corpus/lexicon.js';
import { nearest } from '../corpus/translation.js';
import { names, type Gloss } from '../corpus/gloss.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, mix3 } from '../engine/hash.js';
import { GLOSSING } from '../features/glossing.js';
import type { Candidate } from './candidate.js';
import { fitOf } from '../lines/evidence.js';
import { COMMON, type MorphInContext } from './in-context.js';

const F = GLOSSING.features;

/** An affix this common has weights of its own for translation words. */
const COMMON_AFFIX = 30;

/** How often the morph had this gloss, in all and in contexts like this one. */
export function describeSense(
  sink: FeatureSink,
  morph: MorphInContext,
  sense: Sense,
  rank: number,
): void {
  const { contexts, totals } = morph;
  const share = sense.count / (morph.morphCount + 0.5);
  if (sense.gloss.text === UNKNOWN_GLOSS) sink.measure(F.stillUnknown, 1);
  sink.measure(F.share, Math.log(share));
  sink.measure(F.rank, 1, rank, countBucket(morph.morphCount));
  for (let i = 0; i < contexts.length; i++) {
    if (totals[i] === 0) continue;
    const here = morph.sentence.knowledge.lexicon.contextCount(contexts[i], sense);
    sink.measure(F.lift, Math.log((here + share) / (totals[i] + 1) / share), i);
    sink.measure(F.shareInContext, here / totals[i], i, countBucket(totals[i]));
  }
}

/** Beside that of the morph's commonest gloss, so that it leaves the chance of a new one alone. */
function fitOfTranslation({ sentence, entry }: MorphInContext, gloss: Gloss): number {
  const { translation } = sentence;
  return (
    translation.mentionOf(gloss).fit - translation.mentionOf(entry?.senses[0].gloss ?? gloss).fit
  );
}

/** Whether the translation mentions the gloss, in so many words or by habit. */
export function describeMention(
  sink: FeatureSink,
  morph: MorphInContext,
  { gloss, sense, term }: Candidate,
): void {
  const { sentence, at, familiarity, expected } = morph;
  const { translation } = sentence.passage;
  const count = sense?.count ?? 0;
  if (translation.length === 0 || (count === 0 && term)) return;
  if (sense && count < morph.morphCount)
    sink.measure(F.translationFit, fitOfTranslation(morph, gloss), gloss.isLexical ? 1 : 0);
  if (!gloss.isLexical && (count === 0 || count >= COMMON_AFFIX)) return;
  const attested = count > 0 ? 1 : 0;
  const { named, strongest } = sentence.translation.mentionOf(gloss);
  sink.measure(
    gloss.isLexical ? F.stemAssociated : F.affixAssociated,
    strongest,
    familiarity,
    attested,
  );

  const position = nearest(named, expected);
  if (position < 0) {
    if (sense) sink.measure(F.absent, sentence.translation.absenceOf(gloss), familiarity);
    return;
  }
  sink.measure(F.named, sentence.translation.shareOf(gloss), familiarity, attested);
  if (translation[position].key === gloss.text)
    sink.measure(F.namedExactly, 1, familiarity, attested);
  sink.measure(
    F.namedAfar,
    Math.abs(position - expected) / translation.length,
    familiarity,
    attested,
  );
  if (familiarity === COMMON) return;
  sink.measure(F.namedTwice, sentence.naming.namedByOther(position, at), familiarity, attested);
}

/** How the gloss agrees with what a person wrote on other lines. */
export function describeGiven(
  sink: FeatureSink,
  morph: MorphInContext,
  { gloss }: Candidate,
): void {
  const { sentence, token, givenLines, wordGloss } = morph;
  for (const cell of givenLines)
    sink.measure(F.fitsLine, fitOf(sentence.knowledge, cell, token.form, gloss));
  if (wordGloss.length === 0 || !gloss.isLexical) return;
  const found = wordGloss.filter((term) => names(gloss, term)).length;
  sink.measure(F.inWordGloss, Math.min(1, found / gloss.terms.length));
}

/** A language whose word order is not the translation's has its words far off, not missing. */
function nearestFree({ sentence, expected }: MorphInContext): number {
  const { free } = sentence.alignment;
  if (free.length === 0) return 0;
  return Math.abs(nearest(free, expected) - expected) / (sentence.translation.terms.length + 2);
}

/** The features of "none of these", which keeps the other probabilities honest. */
export function describeNone(
  sink: FeatureSink,
  morph: MorphInContext,
  candidates: readonly Candidate[],
): void {
  const { sentence, token, morphCount, familiarity, totals } = morph;
  let singletons = 0;
  for (const { sense } of candidates) if (sense?.count === 1) singletons++;
  sink.measure(F.none, 1, familiarity);
  sink.measure(F.noneByCount, 1, countBucket(morphCount));
  sink.measure(F.noneByLogCount, Math.log(morphCount + 1), familiarity);
  if (sentence.passage.translation.length === 0) sink.measure(F.noneUntranslated, 1, familiarity);
  else if (familiarity !== COMMON && !morph.isConfirmed)
    sink.measure(F.noneByDistance, nearestFree(morph));
  if (familiarity === COMMON && totals[0] === 0) sink.measure(F.noneAtNewPlace, 1);
  sink.measure(F.noneSingletons, Math.log((singletons + 0.5) / (morphCount + 0.5)));
  for (let i = 0; i < Math.min(5, totals.length); i++) {
    if (totals[i] === 0) sink.measure(F.noneInNewContext, 1, familiarity, i);
  }
  sink.add(mix3(F.noneByPlace, familiarity, token.slot));
  sink.add(mix3(F.noneByLength, familiarity, Math.min(token.form.key.length, 6)));
  sink.add(mix3(F.noneByShape, familiarity, token.word.surface.shape));
  sink.add(
    mix3(F.noneByTranslation, familiarity, countBucket(sentence.passage.translation.length)),
  );
}
