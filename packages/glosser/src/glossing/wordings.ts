import { capitalise } from '../corpus/spelling.js';
import type { Translation } from '../corpus/translation.js';
import { framed, type Gloss } from '../corpus/gloss.js';
import type { Term } from '../corpus/term.js';
import { hashText } from '../engine/hash.js';
import { CAPITAL, WAY } from '../features/cases.js';
import { RARITY, WORD_CLASS } from '../languages/language.js';
import type { Knowledge } from './in-context.js';

/** The ordinary words of a gloss, as made from a translation word. */
export interface Wording {
  text: string;
  way: number;
  /** The pattern or particle that it follows, or else the way. */
  rule: number;
  probability: number;
  /** The position of a second translation word that it has, or -1. */
  second: number;
  /** The corpus's own gloss, which keeps its labels. */
  known?: Gloss;
  /** As a gloss without labels, once that has been asked for. */
  plain?: Gloss;
}

/** By the kind of capital that the word has: how often a gloss keeps it. */
const KEPT_CAPITAL = [0, 0.02, 0.2, 0.75, 0.75];
const DESPITE_CONTEXT = 0.2;
const PATTERNS_TRIED = 3;
const KNOWN_TRIED = 12;
const MOST_KNOWN = 3;
/** How many words may follow a verb up to its particle, as in `carried the bananas off`. */
const PARTICLE_REACH = 4;

function wordingOf(
  text: string,
  way: number,
  probability: number,
  rule = way,
  second = -1,
): Wording {
  return { text, way, rule, probability, second, known: undefined, plain: undefined };
}

function singleWords(
  { habits, vocabulary }: Knowledge,
  term: Term,
  isUninflected: boolean,
): Wording[] {
  if (term.isFunctionWord) return [wordingOf(term.lemma, WAY.same, 0.7)];
  const wordings: Wording[] = [];
  const kept = KEPT_CAPITAL[term.capital];
  let forms = habits.endings.formsOf(term);
  if (isUninflected) {
    const others = forms.filter(({ text }) => text !== term.key);
    for (const other of others) other.probability *= DESPITE_CONTEXT;
    forms = [{ text: term.key, way: WAY.same, probability: 1 - DESPITE_CONTEXT }, ...others];
  }
  for (const { text, way, probability } of forms) {
    if (way === WAY.ending && vocabulary.language.rarityOf(text) === RARITY.unlisted) continue;
    wordings.push(wordingOf(text, way, probability * (1 - kept)));
    if (term.capital === CAPITAL.none) continue;
    const asWritten = term.key.startsWith(text)
      ? term.text.slice(0, text.length)
      : capitalise(text);
    wordings.push(wordingOf(asWritten, way, probability * kept));
  }
  return wordings.sort((a, b) => b.probability - a.probability);
}

function patterned({ style }: Knowledge, head: string): Wording[] {
  return style.patterns
    .slice(0, PATTERNS_TRIED)
    .map(({ template, share }) =>
      wordingOf(framed(template, head), WAY.pattern, share, hashText(template)),
    );
}

/** What the corpus's style might make of translation words. It is good only until the counts change. */
export class Wordings {
  /** For a word whose neighbours say nothing of its form. */
  private readonly usual = new WeakMap<Term, { single: Wording[]; patterned: Wording[] }>();

  constructor(private readonly knowledge: Knowledge) {}

  /** `position` is -1 if the word is from elsewhere. */
  of(translation: Translation, term: Term, position: number): Wording[] {
    const { knowledge } = this;
    const before = position > 0 ? translation.terms[position - 1] : undefined;
    const usual = this.usualOf(term);
    const isUninflected =
      !!before && knowledge.vocabulary.language.isUninflected(term.key, before.key);
    const wordings = isUninflected ? singleWords(knowledge, term, true) : usual.single.slice();
    const head = wordings[0].text;
    this.addKnown(wordings, translation, term);
    if (term.isFunctionWord) return wordings;
    const isState = term.inflection !== 0 && before?.lemma === 'be';
    const isUsual = !isState && !isUninflected;
    for (const wording of isUsual
      ? usual.patterned
      : patterned(knowledge, isState ? term.key : head))
      wordings.push(wording);
    if (position >= 0) this.addPhrases(wordings, translation.terms, position, head);
    return wordings;
  }

  private usualOf(term: Term): { single: Wording[]; patterned: Wording[] } {
    let usual = this.usual.get(term);
    if (usual) return usual;
    const single = singleWords(this.knowledge, term, false);
    usual = {
      single,
      patterned: term.isFunctionWord ? [] : patterned(this.knowledge, single[0].text),
    };
    this.usual.set(term, usual);
    return usual;
  }

  /** The corpus's glosses that have the word: its commonest, and others that the translation has whole. */
  private addKnown(wordings: Wording[], translation: Translation, term: Term): void {
    const known = this.knowledge.lexicon.glossesNaming(term);
    const limit = wordings.length + MOST_KNOWN;
    for (let i = 0; i < Math.min(known.length, KNOWN_TRIED) && wordings.length < limit; i++) {
      const { gloss } = known[i];
      const isWhole = translation.shareOf(gloss) === 1;
      if (!isWhole && (term.isFunctionWord || i >= MOST_KNOWN)) continue;
      const wording = wordingOf(gloss.wording, WAY.known, isWhole ? 0.4 : 0.1);
      wording.known = gloss;
      wordings.push(wording);
    }
  }

  private addPhrases(wordings: Wording[], terms: readonly Term[], position: number, head: string) {
    const { style, vocabulary } = this.knowledge;
    const { joiner, phraseShare } = style;
    const isNoun = vocabulary.classAt(terms, position) === WORD_CLASS.noun;
    for (let at = position + 1; at < Math.min(terms.length, position + PARTICLE_REACH + 1); at++) {
      const next = terms[at];
      const isAdjacent = at === position + 1;
      if (next.opensPhrase || (isNoun && !isAdjacent)) break;
      if ((isAdjacent || !next.isFunctionWord) && style.isParticle(next)) {
        const chance = phraseShare * (isAdjacent ? 1.5 : 0.5) * (next.isFunctionWord ? 0.4 : 1);
        wordings.push(wordingOf(head + joiner + next.key, WAY.phrase, chance, next.id, at));
        break;
      }
      if (isAdjacent && !next.isFunctionWord) {
        const { key, capital } = terms[position];
        const first = capital >= CAPITAL.unlisted ? head : key;
        const text = first + joiner + this.usualOf(next).single[0].text;
        wordings.push(wordingOf(text, WAY.compound, phraseShare * 0.6, WAY.compound, at));
      }
    }
  }
}
