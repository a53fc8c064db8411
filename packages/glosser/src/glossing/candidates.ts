import type { Headword } from '../corpus/dictionary.js';
import { capitalise, sharedPrefixLength, sharedSuffixLength } from '../corpus/spelling.js';
import type { Form } from '../corpus/form.js';
import { framed, WORDING, type Gloss } from '../corpus/gloss.js';
import { isName } from '../corpus/term.js';
import { WAY } from '../features/cases.js';
import { IN_WORD } from '../features/counted-contexts.js';
import { candidateOf, Candidates, type Candidate } from './candidate.js';
import type { Likely } from './expectation.js';
import { addSuggestion, suggestionsFor, type Frames } from './from-translation.js';
import { COMMON, UNEXPLAINED, type MorphInContext } from './in-context.js';
import { echoOf } from './morph-habits.js';

const MOST_FRAMES = 3;
const LEAST_FRAME_CHANCE = 0.04;
const LEAST_COPY_FRAME = 0.15;
const LEAST_LABEL_CHANCE = 0.03;
/** Beside the translation's likeliest word: the least that a new morph, or a known one, is offered. */
const LEAST_SUGGESTED = { new: 0.015, known: 0.1 };
/** Only so like a morph lends its wording to other labels. */
const LEAST_REFRAMED = 0.55;
const END_WEIGHT = 0.5;
const CONTRASTED_LIKENESS = 0.5;

function knownSenses({ sentence, entry, morphCount, contexts }: MorphInContext): Candidate[] {
  const { lexicon, hyperparameters } = sentence.knowledge;
  const candidates: Candidate[] = [];
  const count = Math.min(hyperparameters.mostSenses, entry?.senses.length ?? 0);
  for (let rank = 0; entry && rank < count; rank++) {
    const sense = entry.senses[rank];
    const isStray = rank > 0 && sense.count < hyperparameters.strayShare * morphCount;
    if (!isStray || lexicon.contextCount(contexts[IN_WORD], sense) > 0)
      candidates.push(candidateOf(sense.gloss, sense, rank));
  }
  return candidates;
}

/** The labels that the corpus would put around this morph's wording. */
export function framesOf({ templates }: MorphInContext, count = MOST_FRAMES): Frames {
  const frames: Likely[] = [];
  let best = 0;
  for (const { value, chance } of templates) {
    if (frames.length === count || !value.includes(WORDING)) continue;
    best ||= chance;
    if (count > MOST_FRAMES || chance / best >= LEAST_FRAME_CHANCE)
      frames.push({ value, chance: chance / best });
  }
  return frames;
}

function addCopies(into: Candidates, morph: MorphInContext, frames: Frames): void {
  const { knowledge, passage } = morph.sentence;
  const { glossOf } = knowledge.vocabulary;
  const { form, word, slot } = morph.token;
  // A known morph is seldom a name, unless it is written as one.
  if (form.text === '' || (morph.entry && !word.surface.isCapitalised)) return;
  into.propose(glossOf(form.text)).copy = WAY.same;
  if (form.key !== form.text) into.propose(glossOf(form.key)).copy ||= WAY.lower;
  const mayBeName =
    word.surface.isCapitalised ||
    passage.translation.some(isName) ||
    passage.translation.length === 0;
  if (mayBeName && slot < 2) into.propose(glossOf(capitalise(form.text))).copy ||= WAY.capital;
  const frame = frames.find(({ value, chance }) => value !== WORDING && chance > LEAST_COPY_FRAME);
  if (frame) into.propose(glossOf(framed(frame.value, form.text))).copy ||= WAY.framed;
}

/**
 * Likeness favours a shared start and ignores diacritics. But after another morph it is the start
 * that changes, and a diacritic that the corpus contrasts makes another morph.
 */
function likenessHere({ sentence, token }: MorphInContext, other: Form, likeness: number) {
  const [a, b] = [other.folded, token.form.folded];
  if (a !== b) {
    const gain = token.slot > 1 ? sharedSuffixLength(a, b) - sharedPrefixLength(a, b) : 0;
    return likeness + (END_WEIGHT * Math.max(0, gain)) / (a.length + b.length);
  }
  const freedom = sentence.knowledge.diacritics.freedom(other.key, token.form.key);
  return CONTRASTED_LIKENESS + freedom * (likeness - CONTRASTED_LIKENESS);
}

