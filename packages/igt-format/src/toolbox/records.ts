import type { Field } from './fields.js';
import type { Markers } from './markers.js';

/** A line of words with the lines aligned under it. A long sentence wraps into several. */
export interface Bundle {
  words: Field;
  /** The fields after it, up to the next bundle. */
  below: Field[];
  /** The transcription directly above it. */
  above?: Field;
}

export interface SourceRecord {
  fields: Field[];
  bundles: Bundle[];
}

/** Without a record marker, a translation ends a sentence; without either, each bundle is one. */
function splitRecords(fields: readonly Field[], markers: Markers): Field[][] {
  const records: Field[][] = [];
  let hasEnded = true;
  for (const field of fields) {
    const { marker } = field;
    const isText = marker === markers.words;
    const starts = markers.record
      ? marker === markers.record || (isText && records.length === 0)
      : isText && hasEnded;
    if (starts) records.push([]);
    records.at(-1)?.push(field);
    if (isText) hasEnded = markers.translation === undefined;
    if (marker === markers.translation) hasEnded = true;
  }
  return records;
}

function bundlesOf(fields: readonly Field[], markers: Markers): Bundle[] {
  // A sentence that has not been interlinearised yet may have only its transcription.
  const hasWords = fields.some(({ marker, value }) => marker === markers.words && value.trim());
  const opener = hasWords ? markers.words : (markers.transcription ?? markers.words);
  const bundles: Bundle[] = [];
  fields.forEach((field, i) => {
    const isTranscription = (other?: Field): boolean =>
      hasWords && other?.marker === markers.transcription;
    if (field.marker === opener) {
      const above = i > 0 && isTranscription(fields[i - 1]) ? fields[i - 1] : undefined;
      bundles.push({ words: field, below: [], above });
    } else if (!isTranscription(field)) bundles.at(-1)?.below.push(field);
  });
  return bundles;
}

export function readRecords(fields: readonly Field[], markers: Markers): SourceRecord[] {
  return splitRecords(fields, markers).map((own) => ({
    fields: own,
    bundles: bundlesOf(own, markers),
  }));
}

export function lineIn(bundle: Bundle, marker: string | undefined): Field | undefined {
  return [bundle.words, ...bundle.below].find((field) => field.marker === marker);
}
