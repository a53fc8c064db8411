import type { Kind } from '../glossing/morph-habits.js';
import type { Wording } from '../glossing/wordings.js';
import type { Lexicon } from './lexicon.js';
import type { Gloss } from './gloss.js';
import type { Term } from './term.js';

/** What one translation says of a gloss. */
export interface Mention {
  /** The positions of the words that the gloss contains. */
  named: readonly number[];
  /** How many of its sentences have each word in their translation. Empty if it has none. */
  together: readonly number[];
  count: number;
  /** The greatest {@link Translation.strength}. */
  strongest: number;
  /** The log of how much likelier the words are beside the gloss than in general. */
  fit: number;
}

/** What a corpus's translations say of a word. */
export interface TermUse {
  count: number;
  logFrequency: number;
  /** In what share of its sentences a gloss has it too. */
  glossedRate: number;
  logGlossedRate: number;
}

const SMOOTHING = 20;
const MOST_WEIGHED = 40;
const NONE: readonly number[] = [];
const UNMENTIONED: Mention = { named: NONE, together: NONE, count: 0, strongest: 0, fit: 0 };

/** A translation, weighed against a lexicon. It is good only until the counts change. */
export class Translation {
  readonly roots: number[] = [];
  /** For each word: in how many of the corpus's translations it occurs. */
  readonly counts: number[] = [];
  /** By position, filled as they are needed: each word's wordings as a gloss, and its kind. */
  readonly wordings: (Wording[] | undefined)[] = [];
  readonly kinds: (Kind | undefined)[] = [];
  private readonly uses: (TermUse | undefined)[] = [];
  private readonly mentions = new Map<number, Mention>();

  constructor(
    readonly terms: readonly Term[],
    private readonly lexicon: Lexicon,
  ) {
    for (const term of terms) {
      this.roots.push(term.root);
      this.counts.push(lexicon.termCount(term));
      this.wordings.push(undefined);
      this.kinds.push(undefined);
      this.uses.push(undefined);
    }
  }

  /** `position` is -1 for a word from elsewhere. */
  useOf(term: Term, position: number): TermUse {
    return position < 0 ? this.findUse(term) : (this.uses[position] ??= this.findUse(term));
  }

  mentionOf(gloss: Gloss): Mention {
    if (this.terms.length === 0) return UNMENTIONED;
    let mention = this.mentions.get(gloss.id);
    if (!mention) this.mentions.set(gloss.id, (mention = this.findMention(gloss)));
    return mention;
  }

  /** How strongly a gloss goes with the word, from 0 to 1: Dice's coefficient. */
  strength({ together, count }: Mention, at: number): number {
    return (2 * together[at]) / (count + this.counts[at] + 1);
  }

  /** The positions of the words that the gloss contains. */
  namedBy(gloss: Gloss): readonly number[] {
    const { roots } = this;
    const { terms } = gloss;
    let named: number[] | undefined;
    for (let at = 0; terms.length > 0 && at < roots.length; at++) {
      let i = 0;
      while (i < terms.length && terms[i].root !== roots[at]) i++;
      if (i < terms.length) (named ??= []).push(at);
    }
    return named ?? NONE;
  }

  /** The log of the share of a stem's sentences whose translation lacks it, as this one does; else 0. */
  absenceOf(gloss: Gloss): number {
    const term = gloss.terms.find(({ isFunctionWord }) => !isFunctionWord) ?? gloss.terms.at(0);
    if (!term || this.terms.length === 0 || this.namedBy(gloss).length > 0) return 0;
    const count = this.lexicon.glossCount(gloss);
    const named = Math.min(count, this.lexicon.together(gloss, term.root));
    return Math.log((count - named + 0.7) / (count + 1.5));
  }

  /** The share of the gloss's words that the translation has. */
  shareOf({ terms }: Gloss): number {
    let found = 0;
    for (const { root } of terms) if (this.roots.includes(root)) found++;
    return found / Math.max(1, terms.length);
  }

  /** Whether the gloss contains a word of the translation, other than a function word. */
  confirms(gloss: Gloss): boolean {
    return this.namedBy(gloss).some((at) => !this.terms[at].isFunctionWord);
  }

  private findUse(term: Term): TermUse {
    const { lexicon } = this;
    const count = lexicon.termCount(term);
    const logFrequency = Math.log1p((14 * count) / Math.sqrt(lexicon.sentenceCount + 20));
    const glossedRate = lexicon.glossedRate(term);
    return { count, logFrequency, glossedRate, logGlossedRate: Math.log(glossedRate) };
  }

  private findMention(gloss: Gloss): Mention {
    const { roots, counts } = this;
    const count = this.lexicon.glossCount(gloss);
    const together = count === 0 ? NONE : this.lexicon.togetherWithEach(gloss, roots);
    const mention = { named: this.namedBy(gloss), together, count, strongest: 0, fit: 0 };
    const sentences = this.lexicon.sentenceCount + 1;
    let strongest = 0;
    let lift = 1;
    for (let at = 0; at < together.length; at++) {
      if (counts[at] > 0 && at < MOST_WEIGHED)
        lift *= ((together[at] * sentences) / (counts[at] + 1) + SMOOTHING) / (count + SMOOTHING);
      strongest = Math.max(strongest, this.strength(mention, at));
    }
    mention.strongest = strongest;
    mention.fit = Math.log(lift);
    return mention;
  }
}

/** The position nearest to `expected`, or -1 if there is none. */
export function nearest(positions: readonly number[], expected: number): number {
  let best = -1;
  for (const at of positions) {
    if (best < 0 || Math.abs(at - expected) < Math.abs(best - expected)) best = at;
  }
  return best;
}
