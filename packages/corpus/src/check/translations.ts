import { isGrammatical, matchKey, type Sentence } from '@glosskit/igt-format';
import { entryIn, remembered } from '../tally.js';
import { wordsOf } from './spellings.js';
import type { Token } from './usage.js';

/** Words that agree this far count as one, which stands in for knowing the language's endings. */
const STEM_LETTERS = 4;

/** Tells whether a sentence's translation has a word of a gloss. */
export class Translations {
  private readonly stems = new Map<Sentence, Set<string>>();
  private readonly stemsOfGloss = remembered((gloss) =>
    wordsOf(gloss)
      .filter((word) => !isGrammatical(word) && word.length > 1)
      .map((word) => word.toLowerCase().slice(0, STEM_LETTERS)),
  );

  /** The share of the tokens whose translation has the gloss. */
  shareWith(gloss: string, tokens: readonly Token[]): number {
    const stems = this.stemsOfGloss(gloss);
    if (stems.length === 0 || tokens.length === 0) return 0;
    const mentioning = tokens.filter(({ passage }) => {
      const known = this.stemsOf(passage.sentence);
      return stems.some((stem) => known.has(stem));
    });
    return mentioning.length / tokens.length;
  }

  private stemsOf(sentence: Sentence): Set<string> {
    return entryIn(this.stems, sentence, () => {
      const words = wordsOf(matchKey(sentence.translation ?? '').toLowerCase());
      const lengths = [STEM_LETTERS - 1, STEM_LETTERS];
      return new Set(words.flatMap((word) => lengths.map((length) => word.slice(0, length))));
    });
  }
}
