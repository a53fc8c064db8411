// Folds a table of one word or morph a row into one of a sentence a row, and unfolds its changes.
import { GlosskitError } from '@glosskit/core';
import type { CellEdit } from '../csv/edits.js';
import { isPunctuation } from '../labels.js';
import { GAP } from '../leipzig.js';
import { hintOf } from '../shared/evidence/index.js';
import { isChecksummedNote } from '../shared/read-back.js';
import { braced, splitGroups, withoutBraces } from '../typography.js';
import type { Header } from './header.js';
import { GUESS_HEADING } from './layout.js';
import { isFilled, type GridRow } from './rows.js';
import { cellsIn, formColumn, isConstant, sentenceRuns, type Run, type Table } from './runs.js';

const SAMPLED_ROWS = 400;
const EDGE = /^[-=]\S|\S[-=]$/;
const ALIGNED_ROLES = /^(?:words|morph|gloss|meaning|partOfSpeech|wordPartOfSpeech)$/;

export interface Folded {
  unit: 'words' | 'morphs';
  /** As many as the table has. A sentence stands in its first row, and its other rows are blank. */
  rows: GridRow[];
  unfold(edits: readonly CellEdit[]): CellEdit[];
}

const firstOf = (cells: readonly string[]): string => cells.find(Boolean) ?? '';

/** The rows of each word in each sentence, where rows hold morphs: marks or a repeated word show that. */
function morphRuns(table: Table, names: readonly string[], sentences: readonly Run[]) {
  const sample = sentences.slice(0, SAMPLED_ROWS).flat();
  const columns = [...names.keys()];
  const named = (role: string): number => names.findIndex((name) => hintOf(name).role === role);
  const isMarked = (column: number): boolean =>
    cellsIn(table, sample, column).filter((cell) => EDGE.test(cell)).length > 0.1 * sample.length;
  const morph = named('morph') >= 0 ? named('morph') : columns.findIndex(isMarked);
  const word = named('words');
  if (morph < 0) return undefined;
  const goesOn = (run: Run, row: number): boolean => {
    const [first, previous, own] = cellsIn(table, [run[0], run[run.length - 1], row], morph);
    if (/^[-=]\S/.test(own) || /\S[-=]$/.test(previous)) return true;
    if (word < 0 || word === morph || !own) return false;
    const [opening, written] = cellsIn(table, [run[0], row], word);
    return opening !== '' && (written === '' || (written === opening && own !== first));
  };
  const words = sentences.map((rows) => {
    const runs: Run[] = [];
    for (const row of rows) {
      const open = runs.at(-1);
      if (open && goesOn(open, row)) open.push(row);
      else runs.push([row]);
    }
    return runs;
  });
  const count = words.slice(0, SAMPLED_ROWS).flat().length;
  return count < 0.9 * sample.length ? { morph, words } : undefined;
}

/** One word's cells in a column, joined by the marks that its morphs have. */
function joined(cells: readonly string[], morphs: readonly string[]): string {
  if (!cells.some(Boolean)) return '';
  const markBefore = (i: number): string =>
    morphs[i].startsWith('=') || morphs[i - 1].endsWith('=') ? '=' : '-';
  const bare = (cell: string): string => cell.replace(/^[-=](?=.)|(?<=.)[-=]$/g, '') || GAP;
  return cells.map((cell, i) => (i > 0 ? markBefore(i) : '') + braced(bare(cell))).join('');
}

/** Whether guesses were marked row by row, as they are where each row was glossed as a sentence. */
function marksRows(table: Table, names: readonly string[], sentences: readonly Run[]): boolean {
  const column = names.indexOf(GUESS_HEADING);
  return (
    table.some((cells) => cells.some((cell) => cell.includes('[guess:'))) ||
    sentences.some((run) => cellsIn(table, run, column).filter(Boolean).length > 1)
  );
}

function readOnly(): never {
  throw new GlosskitError({
    code: 'read-only-format',
    message: 'This table has one morph in each row, so it can be read but not changed.',
    remedy: 'Convert it to another format first, such as aligned text.',
  });
}

