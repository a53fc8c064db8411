// Features for the glosses of a rare or new morph.

import { LETTER, seek } from '../corpus/characters.js';
import { isName, type Term } from '../corpus/term.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, mix, mix3 } from '../engine/hash.js';
import { WAY } from '../features/cases.js';
import { FACT } from '../features/context-facts.js';
import { GLOSSING } from '../features/glossing.js';
import type { Candidate } from './candidate.js';
import { NEW, type MorphInContext } from './in-context.js';
import type { Wording } from './wordings.js';

const F = GLOSSING.features;

const isMidSentenceCapital = ({ token: { word } }: MorphInContext): boolean =>
  word.surface.isCapitalised && word.index > 0;

function describeNovelty(
  sink: FeatureSink,
  morph: MorphInContext,
  { gloss, term, likeness, copy }: Candidate,
): void {
  const { sentence, token, familiarity } = morph;
  const morphs = sentence.knowledge.lexicon.morphsWith(gloss);
  const lexical = gloss.isLexical ? 1 : 0;
  if (familiarity !== NEW) sink.measure(F.newSense, 1, familiarity);
  sink.measure(F.glossMorphs, Math.log(1 + morphs), familiarity);
  if (morphs === 0) sink.measure(F.glossUnused, 1);
  sink.measure(F.glossInUse, 1, lexical, countBucket(morphs));
  if (copy && copy !== WAY.framed) return;
  const { share, bySpelling, byNeighbours } = morph.expectations.templates.judge(gloss.templateId);
  sink.measure(F.template, Math.log(share), lexical);
  sink.measure(F.templateBySpelling, bySpelling, lexical);
  sink.measure(F.templateByNeighbours, byNeighbours, lexical);
  if (copy) return;
  if (!gloss.isLexical) sink.measure(F.newLabel, 1, token.slot);
  if (token.form.key.length <= 2 && token.slot > 0) sink.measure(F.shortAffix, 1, lexical);
  if (!term && !likeness) sink.add(mix(F.openGloss, gloss.id));
}

function describeCopy(
  sink: FeatureSink,
  morph: MorphInContext,
  { gloss, copy, position }: Candidate,
): void {
  const { form } = morph.token;
  const hasLetters = seek(form.key, 0, LETTER) < form.key.length;
  sink.measure(F.copy, 1, hasLetters ? 1 : 0, copy);
  if (isMidSentenceCapital(morph) && gloss.text !== form.key) sink.measure(F.copiedName, 1);
  const name = morph.sentence.passage.translation.find(
    (term) => isName(term) && term.id === form.id,
  );
  if (name ? name.text === gloss.text : copy === WAY.same) sink.measure(F.exactCopy, 1);
  sink.measure(F.copyInTranslation, 1, position >= 0 ? 1 : 0, copy);
  sink.add(mix3(F.copyShape, copy, form.shape));
  const loan = morph.sentence.knowledge.style.glossLikeness(form.key);
  sink.measure(F.copiedLoan, Math.max(-2, Math.min(2, loan)));
}

function describeLookalike(
  sink: FeatureSink,
  { familiarity }: MorphInContext,
  candidate: Candidate,
): void {
  const { likeness, lookalikes, position } = candidate;
  sink.measure(F.likeness, likeness - 0.5, familiarity);
  sink.measure(F.likenessBand, 1, familiarity, (likeness * 8) | 0);
  if (candidate.isReframed) sink.measure(F.reframed, 1, familiarity);
  sink.measure(F.lookalikes, Math.log(lookalikes));
  if (position >= 0) sink.measure(F.likeAndNamed, likeness);
}

function describeHeadword(
  sink: FeatureSink,
  { sentence }: MorphInContext,
  candidate: Candidate,
): void {
  const { headwordLikeness, headwordRank, isFromRun, gloss } = candidate;
  const isExact = headwordLikeness === 1;
  sink.measure(F.headword, isExact ? 1 : headwordLikeness - 0.6, isExact ? 1 : 0);
  sink.measure(F.headwordRank, Math.log(1 + headwordRank));
  if (candidate.isMisplaced) sink.measure(F.headwordMisplaced, 1);
  if (isFromRun) sink.measure(F.headwordRun, 1);
  if (sentence.translation.confirms(gloss)) sink.measure(F.headwordNamed, 1);
}

/** Whether a translation word is of a kind that becomes a gloss, and looks like the morph. */
function describeTerm(
  sink: FeatureSink,
  morph: MorphInContext,
  candidate: Candidate,
  term: Term,
): void {
  const { gloss, position } = candidate;
  const { form } = morph.token;
  const use = morph.sentence.translation.useOf(term, position);
  sink.measure(F.term, 1);
  sink.measure(F.rarity, 1, term.rarity);
  if (term.isFunctionWord) sink.measure(F.functionWord, 1);
  sink.measure(F.termFrequency, use.logFrequency);
  sink.measure(F.termCount, 1, countBucket(use.count));
  sink.measure(F.glossedRate, use.logGlossedRate);
  sink.add(mix(F.termItself, term.id));

  sink.measure(F.spelling, morph.likenessTo(term, 0.3));
  sink.measure(F.lengthGap, Math.abs(Math.log((form.key.length + 1) / (term.lemma.length + 1))));
  sink.measure(F.names, 1, (isName(term) ? 2 : 0) + (isMidSentenceCapital(morph) ? 1 : 0));
  if (gloss.terms[0]?.isCapitalised) sink.measure(F.keptCapital, 1, term.capital);
}

