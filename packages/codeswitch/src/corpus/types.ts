import type { Problem } from '@glosskit/core';
import type { Sentence } from '../model.js';
import type { Paint } from './brackets.js';

/** The formats that are read and written as strings. */
export type TextFormat = 'gua-spa' | 'conllu' | 'columns' | 'jsonl' | 'csv' | 'text';
export type CorpusFormat = TextFormat | 'xlsx' | 'eaf';

export interface ReadOptions {
  /** By default the format is recognised from the content. */
  from?: CorpusFormat;
  /** The file's name, which settles what its content leaves open. */
  name?: string;
  /** The column, JSON field or ELAN tier that holds the text. By default it is found. */
  textColumn?: string;
  /** A workbook's sheet, by name or by number from 1. */
  sheet?: string;
  encoding?: string;
  /** The number of the first line, where the source is part of a file. */
  firstLine?: number;
}

export interface WriteOptions {
  /** By default the extension of `name` decides, or else it is the corpus's own format. */
  to?: CorpusFormat;
  name?: string;
  /** What each row of a table holds. By default, a sentence, or whatever the corpus's rows hold. */
  rows?: 'sentences' | 'tokens';
  paint?: Paint;
  /** The number of the first sentence, where the output is part of a file. */
  firstSentence?: number;
  /** Hears of what could not be written. Without it, a sentence that is not written is an error. */
  onProblem?: (problem: Problem) => void;
}

export interface Reading {
  sentences: Sentence[];
  problems: Problem[];
  /** For a table: what each row holds. */
  rows?: WriteOptions['rows'];
}

export interface Corpus extends Reading {
  format: CorpusFormat;
  /** What it was read from and how, for writing it back. */
  source?: string | Uint8Array;
  options?: ReadOptions;
}

/** One format. Its `update` changes nothing but labels and marks. */
export interface Codec<Content, Written = Content, Read = Reading> {
  read(source: Content, options: ReadOptions): Read;
  write(sentences: readonly Sentence[], options: WriteOptions): Written;
  update(source: Content, sentences: readonly Sentence[], options: ReadOptions): Written;
}
