import { ParserOptions } from '@fast-csv/parse/build/src/ParserOptions.js';
// fast-csv's streams lose positions, which an update needs. Its version is pinned for this import.
import { ColumnParser, Scanner } from '@fast-csv/parse/build/src/parser/index.js';
import { GlosskitError } from '@glosskit/core';
import { applyEdits, linesOf, type Edit } from '../lines.js';

export const MOST_COLUMNS = 1000;
export const MOST_CELLS = 10_000_000;
/** How far down a header may be, under titles and blank rows. */
const LAST_HEADER_LINE = 30;
const DELIMITERS = [',', ';', '\t', '|'];

export interface TableCell {
  value: string;
  start: number;
  end: number;
}

export interface TableRow {
  cells: TableCell[];
  line: number;
}

export interface Header {
  names: string[];
  delimiter: string;
  start: number;
  line: number;
}

function* rowsOf(
  source: string,
  { delimiter, start, line }: Omit<Header, 'names'>,
): Generator<TableRow> {
  const parserOptions = new ParserOptions({ delimiter });
  const parser = new ColumnParser(parserOptions);
  const scanner = new Scanner({ line: source, parserOptions, hasMoreData: false, cursor: start });
  const refuse = (code: string, message: string, remedy: string): never => {
    throw new GlosskitError({ code, message, remedy, line });
  };
  let count = 0;
  while (scanner.hasMoreCharacters) {
    const row: TableRow = { cells: [], line };
    for (let more = true; more; more = source[scanner.cursor - 1] === delimiter) {
      const from = scanner.cursor;
      let value = '';
      try {
        value = parser.parse(scanner) ?? '';
      } catch {
        refuse(
          'invalid-csv',
          'A quoted cell is not closed properly here.',
          'Double each " inside a cell, or save the table again.',
        );
      }
      row.cells.push({ value, start: from, end: scanner.cursor });
      line += value.match(/\r\n?|\n/g)?.length ?? 0;
      scanner.advanceTo(scanner.cursor + (source.startsWith('\r\n', scanner.cursor) ? 2 : 1));
      if (row.cells.length > MOST_COLUMNS || ++count > MOST_CELLS) {
        refuse(
          'too-large',
          `The table is past the limit of ${MOST_COLUMNS} columns or ${MOST_CELLS} cells.`,
          'Split it, or remove columns.',
        );
      }
    }
    line++;
    yield row;
  }
}

/** Each early line, cut at each delimiter, that could be the header. */
export function* possibleHeaders(source: string, delimiters = DELIMITERS): Generator<Header> {
  for (const { text, start, number } of linesOf(source.slice(0, 100_000))) {
    if (number > LAST_HEADER_LINE) return;
    const readings = delimiters.flatMap((delimiter) => {
      try {
        const [row] = rowsOf(text, { delimiter, start: 0, line: number });
        return {
          names: row.cells.map(({ value }) => value.trim()),
          delimiter,
          start,
          line: number,
        };
      } catch {
        return [];
      }
    });
    yield* readings.sort((a, b) => b.names.length - a.names.length).slice(0, 1);
  }
}

export function quoted(value: string, delimiter: string, always = false): string {
  const needsQuotes = always || value.includes(delimiter) || /["\r\n]/.test(value);
  return needsQuotes ? `"${value.replaceAll('"', '""')}"` : value;
}

/** Spreadsheets run a cell that starts with one of these as a formula. */
export const looksLikeFormula = (value: string): boolean => /^\s*[=+\-@]/.test(value);

export const valueIn = (row: TableRow, column: number | undefined): string =>
  column === undefined ? '' : (row.cells.at(column)?.value ?? '');

/** A table's rows, and changes to their cells that leave every other byte alone. */
export class Table {
  readonly rows: TableRow[];
  private readonly headerRow: TableRow;
  private readonly changes = new Map<TableRow, Map<number, string>>();
  private width: number;

  constructor(
    private readonly source: string,
    private readonly header: Header,
  ) {
    const rows = [...rowsOf(source, header)];
    this.headerRow = rows[0];
    this.rows = rows.slice(1).filter(({ cells }) => cells.some(({ value }) => value.trim()));
    this.width = header.names.length;
    const long = this.rows.find(({ cells }) =>
      cells.slice(this.width).some(({ value }) => value.trim()),
    );
    if (long) {
      throw new GlosskitError({
        code: 'invalid-csv',
        message: `This row has ${long.cells.length} cells, but the header has ${this.width}.`,
        remedy: `Put quotes around a cell that contains "${header.delimiter}".`,
        line: long.line,
      });
    }
  }

  addColumn(name: string): number {
    this.set(this.headerRow, this.width, name);
    return this.width++;
  }

  set(row: TableRow, column: number, value: string): void {
    if (value === valueIn(row, column)) return;
    this.changes.set(row, (this.changes.get(row) ?? new Map<number, string>()).set(column, value));
  }

  finish(): string {
    const { delimiter, names } = this.header;
    const rows =
      this.width > names.length ? [this.headerRow, ...this.rows] : [...this.changes.keys()];
    const edits = rows.flatMap((row) => {
      const { end } = row.cells[row.cells.length - 1];
      return Array.from({ length: this.width }, (_, column): Edit[] => {
        const [cell, value] = [row.cells.at(column), this.changes.get(row)?.get(column)];
        if (!cell) return [{ start: end, end, text: delimiter + quoted(value ?? '', delimiter) }];
        if (value === undefined) return [];
        return [{ ...cell, text: quoted(value, delimiter, this.source[cell.start] === '"') }];
      }).flat();
    });
    return applyEdits(this.source, edits);
  }
}

export function formatRows(rows: readonly (readonly string[])[]): string {
  return rows.map((cells) => `${cells.map((cell) => quoted(cell, ',')).join(',')}\n`).join('');
}
