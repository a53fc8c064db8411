import { placesOf } from '../features/cases.js';

export const WORD_CLASSES = [
  'unknown',
  'noun',
  'verb',
  'modifier',
  'linker',
  'preposition',
  'determiner',
  'pronoun',
  'auxiliary',
] as const;
export const WORD_CLASS = placesOf(WORD_CLASSES);

export const RARITIES = ['unknown', 'common', 'middling', 'rare', 'unlisted'] as const;
export const RARITY = placesOf(RARITIES);

/** What is known of the language of a corpus's translations and glosses. Words are in lower case. */
export interface TranslationLanguage {
  /** Saved models keep it. */
  name: string;
  /** Whether running text is in the language. `capitalised` are its other words, which may be names. */
  recognises(words: readonly string[], capitalised: readonly string[]): boolean;
  /** A word as written, without any other that is elided before it. */
  withoutElision(written: string): string;
  /** A likely dictionary form. */
  lemmaOf(word: string): string;
  /** Whether the word before shows that this one is its own dictionary form, whatever its ending. */
  isUninflected(word: string, before: string): boolean;
  isFunctionWord(word: string): boolean;
  /** Gives one of {@link WORD_CLASSES} from the word before, which is empty after punctuation. */
  classifierOf(word: string): (before: string) => number;
  /** One of {@link RARITIES}. */
  rarityOf(word: string): number;
  /** Dictionary forms, commoner ones first. */
  wordsStartingWith(prefix: string, count: number): string[];
  /** Words that make one gloss with a verb, as in `go.out`. */
  particles: readonly string[];
}

/** Assumes nothing: endings and function words are then learnt from the corpus alone. */
export const anyLanguage: TranslationLanguage = {
  name: 'any',
  recognises: () => true,
  withoutElision: (written) => written,
  lemmaOf: (word) => word,
  isUninflected: () => false,
  isFunctionWord: () => false,
  classifierOf: () => () => WORD_CLASS.unknown,
  rarityOf: () => RARITY.unknown,
  wordsStartingWith: () => [],
  particles: [],
};

export const shareOf = (words: readonly string[], test: (word: string) => boolean): number =>
  words.filter(test).length / Math.max(1, words.length);

export const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));
