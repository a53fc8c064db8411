// A workbook as rows of text. The code behind each call is loaded when it is first needed.
import { GlosskitError, type Problem } from '@glosskit/core';
import type { CellEdit } from '../csv/edits.js';
import { matchKey } from '../labels.js';
import { zipListing } from '../zip/listing.js';
import type { Sheet } from './workbook.js';

export type { Sheet, CellEdit };

export const isWorkbook = (bytes: Uint8Array): boolean =>
  zipListing(bytes).includes('xl/workbook.xml');

/** Every sheet, in the order of the tabs. A formula gives the value that it last showed. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  return (await import('./workbook.js')).readSheets(bytes);
}

/** Sets cells of one sheet to text, and keeps everything else. A cell with a formula is left alone. */
export async function editSheet(
  bytes: Uint8Array,
  name: string,
  edits: readonly CellEdit[],
): Promise<Uint8Array> {
  return (await import('./edit.js')).editSheet(bytes, name, edits);
}

/** A new workbook with one sheet, whose first row is its header. */
export async function createWorkbook(
  rows: readonly (readonly string[])[],
  name = 'Sheet1',
): Promise<Uint8Array> {
  return (await import('./create.js')).createWorkbook(rows, name);
}

/** The sheet with this name, in any case, or else with this number, counting from 1. */
export function sheetNamed(sheets: readonly Sheet[], wanted: string): Sheet {
  const key = (name: string): string => matchKey(name).trim().toLowerCase();
  const numbered = /^[1-9]\d*$/.test(wanted) ? sheets.at(Number(wanted) - 1) : undefined;
  const sheet = sheets.find(({ name }) => key(name) === key(wanted)) ?? numbered;
  if (sheet) return sheet;
  throw new GlosskitError({
    code: 'unknown-sheet',
    message: `The workbook has no sheet "${wanted}".`,
    remedy: 'Choose one that it has.',
    option: 'sheet',
    candidates: sheets.map(({ name }) => name),
  });
}

/** Reports the sheets that could have been read in place of this one, if there are any. */
export function unreadSheets(read: Sheet, others: readonly Sheet[]): Problem[] {
  if (others.length === 0) return [];
  return [
    {
      code: 'other-sheets',
      message: `Only the sheet "${read.name}" was read, though others look like it.`,
      remedy: 'Choose each of them in turn.',
      option: 'sheet',
      candidates: others.map(({ name }) => name),
    },
  ];
}
