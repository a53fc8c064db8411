// What a kind of table must say about its rows. Finding columns and keeping notes is the same for all.
import type { Sentence, Word } from '../model.js';
import type { LineKey } from '../shared/other-lines.js';

export interface GridRow {
  cells: readonly string[];
  /** Counted from 1, for messages. */
  line: number;
}

export type Fact = 'id' | 'translation' | 'speaker' | 'start' | 'end' | 'judgement';
export type ColumnKey = 'text' | 'morph' | 'gloss' | 'guess' | Fact | LineKey;

/** A row's cells, by what they hold. */
export type Values = Partial<Record<ColumnKey, string>>;

export interface RowCodec {
  /** The text and words, with the values of `lines` but without origins. */
  read(values: Values, lines: readonly LineKey[]): Sentence;
  /** The text, analysis and `lines` that change when the row goes from `before` to `after`. */
  revise(values: Values, before: Sentence, after: Sentence, lines: readonly LineKey[]): Values;
  /** The words as a note in a comment numbers them, if that is not simply in order. */
  numbered?(values: Values, words: readonly Word[]): Word[];
}

export const isFilled = (cell: string | undefined): boolean =>
  cell !== undefined && /\S/.test(cell);
