// Some tables have one word or morph in each row. This finds the rows that make up each sentence.
import { splitAtSpaces } from '../labels.js';
import { hintOf, keyOf, SAME_WORDS, spelling } from '../shared/evidence/index.js';
import { isFilled } from './rows.js';

/** Cells by row and column, trimmed. A blank row has none that is filled. */
export type Table = readonly (readonly string[])[];
/** The indices of some rows that follow one another. */
export type Run = number[];

/** Says whether a row starts a sentence, given the row before it and the one that started the last. */
type Starts = (row: number, previous: number, first: number) => boolean;

const SAMPLED_ROWS = 400;
const LONGEST_MEAN = 60;
const SENTENCE_KEY =
  /^(?:(?:sent(?:ence)?|utt(?:erance)?|line|clause|phrase|ex(?:ample)?|verse|s)(?:id|no|nr|num(?:ber)?|index|ref)?|ref|segnum)$/;
const isWordy = (cell: string): boolean => /\p{L}/u.test(cell);

function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.filter(test).length / (items.length || 1);
}

export const cellsIn = (table: Table, rows: readonly number[], column: number): string[] =>
  rows.map((row) => table[row][column] ?? '');

/** Whether a column has one value for each run, which may be repeated in its other rows. */
export function isConstant(table: Table, runs: readonly Run[], column: number): boolean {
  const filled = runs
    .filter((run) => run.length > 1)
    .map((run) => new Set(cellsIn(table, run, column).filter(Boolean)).size)
    .filter(Boolean);
  return filled.every((values) => values === 1);
}

function runsOf(rows: readonly number[], starts: Starts): Run[] {
  const runs: Run[] = [];
  rows.forEach((row, i) => {
    const open = runs.at(-1);
    if (open && !starts(row, rows[i - 1], open[0])) open.push(row);
    else runs.push([row]);
  });
  return runs;
}

/** The column that has a word or morph of the language in nearly every row. */
export function formColumn(
  table: Table,
  names: readonly string[],
  rows: readonly number[],
): number {
  const isForm = (column: number): boolean => {
    const cells = cellsIn(table, rows, column).filter(Boolean);
    return (
      cells.length > 0.85 * rows.length &&
      share(cells, (cell) => /\S\s+\S/.test(cell)) < 0.1 &&
      share(cells, (cell) => isWordy(cell) && !/\d{2}|^\D{0,3}\d+$|[\d._]\d$/.test(cell)) > 0.5 &&
      share([...cells.keys()], (i) => cells[i] === cells[i - 1]) < 0.6
    );
  };
  const roleOf = (column: number): string => hintOf(names[column]).role ?? '';
  const forms = [...names.keys()].filter(isForm);
  return (
    forms.find((column) => /^(?:words|text|morph)$/.test(roleOf(column))) ??
    forms.find((column) => !roleOf(column)) ??
    -1
  );
}

/** The ways in which rows could be divided, the surest first. */
function* divisions(
  table: Table,
  names: readonly string[],
  rows: readonly number[],
  form: number,
): Generator<Starts> {
  const at = (row: number, column: number): string => table[row][column] ?? '';
  const changes =
    (column: number): Starts =>
    (row, _, first) =>
      isFilled(at(row, column)) && at(row, column) !== at(first, column);
  const columns = [...names.keys()].filter((column) => column !== form);
  const valuesOf = (column: number): string[] => cellsIn(table, rows, column).filter(Boolean);
  const isProse = (column: number): boolean =>
    share(valuesOf(column), (cell) => splitAtSpaces(cell).length > 1) > 0.6;
  const isTranslation = (column: number): boolean => hintOf(names[column]).role === 'translation';

  for (const column of columns) {
    const isKey = SENTENCE_KEY.test(keyOf(names[column])) && !isProse(column);
    if (isKey && share(valuesOf(column), (cell) => /\d/.test(cell)) > 0.9) yield changes(column);
  }
  for (const column of columns.filter(isProse)) {
    const runs = runsOf(rows, changes(column));
    const texts = runs.map((run) => [at(run[0], column)]);
    const forms = runs.map((run) => cellsIn(table, run, form));
    if (spelling(texts, forms) >= SAME_WORDS) yield changes(column);
  }
  // Where each row has a translation of its own, the rows are examples of one word.
  const translatesEach = (column: number): boolean =>
    isTranslation(column) &&
    isProse(column) &&
    runsOf(rows, changes(column)).length > 0.8 * rows.length;
  if (columns.some(translatesEach)) return;
  for (const column of columns) {
    const numbers = cellsIn(table, rows, column).map((cell) => (cell ? Number(cell) : NaN));
    const counts = (number: number, i: number): boolean =>
      number <= 1 || number === numbers[i - 1] + 1;
    if (numbers.every(counts)) yield (row, previous) => +at(row, column) <= +at(previous, column);
  }
  yield (row, previous) => row > previous + 1;
  for (const column of columns.filter((own) => isTranslation(own) && isProse(own))) {
    if (isFilled(at(rows[0], column))) yield changes(column);
    else yield (_, previous) => isFilled(at(previous, column));
  }
  for (const column of columns) {
    const labels = runsOf(rows, changes(column)).map(([row]) => at(row, column));
    const numbers = labels.map((label) => Number(/\d+$/.exec(label)?.[0]));
    const countsUp = share(numbers.slice(1), (number) => numbers.includes(number - 1)) > 0.8;
    if (countsUp && !isProse(column) && new Set(labels).size === labels.length)
      yield changes(column);
  }
  yield (_, previous) => /[.?!]$/.test(at(previous, form));
}

/** The rows of each sentence, if the table shows that its sentences have a row for each word. */
export function sentenceRuns(
  table: Table,
  names: readonly string[],
  rows: readonly number[],
): Run[] | undefined {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const form = formColumn(table, names, sample);
  if (form < 0) return undefined;
  for (const starts of divisions(table, names, sample, form)) {
    const { length } = runsOf(sample, starts);
    if (length > 1 && sample.length >= 1.5 * length && sample.length <= LONGEST_MEAN * length)
      return runsOf(rows, starts);
  }
  return undefined;
}
