import { inWordContext, type MorphEntry } from '../corpus/lexicon.js';
import { capitalise } from '../corpus/spelling.js';
import { glossOf, names, type Gloss, type Term } from '../corpus/vocabulary.js';
import { hashNames } from '../engine/hash.js';
import { getOrCreate } from '../engine/tally.js';
import { COMMON, type Site } from './site.js';

/** A possible gloss for a morph, with each reason for proposing it. */
export interface Candidate {
  gloss: Gloss;
  /** How often the morph had it, and its rank among the morph's glosses. */
  count: number;
  rank: number;
  /** How it copies the morph, or 0. */
  copy: number;
  /** The translation word that it was made from, where that stands (-1 if elsewhere), and how. */
  term?: Term;
  position: number;
  derivation: number;
  /** The likeness of the nearest other morph that has it, and how many such morphs there are. */
  likeness: number;
  lookalikes: number;
  /** The likeness of the nearest dictionary headword that has it, and its rank there. */
  headwordLikeness: number;
  headwordRank: number;
  /** The headword spans several morphs. */
  isFromRun: boolean;
}

const WAY = hashNames('same', 'lower', 'capital', 'inflected', 'lemma', 'known', 'phrase');

const MOST_SENSES = 14;
/** A gloss with a smaller share of a morph's count is proposed only for a word that had it. */
const STRAY_SHARE = 0.015;
const MOST_FROM_TRANSLATION = 32;
const MOST_LOOKALIKES = 5;
const MOST_VARIANTS = 3;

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
    if (candidate.term) return;
    candidate.term = term;
    candidate.position = position;
    candidate.derivation = derivation;
  }
}

function addSenses(into: Candidates, { scene, at, entry, morphCount }: Site): void {
  const { lexicon } = scene.knowledge;
  entry?.senses.slice(0, MOST_SENSES).forEach(({ gloss, count }, rank) => {
    const isStray = rank > 0 && count < STRAY_SHARE * morphCount;
    if (count === 0) return;
    if (isStray && lexicon.contextCount(inWordContext(scene.passage, at), gloss) === 0) return;
    const candidate = into.propose(gloss);
    candidate.count = count;
    candidate.rank = rank;
  });
}

/** The glosses that the corpus's style would make of a translation word. */
function addTerm(into: Candidates, { scene }: Site, term: Term, position: number): void {
  const { lexicon, style } = scene.knowledge;
  const derive = (text: string, way: number): void => into.derive(text, term, position, way);
  const isInflected = term.lemma !== term.key;
  derive(term.key, isInflected ? WAY.inflected : WAY.same);
  if (term.isFunctionWord) return;
  if (term.isCapitalised) derive(term.text, WAY.capital);
  if (isInflected) derive(term.lemma, WAY.lemma);
  const endings = style.endings.filter(
    ({ from }) => term.key.endsWith(from) && term.key.length - from.length >= 3,
  );
  for (const { id, from, to } of endings.slice(0, MOST_VARIANTS)) {
    derive(term.key.slice(0, -from.length) + to, id);
  }
  for (const { id, before, after } of style.frames) derive(before + term.lemma + after, id);
  for (const gloss of lexicon.glossesNaming(term).slice(0, MOST_VARIANTS)) {
    derive(gloss.text, WAY.known);
  }
  const next = position < 0 ? undefined : scene.passage.translation.at(position + 1);
  if (next && style.particles.has(next.key)) {
    derive(term.lemma + style.joiner + next.key, WAY.phrase);
  }
}

/** Takes the translation's words while there is room: first those that are near and unaccounted for. */
function addTranslation(into: Candidates, site: Site): void {
  const { scene, at, expected } = site;
  const { translation } = scene.passage;
  const { lexicon } = scene.knowledge;
  const costs = translation.map(
    (term, position) =>
      Math.abs(position - expected) / (translation.length + 2) +
      0.6 * scene.alignment.namedByOther(position, at) +
      0.5 * (1 - lexicon.glossedRate(term)) +
      (term.isFunctionWord ? 0.5 : 0),
  );
  const limit = into.byGloss.size + MOST_FROM_TRANSLATION;
  for (const position of [...costs.keys()].sort((a, b) => costs[a] - costs[b])) {
    if (into.byGloss.size >= limit) break;
    addTerm(into, site, translation[position], position);
  }
}

function addLookalikes(into: Candidates, { scene, token: { form } }: Site): void {
  const { spellings } = scene.knowledge.lexicon;
  const isOther = (entry: MorphEntry): boolean => entry.count > 0 && entry.form.key !== form.key;
  for (const { item, likeness } of spellings.nearest(form.folded, MOST_LOOKALIKES, isOther)) {
    item.senses.slice(0, 2).forEach(({ gloss, count }, rank) => {
      if (count === 0) return;
      const candidate = into.propose(gloss);
      candidate.likeness = Math.max(candidate.likeness, likeness * (rank === 0 ? 1 : 0.85));
      candidate.lookalikes++;
    });
  }
}

function addHeadwords(into: Candidates, { scene, at, token: { form, word } }: Site): void {
  const { dictionary } = scene.knowledge;
  const offer = (glosses: Gloss[] | undefined, likeness: number, isFromRun: boolean): void => {
    glosses?.forEach((gloss, headwordRank) => {
      const candidate = into.propose(gloss);
      if (candidate.headwordLikeness >= likeness) return;
      Object.assign(candidate, { headwordLikeness: likeness, headwordRank, isFromRun });
    });
  };
  for (let start = Math.max(word.start, at - 2); start <= at; start++) {
    for (let end = at + 1; end <= Math.min(word.end, at + 3); end++) {
      const run = scene.passage.tokens.slice(start, end).map((token) => token.form.key);
      offer(dictionary.get(run.join(''))?.glosses, run.length > 1 ? 0.9 : 1, run.length > 1);
    }
  }
  for (const { item, likeness } of dictionary.spellings.nearest(form.folded, 3, () => true)) {
    offer(item.glosses, Math.min(0.95, likeness), false);
  }
}

/** A rare morph whose gloss is in the translation needs no other guesses. */
function isConfirmed({ scene, entry }: Site): boolean {
  const gloss = entry?.senses[0].gloss;
  return (
    !!gloss && scene.passage.translation.some((term) => !term.isFunctionWord && names(gloss, term))
  );
}

/** The glosses that a morph had, and for a rare one, those that it might have. */
export function proposeGlosses(site: Site): Candidate[] {
  const into = new Candidates();
  addSenses(into, site);
  if (site.familiarity !== COMMON && !isConfirmed(site)) {
    const { scene, token } = site;
    into.propose(glossOf(token.form.text)).copy = WAY.same;
    into.propose(glossOf(capitalise(token.form.text))).copy ||= WAY.capital;
    into.propose(glossOf(token.form.key)).copy ||= WAY.lower;
    addTranslation(into, site);
    for (const term of scene.recurrence.favouritesOf(token.form)) addTerm(into, site, term, -1);
    addLookalikes(into, site);
    addHeadwords(into, site);
    for (const gloss of scene.knowledge.style.openGlosses) into.propose(gloss);
  }
  return [...into.byGloss.values()];
}
