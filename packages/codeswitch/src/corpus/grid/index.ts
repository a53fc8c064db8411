import {
  editCsv,
  formatCsv,
  guardFormula,
  readCsv,
  unguardFormula,
} from '@glosskit/igt-format/csv';
import type { CellEdit, CsvTable } from '@glosskit/igt-format/csv';
import type { Sentence } from '../../model.js';
import { plainHeading } from '../headings.js';
import type { Codec, Reading, ReadOptions, WriteOptions } from '../types.js';
import { findLayout, isBlank, type GridRow } from './layout.js';
import { sentenceRows } from './sentence-rows.js';
import { tokenRows } from './token-rows.js';

const KINDS = { sentences: sentenceRows, tokens: tokenRows };

export function readGrid(rows: readonly GridRow[], { textColumn }: ReadOptions): Reading {
  if (rows.every(isBlank)) return { sentences: [], problems: [] };
  const layout = findLayout(rows, textColumn);
  return { sentences: KINDS[layout.rows].read(rows, layout), problems: [], rows: layout.rows };
}

export function gridEdits(
  rows: readonly GridRow[],
  sentences: readonly Sentence[],
  { textColumn }: ReadOptions,
): CellEdit[] {
  if (rows.every(isBlank)) return [];
  const layout = findLayout(rows, textColumn);
  return KINDS[layout.rows].edits(rows, layout, sentences);
}

/** A new table. The sentences' fields follow its own columns, so that those are found first. */
export function gridOf(
  sentences: readonly Sentence[],
  { rows: kind = 'sentences' }: WriteOptions,
): string[][] {
  const { headings, rows } = KINDS[kind].create(sentences);
  const taken = headings.map(plainHeading);
  const names = [...new Set(sentences.flatMap(({ fields = {} }) => Object.keys(fields)))];
  const free = names.map((name) =>
    taken.includes(plainHeading(name)) ? `original ${name}` : name,
  );
  const body = rows.flatMap((own, at) => {
    const fields = new Map(Object.entries(sentences[at].fields ?? {}));
    return own.map((cells) => [...cells, ...names.map((name) => fields.get(name) ?? '')]);
  });
  return [[...headings, ...free], ...body];
}

const unguarded = ({ rows }: CsvTable): GridRow[] =>
  rows.map(({ cells, line }) => ({ cells: cells.map(unguardFormula), line }));

export const csv: Codec<string> = {
  read: (source, options) => readGrid(unguarded(readCsv(source)), options),
  update(source, sentences, options) {
    const table = readCsv(source);
    const edits = gridEdits(unguarded(table), sentences, options);
    return editCsv(
      table,
      edits.map((edit) => ({ ...edit, value: guardFormula(edit.value) })),
    );
  },
  // Excel reads UTF-8 only after a byte order mark.
  write: (sentences, options) =>
    `\uFEFF${formatCsv(gridOf(sentences, options).map((cells) => cells.map(guardFormula)))}`,
};
