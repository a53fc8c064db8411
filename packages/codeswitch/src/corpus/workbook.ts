import {
  createWorkbook,
  editSheet,
  readSheets,
  sheetNamed,
  type Sheet,
} from '@glosskit/igt-format/xlsx';
import { gridEdits, gridOf, readGrid } from './grid/index.js';
import { isBlank, layoutByHeadings } from './grid/layout.js';
import type { Codec, Reading, ReadOptions } from './types.js';

/** The sheet to read, and the others that could be. */
async function chooseSheet(
  bytes: Uint8Array,
  { sheet, textColumn }: ReadOptions,
): Promise<Sheet[]> {
  const sheets = await readSheets(bytes);
  if (sheet !== undefined) return [sheetNamed(sheets, sheet)];
  const filled = sheets.filter(({ isHidden, rows }) => !isHidden && !rows.every(isBlank));
  const headed = filled.filter(({ rows }) => layoutByHeadings(rows, textColumn));
  return [headed, filled].find(({ length }) => length > 0) ?? sheets.slice(0, 1);
}

export const xlsx: Codec<Uint8Array, Promise<Uint8Array>, Promise<Reading>> = {
  async read(bytes, options) {
    const [sheet, ...others] = await chooseSheet(bytes, options);
    const reading = readGrid(sheet.rows, options);
    if (others.length > 0) {
      reading.problems.push({
        code: 'other-sheets',
        message: `Only the sheet "${sheet.name}" was read, though others may hold text too.`,
        remedy: 'Choose each of them in turn.',
        option: 'sheet',
        candidates: others.map(({ name }) => name),
      });
    }
    return reading;
  },
  async update(bytes, sentences, options) {
    const [{ name, rows }] = await chooseSheet(bytes, options);
    return editSheet(bytes, name, gridEdits(rows, sentences, options));
  },
  write: (sentences, options) => createWorkbook(gridOf(sentences, options), 'Labels'),
};
