// Features for the glosses of a rare or new morph. As in sense-evidence.ts, the last argument of
// `measure` is a prior.

import { similarity } from '../corpus/spelling.js';
import type { Term } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashNames, mix, mix3 } from '../engine/hash.js';
import type { Candidate } from './candidates.js';
import { NEW, type Site } from './site.js';

const NOVEL = hashNames('novel', 'morphs', 'isGloss', 'label', 'shortAffix', 'open');
const COPY = hashNames('copy', 'copiedName', 'copyShape', 'loan');
const LIKE = hashNames('likeness', 'lookalikes', 'likeAndNamed');
const LISTED = hashNames('headword', 'headwordRank', 'headwordNamed', 'run');
const TERM = hashNames('term', 'derivation', 'functionWord', 'termCount', 'glossedRate');
const FORM = hashNames('spelling', 'capitals', 'length', 'ending', 'wordBefore', 'wordAfter');
const PLACE = hashNames('elsewhere', 'taken', 'explained', 'distance', 'offset');
const ANCHOR = hashNames('fromBefore', 'toAfter', 'between', 'anchorDistance');
const TEXT = hashNames('recurs', 'morphAlone', 'termAlone');

const isMidSentenceCapital = ({ token: { word } }: Site): boolean =>
  word.surface.isCapitalised && word.index > 0;

function describeNovelty(
  sink: FeatureSink,
  site: Site,
  { gloss, term, likeness, copy }: Candidate,
): void {
  const { scene, token, familiarity } = site;
  const morphs = scene.knowledge.lexicon.usage(gloss)?.morphs ?? 0;
  const lexical = gloss.isLexical ? 1 : 0;
  if (familiarity !== NEW) sink.measure(NOVEL.novel, 1, -4);
  sink.measure(mix(NOVEL.morphs, familiarity), Math.log(1 + morphs));
  sink.measure(mix3(NOVEL.isGloss, countBucket(morphs), lexical), 1);
  if (copy) return;
  if (!gloss.isLexical) sink.measure(mix(NOVEL.label, token.slot), 1);
  if (token.form.key.length <= 2 && token.slot > 0)
    sink.measure(mix(NOVEL.shortAffix, lexical), 1, -lexical);
  if (!term && !likeness) sink.add(mix(NOVEL.open, gloss.id));
}

function describeCopy(sink: FeatureSink, site: Site, { gloss, copy, position }: Candidate): void {
  const { form } = site.token;
  const hasLetters = /\p{L}/u.test(form.key);
  sink.measure(mix3(COPY.copy, copy, hasLetters ? 1 : 0), 1, hasLetters ? -0.5 : 5);
  if (isMidSentenceCapital(site) && gloss.text !== form.key) sink.measure(COPY.copiedName, 1, 2);
  sink.measure(mix3(COPY.copyShape, mix(copy, form.shape), position >= 0 ? 1 : 0), 1);
  const loan = site.scene.knowledge.style.glossLikeness(form.key);
  sink.measure(COPY.loan, Math.max(-2, Math.min(2, loan)), 0.7);
}

function describeLookalike(sink: FeatureSink, { familiarity }: Site, candidate: Candidate): void {
  const { likeness, lookalikes, position } = candidate;
  sink.measure(mix(LIKE.likeness, familiarity), likeness - 0.5, 5);
  sink.measure(mix3(LIKE.likeness, familiarity, Math.floor(likeness * 8)), 1);
  sink.measure(LIKE.lookalikes, Math.log(lookalikes), 0.3);
  if (position >= 0) sink.measure(LIKE.likeAndNamed, likeness, 1);
}

function describeHeadword(sink: FeatureSink, candidate: Candidate): void {
  const { headwordLikeness, headwordRank, isFromRun, position } = candidate;
  const isExact = headwordLikeness === 1;
  sink.measure(mix(LISTED.headword, isExact ? 1 : 0), isExact ? 1 : headwordLikeness - 0.6, 4);
  sink.measure(LISTED.headwordRank, Math.log(1 + headwordRank), -0.7);
  if (isFromRun) sink.measure(LISTED.run, 1);
  if (position >= 0) sink.measure(LISTED.headwordNamed, 1, 1);
}

