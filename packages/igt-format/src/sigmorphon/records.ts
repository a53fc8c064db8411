import type { Problem } from '@glosskit/core';
import { linesOf } from '../lines.js';
import type { Tiers } from '../tiers.js';

export interface Lines extends Tiers {
  guesses?: string;
}

/** In the order in which they are written. */
export const MARKERS = {
  text: 't',
  segmentation: 'm',
  partsOfSpeech: 'p',
  gloss: 'g',
  // The task's loader skips this line if it stands before `\l`. It would take `\guess` for `\g`.
  guesses: 'auto',
  translation: 'l',
} as const satisfies Record<keyof Lines, string>;

export const LINE_NAMES = Object.keys(MARKERS) as (keyof Lines)[];

const NAMES = new Map<string, keyof Lines>(LINE_NAMES.map((name) => [MARKERS[name], name]));

export interface Field {
  value: string;
  lineStart: number;
  /** Where the marker ends, and where the value does. */
  start: number;
  end: number;
}

export interface SourceRecord {
  line: number;
  fields: Partial<Record<keyof Lines, Field>>;
}

export const MARKER = /^[ \t]*\\(\S+)/;

export function tierOf(marker: string): keyof Lines | undefined {
  return NAMES.get(marker.toLowerCase());
}

/** Groups lines into sentences. An unmarked line directly under a marked one continues it. */
export function readRecords(source: string): { records: SourceRecord[]; problems: Problem[] } {
  const records: SourceRecord[] = [];
  const problems: Problem[] = [];
  let record: SourceRecord | undefined;
  let open: Field | undefined;
  let afterBlank = true;
  for (const { text, number, start } of linesOf(source)) {
    const marker = MARKER.exec(text);
    const tier = marker && tierOf(marker[1]);
    const isBlank = text.trim() === '';
    if (marker && tier) {
      if (!record || record.fields[tier] || (tier === 'text' && afterBlank)) {
        record = { line: number, fields: {} };
        records.push(record);
      }
      const value = text.slice(marker[0].length);
      open = { value, lineStart: start, start: start + marker[0].length, end: start + text.length };
      record.fields[tier] = open;
    } else if (open && !marker && !isBlank && !text.startsWith('#')) {
      open.value += ` ${text}`;
      open.end = start + text.length;
    } else {
      open = undefined;
      if (record && !isBlank && !text.startsWith('#')) {
        problems.push({
          code: 'unread-line',
          message: 'This line has none of the markers \\t \\m \\p \\g \\l, and is not read.',
          remedy: 'Add a marker if it belongs to a sentence.',
          line: number,
        });
      }
    }
    afterBlank = isBlank;
  }
  return { records, problems };
}

export function tiersOf({ fields }: SourceRecord): Lines {
  const tiers: Lines = { text: '' };
  for (const name of LINE_NAMES) {
    const field = fields[name];
    if (field) tiers[name] = field.value;
  }
  return tiers;
}