/** Whether the gloss is made from the word in a way that the corpus favours. */
function describeWording(
  sink: FeatureSink,
  { sentence, at }: MorphInContext,
  { gloss }: Candidate,
  term: Term,
  { way, rule, probability, second }: Wording,
): void {
  sink.measure(F.derivation, 1, way);
  sink.add(mix3(F.derivedEnding, rule, term.lastTwoLetters));
  if (way === WAY.known) sink.measure(F.wordsMissing, 1 - sentence.translation.shareOf(gloss));
  else sink.measure(F.wordingChance, Math.log(probability + 0.001));
  if (second < 0) return;
  sink.measure(F.secondTaken, sentence.naming.namedByOther(second, at));
  sink.measure(F.phraseSurplus, sentence.alignment.surplus);
}

/** Whether the word is of a class that morphs like this one have: a verb, say, before a tense. */
function describeClass(
  sink: FeatureSink,
  morph: MorphInContext,
  position: number,
  { rule }: Wording,
): void {
  const kind = morph.sentence.kindAt(position);
  sink.measure(F.wordClass, 1, kind.wordClass);
  sink.measure(F.classFit, morph.expectations.kinds.lift(kind.id));
  sink.add(mix3(F.derivedClass, rule, kind.id));
}

const signed = (gap: number): number =>
  gap < 0 ? 4 - Math.min(4, countBucket(-gap)) : 4 + Math.min(4, countBucket(gap));

/** Whether a translation word is free, and stands where this morph's word should. */
function describePlace(
  sink: FeatureSink,
  { sentence, at, expected }: MorphInContext,
  position: number,
): void {
  const { naming, alignment, passage } = sentence;
  const offset = (position - expected) / (passage.translation.length + 2);
  sink.measure(F.taken, naming.namedByOther(position, at));
  sink.measure(F.explained, alignment.associatedWithOther(position, at));
  sink.measure(F.distance, Math.abs(offset));
  sink.measure(F.offset, 1, (6.5 + offset * 6) | 0);

  const fromBefore = position - alignment.anchorBefore[at];
  const toAfter = alignment.anchorAfter[at] - position;
  sink.measure(F.fromAnchor, 1, signed(fromBefore));
  sink.measure(F.toAnchor, 1, signed(toAfter));
  if (fromBefore > 0 && toAfter > 0) sink.measure(F.betweenAnchors, 1);
  const gap = Math.min(Math.abs(fromBefore), Math.abs(toAfter));
  sink.measure(F.anchorDistance, Math.log(Math.max(1, gap)));
}

/** The morph's neighbours hint at its part of speech, as the translation word's do at its own. */
export function describeNeighbours(
  sink: FeatureSink,
  { sentence, at, token }: MorphInContext,
  candidate: Candidate,
  term: Term,
): void {
  const { tokens, translation } = sentence.passage;
  const { position } = candidate;
  const rule = candidate.wording?.rule ?? 0;
  const wordBefore = position > 0 ? translation[position - 1].id : 0;
  sink.add(mix(F.termBefore, wordBefore));
  sink.add(mix(F.termAfter, position + 1 < translation.length ? translation[position + 1].id : 0));
  sink.add(mix3(F.termInflection, token.slot, term.inflection));
  const hints = [
    mix(FACT.morphBefore, at > 0 ? tokens[at - 1].form.id : 0),
    mix(FACT.morphAfter, at + 1 < tokens.length ? tokens[at + 1].form.id : 0),
    mix(FACT.ownEnding, token.form.lastTwoLetters),
  ];
  sink.cross(mix(F.termBefore, wordBefore), hints);
  sink.cross(mix(F.termEnding, term.lastTwoLetters), hints);
  sink.cross(mix(F.derivedNear, rule), hints);
}

function describeRecurrence(
  sink: FeatureSink,
  { sentence: { recurrence }, cooccurrences }: MorphInContext,
  term: Term,
): void {
  const shared = cooccurrences?.shared.get(term.root);
  if (!cooccurrences || !shared) return;
  sink.measure(F.recurs, Math.log(shared));
  sink.measure(F.morphWithTerm, Math.log(shared / cooccurrences.sentences));
  sink.measure(F.termWithMorph, Math.log(shared / recurrence.termCount(term)));
}

export function describeGuess(
  sink: FeatureSink,
  morph: MorphInContext,
  candidate: Candidate,
): void {
  const { gloss, term, position, wording } = candidate;
  if (!candidate.sense) describeNovelty(sink, morph, candidate);
  else if (morph.totals[0] === 0) {
    const { byNeighbours } = morph.expectations.templates.judge(gloss.templateId);
    sink.measure(F.templateOfSense, byNeighbours, morph.familiarity);
  }
  if (candidate.copy) describeCopy(sink, morph, candidate);
  if (candidate.likeness > 0) describeLookalike(sink, morph, candidate);
  if (candidate.headwordLikeness > 0) describeHeadword(sink, morph, candidate);
  if (gloss.isLexical) describeRecurrence(sink, morph, term ?? gloss.terms[0]);
  if (candidate.isEcho) sink.measure(F.echo, 1);
  if (!term || !wording) return;
  describeWording(sink, morph, candidate, term, wording);
  describeTerm(sink, morph, candidate, term);
  if (position < 0) return sink.measure(F.elsewhere, 1);
  describeClass(sink, morph, position, wording);
  describePlace(sink, morph, position);
}
