/** Toolbox pads by bytes, so in UTF-8 its columns look ragged. Other tools count characters. */
export type ColumnUnit = 'bytes' | 'characters';

export const UNITS: readonly ColumnUnit[] = ['bytes', 'characters'];

export function widthOf(text: string, unit: ColumnUnit): number {
  let width = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const isSurrogate = code >= 0xd800 && code < 0xe000;
    if (unit === 'characters') width += isSurrogate ? 0.5 : 1;
    else width += code < 0x80 ? 1 : code < 0x800 || isSurrogate ? 2 : 3;
  }
  return Math.ceil(width);
}

/** Only ASCII spaces separate columns: a no-break space is part of its word. */
export const tokensOf = (value: string): string[] => value.match(/[^ \t\n]+/g) ?? [];

/** The tokens of a field, and the columns that they stand in. */
export class Row {
  readonly tokens: string[];
  /** Whether bytes and characters give the same columns. */
  readonly isAscii: boolean;
  private readonly placed: Partial<Record<ColumnUnit, { starts: number[]; ends: number[] }>> = {};

  constructor(readonly value: string) {
    this.tokens = tokensOf(value);
    this.isAscii = !/[\u0080-\uffff]/.test(value);
  }

  columns(unit: ColumnUnit): { starts: number[]; ends: number[] } {
    const known = this.placed[this.isAscii ? 'bytes' : unit];
    if (known) return known;
    const [starts, ends]: number[][] = [[], []];
    let [index, column] = [0, 0];
    for (const token of this.tokens) {
      const at = this.value.indexOf(token, index);
      starts.push((column += at - index));
      ends.push((column += this.isAscii ? token.length : widthOf(token, unit)));
      index = at + token.length;
    }
    return (this.placed[this.isAscii ? 'bytes' : unit] = { starts, ends });
  }

  /**
   * The indices of the tokens of `lower` under each of this row's. It is `undefined` unless every
   * cell is blank or starts at its column, and none runs into the next.
   */
  cut(lower: Row, unit: ColumnUnit): number[][] | undefined {
    const { starts: columns } = this.columns(unit);
    const { starts, ends } = lower.columns(unit);
    const cells = columns.map((): number[] => []);
    for (let i = 0, at = -1; i < starts.length; i++) {
      while (at + 1 < columns.length && columns[at + 1] <= starts[i]) at++;
      if (at < 0 || (cells[at].length === 0 && columns[at] !== starts[i])) return undefined;
      if (at + 1 < columns.length && ends[i] >= columns[at + 1]) return undefined;
      cells[at].push(i);
    }
    return cells;
  }

  /** The same in each unit that works. */
  cuts(lower: Row): number[][][] {
    const units = this.isAscii && lower.isAscii ? UNITS.slice(0, 1) : UNITS;
    return units.map((unit) => this.cut(lower, unit)).filter((cells) => cells !== undefined);
  }
}
