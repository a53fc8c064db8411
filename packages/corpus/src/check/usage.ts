import { matchKey } from '@glosskit/igt-format';
import { partsOf } from '../gloss-parts.js';
import { entryIn, remembered, Tally } from '../tally.js';
import { isTelling, morphsOf, type Passage } from '../texts.js';
import type { Occurrence } from './finding.js';

/** One glossed morph in the corpus. Its strings are in NFC, and a word's first morph has no initial capital. */
export interface Token extends Occurrence {
  word: number;
  /** The index of its passage. */
  passageIndex: number;
  form: string;
  gloss: string;
  /** The glosses beside it in its word, or an empty string at the word's edge. */
  before: string;
  after: string;
}

/** How a corpus uses its morphs and glosses. */
export class Usage {
  /** The tokens of each morph, by gloss. */
  readonly byForm = new Map<string, Map<string, Token[]>>();
  /** The tokens of each gloss, by morph. */
  readonly byGloss = new Map<string, Map<string, Token[]>>();
  readonly formCounts = new Tally();
  readonly glossCounts = new Tally();
  /** How often each part of a gloss occurs, such as `PST` in `go.PST`. */
  readonly partCounts = new Tally();
  readonly partsOf = remembered(partsOf);
  tokenCount = 0;

  constructor(passages: readonly Passage[]) {
    const key = remembered(matchKey);
    // Other capitals can stand for sounds of their own, as in `-DA` beside `dA`.
    const folded = remembered((form) =>
      matchKey(form).replace(/^\p{Lu}(?!\p{Lu})/u, (initial) => initial.toLowerCase()),
    );
    passages.forEach((passage, passageIndex) => {
      if (passage.sentence.ungrammatical) return;
      passage.sentence.words.forEach((whole, word) => {
        const morphs = morphsOf(whole);
        const glossAt = (i: number): string =>
          i >= 0 && i < morphs.length ? key(morphs[i].gloss || '?') : '';
        morphs.forEach(({ form, gloss }, i) => {
          if (!isTelling(form, gloss)) return;
          this.add({
            passage,
            passageIndex,
            word,
            morph: whole.morphs.length > 0 ? i : undefined,
            form: i === 0 ? folded(form) : key(form),
            gloss: key(gloss),
            before: glossAt(i - 1),
            after: glossAt(i + 1),
          });
        });
      });
    });
    for (const [gloss, count] of this.glossCounts) {
      for (const part of this.partsOf(gloss)) this.partCounts.add(part, count);
    }
  }

  private add(token: Token): void {
    const { form, gloss } = token;
    const senses = entryIn(this.byForm, form, () => new Map<string, Token[]>());
    entryIn(senses, gloss, () => {
      const tokens: Token[] = [];
      entryIn(this.byGloss, gloss, () => new Map<string, Token[]>()).set(form, tokens);
      return tokens;
    }).push(token);
    this.formCounts.add(form);
    this.glossCounts.add(gloss);
    this.tokenCount++;
  }

  /** All the tokens of some glosses, in the corpus's order. */
  tokensOf(glosses: readonly string[]): Token[] {
    const tokens = glosses.flatMap((gloss) =>
      [...(this.byGloss.get(gloss)?.values() ?? [])].flat(),
    );
    return tokens.sort((a, b) => a.passageIndex - b.passageIndex || a.word - b.word);
  }
}

/** A token's morph and gloss as its author spelt them. */
export function asWritten({ passage, word, morph = 0 }: Token): { form: string; gloss: string } {
  const { form, gloss = '' } = morphsOf(passage.sentence.words[word])[morph];
  return { form, gloss };
}
