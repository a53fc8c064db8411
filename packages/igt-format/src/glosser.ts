import type { TaskOptions } from '@glosskit/core';
import type { Morph, ScoredGloss, Sentence } from './model.js';

export interface GlossOptions extends TaskOptions {
  /** Below this probability a morph is glossed `???`. 0 always guesses. Each model has a default. */
  minConfidence?: number;
  /** How many ranked alternatives to keep for each morph and word. */
  alternatives?: number;
  /** How many supporting examples to attach to each whole-word alternative. */
  examples?: number;
  /** Where to find those examples. By default, in the texts that the model keeps, if any. */
  corpus?: readonly Sentence[];
}

/** One segmentation of a word, and its glosses given that segmentation. */
export interface Hypothesis {
  /** With the glosses that a person gave, and no others. */
  morphs: Morph[];
  probability: number;
  /** For each morph, best first. */
  glosses: ScoredGloss[][];
  /** Glosses for the whole word, one for each morph, best first. There is at least one. */
  paths: { glosses: string[]; confidence: number }[];
}

/** What a glosser makes of a sentence, before any of it is written. */
export interface AnalysedSentence {
  /** As it was given, but divided into words as the corpus would. */
  sentence: Sentence;
  /** For each word, likeliest first. None for a word that is left as it is. */
  words: Hypothesis[][];
  /** The same from a wider search, which only lengthens the lists of alternatives. */
  wider?: Hypothesis[][];
}

/** What every kind of model offers, so that writers, metrics and post-correction work with all. */
export interface Glosser {
  /**
   * Returns copies of the sentences with their gaps filled. What was already there is kept, and
   * what is added has `origin: 'model'`.
   */
  gloss(sentences: readonly Sentence[], options?: GlossOptions): Promise<Sentence[]>;
  /** Whether the morph occurred in training. */
  knowsMorph(form: string): boolean;
  /** The same for a text of any length, holding `window` sentences at a time. */
  glossStream?(
    sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
    options?: GlossOptions & { window?: number },
  ): AsyncGenerator<Sentence, void>;
  /** The first half of `gloss`: ranked analyses, as plain data. */
  analyse?(sentences: readonly Sentence[], options?: GlossOptions): Promise<AnalysedSentence[]>;
  /** The second half: puts analyses, which the caller may have changed, on copies of the sentences. */
  write?(analysed: readonly AnalysedSentence[], options?: GlossOptions): Sentence[];
  /** Learns a person's analyses at once, and returns how many words had one. */
  learn?(sentence: Sentence): number;
  /** Takes back the lesson with this sentence's text. */
  forget?(sentence: Sentence): void;
  /** Runs `work` on this glosser as it is now, so that several calls see no lesson in between. */
  held?<T>(work: (glosser: Glosser) => Promise<T>): Promise<T>;
  dispose?(): Promise<void>;
}
