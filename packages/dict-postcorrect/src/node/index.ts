import { GlosskitError } from '@glosskit/core';
import type { Dictionary, ReadOptions } from '../dictionary.js';
import { isLift, readLift } from '../lift.js';
import { isSfm, readSfm } from '../sfm.js';
import { readCsv } from './csv.js';

export { readCsv };

/** Reads a CSV, TSV, LIFT or SFM dictionary, recognised from its content. */
export async function readDictionary(source: string, options?: ReadOptions): Promise<Dictionary> {
  if (source.trim() === '') {
    const remedy = 'Save or export the dictionary again.';
    throw new GlosskitError({ code: 'empty-dictionary', message: 'This file is empty.', remedy });
  }
  if (isLift(source)) return readLift(source, options);
  if (/^\s*<[?!\w]/.test(source) && /<\/\w+>\s*$/.test(source.slice(-200))) {
    throw new GlosskitError({
      code: 'unknown-format',
      message: 'This XML file is not a LIFT dictionary.',
      remedy: 'Export the dictionary as LIFT, SFM or CSV.',
    });
  }
  // A spreadsheet may have SFM markers for its column names.
  const hasMarkerColumns = /^\s*\\\w+[,;\t]\\\w/.test(source);
  const startsWithMarkers = isSfm(
    source
      .trimStart()
      .split(/[\r\n]+/, 10)
      .join('\n'),
  );
  return startsWithMarkers && !hasMarkerColumns
    ? readSfm(source, options)
    : readCsv(source, options);
}
