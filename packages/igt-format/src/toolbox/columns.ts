import { tokensOf } from './fields.js';

/** Toolbox pads by bytes, so in UTF-8 its columns look ragged. Other tools count characters. */
export type ColumnUnit = 'bytes' | 'characters';

export const UNITS: readonly ColumnUnit[] = ['bytes', 'characters'];

export function widthOf(text: string, unit: ColumnUnit): number {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    width += unit === 'characters' || code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
  return width;
}

export interface Placed {
  text: string;
  column: number;
}

export function place(value: string, unit: ColumnUnit): Placed[] {
  let [index, column] = [0, 0];
  return tokensOf(value).map((token) => {
    column += widthOf(value.slice(index, token.index), unit);
    index = token.index;
    return { text: token.text, column };
  });
}

/**
 * The indices of the tokens of `lower` under each token of `upper`. It is `undefined` unless
 * every cell is blank or starts at its column, and none runs into the next.
 */
export function cut(upper: string, lower: string, unit: ColumnUnit): number[][] | undefined {
  const columns = place(upper, unit).map(({ column }) => column);
  const cells = columns.map((): number[] => []);
  let at = -1;
  for (const [i, { text, column }] of place(lower, unit).entries()) {
    while (columns[at + 1] <= column) at++;
    if (at < 0 || (cells[at].length === 0 && columns[at] !== column)) return undefined;
    if (column + widthOf(text, unit) >= columns[at + 1]) return undefined;
    cells[at].push(i);
  }
  return cells;
}

/** Builds aligned lines, column by column. */
export class Layout {
  private readonly lines: string[];
  private readonly widths: number[];
  /** Where the next column starts. */
  position = 0;

  constructor(
    rows: number,
    private readonly unit: ColumnUnit,
  ) {
    this.lines = Array<string>(rows).fill('');
    this.widths = Array<number>(rows).fill(0);
  }

  /** Puts text in a row at the current column, and returns where the next column could start. */
  put(row: number, text: string): number {
    if (text === '') return this.position;
    this.lines[row] += ' '.repeat(this.position - this.widths[row]) + text;
    this.widths[row] = this.position + widthOf(text, this.unit);
    return this.widths[row] + 1;
  }

  line(row: number): string {
    return this.lines[row];
  }
}
