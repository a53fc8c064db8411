import { APOSTROPHES, isWebAddress } from '../tokenize.js';

const LONGEST_WORD = 48;
const ANY_APOSTROPHE = new RegExp(`[${APOSTROPHES}]`, 'gu');

/** Keeps both ends of a very long token, so that no token costs more than a long word. */
export function clip(form: string): string {
  if (form.length <= LONGEST_WORD) return form;
  const characters = [...form.normalize()];
  characters.splice(LONGEST_WORD / 2, Math.max(0, characters.length - LONGEST_WORD));
  return characters.join('');
}

/** One spelling for what a model should not tell apart. Corpora write `URL` and `@USER`. */
export function standardise(form: string): string {
  if (/^[a-zA-Z]+$/.test(form)) return clip(form);
  if (isWebAddress(form)) return 'URL';
  if (/^@[\p{L}\p{N}_]/u.test(form)) return '@USER';
  return clip(form.trim().replace(ANY_APOSTROPHE, "'").normalize());
}

/** The same for all copies of a sentence. */
export const wordingOf = (forms: readonly string[]): string => forms.map(standardise).join(' ');

/** Lower case, without accents or drawn-out letters: casual writers vary all three. */
export function fold(word: string): string {
  const lower = word.toLowerCase();
  const bare = /[^ -~]/.test(lower)
    ? lower.normalize('NFD').replace(/[\u0300-\u036f]/g, '')
    : lower;
  if (!/\d|(.)\1\1|[\ud800-\udbff]/.test(bare)) return bare;
  return bare.replace(/(\p{L})\1{2,}/gu, '$1').replace(/\d/g, '0');
}

export type Case = 'lower' | 'title' | 'upper' | 'mixed' | 'none';

export interface Spelled {
  /** Standardised. */
  form: string;
  folded: string;
  case: Case;
}

/** Whether a capital after this token says nothing. The edge of a line is the empty token. */
export const endsClause = (token: string): boolean => /^[.!?¿¡:"“«–-]*$/.test(token);

export function caseOf(word: string): Case {
  if (!/\p{Lu}/u.test(word)) return /\p{L}/u.test(word) ? 'lower' : 'none';
  if (/^\P{L}*\p{Lu}\P{Lu}*$/u.test(word)) return 'title';
  return /\p{Ll}/u.test(word) ? 'mixed' : 'upper';
}

function shapeOfCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (code >= 0x61 && code <= 0x7a) return 'x';
  if (/\p{Lu}/u.test(character)) return 'X';
  if (/\p{L}/u.test(character)) return 'x';
  if (/[\p{M}\p{Cf}]/u.test(character)) return '';
  if (/\p{N}/u.test(character)) return '0';
  return code > 0x2100 ? '*' : character;
}

/** `Luque-pe` gives `Xxx-xx`. */
export function shapeOf(word: string): string {
  let [shape, last, repeats] = ['', '', 0];
  for (const character of word) {
    const own = shapeOfCharacter(character);
    if (own === '') continue;
    repeats = own === last ? repeats + 1 : 0;
    last = own;
    if (repeats < 2) shape += own;
  }
  return shape;
}
