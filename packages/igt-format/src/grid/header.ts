import { isPunctuation } from '../labels.js';
import { tally, type TierOptions } from '../shared/choices.js';
import { hintOf, keyOf, profileOf, SAME_WORDS, spelling, USUAL } from '../shared/evidence/index.js';
import { isFilled, type GridRow } from './rows.js';

/** How far down a header may be, under titles and blank rows. */
const LAST_HEADER_ROW = 30;
const LONGEST_HEADING = 60;
const MAIN_ROLES = new Set(['text', 'words', 'morph', 'gloss', 'translation', 'id']);
const HEADWORD = /^(headwords?|lexemes?|lemmas?|entry|citationform|lexicalunit|lx)$/;

export interface Header {
  /** The index of the row of headings. A table may have none. */
  row?: number;
  /** The index of the first row under it. */
  body: number;
  names: string[];
  /** How many of the main columns the headings name. */
  named: number;
}

const isHeading = (cell: string): boolean =>
  cell.length <= LONGEST_HEADING &&
  !/\p{L}{2}[.?!]["’”]?\s*$/u.test(cell.replace(/^\S{1,6}\.$/, ''));

function rolesNamed({ cells }: GridRow, options: TierOptions): number {
  const given = [options.textTier, options.morphTier, options.glossTier, options.translationTier];
  const keys = new Set(given.flatMap((name) => (name === undefined ? [] : keyOf(name))));
  const roles = cells.flatMap((cell) => {
    if (isFilled(cell) && keys.has(keyOf(cell))) return keyOf(cell);
    // A letter or two is as likely a word, and a long cell a sentence.
    const isTelling =
      isHeading(cell) && keyOf(cell).length > 1 && cell.trim().split(/\s+/).length < 4;
    const { role } = hintOf(isTelling ? cell : '');
    return role && MAIN_ROLES.has(role) ? role : HEADWORD.test(keyOf(cell)) ? 'headword' : [];
  });
  return new Set(roles).size;
}

/** Whether a row holds a sentence: it has a number, prose, or one cell that respells another. */
function isData({ cells }: GridRow): boolean {
  const filled = cells.filter((cell) => isFilled(cell) && !isPunctuation(cell)).slice(0, 20);
  const isNumber = (cell: string): boolean => /^[\d\s.,:()]+$/.test(cell);
  if (filled.every(isNumber)) return false;
  if (filled.some((cell) => isNumber(cell) || !isHeading(cell))) return true;
  const spells = (a: string, b: string): boolean => spelling([[a]], [[b]]) >= SAME_WORDS;
  const isGlossOf = (gloss: string, form: string): boolean =>
    /\p{L}[-=]\p{L}/u.test(form) &&
    gloss.split(/[-=\s]/).length === form.split(/[-=\s]/).length &&
    profileOf([[gloss]]).labels > 0 &&
    !spells(gloss, form);
  return filled.some((form) => filled.some((gloss) => isGlossOf(gloss, form)));
}

/** The first row that names the main columns or, failing that, the first that is about full. */
export function findHeader(rows: readonly GridRow[], options: TierOptions): Header {
  const top = rows.slice(0, LAST_HEADER_ROW);
  const fullness = ({ cells }: GridRow): number => cells.filter(isFilled).length;
  const headerAt = (row: number): Header => ({
    row,
    body: row + 1,
    names: rows[row].cells.map((cell) => cell.trim()),
    named: rolesNamed(rows[row], options),
  });
  const named = top.findIndex((row) => {
    const count = rolesNamed(row, options);
    return count >= 2 && (count * 2 >= fullness(row) || !isData(row));
  });
  if (named >= 0) return headerAt(named);
  const counts = rows.slice(0, 100).map(fullness).filter(Boolean);
  const usual = Number(tally(counts.map(String)).at(0)?.[0] ?? 0);
  const least = Math.max(usual, Math.min(Math.max(0, ...counts), 2));
  const full = top.findIndex((row) => fullness(row) >= least);
  const nearlyFull = top.findIndex(
    (row) => fullness(row) >= Math.min(least, Math.max(2, least / 2)),
  );
  const first = Math.max(nearlyFull, 0);
  if (rows.length === 0) return { body: 0, names: [], named: 0 };
  const header = [first, full].find((row) => row >= 0 && !isData(top[row]) && !isData(top[first]));
  return header === undefined ? { body: first, names: [], named: 0 } : headerAt(header);
}

/** The heading that shows a table to be a dictionary, if one does. */
export function headwordColumn({ names }: Header): string | undefined {
  const hasText = names.some((name) => {
    const { role, strength } = hintOf(name);
    return (role === 'text' || role === 'morph') && strength > USUAL && keyOf(name) !== 'example';
  });
  return hasText ? undefined : names.find((name) => HEADWORD.test(keyOf(name)));
}
