import type { Problem } from '@glosskit/core';
import type { Corpus, WriteOptions } from '../format.js';
import type { Sentence } from '../model.js';

/** A file that has been read. It is plain data, so it can be stored or sent to a worker. */
export interface Document<Options = object> extends Corpus {
  format: string;
  /** The file's text. Empty for a binary format. */
  source: string;
  /** The file itself, for a binary format. */
  bytes?: Uint8Array;
  /** The settings with which it was read, so that it is written back into the same tiers. */
  options?: Options & ReadSettings;
}

/** What is needed of a document to write into it. */
export type Original<Options> = Pick<Document<Options>, 'format' | 'source'> &
  Partial<Document<Options>>;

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
}

/** A file that has passed the check, ready to be stored. */
export interface Saved {
  format: string;
  bytes: Uint8Array;
  /** What the file holds: the sentences as they read back, in a format that can be read. */
  sentences: readonly Sentence[];
  /** Sentences that were left as they were, and values that the format could not hold. */
  problems: Problem[];
}