/** Whether a translation word is of a kind that becomes a gloss, and looks like the morph. */
function describeTerm(sink: FeatureSink, site: Site, candidate: Candidate, term: Term): void {
  const { gloss, position, derivation } = candidate;
  const { lexicon } = site.scene.knowledge;
  const { form, word } = site.token;
  const termCount = lexicon.termCount(term);
  sink.measure(TERM.term, 1, 1.5);
  sink.measure(mix(TERM.derivation, derivation), 1, gloss.text === term.lemma ? 0.5 : -1);
  if (term.isFunctionWord) sink.measure(TERM.functionWord, 1, -2);
  sink.measure(
    TERM.termCount,
    Math.log((termCount + 1) / Math.sqrt(lexicon.sentenceCount + 1)),
    -0.2,
  );
  sink.measure(mix(TERM.termCount, countBucket(termCount)), 1);
  sink.measure(TERM.glossedRate, Math.log(lexicon.glossedRate(term)), 0.5);
  sink.add(mix(TERM.term, term.id));
  sink.add(mix3(TERM.derivation, derivation, term.lastTwoLetters));

  const spelling = Math.max(
    similarity(form.folded, term.folded),
    word.bare.folded === form.folded ? 0 : similarity(word.bare.folded, term.folded),
  );
  sink.measure(FORM.spelling, Math.max(0, spelling - 0.3), 6);
  sink.measure(
    FORM.length,
    Math.abs(Math.log((form.key.length + 1) / (term.lemma.length + 1))),
    -0.3,
  );
  const termIsName = term.isCapitalised && position > 0;
  const wordIsName = isMidSentenceCapital(site);
  const keepsCapital = term.isCapitalised && gloss.text === term.text;
  const capitals = (termIsName ? 4 : 0) + (wordIsName ? 2 : 0) + (keepsCapital ? 1 : 0);
  const prior = termIsName !== wordIsName ? -1.5 : termIsName && keepsCapital ? 3 : 0;
  sink.measure(mix(FORM.capitals, capitals), 1, prior);
}

/** Whether a translation word is free, and stands where this morph's word should. */
function describePlace(sink: FeatureSink, { scene, at, expected }: Site, position: number): void {
  const { naming, alignment, passage } = scene;
  const offset = (position - expected) / (passage.translation.length + 2);
  sink.measure(PLACE.taken, naming.namedByOther(position, at), -2);
  sink.measure(PLACE.explained, alignment.associatedWithOther(position, at), -1.5);
  sink.measure(PLACE.distance, Math.abs(offset), -2.5);
  sink.measure(mix(PLACE.offset, Math.round(offset * 6)), 1);

  const fromBefore = position - alignment.anchorBefore[at];
  const toAfter = alignment.anchorAfter[at] - position;
  const signed = (gap: number): number => Math.sign(gap) * Math.min(4, countBucket(Math.abs(gap)));
  sink.measure(mix(ANCHOR.fromBefore, signed(fromBefore)), 1);
  sink.measure(mix(ANCHOR.toAfter, signed(toAfter)), 1);
  if (fromBefore > 0 && toAfter > 0) sink.measure(ANCHOR.between, 1, 0.5);
  const gap = Math.min(Math.abs(fromBefore), Math.abs(toAfter));
  sink.measure(ANCHOR.anchorDistance, Math.log(Math.max(1, gap)), -0.3);
}

/** The morph's neighbours hint at its part of speech, as the translation word's do at its own. */
export function describeNeighbours(
  sink: FeatureSink,
  { scene, at, token }: Site,
  candidate: Candidate,
  term: Term,
): void {
  const { tokens, translation } = scene.passage;
  const { position, derivation } = candidate;
  const wordBefore = position > 0 ? translation[position - 1].id : 0;
  sink.add(mix(FORM.wordBefore, wordBefore));
  sink.add(mix(FORM.wordAfter, translation.at(position + 1)?.id ?? 0));
  sink.add(mix3(FORM.ending, token.slot, term.inflection));
  const hints = [
    mix(1, at > 0 ? tokens[at - 1].form.id : 0),
    mix(2, tokens.at(at + 1)?.form.id ?? 0),
    mix(3, token.form.lastTwoLetters),
  ];
  sink.cross(mix(FORM.wordBefore, wordBefore), hints);
  sink.cross(mix(FORM.ending, term.lastTwoLetters), hints);
  sink.cross(mix(TERM.derivation, derivation), hints);
}

function describeRecurrence(
  sink: FeatureSink,
  { scene: { recurrence }, company }: Site,
  term: Term,
): void {
  const shared = company?.shared.get(term.root);
  if (!company || !shared) return;
  sink.measure(TEXT.recurs, Math.log(shared), 1.5);
  sink.measure(TEXT.morphAlone, Math.log(shared / company.sentences), 0.5);
  sink.measure(TEXT.termAlone, Math.log(shared / recurrence.termCount(term)), 0.7);
}

export function describeGuess(sink: FeatureSink, site: Site, candidate: Candidate): void {
  const { gloss, term, position } = candidate;
  if (!candidate.sense) describeNovelty(sink, site, candidate);
  if (candidate.copy) describeCopy(sink, site, candidate);
  if (candidate.likeness > 0) describeLookalike(sink, site, candidate);
  if (candidate.headwordLikeness > 0) describeHeadword(sink, candidate);
  if (gloss.isLexical) describeRecurrence(sink, site, term ?? gloss.terms[0]);
  if (!term) return;
  describeTerm(sink, site, candidate, term);
  if (position < 0) return sink.measure(PLACE.elsewhere, 1, -1);
  describePlace(sink, site, position);
}
