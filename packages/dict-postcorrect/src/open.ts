import { assertFileSize, GlosskitError } from '@glosskit/core';
import { LIMITS } from '@glosskit/igt-format';
import { decodeText } from '@glosskit/igt-format/encoding';
import { assertKind } from '@glosskit/igt-format/identify';
import { isWorkbook, readSheets, sheetNamed, unreadSheets } from '@glosskit/igt-format/xlsx';
import type { Dictionary, ReadOptions } from './dictionary.js';
import { isLift, readLift } from './lift.js';
import { isSfm, readSfm } from './sfm.js';
import { headerIndex, readDelimited, readTable } from './table.js';

export interface OpenOptions extends ReadOptions {
  /** The file's name, which helps to say what a file is that cannot be read. */
  name?: string;
  /** For a text file with no byte order mark. Default `utf-8`. */
  encoding?: string;
  /** A workbook's sheet, by name or by number from 1. By default, the first with a dictionary's header. */
  sheet?: string;
}

function readText(source: string, options: ReadOptions): Dictionary {
  if (source.trim() === '') {
    const remedy = 'Save or export the dictionary again.';
    throw new GlosskitError({ code: 'empty-dictionary', message: 'This file is empty.', remedy });
  }
  if (isLift(source)) return readLift(source, options);
  assertKind(source, 'dictionary');
  if (/^\s*<[?!\w]/.test(source) && /<\/\w+>\s*$/.test(source.slice(-200))) {
    throw new GlosskitError({
      code: 'unknown-format',
      message: 'This XML file is not a LIFT dictionary.',
      remedy: 'Export the dictionary as LIFT, SFM or CSV.',
    });
  }
  // A spreadsheet may have SFM markers for its column names.
  const hasMarkerColumns = /^\s*\\\w+[,;\t]\\\w/.test(source);
  const firstLines = source.trimStart().split(/[\r\n]+/, 10);
  return isSfm(firstLines.join('\n')) && !hasMarkerColumns
    ? readSfm(source, options)
    : readDelimited(source, options);
}

/** Reads a CSV, TSV, LIFT or SFM dictionary, recognised from its content. */
export const readDictionary = (source: string, options: ReadOptions = {}): Promise<Dictionary> =>
  Promise.resolve().then(() => readText(source, options));

/** Reads a table with one entry a row, separated by commas, tabs, semicolons or bars. */
export const readCsv = (source: string, options: ReadOptions = {}): Promise<Dictionary> =>
  Promise.resolve().then(() => readDelimited(source, options));

async function readWorkbook(bytes: Uint8Array, options: OpenOptions): Promise<Dictionary> {
  const sheets = await readSheets(bytes);
  if (options.sheet !== undefined)
    return readTable(sheetNamed(sheets, options.sheet).rows, options);
  const [sheet = sheets[0], ...others] = sheets.filter(
    ({ rows, isHidden }) => !isHidden && headerIndex(rows, options) >= 0,
  );
  const dictionary = readTable(sheet.rows, options);
  return { ...dictionary, problems: [...unreadSheets(sheet, others), ...dictionary.problems] };
}

/**
 * Reads a dictionary from a file's bytes: LIFT, SFM, CSV, TSV or an Excel workbook.
 *
 * @example
 * const { entries, problems } = await openDictionary(await file.bytes(), { name: file.name });
 */
export async function openDictionary(
  bytes: Uint8Array,
  options: OpenOptions = {},
): Promise<Dictionary> {
  assertFileSize(bytes.length, LIMITS.fileBytes);
  assertKind(bytes, 'dictionary', options.name);
  return isWorkbook(bytes)
    ? readWorkbook(bytes, options)
    : readText(decodeText(bytes, options.encoding), options);
}
