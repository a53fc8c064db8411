import type { Dictionary } from '../corpus/dictionary.js';
import { inWordContext, type Lexicon, type MorphEntry } from '../corpus/lexicon.js';
import { translationWindow, type Passage } from '../corpus/passage.js';
import { capitalise } from '../corpus/spelling.js';
import { glossOf, names, type Gloss, type Term } from '../corpus/vocabulary.js';
import { hashNames } from '../engine/hash.js';
import { getOrCreate } from '../engine/tally.js';
import type { GlossStyle } from './gloss-style.js';
import { WELL_KNOWN, type Recurrence } from './recurrence.js';
import { T } from '../tune.js';

/** Everything from which glosses are proposed and judged. */
export interface Knowledge {
  lexicon: Lexicon;
  dictionary: Dictionary;
  style: GlossStyle;
}

/** A possible gloss for a morph, with each reason for proposing it. */
export interface Candidate {
  gloss: Gloss;
  /** How often the morph had it, and its rank among the morph's glosses. */
  count: number;
  rank: number;
  /** How it copies the morph, if it does. */
  copy: number;
  /** The translation word that it was made from, where that stands (-1 if elsewhere), and how. */
  term?: Term;
  position: number;
  derivation: number;
  /** The likeness of the nearest other morph that has it. */
  likeness: number;
  lookalikes: number;
  /** The likeness of the nearest headword that has it, its rank there, and whether a run of morphs matched. */
  headwordLikeness: number;
  headwordRank: number;
  isFromRun: boolean;
}

const WAY = hashNames('same', 'lower', 'capital', 'inflected', 'lemma', 'known', 'phrase');

const MOST_SENSES = 14;
const MOST_LOOKALIKES = 5;
const MOST_KNOWN_GLOSSES = 3;

class Candidates {
  readonly byGloss = new Map<string, Candidate>();

  propose(gloss: Gloss): Candidate {
    return getOrCreate(this.byGloss, gloss.text, () => ({
      gloss,
      count: 0,
      rank: 0,
      copy: 0,
      term: undefined,
      position: -1,
      derivation: 0,
      likeness: 0,
      lookalikes: 0,
      headwordLikeness: 0,
      headwordRank: 0,
      isFromRun: false,
    }));
  }

  derive(text: string, term: Term, position: number, derivation: number): void {
    const candidate = this.propose(glossOf(text));
    if (!candidate.term) Object.assign(candidate, { term, position, derivation });
  }
}

function addTerm(into: Candidates, { lexicon, style }: Knowledge, term: Term, at: number): void {
  const isInflected = term.lemma !== term.key;
  into.derive(term.key, term, at, isInflected ? WAY.inflected : WAY.same);
  if (term.isFunctionWord) return;
  if (term.isCapitalised) into.derive(term.text, term, at, WAY.capital);
  if (isInflected) into.derive(term.lemma, term, at, WAY.lemma);
  const endings = style.endings.filter(
    ({ from }) => term.key.endsWith(from) && term.key.length - from.length >= 3,
  );
  for (const { id, from, to } of endings.slice(0, 3)) {
    into.derive(term.key.slice(0, -from.length) + to, term, at, id);
  }
  for (const { id, before, after } of style.frames) {
    into.derive(before + term.lemma + after, term, at, id);
  }
  const known = [...(lexicon.glossesByRoot.get(term.root) ?? [])]
    .map((gloss) => ({ gloss, morphs: lexicon.morphCount(gloss) }))
    .filter(({ morphs }) => morphs > 0)
    .sort((a, b) => b.morphs - a.morphs);
  for (const { gloss } of known.slice(0, MOST_KNOWN_GLOSSES)) {
    into.derive(gloss.text, term, at, WAY.known);
  }
}

