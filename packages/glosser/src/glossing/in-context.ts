import type { Dictionary } from '../corpus/dictionary.js';
import type { Lexicon, MorphEntry } from '../corpus/lexicon.js';
import { expectedPosition, type Passage, type Token } from '../corpus/passage.js';
import type { Translation } from '../corpus/translation.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { countedContexts } from '../features/counted-contexts.js';
import type { Hyperparameters } from '../features/hyperparameters.js';
import { Alignment, Naming } from './alignment.js';
import type { GlossStyle } from './gloss-style.js';
import { WELL_KNOWN, type Cooccurrences, type Recurrence } from './recurrence.js';

/** Everything from which glosses are proposed and judged. */
export interface Knowledge {
  vocabulary: Vocabulary;
  lexicon: Lexicon;
  dictionary: Dictionary;
  style: GlossStyle;
  hyperparameters: Hyperparameters;
}

/** A sentence that is being glossed. */
export class SentenceToGloss {
  /** For each token. */
  readonly entries: (MorphEntry | undefined)[];
  private lazyNaming?: Naming;
  private lazyAlignment?: Alignment;

  constructor(
    readonly knowledge: Knowledge,
    readonly recurrence: Recurrence,
    readonly passage: Passage,
    readonly translation: Translation,
  ) {
    this.entries = passage.tokens.map(({ form }) => knowledge.lexicon.entry(form));
  }

  /** Only a sentence with a rare morph needs it. */
  get naming(): Naming {
    return (this.lazyNaming ??= new Naming(this.entries, this.translation));
  }

  /** Only a sentence with a guess from its translation needs it. */
  get alignment(): Alignment {
    return (this.lazyAlignment ??= new Alignment(this.passage, this.entries, this.translation));
  }
}

/** How well a morph is known. Most evidence is weighed apart for each. */
export const NEW = 0;
export const RARE = 1;
export const COMMON = 2;

/** One morph of that sentence. */
export interface MorphInContext {
  sentence: SentenceToGloss;
  at: number;
  token: Token;
  entry?: MorphEntry;
  morphCount: number;
  familiarity: typeof NEW | typeof RARE | typeof COMMON;
  /** Where its word would stand in a translation with the same word order. */
  expected: number;
  /** Its counted contexts, and how often the corpus has each. Empty for a new morph. */
  contexts: readonly number[];
  totals: readonly number[];
  cooccurrences?: Cooccurrences;
}

const NONE: readonly number[] = [];

export function morphInContext(sentence: SentenceToGloss, at: number): MorphInContext {
  const { passage } = sentence;
  const entry = sentence.entries[at];
  const morphCount = entry?.count ?? 0;
  const contexts = entry ? countedContexts(passage, at) : NONE;
  return {
    sentence,
    at,
    token: passage.tokens[at],
    entry,
    morphCount,
    familiarity: morphCount === 0 ? NEW : morphCount < WELL_KNOWN ? RARE : COMMON,
    expected: expectedPosition(passage, at),
    contexts,
    cooccurrences:
      morphCount < WELL_KNOWN
        ? sentence.recurrence.cooccurrencesOf(passage.tokens[at].form)
        : undefined,
    totals: entry ? sentence.knowledge.lexicon.contextTotals(contexts) : NONE,
  };
}
