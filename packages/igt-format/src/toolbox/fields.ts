import { linesOf } from '../lines.js';

export interface Field {
  /** In lower case, without the backslash. */
  marker: string;
  /** Continuation lines are joined with a space. */
  value: string;
  line: number;
  /** Where the marker ends, and where the value does. */
  start: number;
  end: number;
}

export interface Token {
  text: string;
  /** Its place in the field's value. */
  index: number;
}

export function readFields(source: string): Field[] {
  const fields: Field[] = [];
  for (const { text, number, start } of linesOf(source)) {
    const marker = /^[ \t]*\\([^\s\\]+)/.exec(text);
    const open = fields.at(-1);
    if (marker) {
      const rest = text.slice(marker[0].length);
      fields.push({
        marker: marker[1].toLowerCase(),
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

/** Only ASCII spaces separate columns: a no-break space is part of its word. */
export function tokensOf(value: string): Token[] {
  return Array.from(value.matchAll(/[^ \t]+/g), (match) => ({
    text: match[0],
    index: match.index,
  }));
}
