import type { Field } from '../sfm/index.js';
import type { Markers } from './markers.js';
import type { RowKey } from './words.js';

/** A line of words with the lines aligned to it, in any order. A long sentence wraps into several. */
export interface Bundle {
  /** A line has several fields where it wraps but the words above it do not. */
  lines: Map<RowKey, Field[]>;
  /** Every field from its first line up to the next bundle. */
  fields: Field[];
}

export interface SourceRecord {
  fields: Field[];
  bundles: Bundle[];
}

/** The fields of a line are kept apart by a line break, which no value has. */
export const valueOf = (fields: readonly Field[]): string =>
  fields.length === 1 ? fields[0].value : fields.map(({ value }) => value).join('\n');

export const valuesOf = ({ lines }: Bundle): [RowKey, string][] =>
  Array.from(lines, ([key, fields]) => [key, valueOf(fields)]);

/** Without a record marker, a translation ends a sentence; without either, each bundle is one. */
function* splitRecords(fields: readonly Field[], markers: Markers): Generator<Field[]> {
  const openers = [markers.transcription, markers.rows.get('words') ?? markers.rows.get('morph')];
  let record: Field[] | undefined;
  let seen = new Set<string>();
  for (const field of fields) {
    const { marker } = field;
    const isText = openers.includes(marker);
    const hasEnded = seen.has(markers.translation ?? marker);
    if (
      markers.record
        ? marker === markers.record || (isText && !record)
        : isText && (hasEnded || !record)
    ) {
      if (record) yield record;
      [record, seen] = [[], new Set()];
    }
    record?.push(field);
    seen.add(marker);
  }
  if (record) yield record;
}

function bundlesOf(fields: readonly Field[], { keys, rows, transcription }: Markers): Bundle[] {
  // A sentence that has not been interlinearised yet may have only its transcription.
  const hasWords = fields.some(({ marker, value }) => marker === rows.get('words') && value.trim());
  const keyOf = ({ marker }: Field): RowKey | undefined => {
    if (hasWords || transcription === undefined) return keys.get(marker);
    return marker === transcription
      ? 'words'
      : marker === rows.get('words')
        ? undefined
        : keys.get(marker);
  };
  const runs: Bundle[] = [];
  let seen = new Set<string>();
  for (const field of fields) {
    const key = keyOf(field);
    if ((key || field.marker === transcription) && (runs.length === 0 || seen.has(field.marker))) {
      runs.push({ lines: new Map(), fields: [] });
      seen = new Set();
    }
    seen.add(field.marker);
    runs.at(-1)?.fields.push(field);
    if (key) runs.at(-1)?.lines.set(key, [field]);
  }
  const bundles: Bundle[] = [];
  for (const run of runs.filter(({ lines }) => lines.size > 0)) {
    const last = bundles.at(-1);
    if (run.lines.has('words') || !last?.lines.has('words')) bundles.push(run);
    else {
      for (const field of run.fields) last.fields.push(field);
      for (const [key, [field]] of run.lines)
        if (!last.lines.get(key)?.push(field)) last.lines.set(key, [field]);
    }
  }
  return bundles;
}

export function* readRecords(fields: readonly Field[], markers: Markers): Generator<SourceRecord> {
  for (const own of splitRecords(fields, markers))
    yield { fields: own, bundles: bundlesOf(own, markers) };
}

export function countRecords(fields: readonly Field[], markers: Markers): number {
  const records = splitRecords(fields, markers);
  let count = 0;
  while (!records.next().done) count++;
  return count;
}
