/**
 * A form or value in the shape that every format keeps: `come back` may return as `come.back`, a
 * bar as `¦`, and a zero morph as `∅`.
 */
export function loosely(text: string): string {
  if (text === '∅') return '';
  return text
    .trim()
    .replace(/[\s._|¦-]+/g, '.')
    .normalize('NFC');
}
