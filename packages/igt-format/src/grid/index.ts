// A grid of cells as sentences, one a row, whether it was saved as CSV or as a workbook.
import type { CellEdit } from '../csv/edits.js';
import type { Corpus } from '../format.js';
import type { Sentence } from '../model.js';
import type { TierOptions } from '../shared/choices.js';
import type { LineKey } from '../shared/other-lines.js';
import { alignmentProblems } from '../tiers.js';
import { splitGroups } from '../typography.js';
import { fold, type Folded } from './folded.js';
import { findHeader } from './header.js';
import { describeLayout, GUESS_HEADING, layOutGrid, lineHeading, type Layout } from './layout.js';
import { withoutMarkup, withoutNulls } from './plain-cells.js';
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

/** Whether the headings name two of the main columns, or the cells show glosses under words. */
export function looksLikeCorpus(rows: readonly GridRow[], options: TierOptions = {}): boolean {
  const top = rows.slice(0, 100);
  if (findHeader(top, options).named >= 2) return true;
  try {
    const { columns } = sentenceRows(top, options).layout;
    return columns.has('gloss') || columns.has('morph');
  } catch (error) {
    return (error as { option?: string }).option === 'glossTier';
  }
}

/** The table with a sentence in each row, and its layout. */
function sentenceRows(
  written: readonly GridRow[],
  options: TierOptions,
): { rows: readonly GridRow[]; layout: Layout; folded?: Folded } {
  const filled = withoutNulls(withoutMarkup(written));
  const header = findHeader(filled, options);
  const folded = fold(filled, header);
  const rows = folded?.rows ?? filled;
  return { rows, layout: layOutGrid(rows, header, options, { split: splitGroups }), folded };
}

/** `written` are all of the table's rows, with any title, header and blank ones. */
export function readGrid(written: readonly GridRow[], options: TierOptions = {}): Corpus {
  const { rows, layout, folded } = sentenceRows(written, options);
  const sentences = layout.body.map((row) => readRow(rows[row], layout, SPACED));
  const problems = [...layout.problems, ...sentences.flatMap(alignmentProblems)];
  const { choices, skipped } = describeLayout(layout);
  if (folded) choices.rows = folded.unit;
  return { sentences, problems, choices, skipped };
}

/** The cells that change when the table holds `sentences`. A new column starts with its heading. */
export function gridEdits(
  written: readonly GridRow[],
  sentences: readonly Sentence[],
  options: TierOptions = {},
): CellEdit[] {
  const { rows, layout, folded } = sentenceRows(written, options);
  const edits = rowEdits(rows, layout, sentences, SPACED, headingOf);
  // A new value would lose its cell's markup, so such a sentence is left as it is, and then reported.
  const marked = ({ row, column }: CellEdit): boolean =>
    withoutMarkup([written[row]])[0].cells[column] !== written[row].cells[column];
  const unfolded = (own: readonly CellEdit[]): readonly CellEdit[] => folded?.unfold(own) ?? own;
  const kept = new Set(edits.filter((edit) => unfolded([edit]).some(marked)).map(({ row }) => row));
  return [...unfolded(edits.filter(({ row }) => !kept.has(row)))];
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
