import { widthOf, type ColumnUnit } from './columns.js';

/** One word of a bundle. Each row has one cell for the word, or one for each of its morphs. */
export interface GridWord {
  rows: (readonly string[])[];
  /** The widths that the word and its morphs' columns had, which are kept where they suffice. */
  width?: number;
  morphWidths?: number[];
}

/** Lays words out as Toolbox does: each column as wide as its widest cell, and one space more. */
export function layOut(
  words: readonly GridWord[],
  isWordRow: readonly boolean[],
  unit: ColumnUnit,
): string[] {
  const lines = isWordRow.map(() => '');
  const widths = isWordRow.map(() => 0);
  let position = 0;
  /** Fills one column of the word rows or the others, and returns where the next could start. */
  const put = ({ rows }: GridWord, column: number, forWord: boolean): number => {
    let next = position;
    rows.forEach((cells, row) => {
      const text = isWordRow[row] === forWord && cells[column];
      if (!text) return;
      lines[row] += ' '.repeat(position - widths[row]) + text;
      widths[row] = position + widthOf(text, unit);
      next = Math.max(next, widths[row] + 1);
    });
    return next;
  };
  for (const word of words) {
    const end = Math.max(position + (word.width ?? 0), put(word, 0, true));
    const columns = Math.max(...word.rows.map((cells, row) => (isWordRow[row] ? 0 : cells.length)));
    for (let column = 0; column < columns; column++)
      position = Math.max(position + (word.morphWidths?.[column] ?? 0), put(word, column, false));
    position = Math.max(position, end);
  }
  return lines;
}
