import { LetterModel } from '../corpus/letter-model.js';
import type { Lexicon } from '../corpus/lexicon.js';
import type { Passage } from '../corpus/passage.js';
import { lowerCase, sharedPrefixLength } from '../corpus/spelling.js';
import type { Form, Gloss, Term, Vocabulary } from '../corpus/vocabulary.js';
import { cached } from '../engine/cache.js';
import { hashText, mix } from '../engine/hash.js';
import { WAY } from '../features/cases.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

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

type Habit = 'ending' | 'frame' | 'joiner' | 'particle';

interface Habits {
  endings: EndingRule[];
  frames: Frame[];
  particles: Set<string>;
  openGlosses: Gloss[];
}

const LEAST_STEM = 3;
const LONGEST_ENDING = 6;
const MOST_ENDINGS_APPLIED = 3;

function derive(term: Term, { endings, frames }: Habits, { glossOf }: Vocabulary): Derivation[] {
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

/** How a corpus makes glosses for its stems. It is read only once the counts have stopped changing. */
export class GlossStyle {
  /** How many different glosses show each rule. */
  private readonly rules: TallyTable<Habit>;
  /** How often each gloss, sense, or gloss with a rule has been counted. */
  private readonly seen: CountTable;
  private readonly morphLetters: LetterModel;
  private readonly glossLetters: LetterModel;
  private lazyHabits?: Habits;

  constructor(
    store: Store,
    private readonly lexicon: Lexicon,
    private readonly vocabulary: Vocabulary,
  ) {
    this.rules = store.tally('styleRules');
    this.seen = store.counts('styleSeen');
    this.morphLetters = new LetterModel(store.counts('morphLetters'));
    this.glossLetters = new LetterModel(store.counts('glossLetters'));
    this.derivationsOf = cached(
      (word) => derive(vocabulary.termOf(word), this.habits, vocabulary),
      vocabulary.cacheSize,
    );
  }

  /** The glosses that it might make of a translation word. */
  readonly derivationsOf: (word: string) => Derivation[];

  /** Glosses that many different morphs have, such as `???` or a label for names. */
  get openGlosses(): Gloss[] {
    return this.habits.openGlosses;
  }

  /** Words that end glosses of two words, as in `calm.down`. */
  get particles(): Set<string> {
    return this.habits.particles;
  }

  /** What joins the words of one gloss. */
  get joiner(): string {
    return this.rules.commonest('joiner') ?? '.';
  }

  /** Above 0 for a spelling more like the glosses' language than the morphs', as a loan's is. */
  readonly glossLikeness = cached((spelling) => {
    const logOf = (letters: LetterModel): number => letters.spansOf(spelling)(0, spelling.length);
    if (spelling === '') return 0;
    return (logOf(this.glossLetters) - logOf(this.morphLetters)) / (spelling.length + 1);
  });

  add({ tokens, translation }: Passage, amount: 1 | -1): void {
    const near = translation.slice(0, 100);
    for (const { form, gloss } of tokens) {
      if (!gloss) continue;
      if (this.seen.turns(mix(form.id, gloss.id), amount)) this.addSense(form, gloss, amount);
      if (!gloss.isLexical) continue;
      if (near.some((term) => term.key === gloss.text || term.lemma === gloss.text)) continue;
      for (const term of near) {
        if (!gloss.terms.some(({ key }) => key === term.lemma))
          this.note('ending', endingBetween(term, gloss), gloss, amount);
        else if (gloss.terms.length + gloss.labels.length > 1)
          this.note('frame', frameAround(term, gloss), gloss, amount);
      }
    }
  }

  private addSense(form: Form, gloss: Gloss, amount: number): void {
    const joiner = /\p{Ll}([^\p{L}\p{M}\p{N}'’])\p{Ll}/u.exec(gloss.text)?.[1];
    if (gloss.isLexical) this.note('joiner', joiner, gloss, amount);
    if (gloss.terms.length === 2) this.note('particle', gloss.terms[1].key, gloss, amount);
    if (lowerCase(gloss.text) === form.key) return;
    this.morphLetters.add(form.key, amount);
    for (const { key } of gloss.terms) this.glossLetters.add(key, amount);
  }

  private note(kind: Habit, rule: string | undefined, gloss: Gloss, amount: number): void {
    if (rule !== undefined && this.seen.turns(mix(hashText(kind + rule), gloss.id), amount))
      this.rules.add(kind, rule, amount);
  }

  private get habits(): Habits {
    if (this.lazyHabits) return this.lazyHabits;
    const commonest = (kind: Habit, least: number, most: number) =>
      this.rules
        .ranked(kind)
        .slice(0, most)
        .filter(([, count]) => count >= least)
        .map(([rule]) => [hashText(rule), ...rule.split('\t')] as [number, string, string]);
    return (this.lazyHabits = {
      endings: commonest('ending', 3, 60)
        .map(([id, from, to]) => ({ id, from, to }))
        .sort((a, b) => b.from.length - a.from.length),
      frames: commonest('frame', 6, 2).map(([id, before, after]) => ({ id, before, after })),
      particles: new Set(commonest('particle', 3, 20).map(([, word]) => word)),
      openGlosses: this.lexicon.openGlosses().slice(0, 6),
    });
  }
}
