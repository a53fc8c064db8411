import type { Sentence } from './model.js';
import { GlosskitError, type Problem } from './problems.js';

export interface Corpus {
  sentences: Sentence[];
  problems: Problem[];
  /** What the reader chose, such as which tier holds the glosses. */
  choices?: Record<string, string>;
  /** What the reader left out. */
  skipped?: string[];
}

/** A format that can be written. `Options` holds its own settings, such as the names of tiers. */
export interface Writer<Options = unknown> {
  readonly name: string;
  /** Writes a new file. */
  write(sentences: readonly Sentence[], options?: Options): string;
}

/** A format that can also be read and updated. */
export interface Format<Options = unknown> extends Writer<Options> {
  /** Whether the text looks like this format. */
  detect(source: string, options?: Options): boolean;
  read(source: string, options?: Options): Corpus;
  /**
   * Returns `source` with the analyses of `sentences`, which are the ones read from it, in order.
   * Whatever has not changed keeps its bytes.
   */
  update(source: string, sentences: readonly Sentence[], options?: Options): string;
}

/** Guards {@link Format.update} against sentences from another file. */
export function assertSameSentenceCount(inSource: number, given: number): void {
  if (inSource === given) return;
  throw new GlosskitError({
    code: 'sentence-count',
    message: `The file has ${inSource} sentences, but ${given} were given to write into it.`,
    remedy: 'Pass the sentences that were read from this file, in order.',
  });
}
