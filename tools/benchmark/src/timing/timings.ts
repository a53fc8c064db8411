import { printTable } from '../table.js';
import { describe, type Cost } from './process.js';

/** One row of the speed table. */
export interface Timings {
  name: string;
  baseline?: Cost;
  oneCore?: Cost;
  allCores: Cost;
  peer?: Cost;
}

const cell = (cost?: Cost): string => (cost ? describe(cost) : '');

const ratio = (other: Cost | undefined, { allCores }: Timings): string =>
  other ? `${(other.seconds / allCores.seconds).toFixed(1)}×` : '';

const COLUMNS: [heading: string, cell: (row: Timings) => string][] = [
  ['Work', (row) => row.name],
  ['Baseline', (row) => cell(row.baseline)],
  ['One core', (row) => cell(row.oneCore)],
  ['All cores', (row) => cell(row.allCores)],
  ['To baseline', (row) => ratio(row.baseline, row)],
  ['python-crfsuite', (row) => cell(row.peer)],
  ['To it', (row) => ratio(row.peer, row)],
];

/** Leaves out the columns that no row fills. */
export function printTimings(title: string, rows: readonly Timings[]): void {
  const columns = COLUMNS.filter(([, cellOf]) => rows.some(cellOf));
  printTable(
    title,
    columns.map(([heading]) => heading),
    rows.map((row) => columns.map(([, cellOf]) => cellOf(row))),
  );
}
