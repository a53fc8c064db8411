import type { Sense } from '../corpus/lexicon.js';
import { capitalise } from '../corpus/spelling.js';
import type { Gloss, Term } from '../corpus/vocabulary.js';
import { WAY } from '../features/cases.js';
import { IN_WORD } from '../features/counted-contexts.js';
import { COMMON, type MorphInContext } from './in-context.js';

/** A possible gloss for a morph, with each reason for proposing it. */
export interface Candidate {
  gloss: Gloss;
  /** If the morph had it: that sense, and its rank among the morph's. */
  sense?: Sense;
  rank: number;
  /** How it copies the morph, or 0. */
  copy: number;
  /** The translation word that it was made from, where that stands (-1 if elsewhere), and how. */
  term?: Term;
  position: number;
  derivation: number;
  rule: number;
  /** The likeness of the nearest other morph that has it, and how many such morphs there are. */
  likeness: number;
  lookalikes: number;
  /** The likeness of the nearest dictionary headword that has it, and its rank there. */
  headwordLikeness: number;
  headwordRank: number;
  /** The headword spans several morphs. */
  isFromRun: boolean;
}

const MOST_KNOWN_GLOSSES = 3;

function candidateOf(gloss: Gloss, sense?: Sense, rank = 0): Candidate {
  return {
    gloss,
    sense,
    rank,
    copy: 0,
    term: undefined,
    position: -1,
    derivation: 0,
    rule: 0,
    likeness: 0,
    lookalikes: 0,
    headwordLikeness: 0,
    headwordRank: 0,
    isFromRun: false,
  };
}

class Candidates {
  private readonly ids: number[];

  constructor(readonly list: Candidate[]) {
    this.ids = list.map(({ gloss }) => gloss.id);
  }

  propose(gloss: Gloss): Candidate {
    const known = this.ids.indexOf(gloss.id);
    if (known >= 0) return this.list[known];
    this.ids.push(gloss.id);
    return this.list[this.list.push(candidateOf(gloss)) - 1];
  }

  derive(gloss: Gloss, term: Term, position: number, derivation: number, rule = derivation): void {
    const candidate = this.propose(gloss);
    if (candidate.term) return;
    candidate.term = term;
    candidate.position = position;
    candidate.derivation = derivation;
    candidate.rule = rule;
  }
}

function knownSenses({ sentence, entry, morphCount, contexts }: MorphInContext): Candidate[] {
  const { lexicon, hyperparameters } = sentence.knowledge;
  const candidates: Candidate[] = [];
  for (
    let rank = 0;
    entry && rank < Math.min(hyperparameters.mostSenses, entry.senses.length);
    rank++
  ) {
    const sense = entry.senses[rank];
    const isStray = rank > 0 && sense.count < hyperparameters.strayShare * morphCount;
    if (!isStray || lexicon.contextCount(contexts[IN_WORD], sense) > 0)
      candidates.push(candidateOf(sense.gloss, sense, rank));
  }
  return candidates;
}

/** The glosses that the corpus's style would make of a translation word. */
function addTerm(
  into: Candidates,
  { sentence }: MorphInContext,
  term: Term,
  position: number,
): void {
  const { lexicon, style, vocabulary } = sentence.knowledge;
  for (const { gloss, way, rule } of style.derivationsOf(term.text))
    into.derive(gloss, term, position, way, rule);
  if (term.isFunctionWord) return;
  const known = lexicon.glossesNaming(term);
  for (let i = 0; i < Math.min(known.length, MOST_KNOWN_GLOSSES); i++)
    into.derive(known[i].gloss, term, position, WAY.known);
  const next = position < 0 ? undefined : sentence.passage.translation.at(position + 1);
  if (next && style.particles.has(next.key)) {
    into.derive(
      vocabulary.glossOf(term.lemma + style.joiner + next.key),
      term,
      position,
      WAY.phrase,
    );
  }
}

/** Takes the translation's words while there is room: first those that are near and unaccounted for. */
function addTranslation(into: Candidates, morph: MorphInContext): void {
  const { sentence, at, expected } = morph;
  const { translation } = sentence.passage;
  const { lexicon, hyperparameters } = sentence.knowledge;
  const costs = translation.map(
    (term, position) =>
      Math.abs(position - expected) / (translation.length + 2) +
      0.6 * sentence.naming.namedByOther(position, at) +
      0.5 * (1 - lexicon.glossedRate(term)) +
      (term.isFunctionWord ? 0.5 : 0),
  );
  const limit = into.list.length + hyperparameters.mostFromTranslation;
  for (let left = costs.length; left > 0 && into.list.length < limit; left--) {
    let best = 0;
    for (let i = 1; i < costs.length; i++) if (costs[i] < costs[best]) best = i;
    costs[best] = Infinity;
    addTerm(into, morph, translation[best], best);
  }
}

function addLookalikes(into: Candidates, { sentence, token: { form } }: MorphInContext): void {
  const { lexicon, hyperparameters } = sentence.knowledge;
  for (const { item, likeness } of lexicon.lookalikes(form, hyperparameters.mostLookalikes)) {
    for (let rank = 0; rank < Math.min(2, item.senses.length); rank++) {
      const candidate = into.propose(item.senses[rank].gloss);
      candidate.likeness = Math.max(candidate.likeness, likeness * (rank === 0 ? 1 : 0.85));
      candidate.lookalikes++;
    }
  }
}

function addHeadwords(
  into: Candidates,
  { sentence, at, token: { form, word } }: MorphInContext,
): void {
  const { dictionary } = sentence.knowledge;
  const offer = (glosses: Gloss[] | undefined, likeness: number, isFromRun: boolean): void => {
    glosses?.forEach((gloss, headwordRank) => {
      const candidate = into.propose(gloss);
      if (candidate.headwordLikeness >= likeness) return;
      Object.assign(candidate, { headwordLikeness: likeness, headwordRank, isFromRun });
    });
  };
  for (let start = Math.max(word.start, at - 2); start <= at; start++) {
    for (let end = at + 1; end <= Math.min(word.end, at + 3); end++) {
      const run = sentence.passage.tokens.slice(start, end).map((token) => token.form.key);
      offer(dictionary.get(run.join(''))?.glosses, run.length > 1 ? 0.9 : 1, run.length > 1);
    }
  }
  for (const { item, likeness } of dictionary.lookalikes(form, 3)) {
    offer(item.glosses, Math.min(0.95, likeness), false);
  }
}

/** The glosses that a morph had, and for a rare one, those that it might have. */
export function proposeGlosses(morph: MorphInContext): Candidate[] {
  const { sentence, token, entry } = morph;
  const senses = knownSenses(morph);
  // A rare morph whose gloss is in the translation needs no other guesses.
  if (
    morph.familiarity === COMMON ||
    (entry && sentence.translation.confirms(entry.senses[0].gloss))
  )
    return senses;
  const { glossOf } = sentence.knowledge.vocabulary;
  const into = new Candidates(senses);
  into.propose(glossOf(token.form.text)).copy = WAY.same;
  into.propose(glossOf(capitalise(token.form.text))).copy ||= WAY.capital;
  if (token.form.key !== token.form.text) into.propose(glossOf(token.form.key)).copy ||= WAY.lower;
  addTranslation(into, morph);
  for (const term of morph.cooccurrences?.favourites ?? []) addTerm(into, morph, term, -1);
  addLookalikes(into, morph);
  if (!sentence.knowledge.dictionary.isEmpty) addHeadwords(into, morph);
  for (const gloss of sentence.knowledge.style.openGlosses) into.propose(gloss);
  return into.list;
}
