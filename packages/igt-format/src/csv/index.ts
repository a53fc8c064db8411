import type { Format } from '../format.js';
import { findHeader, gridEdits, gridOf, looksLikeCorpus, readGrid } from '../grid/index.js';
import type { Header } from '../grid/header.js';
import { assertRowsFit } from '../grid/layout.js';
import {
  assertNotStacked,
  columnOfRowNames,
  placeOfGlosses,
  readStacked,
} from '../grid/stacked.js';
import { tally, type TierOptions } from '../shared/choices.js';
import { hintOf, TIER_OPTIONS } from '../shared/evidence/index.js';
import { hasExamples } from '../text/index.js';
import { hasWikiExamples } from '../text/wiki.js';
import { editCsv, formatCsv, guardFormula, unguardFormula } from './edits.js';
import { peekCsv, readCsv, type CsvRow, type CsvTable } from './rows.js';

export * from './edits.js';
export * from './rows.js';

function assertFits({ rows, delimiter }: CsvTable, options: TierOptions): void {
  assertRowsFit(rows, findHeader(rows, options), delimiter);
}

const gridIn = ({ rows }: CsvTable) =>
  rows.map(({ cells, line }) => ({ cells: cells.map(unguardFormula), line }));

/** Prose has commas too, but not as many on every line, and it has a space after them. */
function isEvenlyDivided({ rows, delimiter }: CsvTable): boolean {
  const width = rows.at(-1)?.cells.length ?? 0;
  const even = rows.filter(
    ({ cells }) => cells.length === width && !cells.some((cell) => /^ \S/.test(cell)),
  );
  // Plain text may have a number before each sentence, as well as a translation after it.
  const isPlainText = delimiter === '\t' && findHeader(rows, {}).row === undefined;
  return width > 1 && even.length > 1 && even.length >= 0.8 * rows.length && !isPlainText;
}

/** Tabs also lay out examples as they are typed, and put a translation after a plain sentence. */
function isTabbedText({ rows, source }: CsvTable, divided: CsvRow[], { names }: Header): boolean {
  if (divided.every(({ cells }) => cells.length === 2))
    return names.length !== 2 || /\s/.test(names[1]) || hintOf(names[1]).role !== 'translation';
  // A spreadsheet's rows are mostly as wide as one another, and typed lines are not.
  const [[, alike]] = tally(divided.map(({ cells }) => String(cells.length)));
  const isTable = alike * 2 > divided.length && placeOfGlosses(rows) === 'beside';
  return !isTable && hasExamples(source.slice(0, 50_000));
}

function detect(source: string, options: TierOptions = {}): boolean {
  if (/^\s*<|\0.?\0/.test(source.slice(0, 1000)) || hasWikiExamples(source)) return false;
  const table = peekCsv(source);
  const divided = table.rows.filter(({ cells }) => cells.length > 1);
  if (divided.length === 0 || divided.length * 2 < table.rows.length - 3) return false;
  const header = findHeader(table.rows, options);
  const isChosen = Object.values(TIER_OPTIONS).some((option) => options[option] !== undefined);
  if (header.named >= 2 || (isChosen && table.delimiter === '\t')) return true;
  if (columnOfRowNames(table.rows) !== undefined && readStacked(table.rows, options)) return true;
  if (table.delimiter === '\t' && isTabbedText(table, divided, header)) return false;
  if (isEvenlyDivided(table)) return true;
  const isProse = divided.every(({ cells }) => /^ \S/.test(cells[1]));
  return !isProse && looksLikeCorpus(table.rows, options);
}

/** A spreadsheet with one sentence a row, in columns for text, segmentation, gloss and translation. */
export const csv: Format<TierOptions> = {
  name: 'csv',
  extensions: ['.csv'],
  detect,
  read(source, options = {}) {
    const table = readCsv(source);
    const rows = gridIn(table);
    const stacked = readStacked(rows, options);
    if (!stacked) assertFits(table, options);
    return stacked ?? readGrid(rows, options);
  },
  // Excel reads UTF-8 only after a byte order mark.
  write: (sentences) => `\uFEFF${formatCsv(gridOf(sentences).map((row) => row.map(guardFormula)))}`,
  update(source, sentences, options = {}) {
    const table = readCsv(source);
    assertNotStacked(table.rows, options);
    assertFits(table, options);
    const edits = gridEdits(gridIn(table), sentences, options);
    return editCsv(
      table,
      edits.map((edit) => ({ ...edit, value: guardFormula(edit.value) })),
    );
  },
};
