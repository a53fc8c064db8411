// Finds the header, columns and separators of a table of examples, from its metadata if it has any.
import { GlosskitError } from '@glosskit/core';
import { readCsv, type CsvTable } from '../csv/rows.js';
import { findHeader, type Header } from '../grid/header.js';
import { assertRowsFit, layOutGrid, type Layout } from '../grid/layout.js';
import { isFilled, type ColumnKey, type GridRow } from '../grid/rows.js';
import { splitAtSpaces } from '../labels.js';
import type { TierOptions } from '../shared/choices.js';
import { keyOf } from '../shared/evidence/index.js';
import { kindOfItems, type ItemOptions } from '../shared/items.js';
import { isLineKey } from '../shared/other-lines.js';
import { splitList, type Lists } from './examples.js';
import {
  DEFAULT_COLUMNS,
  isCldfMetadata,
  type DeclaredColumn,
  type ExampleTable,
  type Property,
} from './metadata.js';

export interface CldfOptions extends TierOptions, ItemOptions {
  /** From the dataset's metadata. Without it, columns are found by their usual names or content. */
  exampleTable?: ExampleTable;
  /** The `Language_ID` of a new table. */
  writingSystem?: string;
}

/** The column that each of CLDF's properties is. */
export const KEYS = {
  id: 'id',
  primaryText: 'text',
  analyzedWord: 'morph',
  gloss: 'gloss',
  translatedText: 'translation',
  comment: 'comment',
  grammaticalityJudgement: 'judgement',
} as const;

export interface ParsedTable {
  table: CsvTable;
  /** Its rows, with null values blank. */
  rows: GridRow[];
  layout: Layout;
  lists: Lists;
  languageColumn: number;
  /** What the metadata says of each column. */
  declared: (DeclaredColumn | undefined)[];
}

function headerOf(rows: readonly GridRow[], options: CldfOptions): Header {
  const { headerRows = 1, skipRows = 0, skipColumns = 0, schema = [] } = options.exampleTable ?? {};
  if (headerRows === 1 && skipRows === 0) {
    const given = options.exampleTable?.columns;
    return findHeader(rows, {
      textTier: given?.primaryText?.names.at(-1),
      morphTier: given?.analyzedWord?.names.at(-1),
      glossTier: given?.gloss?.names.at(-1),
      ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
    });
  }
  const body = skipRows + headerRows;
  if (headerRows > 0)
    return { row: skipRows, body, names: [...(rows[skipRows]?.cells ?? [])], named: 0 };
  const names = [
    ...Array<string>(Math.min(skipColumns, 1000)).fill(''),
    ...schema.map((own) => own.names.at(0) ?? ''),
  ];
  return { body, names, named: 0 };
}

/** A bare table does not say what separates its items, but its lists show it. */
function commonestSeparator(cells: readonly string[]): string | undefined {
  const [tabs, escapes] = [/\S\t/, /\\t/].map(
    (mark) => cells.filter((cell) => mark.test(cell.trimEnd())).length,
  );
  return tabs + escapes === 0 ? undefined : tabs >= escapes ? '\t' : '\\t';
}

function withoutNulls(row: GridRow, declared: ParsedTable['declared']): GridRow {
  const cells = row.cells.map((cell, i) => {
    const { nulls = [], separator } = declared[i] ?? {};
    if (!nulls.some((mark) => mark !== '' && cell.includes(mark))) return cell;
    const items = separator ? cell.split(separator) : [cell];
    return items.map((item) => (nulls.includes(item.trim()) ? '' : item)).join(separator);
  });
  return { cells, line: row.line };
}

export function parseTable(source: string, options: CldfOptions): ParsedTable {
  if (isCldfMetadata(source)) {
    throw new GlosskitError({
      code: 'cldf-metadata',
      message: 'This is the metadata of a CLDF dataset, and its table is in another file.',
      remedy: 'Open it together with its table, or open the CSV file of examples.',
    });
  }
  const { exampleTable } = options;
  const { delimiter, quote, escape, commentPrefix, schema } = exampleTable ?? {};
  const table = readCsv(source, { delimiter, quote, escape, commentPrefix });
  const header = headerOf(table.rows, options);
  assertRowsFit(table.rows, header, table.delimiter);
  const indexOf = (names: readonly string[]): number =>
    header.names.findIndex((name) => names.some((other) => keyOf(other) === keyOf(name)));
  const columnOf = (property: Property): number =>
    indexOf(exampleTable?.columns[property]?.names ?? [DEFAULT_COLUMNS[property]]);
  const declared: ParsedTable['declared'] = [];
  for (const own of schema ?? Object.values(exampleTable?.columns ?? {}))
    declared[indexOf(own.names)] = own;
  const rows = table.rows.map((row, i) =>
    i < header.body || declared.length === 0 ? row : withoutNulls(row, declared),
  );

  const known = new Map(
    Object.entries(KEYS).flatMap(([property, key]) => {
      const column = columnOf(property as Property);
      return column < 0 ? [] : [[key, column] as const];
    }),
  );
  const cellsIn = (column = -1): string[] =>
    rows.slice(header.body).map(({ cells }) => cells[column] ?? '');
  const [morphs, glosses] = [known.get('morph'), known.get('gloss')];
  const lists =
    morphs === undefined
      ? rows.flatMap(({ cells }) => cells)
      : [...cellsIn(morphs), ...cellsIn(glosses)];
  const usual =
    declared[morphs ?? -1]?.separator ??
    commonestSeparator(lists) ??
    (cellsIn(morphs).some((list) => list.trim().includes(' ')) ? ' ' : '\t');
  const separatorIn = (column = -1): string => declared[column]?.separator ?? usual;
  const isList = [...header.names.keys()].map(
    (column) =>
      column === morphs ||
      column === glosses ||
      (declared[column]
        ? declared[column].separator !== undefined
        : cellsIn(column).some((cell) => splitList(cell, usual).length > 1)),
  );
  const split = (cell: string, column: number): string[] =>
    (isList[column] ?? true) ? splitList(cell, separatorIn(column)) : splitAtSpaces(cell);
  const layout = layOutGrid(rows, header, options, { columns: known, split });
  for (const [key, column] of layout.columns) {
    const isOurs = /\((morphs|words)\)$|^Word_|^Part_Of_Speech$/.test(layout.names[column]);
    if (
      isLineKey(key) &&
      isList[column] === false &&
      !isOurs &&
      !(key === 'pos' && options.posTier)
    )
      layout.columns.delete(key);
  }
  if (schema) layout.problems = [];

  // Such a row only carries another translation of the example that it names.
  const main = columnOf('exampleReference');
  const cellOf = (row: number, key: ColumnKey): string =>
    rows[row].cells[layout.columns.get(key) ?? -1] ?? '';
  layout.body = layout.body.filter(
    (row) =>
      !isFilled(rows[row].cells[main]) || isFilled(cellOf(row, 'morph') + cellOf(row, 'gloss')),
  );
  const separatorOf = (key: ColumnKey): string => separatorIn(layout.columns.get(key));
  const forms = layout.body.flatMap((row) => splitList(cellOf(row, 'morph'), separatorOf('morph')));
  const kind = options.items ?? kindOfItems(forms);
  return {
    table,
    rows,
    layout,
    lists: { kind, separatorOf },
    languageColumn: columnOf('languageReference'),
    declared,
  };
}
