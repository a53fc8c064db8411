import type { Sentence } from '@glosskit/igt-format';
import { Diacritics } from './corpus/diacritics.js';
import { Dictionary } from './corpus/dictionary.js';
import { Lexicon } from './corpus/lexicon.js';
import { passageOf, type Passage, type PassageWord } from './corpus/passage.js';
import { piecesOf } from './corpus/pieces.js';
import { Vocabulary } from './corpus/vocabulary.js';
import { Corrections } from './learning/corrections.js';
import { DEFAULT_HYPERPARAMETERS, type Hyperparameters } from './features/hyperparameters.js';
import { GlossOrder } from './glossing/gloss-order.js';
import { GlossStyle } from './glossing/gloss-style.js';
import type { Knowledge } from './glossing/in-context.js';
import { MorphHabits } from './glossing/morph-habits.js';
import { Wordings } from './glossing/wordings.js';
import { keptLanguage } from './languages/index.js';
import { LineCounts } from './lines/line-counts.js';
import { Memory } from './memory.js';
import { scorersOf, type Scorers } from './scorers.js';
import { Segmenter } from './segmenting/segmenter.js';
import type { Store } from './storage/store.js';

export type HoldOut = (block: readonly Passage[]) => CorpusModel;

/**
 * All that is counted from a corpus, as opposed to trained on it. The counts are in the store; this
 * reads them, and may remember what it derives, so make a new one whenever they have changed.
 */
export class CorpusModel implements Knowledge {
  readonly hyperparameters: Hyperparameters;
  readonly lexicon: Lexicon;
  readonly dictionary: Dictionary;
  readonly diacritics: Diacritics;
  readonly style: GlossStyle;
  readonly lines: LineCounts;
  readonly memory: Memory;
  readonly corrections: Corrections;
  readonly wordings: Wordings = new Wordings(this);
  private lazyHabits?: MorphHabits;
  private lazyOrder?: GlossOrder;
  private lazySegmenter?: Segmenter;
  private lazyScorers?: Scorers;

  /**
   * `whole` is the model of the whole corpus, if this one has a part held out. Counts that only one
   * task reads are taken out when they are first asked for.
   */
  constructor(
    readonly store: Store,
    readonly vocabulary = new Vocabulary(keptLanguage(store)),
    private readonly whole?: CorpusModel,
    private readonly heldOut: readonly Passage[] = [],
  ) {
    this.hyperparameters = whole?.hyperparameters ?? {
      ...DEFAULT_HYPERPARAMETERS,
      ...store.note('hyperparameters', () => DEFAULT_HYPERPARAMETERS),
    };
    this.lexicon = new Lexicon(store, vocabulary, whole?.lexicon, heldOut);
    this.dictionary = whole?.dictionary ?? new Dictionary(store, vocabulary);
    this.diacritics = whole?.diacritics ?? new Diacritics(store);
    this.style = whole?.style ?? new GlossStyle(store, vocabulary, this.dictionary);
    this.lines = whole?.lines ?? new LineCounts(store, this.dictionary);
    this.memory = whole?.memory ?? new Memory(store, vocabulary);
    this.corrections = whole?.corrections ?? new Corrections(store, this.memory, vocabulary);
  }

  get habits(): MorphHabits {
    const { store, vocabulary, whole } = this;
    return (this.lazyHabits ??= this.holdOut(new MorphHabits(store, vocabulary, !!whole)));
  }

  get order(): GlossOrder {
    return (this.lazyOrder ??= this.holdOut(new GlossOrder(this.store)));
  }

  get segmenter(): Segmenter {
    if (this.lazySegmenter) return this.lazySegmenter;
    this.lazySegmenter = new Segmenter(this, this.store, this.whole?.segmenter);
    for (const passage of this.heldOut)
      for (const word of passage.words) this.lazySegmenter.morphology.addWord(passage, word, -1);
    return this.lazySegmenter;
  }

  /** Only once the store has weights. */
  get scorers(): Scorers {
    return (this.lazyScorers ??= scorersOf(this.store, this.hyperparameters));
  }

  passagesOf(sentence: Sentence): Passage[] {
    return piecesOf(sentence).map((piece) => passageOf(piece, this.vocabulary));
  }

  /**
   * Feeds every counter but that of punctuation, which must come first. Taking a passage back must
   * undo adding it, whatever was counted in between. `keys` are its words' keys when it was added.
   */
  count(passage: Passage, amount: 1 | -1, keys?: readonly string[]): void {
    if (amount < 0) this.countSurroundings(passage, amount);
    for (const word of passage.words) this.countWord(passage, word, amount, keys?.[word.index]);
    if (amount > 0) this.countSurroundings(passage, amount);
  }

  /** The part of {@link count} that is the same wherever a word without capitals stands. */
  countWord(passage: Passage, word: PassageWord, times: number, key?: string): void {
    this.lexicon.addWord(passage, word, times);
    this.segmenter.morphology.addWord(passage, word, times, key);
    this.segmenter.capitals.addWord(passage, word, times);
    this.style.addWord(passage, word, times);
    this.memory.addWord(passage, word, times);
  }

  /** The rest, for a passage whose words are counted. */
  countSurroundings(passage: Passage, amount: 1 | -1): void {
    this.lexicon.add(passage, amount);
    this.segmenter.wordBreaks.add(passage.source, amount);
    this.habits.add(passage, amount);
    this.order.add(passage, amount);
    this.lines.add(passage, amount);
    this.memory.add(passage, amount);
  }

  /**
   * Returns a function giving the model as it would be without some of its training passages. Each
   * of those is good until the next is asked for. This one is not touched.
   */
  holdingOut(): HoldOut {
    const overlay = this.store.overlay();
    return (block) => new CorpusModel(overlay.revert(), this.vocabulary, this, block);
  }

  /** A gloss in the corpus's own characters, if it does not write it in NFC. */
  spell(gloss: string): string {
    return this.memory.spellingOf(gloss);
  }

  private holdOut<T extends { add(passage: Passage, amount: -1): void }>(counter: T): T {
    for (const passage of this.heldOut) counter.add(passage, -1);
    return counter;
  }
}
