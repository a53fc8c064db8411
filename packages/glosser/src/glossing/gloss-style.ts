import type { Lexicon } from '../corpus/lexicon.js';
import type { Passage } from '../corpus/passage.js';
import { sharedPrefixLength } from '../corpus/spelling.js';
import { LetterModel } from '../corpus/letter-model.js';
import { formOf, glossOf, termOf, type Gloss, type Term } from '../corpus/vocabulary.js';
import { cached } from '../engine/cache.js';
import { hashText } from '../engine/hash.js';
import { Tally } from '../engine/tally.js';
import { WAY } from '../features/cases.js';

/** Swaps a translation word's ending, as in `cantaba` to `cantar`. */
interface EndingRule {
  id: number;
  from: string;
  to: string;
}

/** Surrounds a word, as in `be.big` or `child.PL`. */
interface Frame {
  id: number;
  before: string;
  after: string;
}

interface Derivation {
  gloss: Gloss;
  way: number;
  /** The corpus's own ending or frame, or else the way. */
  rule: number;
}

/** How a corpus makes glosses for its stems. */
export interface GlossStyle {
  /** The glosses that it might make of a translation word. */
  derivationsOf: (word: string) => Derivation[];
  /** Glosses that many different morphs have, such as `???` or a label for names. */
  openGlosses: Gloss[];
  /** What joins the words of one gloss. */
  joiner: string;
  /** Above 0 for a spelling more like the glosses' language than the morphs', as a loan's is. */
  glossLikeness: (spelling: string) => number;
  /** Words that end glosses of two words, as in `calm.down`. */
  particles: Set<string>;
}

type Habit = 'ending' | 'frame' | 'joiner' | 'particle';

const LEAST_STEM = 3;
const LONGEST_ENDING = 6;
const MOST_ENDINGS_APPLIED = 3;

function derive(term: Term, endings: EndingRule[], frames: Frame[]): Derivation[] {
  const derivations: Derivation[] = [];
  const add = (text: string, way: number, rule = way) =>
    derivations.push({ gloss: glossOf(text), way, rule });
  const isInflected = term.lemma !== term.key;
  add(term.key, isInflected ? WAY.inflected : WAY.same);
  if (term.isFunctionWord) return derivations;
  if (term.isCapitalised) add(term.text, WAY.capital);
  if (isInflected) add(term.lemma, WAY.lemma);
  const fitting = endings.filter(
    ({ from }) => term.key.endsWith(from) && term.key.length - from.length >= LEAST_STEM,
  );
  for (const { id, from, to } of fitting.slice(0, MOST_ENDINGS_APPLIED))
    add(term.key.slice(0, -from.length) + to, WAY.ending, id);
  for (const { id, before, after } of frames) add(before + term.lemma + after, WAY.frame, id);
  return derivations;
}

function endingBetween(term: Term, gloss: Gloss): string | undefined {
  const shared = sharedPrefixLength(term.key, gloss.text);
  if (shared < LEAST_STEM || gloss.text.length - shared > 3) return undefined;
  if (term.key.length - shared > LONGEST_ENDING) return undefined;
  const cut = shared === term.key.length ? shared - 1 : shared;
  return `${term.key.slice(cut)}\t${gloss.text.slice(cut)}`;
}

function frameAround(term: Term, gloss: Gloss): string | undefined {
  const at = gloss.text.lastIndexOf(term.lemma);
  if (at < 0 || term.isFunctionWord) return undefined;
  return `${gloss.text.slice(0, at)}\t${gloss.text.slice(at + term.lemma.length)}`;
}

export function learnGlossStyle(passages: readonly Passage[], lexicon: Lexicon): GlossStyle {
  const seen = new Set<string>();
  const tally = new Tally<Habit, string>();
  const note = (kind: Habit, rule: string | undefined, gloss: Gloss) => {
    if (rule === undefined || seen.has(`${rule}\t${gloss.text}`)) return;
    seen.add(`${rule}\t${gloss.text}`);
    tally.add(kind, rule);
  };
  for (const { tokens, translation } of passages) {
    const near = translation.slice(0, 100);
    for (const { gloss } of tokens) {
      if (!gloss?.isLexical || (lexicon.usage(gloss)?.count ?? 0) > 30) continue;
      note('joiner', /\p{Ll}([^\p{L}\p{M}\p{N}'’])\p{Ll}/u.exec(gloss.text)?.[1], gloss);
      if (gloss.terms.length === 2) note('particle', gloss.terms[1].key, gloss);
      if (near.some((term) => term.key === gloss.text || term.lemma === gloss.text)) continue;
      for (const term of near) {
        if (gloss.terms.some(({ key }) => key === term.lemma)) {
          if (gloss.terms.length + gloss.labels.length > 1) {
            note('frame', frameAround(term, gloss), gloss);
          }
        } else note('ending', endingBetween(term, gloss), gloss);
      }
    }
  }
  const commonest = (kind: Habit, least: number, most: number) =>
    tally
      .ranked(kind)
      .filter(([, count]) => count >= least)
      .slice(0, most)
      .map(([rule]) => [hashText(rule), ...rule.split('\t')] as [number, string, string]);
  const endings = commonest('ending', 3, 60)
    .map(([id, from, to]) => ({ id, from, to }))
    .sort((a, b) => b.from.length - a.from.length);
  const frames = commonest('frame', 6, 2).map(([id, before, after]) => ({ id, before, after }));
  return {
    derivationsOf: cached((word) => derive(termOf(word), endings, frames)),
    openGlosses: openGlossesOf(lexicon),
    particles: new Set(commonest('particle', 3, 20).map(([, word]) => word)),
    glossLikeness: glossLikenessOf(lexicon),
    joiner: tally.commonest('joiner') ?? '.',
  };
}

function glossLikenessOf(lexicon: Lexicon): GlossStyle['glossLikeness'] {
  const entries = [...lexicon.allEntries()];
  const native = entries.filter(
    ({ form, senses }) => formOf(senses[0].gloss.text).key !== form.key,
  );
  const morphs = new LetterModel(native.map(({ form }) => form.key));
  const glosses = new LetterModel(
    native.flatMap(({ senses }) => senses[0].gloss.terms.map(({ key }) => key)),
  );
  return cached((spelling) =>
    spelling === ''
      ? 0
      : (glosses.spansOf(spelling)(0, spelling.length) -
          morphs.spansOf(spelling)(0, spelling.length)) /
        (spelling.length + 1),
  );
}

function openGlossesOf(lexicon: Lexicon): Gloss[] {
  const tally = new Tally<'rare', Gloss>();
  for (const { count, senses } of lexicon.allEntries()) {
    if (count === 1) tally.add('rare', senses[0].gloss);
  }
  return tally
    .ranked('rare')
    .filter(([, count]) => count >= 3)
    .slice(0, 6)
    .map(([gloss]) => gloss);
}
