// Tables that programs wrote or read often have more in their cells than the words.
import { GAP } from '../leipzig.js';
import { withoutStrong, withoutTags } from '../text/markdown.js';
import { braced } from '../typography.js';
import type { GridRow } from './rows.js';

const isNull = (cell: string): boolean => cell.length < 5 && /^(?:NA|#?N\/A|NULL|NaN)$/.test(cell);
const MARKUP = /\\(?:text[a-z]{2}|emph)\{|\{\\sc |<\/|&(?:#x?\d|nbsp;)|\*\*[^\s*]|^\[['"]|\S\|\S/;
const STYLED = /\\(textsc|textbf|textit|emph)\{([^{}]*)\}|\{\\(sc) ([^{}]*)\}/g;
const ITEM = /'([^']*)'(?:, ?|\]$)|"([^"]*)"(?:, ?|\]$)/gy;

const lineOf = (words: readonly string[]): string =>
  words.map((word) => braced(word) || GAP).join(' ');

/** The items of a list as Python or JSON writes it, with spaces between them. */
function withoutList(cell: string): string {
  if (!/^\[['"].*['"]\]$/.test(cell)) return cell;
  const items = [...cell.slice(1).matchAll(ITEM)];
  if (items.reduce((sum, [item]) => sum + item.length, 1) < cell.length) return cell;
  return lineOf(items.map(([item]) => item.replace(/^.|.(?:, ?|\])$/g, '')));
}

/** A cell that was copied from a web page, with its character references and perhaps a row of its own. */
function withoutHtml(cell: string): string {
  if (!/<\/td>|&[#n]/.test(cell)) return cell;
  const items = cell
    .split(/<\/td>\s*<td>/)
    .map((item) =>
      item
        .replaceAll('&nbsp;', ' ')
        .replace(/&#(x[\da-f]{1,5}|\d{1,6});/gi, (_, code: string) =>
          String.fromCodePoint(Number(`0${code}`)),
        ),
    );
  return items.length > 1 ? lineOf(items.map((item) => item.trim())) : items[0];
}

function withoutStyles(cell: string): string {
  const plain = cell.replace(STYLED, (_, name?: string, inner?: string, ...others: string[]) =>
    name === 'textsc' || !name ? (inner ?? others[1]).toUpperCase() : (inner ?? ''),
  );
  return withoutStrong(withoutTags(plain));
}

/** A bar is also a click, so it divides words only where a gloss has as many and the text agrees. */
function withoutBars(cells: string[]): string[] {
  const counts = cells.map((cell) => (/\s/.test(cell) ? 0 : cell.split('|').length - 1));
  const labelled = cells.findIndex((cell, i) => counts[i] > 0 && /\p{Lu}{2}/u.test(cell));
  const count = counts[labelled];
  const isShared = counts.some((own, i) => i !== labelled && own === count);
  const hasText = cells.some((cell) => cell.trim().split(/\s+/).length === count + 1);
  if (!isShared || !hasText) return cells;
  return cells.map((cell, i) => (counts[i] === count ? cell.replaceAll('|', ' ') : cell));
}

/** The rows without the LaTeX, HTML, Markdown and list syntax in their cells. */
export function withoutMarkup(rows: readonly GridRow[]): GridRow[] {
  return rows.map((row) => {
    if (!row.cells.some((cell) => MARKUP.test(cell))) return row;
    return {
      ...row,
      cells: withoutBars(row.cells.map((cell) => withoutStyles(withoutHtml(withoutList(cell))))),
    };
  });
}

/** Empties the cells that R, Python and Excel write for no value. `NA` may also gloss a word `na`. */
export function withoutNulls(rows: readonly GridRow[]): GridRow[] {
  return rows.map((row) => {
    if (!row.cells.some(isNull) || row.cells.some((cell) => /^[-=]?[Nn]a$/.test(cell))) return row;
    return { ...row, cells: row.cells.map((cell) => (isNull(cell) ? '' : cell)) };
  });
}
