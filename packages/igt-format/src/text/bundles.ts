// A bundle is two or more lines whose words stand under one another.
import { isPunctuation } from '../labels.js';
import { dropMargin, isEven, takeJudgment, type Rows } from '../manuscript/columns.js';
import {
  countLabels,
  countMarks,
  isAllGaps,
  isPartsOfSpeech,
  spells,
} from '../manuscript/evidence.js';
import { joinSpacedMarks, splitGroups } from '../typography.js';
import { displayWidth } from './aligned.js';
import { endsRows, isQuotation } from './line-kinds.js';
import { takeNumber } from './numbering.js';

export interface Bundle {
  rows: Rows;
  /** How many signs there are, beside the words lining up, that these lines are an example. */
  evidence: number;
}

const MOST_ROWS = 5;
const isParagraph = (line: string): boolean => line.length > 600 && !/\S(?: {2}|\t)/.test(line);
const CELL = /\S+(?:[^\S\t]\S+)*/g;

export const wordsOf = (line: string): string[] =>
  splitGroups(line).map((word) => word.replace(/\{([^{}]* [^{}]*)\}/g, '$1'));

/** Cells that are padded to start under those of the first line, with blanks where a line has none. */
function byPosition(lines: readonly string[]): Rows | undefined {
  if (!/\S {2,}\S/.test(lines[0])) return undefined;
  const placed = lines.map((line) => {
    let [column, measured] = [0, 0];
    return new Map(
      Array.from(line.matchAll(CELL), ({ 0: text, index }) => {
        column += displayWidth(line.slice(measured, index));
        measured = index;
        return [column, text];
      }),
    );
  });
  const [first] = placed;
  if (first.size < 2 || placed.some((cells) => [...cells.keys()].some((at) => !first.has(at))))
    return undefined;
  // A line of prose is one long cell, which overruns the second column.
  const [start, second] = first.keys();
  if (placed.some((cells) => start + displayWidth(cells.get(start) ?? '') >= second))
    return undefined;
  return placed.map((cells) => [...first.keys()].map((at) => cells.get(at) ?? ''));
}

/** Cells between single tabs, as a table gives them, where a blank is a cell too. */
function byTabs(lines: readonly string[]): Rows | undefined {
  const rows = lines.map((line) => line.split('\t').map((cell) => cell.trim()));
  if (rows[0].length < 2 || !isEven(rows)) return undefined;
  const used = [...rows[0].keys()].filter((i) => rows.some((cells) => cells[i] !== ''));
  const filled = rows.map((cells) => cells.filter(Boolean).length);
  if (used.length < 2 || filled.some((count) => count < 2)) return undefined;
  return rows.map((cells) => used.map((i) => cells[i]));
}

function byGutters(lines: readonly string[]): Rows | undefined {
  const rows = lines.map((line): string[] => line.match(CELL) ?? []);
  dropMargin(rows);
  return rows[0].length > 1 && isEven(rows) ? rows : undefined;
}

/** Whether the rows are even once judgments, margins, punctuation and spaced hyphens are allowed for. */
function isEvenInWords(rows: Rows): boolean {
  if (isEven(rows)) return true;
  const tidy = rows.map((cells) => [...cells]);
  takeJudgment(tidy);
  dropMargin(tidy);
  const words = tidy.map((cells) =>
    joinSpacedMarks(cells).filter((cell) => !isPunctuation(cell) || /^[*?]{3}/.test(cell)),
  );
  return isEven(tidy) || isEven(words);
}

/** Whether most words that are divided on one row are divided alike on the next. */
export function hasParallelMarks(upper: readonly string[], lower: readonly string[]): boolean {
  const counts = upper.map((cell, i) => [countMarks(cell), countMarks(lower.at(i) ?? '')]);
  const divided = counts.filter(([one, other]) => one + other > 0);
  return divided.filter(([one, other]) => one === other).length > 0.6 * divided.length;
}

/** Whether a line has clearly more grammatical labels than the words above it. */
export function isGlossOf(line: string, words: string): boolean {
  return /\p{Ll}|\d|[-=.]/u.test(line) && countLabels(line) > 2 * countLabels(words);
}