function addLookalikes(into: Candidates, morph: MorphInContext, frames: Frames): void {
  const { lexicon, vocabulary, hyperparameters } = morph.sentence.knowledge;
  const found = lexicon.lookalikes(
    morph.token.form,
    morph.entry ? 2 : hyperparameters.mostLookalikes,
  );
  for (const one of found) one.likeness = likenessHere(morph, one.item.form, one.likeness);
  for (const { item, likeness } of found) {
    for (let rank = 0; rank < Math.min(2, item.senses.length); rank++) {
      const candidate = into.propose(item.senses[rank].gloss);
      candidate.likeness = Math.max(candidate.likeness, likeness * (rank === 0 ? 1 : 0.85));
      candidate.lookalikes++;
    }
  }
  const nearest = morph.entry ? { item: morph.entry, likeness: 1 } : found.at(0);
  const gloss = nearest?.item.senses[0].gloss;
  if (!nearest || !gloss?.isLexical || nearest.likeness < LEAST_REFRAMED) return;
  for (const { value: template } of frames) {
    const candidate = into.propose(vocabulary.glossOf(framed(template, gloss.wording)));
    if (candidate.sense || candidate.lookalikes > 0) continue;
    candidate.likeness = nearest.likeness;
    candidate.lookalikes = 1;
    candidate.isReframed = true;
  }
}

/** The first of a listed sense's glosses that the morph has had; else the one that the corpus would write. */
function glossesOf({ senses }: Headword, { sentence, entry }: MorphInContext): Gloss[][] {
  return senses.map(({ exact, variants }) => {
    const had = variants.filter(({ id }) => entry?.senses.some(({ gloss }) => gloss.id === id));
    if (had.length > 0) return had;
    return exact && sentence.knowledge.style.copiesDictionary ? [exact] : variants;
  });
}

function addHeadwords(into: Candidates, morph: MorphInContext): void {
  const { sentence, at, token } = morph;
  const { dictionary } = sentence.knowledge;
  const { form, word } = token;
  const offer = (headword: Headword | undefined, likeness: number, isFromRun: boolean): void => {
    if (!headword) return;
    let rank = 0;
    glossesOf(headword, morph).forEach((glosses, i) => {
      const { side } = headword.senses[i];
      const isMisplaced = (side > 0 && at === word.start) || (side < 0 && at === word.end - 1);
      for (const gloss of glosses) {
        const candidate = into.propose(gloss);
        const headwordRank = isMisplaced ? rank : rank++;
        if (candidate.headwordLikeness >= likeness) continue;
        Object.assign(candidate, {
          headwordLikeness: likeness,
          headwordRank,
          isFromRun,
          isMisplaced,
        });
      }
    });
  };
  for (let start = Math.max(word.start, at - 2); start <= at; start++) {
    for (let end = at + 1; end <= Math.min(word.end, at + 3); end++) {
      const run = sentence.passage.tokens.slice(start, end).map((one) => one.form.key);
      offer(dictionary.get(run.join('')), run.length > 1 ? 0.9 : 1, run.length > 1);
    }
  }
  for (const { item, likeness } of dictionary.lookalikes(form, 3))
    offer(item, Math.min(0.95, likenessHere(morph, item.form, likeness)), false);
}

function addFromTranslation(into: Candidates, morph: MorphInContext, frames: Frames): void {
  const { mostFromTranslation, mostTerms } = morph.sentence.knowledge.hyperparameters;
  const least =
    morph.entry && morph.familiarity !== UNEXPLAINED ? LEAST_SUGGESTED.known : LEAST_SUGGESTED.new;
  const limit = into.list.length + mostFromTranslation;
  for (const suggestion of suggestionsFor(morph, frames, mostTerms, least)) {
    if (into.list.length >= limit) break;
    addSuggestion(into, morph, suggestion);
  }
}

/** The labels that morphs like this one have, such as one for names. */
function addLabels(into: Candidates, { sentence, templates }: MorphInContext): void {
  const { vocabulary, hyperparameters } = sentence.knowledge;
  let left = hyperparameters.mostLabels;
  for (const { value, chance } of templates)
    if (chance >= LEAST_LABEL_CHANCE && !value.includes(WORDING) && left-- > 0)
      into.propose(vocabulary.glossOf(value));
}

/** What the rest of the word says: a repeated stem's gloss, or the gloss that goes with a given line. */
function addFromWord(into: Candidates, { sentence, at, givenLines }: MorphInContext): void {
  const { lines, vocabulary } = sentence.knowledge;
  const echo = echoOf(sentence.passage, at);
  const repeated = echo === 0 ? undefined : sentence.entries[at + echo];
  if (repeated) into.propose(repeated.senses[0].gloss).isEcho = true;
  for (const { line, value } of givenLines)
    for (const gloss of lines.glossesWith(line, value)) into.propose(vocabulary.glossOf(gloss));
}

/** The glosses that a morph had, and unless it is well known here, those that it might have. */
export function proposeGlosses(morph: MorphInContext): Candidate[] {
  const senses = knownSenses(morph);
  if (morph.familiarity === COMMON || morph.isConfirmed) return senses;
  const into = new Candidates(senses);
  const frames = framesOf(morph);
  addCopies(into, morph, frames);
  addFromTranslation(into, morph, frames);
  addLookalikes(into, morph, frames);
  if (!morph.sentence.knowledge.dictionary.isEmpty) addHeadwords(into, morph);
  addLabels(into, morph);
  addFromWord(into, morph);
  return into.list;
}
