const MAY_CHANGE = /[\u0300-\uffff\s_|¦-]|\.\./;

/**
 * A form or value in the shape that every format keeps: `come back` may return as `come.back`, a
 * bar as `¦`, and a zero morph as `∅`.
 */
export function loosely(text: string): string {
  if (!MAY_CHANGE.test(text)) return text;
  if (text === '∅') return '';
  return text
    .trim()
    .replace(/[\s._|¦-]+/g, '.')
    .normalize('NFC');
}