const MARGIN_NAME =
  /\S(\s+)(\p{Lu}[\p{L}\p{M}'’-]{2,30}(?:,? [\p{Lu}(][^\s]{1,30}(?: [\d:–)]{1,12}){0,2}){0,3})\s*$/u;

/** A language's name to the right of the words. It follows their end, or stands clear of all the columns. */
export function nameInMargin([first, ...below]: readonly string[]): string | undefined {
  const match = below.length > 0 && first.length < 400 ? MARGIN_NAME.exec(first) : null;
  if (!match) return undefined;
  const [, gap, name] = match;
  const words = first.slice(0, match.index + 1);
  if (wordsOf(words).length !== wordsOf(below[0]).length) return undefined;
  const start = displayWidth(words) + gap.length;
  const isClear = gap.length > 2 && below.every((line) => displayWidth(line.trimEnd()) + 2 < start);
  return isClear || /\t\s*\t/.test(gap) || /\p{L}[.?!]$/u.test(words) ? name : undefined;
}

/** Divides lines into the same columns, if they have them. */
export function bundleOf(written: readonly string[]): Bundle | undefined {
  const name = nameInMargin(written);
  const lines = name
    ? written.with(0, written[0].trimEnd().slice(0, -name.length).trimEnd())
    : written;
  const words = lines.map(wordsOf);
  const inColumns = byPosition(lines) ?? byGutters(lines) ?? byTabs(lines);
  const hasPhrases = inColumns?.some((cells) => cells.some((cell) => /(?:\s\S+){3}/.test(cell)));
  const isSet = inColumns && !hasPhrases;
  const isByColumn = isSet && (!isEven(words) || inColumns.some((cells) => cells.includes('')));
  if (!isByColumn && !isEvenInWords(words)) return undefined;
  const rows = isByColumn ? inColumns : words;
  const below = rows.slice(1);
  const signs = [
    isSet && rows[0].length > (lines[0].includes('\t') ? 2 : 1),
    lines.slice(1).some((line) => isGlossOf(line, lines[0])),
    below.some((cells, i) => hasParallelMarks(rows[i], cells)),
    rows.length > 2 &&
      (isAllGaps(rows[1]) || (spells(lines[0], lines[1]) && !spells(lines[1], lines[2]))),
  ];
  return { rows, evidence: signs.filter(Boolean).length };
}

/** The longest bundle at the start of `lines`. It ends with its glosses, or with categories below them. */
function bundleAtStart(lines: readonly string[]): Bundle | undefined {
  // Words, morphs and glosses in columns are the commonest case, and need no search.
  const usual = lines.length === 3 ? bundleOf(lines) : undefined;
  if (usual && usual.evidence > 2 && spells(lines[0], lines[1])) return usual;
  let found: Bundle | undefined;
  for (let count = 2; count <= lines.length; count++) {
    const last = lines[count - 1];
    const isComplete =
      found &&
      isGlossOf(lines[count - 2], lines[0]) &&
      !(count === 3 && spells(lines[0], lines[1]));
    if (isComplete && !isGlossOf(last, lines[0]) && !isPartsOfSpeech(last)) break;
    const longer = bundleOf(lines.slice(0, count));
    if (!longer && (found || count > 2)) break;
    found = longer;
  }
  return found;
}

/**
 * A line of words above one of glosses that does not align with it. It is read, and then reported.
 * `isFramed` says that a translation follows, which is evidence enough without labels.
 */
export function misalignedBundle(
  [upper, lower = '']: readonly string[],
  isFramed: boolean,
): Bundle | undefined {
  const isGlossy = isGlossOf(lower, upper);
  if (!lower || !(isGlossy || isFramed)) return undefined;
  const rows = [upper, lower].map(wordsOf);
  const [shorter, longer] = rows.map(({ length }) => length).sort((a, b) => a - b);
  if (longer > (isGlossy ? 2 : 0) + shorter * 1.5) return undefined;
  const isDense = isGlossy && countMarks(upper) > 0 && countLabels(lower) * 4 >= rows[1].length;
  // A line that ends as a sentence does is the example itself, below its heading.
  const isHeaded = !isGlossy && (/[.?!]\s*$/.test(lower) || /:\s*$/.test(upper));
  return isDense || (isFramed && !isHeaded) ? { rows, evidence: Number(isGlossy) } : undefined;
}

/** The lines from `at` that could be rows, where `first` is the first without any number. */
export function rowsAt(lines: readonly string[], at: number, first = lines[at]): string[] {
  const below = lines.slice(at + 1, at + MOST_ROWS);
  // If what looks like a number is the first word, the morphs below repeat it.
  const end = below.findIndex((line) => endsRows(line) && !(takeNumber(line) && takeNumber(first)));
  return [first, ...(end < 0 ? below : below.slice(0, end))];
}

export function bundleAt(lines: readonly string[], at: number, first?: string): Bundle | undefined {
  const rows = rowsAt(lines, at, first);
  if (rows.length < 2 || isParagraph(rows[0])) return undefined;
  const misaligned = (): Bundle | undefined => {
    const bundle = misalignedBundle(rows, rows.length === 2 && isQuotation(lines[at + 2]));
    return bundle && !bundleAtStart(rows.slice(1)) ? bundle : undefined;
  };
  return bundleAtStart(rows) ?? misaligned();
}
