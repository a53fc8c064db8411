import { GlosskitError } from '@glosskit/core';
import type { ConlluSentence, Row } from './model.js';
import { quote } from './problems.js';

/** A bare item, such as `PxSg3`, has no value. */
export type MiscItem = [key: string, value?: string];

/**
 * Splits a MISC or FEATS cell. An item is split at its first `=` only.
 *
 * @example
 * parseMisc('Gloss==POSS|PxSg3'); // [['Gloss', '=POSS'], ['PxSg3']]
 */
export function parseMisc(cell = '_'): MiscItem[] {
  if (cell === '_' || cell === '') return [];
  return cell.split('|').map((item) => {
    const equals = item.indexOf('=');
    return equals < 0 ? [item] : [item.slice(0, equals), item.slice(equals + 1)];
  });
}

/** The value of a key in the row's MISC column, as written. */
export function getMisc(row: Row, key: string): string | undefined {
  return parseMisc(row.MISC).find(([name, value]) => name === key && value !== undefined)?.[1];
}

/**
 * Returns the row with a MISC key set, or removed if `value` is undefined. The other items keep
 * their order; a new key goes before the first that sorts after it.
 */
export function setMisc(row: Row, key: string, value: string | undefined): Row {
  if (/[|=]/.test(key) || value?.includes('|')) {
    throw new GlosskitError({
      code: 'unwritable-cell',
      message: `${quote(`${key}=${value}`)} would not be read back as one MISC item.`,
      remedy: 'Leave | out of keys and values, and = out of keys.',
    });
  }
  const items = parseMisc(row.MISC);
  const found = items.findIndex((item) => item[0] === key && item[1] !== undefined);
  if (found >= 0) {
    if (value === undefined) items.splice(found, 1);
    else items[found] = [key, value];
  } else if (value !== undefined) {
    const later = items.findIndex(([name]) => name.toLowerCase() > key.toLowerCase());
    items.splice(later < 0 ? items.length : later, 0, [key, value]);
  }
  return { ...row, MISC: items.map((item) => item.join('=')).join('|') || '_' };
}

/** The value of a `# key = value` comment. */
export function getComment({ comments }: ConlluSentence, key: string): string | undefined {
  for (const comment of comments) {
    const equals = comment.indexOf('=');
    if (equals > 0 && comment.slice(1, equals).trim() === key) {
      return comment.slice(equals + 1).trim();
    }
  }
  return undefined;
}
