import type { Problem } from '@glosskit/core';
import { linesOf } from '../lines.js';
import type { Tiers } from '../tiers.js';

/** In the order in which they are written. */
export const MARKERS = {
  text: 't',
  segmentation: 'm',
  partsOfSpeech: 'p',
  gloss: 'g',
  translation: 'l',
} as const satisfies Record<keyof Tiers, string>;

export const TIER_NAMES = Object.keys(MARKERS) as (keyof Tiers)[];

export interface Field {
  value: string;
  /** Where the marker ends, and where the value does. */
  start: number;
  end: number;
}

export interface SourceRecord {
  line: number;
  fields: Partial<Record<keyof Tiers, Field>>;
}

export const MARKER = /^[ \t]*\\(\S+)/;

export function tierOf(marker: string): keyof Tiers | undefined {
  return TIER_NAMES.find((name) => MARKERS[name] === marker.toLowerCase());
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
      open = { value, start: start + marker[0].length, end: start + text.length };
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

export function tiersOf({ fields }: SourceRecord): Tiers {
  const tiers: Tiers = { text: '' };
  for (const name of TIER_NAMES) {
    const field = fields[name];
    if (field) tiers[name] = field.value;
  }
  return tiers;
}
