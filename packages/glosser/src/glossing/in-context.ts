import { UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Diacritics } from '../corpus/diacritics.js';
import type { Dictionary } from '../corpus/dictionary.js';
import type { Lexicon, MorphEntry } from '../corpus/lexicon.js';
import { expectedPosition, type Passage, type Token } from '../corpus/passage.js';
import { similarityAbove } from '../corpus/spelling.js';
import type { Translation } from '../corpus/translation.js';
import { WORDING } from '../corpus/gloss.js';
import type { Term } from '../corpus/term.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { countedContexts, placeContext } from '../features/counted-contexts.js';
import type { Hyperparameters } from '../features/hyperparameters.js';
import type { Cell } from '../lines/cells.js';
import { givenLinesOf, isContradicted } from '../lines/evidence.js';
import type { LineCounts } from '../lines/line-counts.js';
import { Alignment, Naming } from './alignment.js';
import type { Likely } from './expectation.js';
import type { GlossOrder } from './gloss-order.js';
import type { GlossStyle } from './gloss-style.js';
import { MorphExpectations, type Kind, type MorphHabits } from './morph-habits.js';
import { WELL_KNOWN, type Cooccurrences, type Recurrence } from './recurrence.js';
import type { Wording, Wordings } from './wordings.js';

/** Everything from which glosses are proposed and judged. */
export interface Knowledge {
  vocabulary: Vocabulary;
  lexicon: Lexicon;
  dictionary: Dictionary;
  diacritics: Diacritics;
  style: GlossStyle;
  habits: MorphHabits;
  wordings: Wordings;
  order: GlossOrder;
  lines: LineCounts;
  hyperparameters: Hyperparameters;
}

/** A sentence that is being glossed. */
export class SentenceToGloss {
  /** For each token. */
  readonly entries: (MorphEntry | undefined)[] = [];
  private lazyNaming?: Naming;
  private lazyAlignment?: Alignment;

  constructor(
    readonly knowledge: Knowledge,
    readonly recurrence: Recurrence,
    readonly passage: Passage,
    readonly translation: Translation,
  ) {
    for (const { form } of passage.tokens) this.entries.push(knowledge.lexicon.entry(form));
  }

  /** Only a sentence with a rare morph needs it. */
  get naming(): Naming {
    return (this.lazyNaming ??= new Naming(this.entries, this.translation));
  }

  /** Only a sentence with a guess from its translation needs it. */
  get alignment(): Alignment {
    return (this.lazyAlignment ??= new Alignment(this.passage, this.entries, this.translation));
  }

  wordingsAt(position: number): Wording[] {
    const { terms, wordings } = this.translation;
    const { wordings: maker } = this.knowledge;
    return (wordings[position] ??= maker.of(this.translation, terms[position], position));
  }

  kindAt(position: number): Kind {
    const { terms, kinds } = this.translation;
    return (kinds[position] ??= this.knowledge.habits.kindAt(terms, position));
  }

  familiarityAt(at: number): Familiarity {
    const entry = this.entries[at];
    if (!entry) return NEW;
    const { gloss } = entry.senses[0];
    if (gloss.text === UNKNOWN_GLOSS) return UNEXPLAINED;
    if (entry.count < WELL_KNOWN) return RARE;
    const token = this.passage.tokens[at];
    if (isContradicted(this.knowledge, token, entry)) return DISPLACED;
    const isUsualPlace = this.knowledge.lexicon.contextTotal(placeContext(token)) > 0;
    if (isUsualPlace) return COMMON;
    return entry.senses.some((sense) => this.translation.namedBy(sense.gloss).length > 0)
      ? COMMON
      : DISPLACED;
  }
}

/** How well a morph is known, as named in `FAMILIARITY`. Most evidence is weighed apart for each. */
export const NEW = 0;
export const RARE = 1;
export const COMMON = 2;
/** Common, but not at this place in a word or with what a person wrote of it: perhaps a homonym. */
export const DISPLACED = 3;
/** People have mostly glossed it as unknown. */
export const UNEXPLAINED = 4;
type Familiarity = typeof NEW | typeof RARE | typeof COMMON | typeof DISPLACED | typeof UNEXPLAINED;

const NONE: readonly never[] = [];

/** One morph of that sentence. */
export class MorphInContext {
  readonly token: Token;
  readonly entry?: MorphEntry;
  readonly morphCount: number;
  /** Where its word would stand in a translation with the same word order. */
  readonly expected: number;
  /** Its counted contexts, and how often the corpus has each. Empty for a new morph. */
  readonly contexts: readonly number[];
  readonly totals: readonly number[];
  readonly cooccurrences?: Cooccurrences;
  /** What a person wrote on other lines, of a morph that has no gloss yet and of its word. */
  readonly givenLines: readonly Cell[];
  readonly wordGloss: readonly Term[];
  private lazyExpectations?: MorphExpectations;
  private lazyTemplates?: Likely[];

  /** With the familiarity {@link NEW}, what the corpus says of the morph itself is ignored. */
  constructor(
    readonly sentence: SentenceToGloss,
    readonly at: number,
    readonly familiarity = sentence.familiarityAt(at),
  ) {
    const { passage, knowledge } = sentence;
    const token = (this.token = passage.tokens[at]);
    const entry = (this.entry = familiarity === NEW ? undefined : sentence.entries[at]);
    this.morphCount = entry?.count ?? 0;
    this.expected = expectedPosition(passage, at);
    this.contexts = entry ? countedContexts(passage, at) : NONE;
    this.totals = entry ? knowledge.lexicon.contextTotals(this.contexts) : NONE;
    this.cooccurrences =
      this.morphCount < WELL_KNOWN ? sentence.recurrence.cooccurrencesOf(token.form) : undefined;
    this.givenLines = givenLinesOf(token);
    const { meaning, meaningOrigin } = token.word.source;
    const isGiven = meaning !== undefined && meaningOrigin !== 'model' && !token.gloss;
    this.wordGloss = isGiven ? knowledge.vocabulary.termsOf(meaning) : NONE;
  }

  /** A rare morph whose gloss is in the translation needs no other guesses. */
  get isConfirmed(): boolean {
    const { entry, sentence } = this;
    if (this.familiarity !== RARE || !entry) return false;
    const { gloss } = entry.senses[0];
    return (
      sentence.translation.confirms(gloss) && !isContradicted(sentence.knowledge, this.token, entry)
    );
  }

  /** How much more like a translation word than `floor` the morph or its word is spelt. */
  likenessTo(term: Term, floor: number): number {
    const { form, word } = this.token;
    const own = similarityAbove(floor, form, term);
    return (word.bare.id === form.id ? own : similarityAbove(own, word.bare, term)) - floor;
  }

  get expectations(): MorphExpectations {
    const { knowledge, passage } = this.sentence;
    return (this.lazyExpectations ??= new MorphExpectations(knowledge.habits, passage, this.at));
  }

  /** The likeliest templates for its gloss, with their probabilities. */
  get templates(): Likely[] {
    return (this.lazyTemplates ??= this.expectations.templates.likeliest(WORDING));
  }
}
