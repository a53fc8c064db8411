import type { Problem } from '@glosskit/core';

export const CONLLU_COLUMNS: readonly string[] = [
  ...['ID', 'FORM', 'LEMMA', 'UPOS', 'XPOS'],
  ...['FEATS', 'HEAD', 'DEPREL', 'DEPS', 'MISC'],
];

/** An unlabelled row has no `TAG`. */
export const GUA_SPA_COLUMNS: readonly string[] = ['ID', 'FORM', 'TAG'];

export type Dialect = 'conllu' | 'conllu-plus' | 'gua-spa';

/** A row's cells by column name, exactly as written: an unset cell is `_`. */
export type Row = Record<string, string | undefined>;

export type RowKind = 'word' | 'multiword' | 'empty';

export interface ConlluSentence {
  /** Whole lines, each with its `#`. */
  comments: string[];
  /** Words, multiword tokens and empty nodes, in the file's order. */
  rows: Row[];
  /** The line of its first comment or row. */
  line?: number;
}

export interface ConlluDocument {
  dialect: Dialect;
  columns: readonly string[];
  sentences: ConlluSentence[];
  /** Faults that left the structure clear. */
  problems: Problem[];
  lineBreak: string;
  byteOrderMark: boolean;
}

export function rowKind({ ID = '' }: Row): RowKind {
  if (ID.includes('-')) return 'multiword';
  return ID.includes('.') ? 'empty' : 'word';
}

/** The syntactic words: the rows that are neither multiword tokens nor empty nodes. */
export function wordsOf({ rows }: ConlluSentence): Row[] {
  return rows.filter((row) => rowKind(row) === 'word');
}

/** The IDs of the first and last word that a multiword token covers. */
export function rangeOf({ ID = '' }: Row): [first: number, last: number] {
  const [first, last = first] = ID.split('-').map(Number);
  return [first, last];
}

/** The line from which `rows[index]` was read. */
export function lineOfRow({ line, comments }: ConlluSentence, index: number): number | undefined {
  return line === undefined ? undefined : line + comments.length + index;
}

/** The columns that a CoNLL-U Plus `# global.columns` comment declares. */
export function declaredColumns(comment: string): string[] | undefined {
  const declaration = /^#\s*global\.columns\s*=(.*)$/s.exec(comment);
  return declaration?.[1].trim().split(/\s+/);
}