export function fold(rows: readonly GridRow[], header: Header): Folded | undefined {
  const tableOf = (some: readonly GridRow[]): Table =>
    some.map(({ cells }) => cells.map((cell) => cell.trim()));
  const bodyOf = (table: Table): number[] =>
    [...table.keys()].filter((i) => i >= header.body && table[i].some(isFilled));
  const top = tableOf(rows.slice(0, SAMPLED_ROWS));
  const width = Math.max(header.names.length, ...top.map(({ length }) => length));
  const names = Array.from({ length: width }, (_, i) => header.names.at(i) ?? '');
  const form = formColumn(top, names, bodyOf(top));
  if (form < 0) return undefined;
  const table = tableOf(rows);
  const sentences = sentenceRuns(table, names, bodyOf(table));
  if (!sentences || marksRows(table, names, sentences)) return undefined;

  // A translation or a remark may have a row of its own.
  const labels = [...names.keys()].filter((i) => ALIGNED_ROLES.test(hintOf(names[i]).role ?? ''));
  const wordRows = (run: Run): Run =>
    run.filter((row) => table[row][form] || labels.some((column) => table[row][column]));
  const morphs = morphRuns(table, names, sentences.map(wordRows));
  const words = morphs?.words ?? sentences.map((run) => wordRows(run).map((row) => [row]));
  const isAligned = names.map(
    (name, column) =>
      column === form ||
      (name !== GUESS_HEADING &&
        (!isConstant(table, sentences, column) || ALIGNED_ROLES.test(hintOf(name).role ?? ''))),
  );
  const allWords = morphs?.words.flat() ?? [];
  const isOfWords = names.map((_, column) => isConstant(table, allWords, column));
  const isMark = ([row]: Run): boolean => isPunctuation(table[row][form] ?? '');
  const lineOf = (own: readonly Run[], column: number): string => {
    const tokens = own.map((run) => {
      const cells = cellsIn(table, run, column);
      if (!morphs || isOfWords[column]) return braced(firstOf(cells));
      return joined(cells, cellsIn(table, run, morphs.morph));
    });
    if (!tokens.some(Boolean)) return '';
    return tokens.flatMap((token, i) => token || (isMark(own[i]) ? [] : GAP)).join(' ');
  };
  const folded = rows.map((row, i) => (i < header.body ? row : { cells: [], line: row.line }));
  sentences.forEach((run, i) => {
    const cells = isAligned.map((aligned, column) =>
      aligned ? lineOf(words[i], column) : firstOf(cellsIn(table, run, column)),
    );
    folded[run[0]] = { cells, line: rows[run[0]].line };
  });

  const runAt = new Map(sentences.map((run) => [run[0], run]));
  function unfold(edits: readonly CellEdit[]): CellEdit[] {
    if (morphs && edits.length > 0) readOnly();
    for (const { row, column, value } of edits)
      if (!runAt.has(row)) isAligned[column] = isAlignedHeading(value);
    return edits.flatMap((edit) => {
      const { column, value } = edit;
      const run = runAt.get(edit.row);
      if (!run) return edit;
      const old = cellsIn(table, run, column);
      // In a table with no header, only its value shows a new column to be that of the guesses.
      if (isAligned[column] === false || isChecksummedNote(value)) {
        const filled = run.filter((_, i) => old[i]);
        return (filled.length > 0 ? filled : [run[0]]).map((row) => ({ row, column, value }));
      }
      const tokens = splitGroups(value).map((token) => (token === GAP ? '' : withoutBraces(token)));
      const targets = [wordRows(run), wordRows(run).filter((row) => !isMark([row]))].find(
        ({ length }) => length === tokens.length || tokens.length === 0,
      );
      return (targets ?? [])
        .map((row, i) => ({ row, column, value: tokens.at(i) ?? '' }))
        .filter(({ row, value: fresh }) => fresh !== (table[row][column] ?? ''));
    });
  }
  return { unit: morphs ? 'morphs' : 'words', rows: folded, unfold };
}

const isAlignedHeading = (name: string): boolean =>
  name === '' || / \((?:morphs|words)\)$/.test(name) || ALIGNED_ROLES.test(hintOf(name).role ?? '');
