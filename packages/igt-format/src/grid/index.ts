// A grid of cells as sentences, one a row, whether it was saved as CSV or as a workbook.
import type { CellEdit } from '../csv/edits.js';
import type { Corpus } from '../format.js';
import type { Sentence } from '../model.js';
import type { TierOptions } from '../shared/choices.js';
import type { LineKey } from '../shared/other-lines.js';
import { alignmentProblems } from '../tiers.js';
import { splitGroups } from '../typography.js';
import { findHeader } from './header.js';
import { describeLayout, GUESS_HEADING, layOutGrid, lineHeading, type Layout } from './layout.js';
import type { ColumnKey, GridRow } from './rows.js';
import { newRows, readRow, rowEdits } from './sentences.js';
import { SPACED } from './spaced.js';

export type { CellEdit, GridRow };
export { findHeader, headwordColumn, type Header } from './header.js';

const HEADINGS: Partial<Record<ColumnKey, string>> = {
  morph: 'segmentation',
  meaning: 'word gloss',
  'word-pos': 'word pos',
  judgement: 'grammaticality',
  guess: GUESS_HEADING,
};

const headingOf = (key: ColumnKey): string =>
  HEADINGS[key] ?? (key.includes('.') ? lineHeading(key as LineKey) : key);

const layoutOf = (rows: readonly GridRow[], options: TierOptions): Layout =>
  layOutGrid(rows, findHeader(rows, options), options, { split: splitGroups });

/** Whether the headings name two of the main columns, or the cells show glosses under words. */
export function looksLikeCorpus(rows: readonly GridRow[], options: TierOptions = {}): boolean {
  const top = rows.slice(0, 100);
  if (findHeader(top, options).named >= 2) return true;
  try {
    const { columns } = layoutOf(top, options);
    return columns.has('gloss') || columns.has('morph');
  } catch (error) {
    return (error as { option?: string }).option === 'glossTier';
  }
}

/** `rows` are all of the table's, with any title, header and blank ones. */
export function readGrid(rows: readonly GridRow[], options: TierOptions = {}): Corpus {
  const layout = layoutOf(rows, options);
  const sentences = layout.body.map((row) => readRow(rows[row], layout, SPACED));
  const problems = [...layout.problems, ...sentences.flatMap(alignmentProblems)];
  return { sentences, problems, ...describeLayout(layout) };
}

/** The cells that change when the table holds `sentences`. A new column starts with its heading. */
export function gridEdits(
  rows: readonly GridRow[],
  sentences: readonly Sentence[],
  options: TierOptions = {},
): CellEdit[] {
  return rowEdits(rows, layoutOf(rows, options), sentences, SPACED, headingOf);
}

/** A new table, with its header first. */
export function gridOf(sentences: readonly Sentence[]): string[][] {
  const { keys, rows } = newRows(sentences, SPACED);
  const columns = [...new Set<ColumnKey>(['text', 'morph', 'gloss', 'translation', ...keys])];
  return [
    ['id', ...columns.map(headingOf)],
    ...rows.map((values, i) => [
      sentences[i].id || String(i + 1),
      ...columns.map((key) => values[key] ?? ''),
    ]),
  ];
}
