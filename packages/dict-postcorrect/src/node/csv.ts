import { GlosskitError } from '@glosskit/core';
import { parse } from 'fast-csv';
import { fieldText, finishDictionary, newEntry } from '../dictionary.js';
import type { Dictionary, DictionaryEntry, ReadOptions, Sense } from '../dictionary.js';
import { findColumns, isColumnNumber, type Columns } from './columns.js';

const DELIMITERS = ['\t', ',', ';', '|'];
/** How far down a header may stand, below titles and notes. */
const HEADER_LINES = 30;
const MOST_LINES_IN_A_ROW = 200;

interface Row {
  cells: string[];
  line: number;
}

/** Parses line by line, so that each row and each fault has its line number. */
async function parseRows(
  lines: readonly string[],
  firstLine: number,
  options: { delimiter: string; quote?: null },
): Promise<Row[]> {
  const rows: Row[] = [];
  let next = 0;
  let rowStart = 0;
  const parser = parse<string[], string[]>(options).transform((cells: string[]) => {
    rows.push({ cells, line: firstLine + rowStart });
    rowStart = next;
    return cells;
  });
  // Faults come back through `write`.
  parser.on('error', () => {}).resume();
  let fault: unknown;
  while (next < lines.length && !fault && next - rowStart < MOST_LINES_IN_A_ROW) {
    fault = await new Promise((resolve) => parser.write(`${lines[next++]}\n`, resolve));
  }
  parser.destroy();
  if (!fault && rowStart === lines.length) return rows;
  throw new GlosskitError({
    code: 'invalid-csv',
    message: 'A quoted cell is not closed, or has text after its closing quotation mark.',
    remedy: 'Put the whole cell in quotation marks, and double those inside it.',
    line: firstLine + rowStart,
  });
}

async function findHeader(
  lines: readonly string[],
  options: ReadOptions,
): Promise<{ at: number; cells: string[]; delimiter: string; columns: Columns }> {
  for (const [at, text] of lines.slice(0, HEADER_LINES).entries()) {
    if (/^"?sep=."?$/i.test(text)) continue;
    for (const delimiter of DELIMITERS.filter((candidate) => text.includes(candidate))) {
      const [row] = await parseRows([text], 1, { delimiter }).catch((): Row[] => []);
      const columns = row && findColumns(row.cells, options);
      if (columns) return { at, cells: row.cells, delimiter, columns };
    }
  }
  const named = [options.formField, options.glossField, ...(options.variantFields ?? [])]
    .filter(Boolean)
    .map((field) => `"${field}"`);
  const wanted = named.length > 0 ? named.join(' and ') : 'such as "word" and "gloss"';
  throw new GlosskitError({
    code: 'missing-columns',
    message: `No header row has columns for forms and meanings (${wanted}).`,
    remedy: 'Give their names or numbers with --dictionary-form and --dictionary-gloss.',
    line: lines.findIndex((text) => text.trim() !== '') + 1 || undefined,
  });
}

function entryOf({ cells, line }: Row, columns: Columns): DictionaryEntry {
  const cell = (index = -1): string => fieldText(cells[index] ?? '', line);
  const sense: Sense = {
    glosses: [],
    definitions: [],
    category: cell(columns.category) || undefined,
  };
  for (const { index, kind, language, field } of columns.meanings) {
    if (cell(index)) sense[kind].push({ text: cell(index), language, field });
  }
  return {
    ...newEntry(cell(columns.form), line),
    variants: columns.variants.map(cell).filter(Boolean),
    plurals: columns.plurals.map(cell).filter(Boolean),
    senses: [sense],
    homograph: cell(columns.homograph) || undefined,
    morphType: cell(columns.morphType).toLowerCase() || undefined,
  };
}

/** Reads a table with one entry a row, separated by commas, tabs, semicolons or bars. */
export async function readCsv(source: string, options: ReadOptions = {}): Promise<Dictionary> {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const { at, cells, delimiter, columns } = await findHeader(lines, options);
  const isNumbered = isColumnNumber(options.formField) && isColumnNumber(options.glossField);
  const hasHeader = !isNumbered || findColumns(cells, {}) !== undefined;
  const body = lines.slice(at);
  const rows = await parseRows(body, at + 1, { delimiter }).catch((error: unknown) => {
    // Outside spreadsheets, tab-separated files do not quote their cells.
    if (delimiter !== '\t') throw error;
    return parseRows(body, at + 1, { delimiter, quote: null });
  });
  const isHeader = (row: Row): boolean =>
    hasHeader && row.cells.every((cell, i) => cell === cells[i]);
  const entries = rows
    .filter((row) => row.cells.some((cell) => cell.trim() !== '') && !isHeader(row))
    .map((row) => entryOf(row, columns));
  return finishDictionary(entries, options);
}
