// Some tables have no sentence in a row, but examples with a word in each cell and its gloss below.
import { GlosskitError } from '@glosskit/core';
import type { Corpus } from '../format.js';
import { countLabels, countMarks } from '../manuscript/evidence.js';
import type { TierOptions } from '../shared/choices.js';
import { readLines } from '../text/read.js';
import { findHeader } from './header.js';
import type { GridRow } from './rows.js';

const SAMPLED_ROWS = 100;
const SAMPLED_COLUMNS = 20;
/** The line under the first row of a Markdown table. */
const RULE = /^[\s:-]*$/;

const shapeOf = (cell: string): string => `${cell.trim().split(/\s+/).length} ${countMarks(cell)}`;

/** The shape of each cell that has divided words: as a form if it has no labels, or else as a gloss. */
function shapesIn({ cells }: GridRow): { forms: string[]; glosses: string[] } {
  const own = cells.slice(0, SAMPLED_COLUMNS);
  const shapes = (hasLabels: boolean): string[] =>
    own.map((cell) =>
      /\p{L}[-=]\w|\p{L}[-=]\p{L}/u.test(cell) && countLabels(cell) > 0 === hasLabels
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

/** The table's examples, if their glosses stand in the row below their words. */
export function readStacked(rows: readonly GridRow[], options: TierOptions): Corpus | undefined {
  const isChosen = options.textTier ?? options.morphTier ?? options.glossTier;
  if (isChosen || placeOfGlosses(rows) !== 'below' || findHeader(rows, options).named >= 2)
    return undefined;
  const kept = rows.filter((row) => !isRule(row));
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
