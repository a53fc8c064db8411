export { readFields, type Field } from '../sfm/index.js';

export interface Token {
  text: string;
  /** Its place in the field's value. */
  index: number;
}

/** Only ASCII spaces separate columns: a no-break space is part of its word. */
export function tokensOf(value: string): Token[] {
  return Array.from(value.matchAll(/[^ \t]+/g), (match) => ({
    text: match[0],
    index: match.index,
  }));
}
