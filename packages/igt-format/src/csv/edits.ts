import { applyEdits, type Edit } from '../lines.js';
import type { CsvDialect, CsvRow, CsvTable } from './rows.js';

/** A cell's new value. `row` is an index into the table's rows, and `column` may be a new one. */
export interface CellEdit {
  row: number;
  column: number;
  value: string;
}

function quoted(value: string, dialect: CsvDialect, always = false): string {
  const { delimiter = ',', quote = '"' } = dialect;
  if (quote === null) return value.replaceAll(delimiter, ' ').replace(/[\r\n]+/g, ' ');
  if (!always && !value.includes(delimiter) && !value.includes(quote) && !/[\r\n]/.test(value))
    return value;
  return quote + value.replaceAll(quote, (dialect.escape ?? quote) + quote) + quote;
}

/** Spreadsheets run a cell that starts with one of these as a formula. */
export const looksLikeFormula = (value: string): boolean => /^\s*[=+\-@]/.test(value);

/** An apostrophe keeps a spreadsheet from running the cell. One that was there already is doubled. */
export const guardFormula = (value: string): string =>
  looksLikeFormula(value.replace(/^'+/, '')) ? `'${value}` : value;

export const unguardFormula = (value: string): string =>
  value.startsWith("'") && looksLikeFormula(value.replace(/^'+/, '')) ? value.slice(1) : value;

function rowEdits(table: CsvTable, row: CsvRow, values: string[], width: number): Edit[] {
  const { cells, ends } = row;
  const edits: Edit[] = [];
  for (let column = 0; column < Math.max(width, values.length); column++) {
    const value = values.at(column);
    if (column >= cells.length) {
      const end = ends[ends.length - 1];
      edits.push({ start: end, end, text: table.delimiter + quoted(value ?? '', table) });
    } else if (value !== undefined && value !== cells[column]) {
      const start = column === 0 ? row.start : ends[column - 1] + 1;
      const wasQuoted = table.source[start] === (table.quote ?? '"');
      edits.push({ start, end: ends[column], text: quoted(value, table, wasQuoted) });
    }
  }
  return edits;
}

/**
 * The table's source with these cells changed and every other byte kept. To add a column, set its
 * heading: the rows below are then widened to match.
 */
export function editCsv(table: CsvTable, edits: readonly CellEdit[]): string {
  const values = new Map<number, string[]>();
  for (const { row, column, value } of edits) {
    const own = values.get(row) ?? [];
    own[column] = value;
    values.set(row, own);
  }
  let [widest, width] = [0, 0];
  const changes = table.rows.flatMap((row, i) => {
    const own = values.get(i);
    widest = Math.max(widest, row.cells.length);
    if (own && own.length > widest) width = Math.max(width, own.length);
    const isBlankLine = row.ends.length === 1 && row.cells[0].trim() === '';
    return own || (width > 0 && !isBlankLine) ? rowEdits(table, row, own ?? [], width) : [];
  });
  return applyEdits(table.source, changes);
}

/** Writes a new table with commas. */
export function formatCsv(rows: readonly (readonly string[])[]): string {
  return rows.map((cells) => `${cells.map((cell) => quoted(cell, {})).join(',')}\n`).join('');
}
