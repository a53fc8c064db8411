import type { Problem } from '@glosskit/core';
import type { Field } from '../sfm/index.js';

const PARAGRAPH = /\n[ \t\r]*\n[^\n]*\S[^\n]*\n[^\n]*\S/;

/**
 * Reports a field that goes on past a blank line with further lines. Some files mark only their
 * first sentence's lines, and all the later sentences then run into one field.
 */
export function unmarkedParagraphs(source: string, fields: readonly Field[]): Problem[] {
  const isRunOn = ({ start, end }: Field): boolean =>
    end - start > 100 && PARAGRAPH.test(source.slice(start, end));
  const runOn = fields.filter(isRunOn);
  // A long note may have paragraphs too, but it is a small part of its file.
  const length = runOn.reduce((sum, { start, end }) => sum + end - start, 0);
  return (length * 4 > source.length ? runOn : []).map(({ name, line }) => ({
    code: 'unmarked-lines',
    message: `The lines with no marker below this one were all read as part of its \\${name}.`,
    remedy: 'If they are other sentences, start each of their lines with its marker.',
    line,
  }));
}
