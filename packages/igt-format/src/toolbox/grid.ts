import { oneLine } from '../lines.js';
import { Layout, type ColumnUnit } from './columns.js';

/** One word of a bundle. Each row has one cell for the word, or one for each of its morphs. */
export interface GridWord {
  rows: string[][];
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
  const layout = new Layout(isWordRow.length, unit);
  for (const { rows, width = 0, morphWidths } of words) {
    const put = (column: number, forWord: boolean): number =>
      Math.max(
        layout.position,
        ...rows.map((cells, row) =>
          isWordRow[row] === forWord ? layout.put(row, oneLine(cells[column] ?? '')) : 0,
        ),
      );
    const end = Math.max(layout.position + width, put(0, true));
    const columns = Math.max(...rows.map((cells, row) => (isWordRow[row] ? 0 : cells.length)));
    for (let column = 0; column < columns; column++) {
      layout.position = Math.max(
        layout.position + (morphWidths?.[column] ?? 0),
        put(column, false),
      );
    }
    layout.position = Math.max(layout.position, end);
  }
  return isWordRow.map((_, row) => layout.line(row));
}
