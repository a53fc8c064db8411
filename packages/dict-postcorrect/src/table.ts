// A dictionary with one entry a row, in CSV or a workbook.
import { GlosskitError } from '@glosskit/core';
import { peekCsv, readCsv as readRows, unguardFormula } from '@glosskit/igt-format/csv';
import { findColumns, isColumnNumber, lackingOption, type Columns } from './columns.js';
import { fieldText, finishDictionary, newEntry } from './dictionary.js';
import type { Dictionary, DictionaryEntry, ReadOptions, Sense } from './dictionary.js';

/** How far down a header may stand, below titles and notes. */
const HEADER_ROWS = 30;
const MORPH_TYPE = /^(?:bound )?(?:stem|root|\w+fix|\w*clitic|particle|phrase)$/;

interface Row {
  cells: string[];
  line: number;
}

const countFilled = ({ cells }: Row): number => cells.filter((cell) => cell.trim() !== '').length;

/** The index of the first row that names the columns of forms and meanings, or -1. */
export function headerIndex(rows: readonly Row[], options: ReadOptions): number {
  return rows
    .slice(0, HEADER_ROWS)
    .findIndex((row) => countFilled(row) > 1 && !lackingOption(findColumns(row.cells, options)));
}

function missingColumns(rows: readonly Row[], options: ReadOptions): GlosskitError {
  const header = rows.find((row) => countFilled(row) > 1) ?? rows.find(countFilled);
  const option = lackingOption(findColumns(header?.cells ?? [], options));
  const what =
    option === 'formField' ? 'headwords' : option === 'glossField' ? 'meanings' : 'variants';
  return new GlosskitError({
    code: 'missing-columns',
    message: `No header row shows which column holds the ${what}.`,
    remedy: 'Give its name, or its number if there is no header.',
    line: header?.line,
    option,
    candidates: header?.cells.flatMap((cell) => cell.trim() || []).slice(0, 30),
  });
}

function entryOf({ cells, line }: Row, columns: Columns): DictionaryEntry {
  const cell = (index = -1): string => fieldText(unguardFormula(cells[index] ?? ''), line);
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
    morphType: MORPH_TYPE.exec(cell(columns.morphType).toLowerCase())?.[0],
  };
}

export function readTable(rows: readonly Row[], options: ReadOptions): Dictionary {
  const at = headerIndex(rows, options);
  if (at < 0) throw missingColumns(rows, options);
  const { cells } = rows[at];
  const columns = findColumns(cells, options);
  const isNumbered = isColumnNumber(options.formField) && isColumnNumber(options.glossField);
  const hasHeader = !isNumbered || !lackingOption(findColumns(cells, {}));
  const isHeader = (row: Row): boolean =>
    hasHeader && row.cells.every((cell, i) => cell === cells[i]);
  const entries = rows
    .slice(at)
    .filter((row) => countFilled(row) > 0 && !isHeader(row))
    .map((row) => entryOf(row, columns));
  return finishDictionary(entries, options);
}

/** Cells may hold more commas or semicolons than divide them, so the header has the last word. */
export function readDelimited(source: string, options: ReadOptions): Dictionary {
  const { rows } = readRows(source);
  if (headerIndex(rows, options) >= 0) return readTable(rows, options);
  const delimiter = ['\t', ',', ';', '|'].find(
    (own) => headerIndex(peekCsv(source, { delimiter: own }).rows, options) >= 0,
  );
  return readTable(delimiter ? readRows(source, { delimiter }).rows : rows, options);
}
