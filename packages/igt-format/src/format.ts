import { GlosskitError, type Problem } from '@glosskit/core';
import { applyEdits, type Edit } from './lines.js';
import type { Sentence } from './model.js';
import type { LongText, Pieces } from './pieces.js';

export interface Corpus {
  sentences: Sentence[];
  problems: Problem[];
  /** What the reader chose, such as which tier holds the glosses. */
  choices?: Record<string, string>;
  /** What the reader left out. */
  skipped?: string[];
}

/** The settings that every writer takes. */
export interface WriteOptions {
  /** Hears of what could not be written as it was meant. */
  onProblem?: (problem: Problem) => void;
}

interface Named {
  readonly name: string;
  /** In lower case, with the dot. One that only this format claims chooses it for an output. */
  readonly extensions?: readonly string[];
}

/** A format that can be written. `Options` holds its own settings, such as the names of tiers. */
export interface Writer<Options = unknown> extends Named {
  /** Writes a new file. */
  write(sentences: readonly Sentence[], options?: Options & WriteOptions): string;
}

/** A format that can also be read. */
export interface ReadableFormat<Options = unknown> extends Writer<Options> {
  /** Whether the text looks like this format. */
  detect(source: string, options?: Options): boolean;
  read(source: string, options?: Options): Corpus;
}

/** A format whose files can also be updated. */
export interface Format<Options = unknown> extends ReadableFormat<Options> {
  /**
   * Returns `source` with the analyses of `sentences`, which are the ones read from it, in order.
   * Whatever has not changed keeps its bytes.
   */
  update(source: string, sentences: readonly Sentence[], options?: Options & WriteOptions): string;
  /**
   * The changes that `update` makes, sentence by sentence, where those of one do not depend on the
   * others. The check can then leave a sentence out without working out the rest again.
   */
  editsOf?(
    source: string,
    sentences: readonly Sentence[],
    options?: Options & WriteOptions,
  ): Edit[][];
  /** Reads and writes files that can be too long for a string. */
  readonly inPieces?: {
    read(source: Pieces, options?: Options): Corpus;
    /** The sentences of `read` in less memory, for the check: made one at a time, or sharing words. */
    sentences?(source: Pieces, options?: Options): Iterable<Sentence>;
    write(sentences: readonly Sentence[], options?: Options & WriteOptions): Pieces;
    update(
      source: LongText,
      sentences: readonly Sentence[],
      options?: Options & WriteOptions,
    ): Pieces;
  };
}

/** A format that is not text, such as a workbook. Its methods mean what those of {@link Format} do. */
export interface BinaryFormat<Options = unknown> extends Named {
  detect(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array, options?: Options): Promise<Corpus>;
  write?(sentences: readonly Sentence[], options?: Options & WriteOptions): Promise<Uint8Array>;
  update?(
    bytes: Uint8Array,
    sentences: readonly Sentence[],
    options?: Options & WriteOptions,
  ): Promise<Uint8Array>;
}

/** A format's `editsOf`, with the `update` that applies them. */
export function updatedBy<Options>(
  editsOf: NonNullable<Format<Options>['editsOf']>,
): Pick<Format<Options>, 'editsOf' | 'update'> {
  return {
    editsOf,
    update: (source, ...rest) => applyEdits(source, editsOf(source, ...rest).flat()),
  };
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
