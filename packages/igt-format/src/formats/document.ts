import type { Problem } from '@glosskit/core';
import { PackedText } from '../encoding/packed-text.js';
import type { Corpus, WriteOptions } from '../format.js';
import type { Sentence } from '../model.js';
import { joined, type LongText } from '../pieces.js';

/** A file that has been read. It is plain data, so it can be stored or sent to a worker. */
export interface Document<Options = object> extends Corpus {
  format: string;
  /** The file's text. Empty where the document has `bytes`: see {@link sourceOf}. */
  source: string;
  /** The file itself, for a binary format, and for XML or JSON Lines that was opened from UTF-8. */
  bytes?: Uint8Array;
  /** The settings with which it was read, so that it is written back into the same tiers. */
  options?: Options & ReadSettings;
}

/** What is needed of a document to write into it. */
export type Original<Options> = Pick<Document<Options>, 'format' | 'source'> &
  Partial<Document<Options>>;

type Held = Pick<Document, 'source' | 'bytes'>;

export const longSourceOf = ({ source, bytes }: Held): LongText =>
  bytes && source === '' ? PackedText.of(bytes) : source;

/** The text of a document that is in a text format. */
export const sourceOf = (document: Held): string => joined(longSourceOf(document));

export interface ReadSettings {
  /** The format, where it should not be recognised from the content. */
  from?: string;
  /** The encoding of a text file that has no byte order mark. The default is UTF-8. */
  encoding?: string;
  /** The file's name. It is a hint where the content leaves the format in doubt. */
  name?: string;
}

export interface WriteSettings extends WriteOptions {
  /** The format to write. The default is the one that `name` implies, or else the document's own. */
  to?: string;
  /** The name of the file to be written. */
  name?: string;
  /** The document's sentences, if nothing has edited them in place. They spare the check a reading. */
  originals?: readonly Sentence[];
}

/** A file that has passed the check, ready to be stored. */
export interface Saved {
  format: string;
  readonly bytes: Uint8Array;
  /** For long XML or JSON Lines, the same bytes a piece at a time. Using only these spares the memory of `bytes`. */
  chunks?: AsyncIterable<Uint8Array>;
  /**
   * What the file holds: the sentences as they read back, in a format that can be read. They share
   * words with those that were given and with each other, so copy one before editing it.
   */
  sentences: readonly Sentence[];
  /** Sentences that were left as they were, and values that the format could not hold. */
  problems: Problem[];
}
