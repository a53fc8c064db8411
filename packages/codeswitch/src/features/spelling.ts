import { APOSTROPHES, isWebAddress } from '../tokenize.js';
import { unitAt } from './keys.js';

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

export function caseOf(word: string, shape = shapeOf(word)): Case {
  const capital = shape.indexOf('X');
  const small = shape.indexOf('x');
  if (capital < 0) return small < 0 ? 'none' : 'lower';
  if ((small < 0 || capital < small) && !shape.includes('X', capital + 1)) return 'title';
  return /\p{Ll}/u.test(word) ? 'mixed' : 'upper';
}

function shapeOfCharacter(character: string): string {
  if (/\p{Lu}/u.test(character)) return 'X';
  if (/\p{L}/u.test(character)) return 'x';
  if (/[\p{M}\p{Cf}]/u.test(character)) return '';
  if (/\p{N}/u.test(character)) return '0';
  return character.charCodeAt(0) > 0x2100 ? '*' : character;
}

/** The shapes of the first characters of Unicode, which most alphabets are among, once met. */
const SHAPES = new Array<string | undefined>(0x2000).fill(undefined);

/** `Luque-pe` gives `Xxx-xx`. */
export function shapeOf(word: string): string {
  let [shape, last, repeats] = ['', '', 0];
  for (let at = 0, units = word.length; at < units; at++) {
    const unit = unitAt(word, at);
    let own = unit < SHAPES.length ? SHAPES[unit] : undefined;
    if (own === undefined) {
      const character = String.fromCodePoint(word.codePointAt(at) ?? unit);
      own = shapeOfCharacter(character);
      if (unit < SHAPES.length) SHAPES[unit] = own;
      at += character.length - 1;
    }
    if (own === '') continue;
    repeats = own === last ? repeats + 1 : 0;
    last = own;
    if (repeats < 2) shape += own;
  }
  return shape;
}
