import type { Wording } from '../glossing/wordings.js';
import type { Lexicon } from './lexicon.js';
import { names, type Gloss, type Term } from './vocabulary.js';

/** What one translation says of a gloss. */
export interface Mention {
  /** The positions of the words that the gloss contains. */
  named: readonly number[];
  /** How strongly it goes with each word, from 0 to 1: Dice's coefficient. Empty if with none. */
  strengths: readonly number[];
  strongest: number;
  /** The log of how much likelier the words are beside the gloss than in general. */
  fit: number;
}

const SMOOTHING = 20;
const MOST_WEIGHED = 40;
const NONE: readonly number[] = [];
const UNMENTIONED: Mention = { named: NONE, strengths: NONE, strongest: 0, fit: 0 };

/** A translation, weighed against a lexicon. It is good only until the counts change. */
export class Translation {
  readonly roots: number[] = [];
  /** For each word: in how many of the corpus's translations it occurs. */
  readonly counts: number[] = [];
  /** By position, filled as they are needed: each word's wordings as a gloss, and its kind. */
  readonly wordings: (Wording[] | undefined)[] = [];
  readonly kinds: (string | undefined)[] = [];
  private readonly mentions = new Map<number, Mention>();

  constructor(
    readonly terms: readonly Term[],
    private readonly lexicon: Lexicon,
  ) {
    for (const term of terms) {
      this.roots.push(term.root);
      this.counts.push(lexicon.termCount(term));
    }
  }

  mentionOf(gloss: Gloss): Mention {
    if (this.terms.length === 0) return UNMENTIONED;
    let mention = this.mentions.get(gloss.id);
    if (!mention) this.mentions.set(gloss.id, (mention = this.findMention(gloss)));
    return mention;
  }

  /** The positions of the words that the gloss contains. */
  namedBy(gloss: Gloss): readonly number[] {
    const { terms } = this;
    let named: number[] | undefined;
    for (let at = 0; gloss.isLexical && at < terms.length; at++) {
      if (names(gloss, terms[at])) (named ??= []).push(at);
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

  private findMention(gloss: Gloss): Mention {
    const { roots, counts } = this;
    const count = this.lexicon.glossCount(gloss);
    const strengths: number[] = [];
    const sentences = this.lexicon.sentenceCount + 1;
    let strongest = 0;
    let lift = 1;
    for (let at = 0; count > 0 && at < roots.length; at++) {
      const together = counts[at] === 0 ? 0 : this.lexicon.together(gloss, roots[at]);
      const strength = (2 * together) / (count + counts[at] + 1);
      if (counts[at] > 0 && at < MOST_WEIGHED)
        lift *= ((together * sentences) / (counts[at] + 1) + SMOOTHING) / (count + SMOOTHING);
      strengths.push(strength);
      if (strength > strongest) strongest = strength;
    }
    return { named: this.namedBy(gloss), strengths, strongest, fit: Math.log(lift) };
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
