// Some tables have no sentence in a row, but examples with a word in each cell and its gloss below.
import { GlosskitError } from '@glosskit/core';
import type { Corpus } from '../format.js';
import { countLabels, countMarks } from '../manuscript/evidence.js';
import type { TierOptions } from '../shared/choices.js';
import { hintOf } from '../shared/evidence/index.js';
import { readLines } from '../text/read.js';
import { findHeader, type Header } from './header.js';
import type { GridRow } from './rows.js';

const SAMPLED_ROWS = 100;
const SAMPLED_COLUMNS = 20;
const MOST_NAMES = 8;
/** The line under the first row of a Markdown table. */
const RULE = /^[\s:-]*$/;

const shapeOf = (cell: string): string => `${cell.trim().split(/\s+/).length} ${countMarks(cell)}`;

/** The shape of each cell that has divided words: as a form if it has no labels, or else as a gloss. */
function shapesIn({ cells }: GridRow): { forms: string[]; glosses: string[] } {
  const own = cells.slice(0, SAMPLED_COLUMNS);
  const shapes = (hasLabels: boolean): string[] =>
    own.map((cell) =>
      !cell.includes('\n') &&
      /\p{L}[-=]\w|\p{L}[-=]\p{L}/u.test(cell) &&
      countLabels(cell) > 0 === hasLabels
        ? shapeOf(cell)
        : '',
    );
  return { forms: shapes(false), glosses: shapes(true) };
}

const isRule = ({ cells }: GridRow): boolean =>
  cells.some((cell) => cell.includes('--')) && cells.every((cell) => RULE.test(cell));

/** Where most glosses stand in relation to their forms, if the table shows any. */
export function placeOfGlosses(rows: readonly GridRow[]): 'beside' | 'below' | undefined {
  const shapes = rows
    .slice(0, SAMPLED_ROWS)
    .filter((row) => !isRule(row))
    .map(shapesIn);
  let [beside, below] = [0, 0];
  shapes.forEach(({ forms, glosses }, row) => {
    const above = row > 0 ? shapes[row - 1].forms : [];
    if (glosses.some((shape, i) => shape && shape === above[i])) below++;
    else if (glosses.some((shape) => shape && forms.includes(shape))) beside++;
  });
  return beside > below ? 'beside' : below > beside ? 'below' : undefined;
}

/** The column that says what each row holds, as `Text`, `Gloss`, `Text`, `Gloss` do. */
export function columnOfRowNames(rows: readonly GridRow[]): number | undefined {
  return [0, 1, 2].find((column) => {
    const names = rows
      .slice(0, SAMPLED_ROWS)
      .flatMap(({ cells }) => cells.at(column)?.trim() || []);
    if (new Set(names).size > MOST_NAMES) return false;
    const glosses = names.filter((name) => name.length < 30 && hintOf(name).role === 'gloss');
    return (
      glosses.length > 1 &&
      glosses.length * MOST_NAMES >= names.length &&
      glosses.length < names.length
    );
  });
}

/** Drops the names of rows, and puts a blank row before each example. */
function withoutNames(rows: readonly GridRow[], column: number): GridRow[] {
  const names = rows.map(({ cells }) => cells.at(column)?.trim() ?? '');
  const top = names.slice(0, SAMPLED_ROWS);
  const first = top.find((name, i) => name && top.includes(name, i + 1));
  return rows.flatMap(({ cells, line }, i) => [
    ...(names[i] === first ? [{ cells: [], line }] : []),
    { cells: cells.slice(column + 1), line },
  ]);
}

/** Gives a row to each line of a cell that holds a whole example, and one to its translation. */
function unfolded(rows: readonly GridRow[], { names }: Header): GridRow[] {
  const named = names.findIndex((name) => hintOf(name).role === 'translation');
  return rows.flatMap(({ cells, line }) => {
    const at = cells.findIndex((cell, i) => i !== named && cell.trim().includes('\n'));
    if (at < 0) return [cells, []].map((own) => ({ cells: own, line }));
    const lines = [...cells[at].trim().split('\n'), cells.at(named < 0 ? at + 1 : named) ?? '', ''];
    return lines.map((text) => ({ cells: [text], line }));
  });
}

/** The rows of the examples, if their glosses stand below their words. */
function stackedRows(
  rows: readonly GridRow[],
  options: TierOptions,
): readonly GridRow[] | undefined {
  const top = rows.slice(0, SAMPLED_ROWS);
  const place = placeOfGlosses(top);
  if (place === 'beside') return undefined;
  const header = findHeader(top, options);
  if (place === 'below' && header.named < 2) {
    const column = columnOfRowNames(top);
    return column === undefined ? rows : withoutNames(rows, column);
  }
  const folded = top.filter(({ cells }) => cells.some((cell) => cell.includes('\n')));
  const isFolded =
    folded.length * 3 >= top.length && placeOfGlosses(unfolded(folded, header)) === 'below';
  return isFolded ? unfolded(rows, header) : undefined;
}

/** The table's examples, unless it has a sentence in each row. */
export function readStacked(rows: readonly GridRow[], options: TierOptions): Corpus | undefined {
  const isChosen = options.textTier ?? options.morphTier ?? options.glossTier;
  const kept = isChosen ? undefined : stackedRows(rows, options)?.filter((row) => !isRule(row));
  if (!kept) return undefined;
  const corpus = readLines(
    kept.map(({ cells }) =>
      cells
        .map((cell) => cell.replace(/\s+/g, ' ').trim())
        .join('\t')
        .trimEnd(),
    ),
  );
  if (!corpus.sentences.some(({ words }) => words.some(({ morphs }) => morphs.length > 0)))
    return undefined;
  for (const item of [...corpus.sentences, ...corpus.problems])
    if (item.line) item.line = kept[item.line - 1].line;
  return corpus;
}

export function assertNotStacked(rows: readonly GridRow[], options: TierOptions): void {
  if (!readStacked(rows, options)) return;
  throw new GlosskitError({
    code: 'read-only-format',
    message: 'This table has its glosses below its words, so it can be read but not changed.',
    remedy: 'Convert it to another format first, such as aligned text.',
  });
}
