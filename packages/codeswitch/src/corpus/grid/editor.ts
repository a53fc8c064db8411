import type { CellEdit } from '@glosskit/igt-format/csv';
import { placesOf, plainHeading } from '../headings.js';
import { cellAt, type GridRow, type Layout } from './layout.js';

/** A column of labels or marks: its heading when it is new, and the headings that it may have. */
export interface OwnColumn {
  heading: string;
  known?: readonly string[];
}

/** -1 if the table has no such column. */
export const placeOf = ({ headings }: Layout, { heading, known }: OwnColumn): number =>
  placesOf(headings, known ?? [plainHeading(heading)]).at(0) ?? -1;

/** Collects changes to cells, and adds a column when it first gets a value. */
export class GridEditor {
  readonly edits: CellEdit[] = [];
  private readonly places = new Map<OwnColumn, number>();
  private width: number;

  constructor(
    private readonly rows: readonly GridRow[],
    private readonly layout: Layout,
    columns: readonly OwnColumn[],
  ) {
    this.width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
    for (const column of columns) this.places.set(column, placeOf(layout, column));
  }

  get(row: number, column: OwnColumn): string {
    return cellAt(this.rows[row], this.places.get(column) ?? -1);
  }

  /** Sets a column's cells. Each value comes with the place of its row. */
  fill(column: OwnColumn, values: readonly (readonly [row: number, value: string])[]): void {
    const changed = values.filter(([row, value]) => value !== this.get(row, column).trim());
    let place = this.places.get(column) ?? -1;
    if (place < 0 && changed.length > 0)
      this.edits.push({
        row: this.layout.header,
        column: (place = this.width++),
        value: column.heading,
      });
    for (const [row, value] of changed) this.edits.push({ row, column: place, value });
  }
}

/** A row's other cells, by their headings. */
export function fieldsOf(
  row: GridRow,
  { headings }: Layout,
  own: readonly number[],
): [string, string][] {
  return headings.flatMap((heading, column) =>
    own.includes(column) ? [] : [[heading, cellAt(row, column).trim()]],
  );
}
