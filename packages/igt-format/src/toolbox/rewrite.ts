// Gives a bundle's lines new cells, in two ways: laid out again, or spliced in where they have drifted.
import type { Field } from '../sfm/index.js';
import type { ReadBundle } from './bundle.js';
import { Row, tokensOf, type ColumnUnit } from './columns.js';
import { layOut, type GridWord } from './grid.js';
import { isWordRow, type RowKey, type Stack } from './words.js';

/** The new value of each line, and of other fields that stood in the words' columns. */
export type Rewritten = Map<RowKey | Field, string>;

export const sameCells = (a: readonly string[] = [], b: readonly string[] = []): boolean =>
  a === b || tokensOf(a.join(' ')).join(' ') === tokensOf(b.join(' ')).join(' ');

/** Replaces the cells of the words that changed. Every other character stays. */
function splice(
  value: string,
  before: (readonly string[])[],
  after: (readonly string[])[],
): string {
  let [result, copied, at] = ['', 0, 0];
  const put = (start: number, end: number, text: string): void => {
    result += value.slice(copied, start);
    copied = end;
    if (text === '') result = result.replace(/ $/, '');
    else
      result += (/\S$/.test(result) ? ' ' : '') + text + (/\S/.test(value.charAt(end)) ? ' ' : '');
  };
  before.forEach((cells, w) => {
    const [old, fresh] = [cells, after[w]].map((own) => tokensOf(own.join(' ')));
    const spans = old.map((token) => {
      const start = value.indexOf(token, at);
      return [start, (at = start + token.length)];
    });
    if (old.length === fresh.length) {
      spans.forEach(([start, end], i) => old[i] === fresh[i] || put(start, end, fresh[i]));
    } else put(spans.at(0)?.[0] ?? at, at, fresh.join(' '));
  });
  return result + value.slice(copied);
}

export function spliced(
  read: ReadBundle,
  stacks: readonly Stack[],
  keys: readonly RowKey[],
): Rewritten {
  const column = (own: readonly Stack[], key: RowKey) => own.map((stack) => stack.get(key) ?? []);
  const old = read.words.map(({ stack }) => stack);
  return new Map(
    keys.map((key) => [
      key,
      splice(read.rows.get(key)?.value ?? '', column(old, key), column(stacks, key)),
    ]),
  );
}

/** Whether every line that was read stands in columns. */
export function isInColumns({ rows, unread }: ReadBundle): boolean {
  const anchor = rows.get('morph') ?? rows.get('words');
  return [...rows].every(([key, row]) => {
    const upper = key === 'morph' || isWordRow(key) ? rows.get('words') : anchor;
    return !unread.includes(key) && (!upper || upper === row || upper.cuts(row).length > 0);
  });
}

const gapsBetween = (columns: readonly number[]): number[] =>
  columns.map((column, i) => (columns[i + 1] ?? column) - column);

/** `others` are the bundle's remaining fields. Those with a token over each word move with it. */
export function laidOut(
  read: ReadBundle,
  stacks: readonly Stack[],
  keys: readonly RowKey[],
  others: readonly Field[],
  unit: ColumnUnit,
): Rewritten {
  const [wordRow, morphRow] = [read.rows.get('words'), read.rows.get('morph')];
  const companions = others.flatMap((field) => {
    const row = new Row(field.value);
    const isAligned = wordRow?.cuts(row).some((cells) => cells.every((cell) => cell.length === 1));
    return isAligned && !read.isDetached && row.tokens.length > 1
      ? { field, tokens: row.tokens }
      : [];
  });
  // With its analysis gone, the text needs no padding.
  const keepsWidths = keys.length > 1 && (!wordRow || !morphRow || wordRow.cut(morphRow, unit));
  const [wordWidths, morphWidths] = [wordRow, morphRow].map((row) =>
    keepsWidths && row ? gapsBetween(row.columns(unit).starts) : [],
  );
  let next = 0;
  const grid = stacks.map((stack, w): GridWord => {
    const old = read.words[w].stack.get('morph') ?? [];
    const widths = morphWidths.slice(next, (next += old.length)).slice(0, -1);
    const isKept = sameCells(old, stack.get('morph'));
    const isEmptied = !isKept && stack.get('morph')?.every((cell) => !/[^*]/.test(cell));
    return {
      rows: [
        ...keys.map((key) => stack.get(key) ?? []),
        ...companions.map(({ tokens }) => [tokens[w]]),
      ],
      width: isEmptied ? 0 : wordWidths[w],
      morphWidths: isKept ? widths : [],
    };
  });
  const lines = layOut(grid, [...keys.map(isWordRow), ...companions.map(() => true)], unit);
  return new Map(
    [...keys, ...companions.map(({ field }) => field)].map((key, r) => [key, lines[r]]),
  );
}