function addTranslation(
  into: Candidates,
  knowledge: Knowledge,
  passage: Passage,
  at: number,
): void {
  const { translation, tokens } = passage;
  const [start, end] = translationWindow(passage, at);
  const expected = ((at + 0.5) / tokens.length) * translation.length;
  // A word that occurs twice is taken at its nearer place.
  const positions = Array.from({ length: end - start }, (_, i) => start + i).sort(
    (a, b) => Math.abs(a - expected) - Math.abs(b - expected),
  );
  for (const position of positions) {
    const term = translation[position];
    addTerm(into, knowledge, term, position);
    const next = translation.at(position + 1);
    if (T('phr', 1) && next && !term.isFunctionWord && knowledge.style.particles.has(next.key)) {
      into.derive(term.lemma + knowledge.style.joiner + next.key, term, position, WAY.phrase);
    }
  }
}

function addLookalikes(
  into: Candidates,
  { lexicon }: Knowledge,
  passage: Passage,
  at: number,
): void {
  const { form } = passage.tokens[at];
  const isOther = (entry: MorphEntry): boolean => entry.count > 0 && entry.form.key !== form.key;
  for (const { item, likeness } of lexicon.spellings.nearest(
    form.folded,
    MOST_LOOKALIKES,
    isOther,
  )) {
    item.senses.slice(0, 2).forEach(({ gloss, count }, rank) => {
      if (count === 0) return;
      const candidate = into.propose(gloss);
      candidate.likeness = Math.max(candidate.likeness, likeness * (rank === 0 ? 1 : 0.85));
      candidate.lookalikes++;
    });
  }
}

function addHeadwords(
  into: Candidates,
  { dictionary }: Knowledge,
  passage: Passage,
  at: number,
): void {
  const { tokens } = passage;
  const { form, word } = tokens[at];
  const offer = (glosses: Gloss[] | undefined, likeness: number, isFromRun: boolean): void => {
    glosses?.forEach((gloss, headwordRank) => {
      const candidate = into.propose(gloss);
      if (candidate.headwordLikeness > 0) return;
      Object.assign(candidate, { headwordLikeness: likeness, headwordRank, isFromRun });
    });
  };
  for (const { item, likeness } of dictionary.spellings.nearest(form.folded, 3, () => true)) {
    offer(item.glosses, item.form.key === form.key ? 1 : Math.min(0.95, likeness), false);
  }
  for (let start = Math.max(word.start, at - 2); start <= at; start++) {
    for (let end = at + 1; end <= Math.min(word.end, at + 3); end++) {
      const run = tokens.slice(start, end).map((token) => token.form.key);
      offer(dictionary.get(run.join(''))?.glosses, run.length > 1 ? 0.9 : 1, run.length > 1);
    }
  }
}

/** Whether the translation names a rare morph's gloss, which leaves no call for other guesses. */
function isConfirmed({ senses }: MorphEntry, passage: Passage, at: number): boolean {
  const near = passage.translation.slice(...translationWindow(passage, at));
  return near.some((term) => !term.isFunctionWord && names(senses[0].gloss, term));
}

/** The glosses that a morph had, and for a rare one, those that it might have. */
export function proposeGlosses(
  knowledge: Knowledge,
  recurrence: Recurrence,
  passage: Passage,
  at: number,
): Candidate[] {
  const { form } = passage.tokens[at];
  const { lexicon } = knowledge;
  const entry = lexicon.entry(form);
  const into = new Candidates();
  entry?.senses.slice(0, T('senses', MOST_SENSES)).forEach(({ gloss, count }, rank) => {
    const isStray = count < T('stray', 0.015) * entry.count;
    if (count === 0 || (isStray && lexicon.contextCount(inWordContext(passage, at), gloss) === 0))
      return;
    const candidate = into.propose(gloss);
    candidate.count = count;
    candidate.rank = rank;
  });
  if (!entry || (entry.count < WELL_KNOWN && !(T('conf', 1) && isConfirmed(entry, passage, at)))) {
    into.propose(glossOf(form.text)).copy = WAY.same;
    into.propose(glossOf(capitalise(form.text))).copy ||= WAY.capital;
    into.propose(glossOf(form.key)).copy ||= WAY.lower;
    addTranslation(into, knowledge, passage, at);
    for (const term of recurrence.favouritesOf(form)) addTerm(into, knowledge, term, -1);
    addLookalikes(into, knowledge, passage, at);
    addHeadwords(into, knowledge, passage, at);
    for (const gloss of knowledge.style.openGlosses) into.propose(gloss);
  }
  return [...into.byGloss.values()];
}
