import { capitalise } from '../corpus/spelling.js';
import type { Translation } from '../corpus/translation.js';
import { framed, type Gloss, type Term } from '../corpus/vocabulary.js';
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
}

/** By the kind of capital that the word has: how often a gloss keeps it. */
const KEPT_CAPITAL = [0, 0.02, 0.2, 0.75, 0.75];
const DESPITE_CONTEXT = 0.2;
const PATTERNS_TRIED = 3;
const KNOWN_TRIED = 12;
const MOST_KNOWN = 3;
/** How many words may follow a verb up to its particle, as in `carried the bananas off`. */
const PARTICLE_REACH = 4;

const wordingOf = (text: string, way: number, probability: number, rule = way, second = -1) => ({
  text,
  way,
  rule,
  probability,
  second,
  known: undefined as Gloss | undefined,
});

function singleWords({ habits, vocabulary }: Knowledge, term: Term, before = ''): Wording[] {
  if (term.isFunctionWord) return [wordingOf(term.lemma, WAY.same, 0.7)];
  const wordings: Wording[] = [];
  const kept = KEPT_CAPITAL[term.capital];
  let forms = habits.endings.formsOf(term);
  if (vocabulary.language.isUninflected(term.key, before)) {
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

function phrases(knowledge: Knowledge, terms: readonly Term[], position: number, head: string) {
  const { style, vocabulary } = knowledge;
  const { joiner, phraseShare } = style;
  const wordings: Wording[] = [];
  const isNoun = vocabulary.classAt(terms, position) === WORD_CLASS.noun;
  for (let at = position + 1; at < Math.min(terms.length, position + PARTICLE_REACH + 1); at++) {
    const next = terms[at];
    const isAdjacent = at === position + 1;
    if (next.opensPhrase || (isNoun && !isAdjacent)) break;
    if (style.isParticle(next.key) && (isAdjacent || !next.isFunctionWord)) {
      const chance = phraseShare * (isAdjacent ? 1.5 : 0.5) * (next.isFunctionWord ? 0.4 : 1);
      wordings.push(wordingOf(head + joiner + next.key, WAY.phrase, chance, next.id, at));
      break;
    }
    if (isAdjacent && !next.isFunctionWord) {
      const { key, capital } = terms[position];
      const first = capital >= CAPITAL.unlisted ? head : key;
      const text = first + joiner + singleWords(knowledge, next)[0].text;
      wordings.push(wordingOf(text, WAY.compound, phraseShare * 0.6, WAY.compound, at));
    }
  }
  return wordings;
}

/** The corpus's glosses that have the word: its commonest, and others that the translation has whole. */
function knownGlosses({ lexicon }: Knowledge, translation: Translation, term: Term): Wording[] {
  const known = lexicon.glossesNaming(term);
  const wordings: Wording[] = [];
  for (let i = 0; i < Math.min(known.length, KNOWN_TRIED) && wordings.length < MOST_KNOWN; i++) {
    const { gloss } = known[i];
    const isWhole = translation.shareOf(gloss) === 1;
    if (!isWhole && (term.isFunctionWord || i >= MOST_KNOWN)) continue;
    const wording = wordingOf(gloss.wording, WAY.known, isWhole ? 0.4 : 0.1);
    wording.known = gloss;
    wordings.push(wording);
  }
  return wordings;
}

/** What the corpus's style might make of a translation word. `position` is -1 if it is elsewhere. */
export function wordingsOf(
  knowledge: Knowledge,
  translation: Translation,
  term: Term,
  position: number,
): Wording[] {
  const { terms } = translation;
  const wordings = singleWords(knowledge, term, position > 0 ? terms[position - 1].key : '');
  const head = wordings[0].text;
  wordings.push(...knownGlosses(knowledge, translation, term));
  if (term.isFunctionWord) return wordings;
  const isState = position >= 0 && term.inflection !== 0 && terms[position - 1]?.lemma === 'be';
  for (const { template, share } of knowledge.style.patterns.slice(0, PATTERNS_TRIED)) {
    const text = framed(template, isState ? term.key : head);
    wordings.push(wordingOf(text, WAY.pattern, share, hashText(template)));
  }
  return position < 0 ? wordings : wordings.concat(phrases(knowledge, terms, position, head));
}
