// Standard Format Markers: the backslash-coded fields of Toolbox texts and dictionaries.
import { linesOf } from '../lines.js';
import { tooLarge } from '../limits.js';

const MOST_FIELDS = 4_000_000;

export interface Field {
  /** In lower case, without the backslash. */
  marker: string;
  /** The marker as the file spells it. */
  name: string;
  /** Continuation lines are joined with a space. */
  value: string;
  line: number;
  /** Where the marker ends, and where the value does. */
  start: number;
  end: number;
}

export function readFields(source: string): Field[] {
  const fields: Field[] = [];
  // A million fields have a dozen markers between them, so they share the strings.
  const names = new Map<string, [marker: string, name: string]>();
  for (const { text, number, start } of linesOf(source)) {
    const marker = /^[ \t]*\\([^\s\\]+)/.exec(text);
    const open = fields.at(-1);
    if (marker) {
      if (fields.length === MOST_FIELDS) throw tooLarge('fields', MOST_FIELDS);
      const rest = text.slice(marker[0].length);
      const shared = names.get(marker[1]) ?? [marker[1].toLowerCase(), marker[1]];
      names.set(marker[1], shared);
      fields.push({
        marker: shared[0],
        name: shared[1],
        // Text pasted from a web page may have no-break spaces throughout.
        value: rest.startsWith('\u00A0') ? rest.slice(1).replaceAll('\u00A0', ' ') : rest.slice(1),
        line: number,
        start: start + marker[0].length,
        end: start + text.length,
      });
    } else if (open && text.trim() !== '') {
      open.value += ` ${text}`;
      open.end = start + text.length;
    }
  }
  return fields;
}
