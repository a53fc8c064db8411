import type { Problem } from '@glosskit/core';
import { GAP } from '../leipzig.js';
import type { Sentence } from '../model.js';
import type { Field } from '../sfm/index.js';
import { applyNote, isNote, marksAmong } from '../shared/read-back.js';
import { parseSpan } from '../shared/times.js';
import { alignmentProblems } from '../tiers.js';
import { isStarred } from '../typography.js';
import { readBundle, type KnownClasses, type ReadBundle } from './bundle.js';
import { tokensOf } from './columns.js';
import type { Markers } from './markers.js';
import { valuesOf, type SourceRecord } from './records.js';
import { isWordRow } from './words.js';

export interface ReadRecord {
  record: SourceRecord;
  bundles: ReadBundle[];
  sentence: Sentence;
  problems: Problem[];
}

export const isNoteField = ({ marker, value }: Field, { notes }: Markers): boolean =>
  notes.has(marker) && isNote(value);

function unreadProblems(record: SourceRecord, bundles: ReadBundle[]): Problem[] {
  return bundles.flatMap(({ rows, unread }, i) =>
    unread.map((key): Problem => {
      const field = record.bundles[i].lines.get(key)?.at(0);
      const above = (isWordRow(key) ? undefined : rows.get('morph')) ?? rows.get('words');
      const what = key === 'gloss' ? 'glosses' : `values of \\${field?.name}`;
      return {
        code: key === 'gloss' ? 'misaligned-sentence' : 'misaligned-line',
        message: `These ${rows.get(key)?.tokens.length} ${what} do not line up with the ${above?.tokens.length ?? 0} forms above them.`,
        remedy: `Align the lines, or give each form one value, with ${GAP} where it has none.`,
        line: field?.line,
      };
    }),
  );
}

export function readRecord(
  record: SourceRecord,
  markers: Markers,
  known: KnownClasses,
): ReadRecord {
  const joined = (marker?: string): string =>
    marker === undefined
      ? ''
      : record.fields
          .flatMap((field) => (field.marker === marker ? tokensOf(field.value) : []))
          .join(' ');
  const first = (marker?: string): string =>
    record.fields.find((field) => field.marker === marker)?.value ?? '';
  const bundles = record.bundles.map((bundle) =>
    readBundle(valuesOf(bundle), known, bundle.fields[0].line),
  );
  const words = bundles.flatMap((bundle) => bundle.words.map(({ word }) => word));
  const text = words.map((word) => word.form).join(' ');
  const sentence: Sentence = { text, words, line: record.fields[0].line };
  const facts = {
    id: joined(markers.record),
    translation: joined(markers.translation),
    speaker: first(markers.speaker).trim(),
  };
  for (const key of ['id', 'translation', 'speaker'] as const)
    if (facts[key]) sentence[key] = facts[key];
  const time = markers.start && parseSpan(first(markers.start), first(markers.end));
  if (time) sentence.time = time;
  if (isStarred(text)) sentence.ungrammatical = true;
  const notes = record.fields
    .filter(({ marker }) => markers.notes.has(marker))
    .map(({ value }) => (isNote(value) ? value : marksAmong(value)));
  applyNote(sentence, notes.filter(Boolean).join(' '));

  const problems = [...alignmentProblems(sentence), ...unreadProblems(record, bundles)];
  if (bundles.some(({ unread }) => unread.includes('gloss')))
    sentence.unalignedGloss = joined(markers.rows.get('gloss'));
  return { record, bundles, sentence, problems };
}
