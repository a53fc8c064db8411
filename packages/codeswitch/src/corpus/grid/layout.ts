import { GlosskitError } from '@glosskit/core';
import {
  LANGUAGE_HEADINGS,
  placesOf,
  plainHeading,
  TEXT_HEADINGS,
  TOKEN_HEADINGS,
} from '../headings.js';

export interface GridRow {
  cells: readonly string[];
  line: number;
}

/** Where a table has its headings and its text. */
export interface Layout {
  /** The place of the row of headings. */
  header: number;
  headings: string[];
  /** The column of the sentences, or of the tokens. */
  text: number;
  rows: 'sentences' | 'tokens';
}

/** How many filled rows may come before the headings, as titles do. */
const MOST_TITLES = 10;
const SAMPLED_ROWS = 200;
/** Cells with this many words on average are prose. */
const PROSE_WORDS = 2;
const MOST_HEADING_WORDS = 5;

export const cellAt = ({ cells }: GridRow, column: number): string =>
  column >= 0 && column < cells.length ? cells[column] : '';

export const isBlank = ({ cells }: GridRow): boolean => cells.every((cell) => cell.trim() === '');

const wordsIn = (cell: string): number => cell.match(/\S*\p{L}\S*/gu)?.length ?? 0;
const filledIn = ({ cells }: GridRow): number => cells.filter((cell) => cell.trim()).length;

function meanWords(rows: readonly GridRow[], column: number): number {
  const cells = rows.map((row) => cellAt(row, column)).filter((cell) => cell.trim());
  return cells.reduce((sum, cell) => sum + wordsIn(cell), 0) / (cells.length || 1);
}

/** The mean number of words in each column, but for those that tagging added. */
const proseIn = (headings: readonly string[], body: readonly GridRow[]): number[] =>
  headings.map((heading, column) => (heading.startsWith('token_') ? 0 : meanWords(body, column)));

/** The layout that the row's headings name, if they do. */
function namedLayout(
  rows: readonly GridRow[],
  header: number,
  textColumn?: string,
): Layout | undefined {
  const headings = rows[header].cells.map((cell) => cell.trim());
  const body = rows.slice(header + 1, header + 1 + SAMPLED_ROWS);
  const wanted = textColumn === undefined ? undefined : [plainHeading(textColumn)];
  const texts = placesOf(headings, wanted ?? TEXT_HEADINGS);
  const token = placesOf(headings, TOKEN_HEADINGS).at(0);
  const isLabelled = placesOf(headings, LANGUAGE_HEADINGS).length > 0;
  const text = texts.find((column) => meanWords(body, column) >= PROSE_WORDS);
  const hasTokens = token !== undefined && meanWords(body, token) < PROSE_WORDS;
  if (hasTokens && (wanted ? texts[0] === token : isLabelled || text === undefined))
    return { header, headings, text: token, rows: 'tokens' };
  const hasProse = () => proseIn(headings, body).some((words) => words >= PROSE_WORDS);
  // A column called `post` or `sentence` may only number them.
  const plain = texts.find(
    (place) => wanted || /^(?:full)?te[xk]s?t/.test(plainHeading(headings[place])),
  );
  const column = text ?? plain ?? (hasProse() ? undefined : texts.at(0));
  return column === undefined ? undefined : { header, headings, text: column, rows: 'sentences' };
}

/** The first filled rows, those that span the table before titles. */
function possibleHeaders(rows: readonly GridRow[]): number[] {
  const filled = rows.slice(0, SAMPLED_ROWS).flatMap((row, at) => (isBlank(row) ? [] : at));
  const isWide = (at: number): boolean => filledIn(rows[at]) > 1;
  const first = filled.slice(0, MOST_TITLES);
  return first.some(isWide) ? first.filter(isWide) : first;
}

export function layoutByHeadings(
  rows: readonly GridRow[],
  textColumn?: string,
): Layout | undefined {
  for (const header of possibleHeaders(rows)) {
    const layout = namedLayout(rows, header, textColumn);
    if (layout) return layout;
  }
  return undefined;
}

/** Finds the text by its heading, or else as the one column that is clearly prose. */
export function findLayout(rows: readonly GridRow[], textColumn?: string): Layout {
  const named = layoutByHeadings(rows, textColumn);
  if (named) return named;
  const possible = possibleHeaders(rows);
  const widest = Math.max(...possible.map((at) => filledIn(rows[at])));
  const header = possible.find((at) => filledIn(rows[at]) >= widest - 1) ?? 0;
  const headings = rows.at(header)?.cells.map((cell) => cell.trim()) ?? [];
  const body = rows.slice(header + 1, header + 1 + SAMPLED_ROWS);
  const words = proseIn(headings, body);
  const text = words.indexOf(Math.max(...words));
  const line = rows.at(header)?.line;
  const isData = (heading: string) => /^\d[\d\s./:-]*$/.test(heading);
  if (
    text >= 0 &&
    (headings.some(isData) ||
      wordsIn(headings[text]) >= Math.min(MOST_HEADING_WORDS, Math.max(3, words[text] / 2)))
  ) {
    const remedy = 'Add a first row that names the columns, with "text" above the text.';
    throw new GlosskitError({
      code: 'no-header',
      message: 'The table has no headings.',
      remedy,
      line,
    });
  }
  const isClear =
    words[text] >= PROSE_WORDS && words.every((mean, at) => at === text || mean <= words[text] / 2);
  if (isClear && textColumn === undefined) return { header, headings, text, rows: 'sentences' };
  throw new GlosskitError({
    code: textColumn === undefined ? 'ambiguous-choice' : 'unknown-choice',
    message:
      textColumn === undefined
        ? 'It is not clear which column holds the text.'
        : `The table has no column "${textColumn}".`,
    remedy: 'Choose one.',
    option: 'textColumn',
    candidates: headings.filter(Boolean).slice(0, 50),
    line,
  });
}
