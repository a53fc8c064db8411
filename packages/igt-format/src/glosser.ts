import type { TaskOptions } from '@glosskit/core';
import type { Sentence } from './model.js';

export interface GlossOptions extends TaskOptions {
  /** Below this probability a morph is glossed `???`. 0 always guesses. Each model has a default. */
  minConfidence?: number;
  /** How many ranked alternatives to keep for each morph and word. */
  alternatives?: number;
  /** How many supporting training examples to attach to each whole-word alternative. */
  examples?: number;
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
  dispose?(): Promise<void>;
}
