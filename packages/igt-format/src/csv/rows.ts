// fast-csv's streams lose positions, which an update needs, and do not run in a browser. Its version
// is pinned for these imports.
import { ColumnParser, Scanner } from '@fast-csv/parse/build/src/parser/index.js';
import { ParserOptions } from '@fast-csv/parse/build/src/ParserOptions.js';
import { GlosskitError } from '@glosskit/core';
import { tally } from '../shared/choices.js';
import { tooLarge } from '../limits.js';

export const MOST_COLUMNS = 1000;
export const MOST_CELLS = 10_000_000;
/** A little more than a sheet of Excel has. */
const MOST_ROWS = 1_100_000;
const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLED_ROWS = 100;
const SAMPLED_CHARACTERS = 100_000;

export interface CsvDialect {
  /** Found from the rows if it is not given. */
  delimiter?: string;
  /** `"` by default, or `null` where no cell is quoted. */
  quote?: string | null;
  /** What stands before a quote inside a cell. By default the quote is doubled. */
  escape?: string;
  /** A line that starts with this is no row. */
  commentPrefix?: string;
}

export interface CsvRow {
  cells: string[];
  line: number;
  /** Where the row starts in the source. */
  start: number;
  /** Where each cell ends. The next starts after one delimiter. */
  ends: number[];
}

export interface CsvTable extends CsvDialect {
  source: string;
  delimiter: string;
  /** Every row, with titles, the header and blank rows. */
  rows: CsvRow[];
}

function cellReader(source: string, { delimiter, quote = '"', escape }: CsvDialect) {
  const parserOptions = new ParserOptions({ delimiter, quote, escape });
  const parser = new ColumnParser(parserOptions);
  const scanner = new Scanner({ line: source, parserOptions, hasMoreData: false });
  const stop = new RegExp(`[\\r\\n]|${parserOptions.escapedDelimiter}|$`, 'g');
  return (start: number): [value: string, end: number] => {
    stop.lastIndex = start;
    const end = stop.exec(source)?.index ?? start;
    const plain = source.slice(start, end);
    // The parser makes an object of each character, so it gets only the cells that need it.
    if (!quote || !plain.trimStart().startsWith(quote)) return [plain, end];
    return [parser.parse(scanner.advanceTo(start)) ?? '', scanner.cursor];
  };
}

function* rowsOf(source: string, dialect: CsvDialect): Generator<CsvRow> {
  const cellAt = cellReader(source, dialect);
  const restOfLine = /[^\r\n]*(?:\r\n?|\n)?/y;
  let [at, line, count, rows] = [source.startsWith('\uFEFF') ? 1 : 0, 1, 0, 0];
  const refuse = (code: string, message: string, remedy: string): never => {
    throw new GlosskitError({ code, message, remedy, line });
  };
  for (; at < source.length; line++) {
    if (dialect.commentPrefix && source.startsWith(dialect.commentPrefix, at)) {
      restOfLine.lastIndex = at;
      at += restOfLine.exec(source)?.[0].length ?? 1;
      continue;
    }
    if (++rows > MOST_ROWS) throw tooLarge('rows', MOST_ROWS);
    const row: CsvRow = { cells: [], line, start: at, ends: [] };
    for (let more = true; more; more = source[at - 1] === dialect.delimiter) {
      try {
        const [value, end] = cellAt(at);
        row.cells.push(value);
        row.ends.push(end);
        if (value.length < end - at) line += value.match(/\r\n?|\n/g)?.length ?? 0;
        at = end + (source.startsWith('\r\n', end) ? 2 : 1);
      } catch {
        refuse(
          'invalid-csv',
          'A quoted cell is not closed properly here.',
          'Double each " inside a cell, or save the table again.',
        );
      }
      if (row.cells.length > MOST_COLUMNS || ++count > MOST_CELLS) {
        refuse(
          'too-large',
          `The table is past the limit of ${MOST_COLUMNS} columns or ${MOST_CELLS} cells.`,
          'Split it, or remove columns.',
        );
      }
    }
    yield row;
  }
}

function firstRows(source: string, dialect: CsvDialect): CsvRow[] {
  const rows: CsvRow[] = [];
  try {
    for (const row of rowsOf(source.slice(0, SAMPLED_CHARACTERS), dialect))
      if (row.cells.some((cell) => cell.trim()) && rows.push(row) === SAMPLED_ROWS) break;
  } catch {
    // The rows so far are evidence enough. Reading the whole table reports the fault.
  }
  return rows;
}

/** Higher where more rows are divided, and divided alike. A table of one column has 0. */
function evenness(rows: readonly CsvRow[]): number {
  const widths = rows.map(({ cells }) => cells.length).filter((width) => width > 1);
  if (widths.length * 3 <= rows.length) return 0;
  const [[usual, count]] = tally(widths.map(String));
  return widths.length + count + Number(usual) / MOST_COLUMNS;
}

/** The first rows that are not blank, and the delimiter that divides them best. It never throws. */
export function peekCsv(source: string, dialect: CsvDialect = {}): CsvTable {
  const declared = dialect.delimiter ?? /^\uFEFF?sep=(.)[\r\n]/.exec(source)?.[1];
  const readings = (declared ? [declared] : DELIMITERS).map((delimiter) => {
    const tab = { ...dialect, delimiter };
    let rows = firstRows(source, tab);
    // Text with tabs is often saved without quoting, and may then start a cell with a quotation.
    const unquoted = delimiter === '\t' && !declared && firstRows(source, { ...tab, quote: null });
    if (unquoted && unquoted.length > rows.length && evenness(unquoted) >= 2 * unquoted.length)
      [rows, tab.quote] = [unquoted, null];
    const isWhole = rows.every(({ cells }) => cells.length === 1);
    return { table: { ...tab, source, rows }, score: evenness(rows) + (isWhole ? 0.5 : 0) };
  });
  return readings.reduce((best, other) => (other.score > best.score ? other : best)).table;
}

/** Reads every row of a table, with the positions that {@link editCsv} needs. */
export function readCsv(source: string, dialect: CsvDialect = {}): CsvTable {
  const table = peekCsv(source, dialect);
  try {
    return { ...table, rows: [...rowsOf(source, table)] };
  } catch (error) {
    if (table.delimiter !== '\t' || dialect.delimiter) throw error;
    const rows = [...rowsOf(source, { ...table, quote: null })];
    if (rows.some(({ cells }) => cells.length === 1 && cells[0].trim())) throw error;
    return { ...table, quote: null, rows };
  }
}
