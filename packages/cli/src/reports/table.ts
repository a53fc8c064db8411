import { styleText } from 'node:util';
import { displayWidth } from '@glosskit/igt-format/text';

export type Row = readonly (string | number)[];

export interface TableOptions {
  /** How many leading columns align left; the rest hold figures and align right. */
  textColumns?: number;
  header?: boolean;
}

export const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;

/** Lays rows out in columns, for standard output. */
export function formatTable(
  rows: readonly Row[],
  { textColumns = 1, header = true }: TableOptions = {},
): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, i) => Math.max(...cells.map((row) => displayWidth(row[i]))));
  const pad = (cell: string, i: number): string => {
    const space = ' '.repeat(widths[i] - displayWidth(cell));
    return i < textColumns ? cell + space : space + cell;
  };
  const lines = cells.map((row) => row.map(pad).join('  ').trimEnd());
  if (header && process.stdout.isTTY && process.stdout.hasColors()) {
    lines[0] = styleText('bold', lines[0]);
  }
  return `${lines.join('\n')}\n`;
}
