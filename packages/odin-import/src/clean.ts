import type { Line } from './lines.js';

const NUMBER = String.raw`\d(?: ?\d){0,3}(?:[.:-]\d{1,3}){0,3}[.-]? ?[a-z]?`;
const LABEL = String.raw`(?:${NUMBER}|[a-zA-Z]|[ivx]{2,4})['’′"]*`;
/** `(12)`, `[3a]`, `4.2)`, `b.` and `ii.` */
const EXAMPLE_NUMBERS = new RegExp(
  String.raw`^(?:\s*(?:\( ?${LABEL}\.? ?\)['.]?(?=[\s*?#\p{Lu}]|[a-z]\.)|\[${NUMBER}\]|(?:\d+(?:\.\d+)+[a-z]?|\d{1,3}[a-z]|[a-h] \.)(?=\s)|\d{1,3}(?=\s\s|\s[a-h][.)]\s)|[a-h](?=\s+[*?#]|\s{3,}\p{Lu})|${LABEL}(?:\.?\)|\.'?)(?=[\s*?#])))+`,
  'u',
);
/** Tags for a line that also has a citation, a language's or construction's name, or a remark. */
const ANNOTATION_TAGS = ['AC', 'LN', 'CN', 'EX'];
/** A bracketed reference at the end of a line, whose closing bracket ODIN has often removed. */
const CITATION =
  /\s+[([](?=[^()[\]]*\p{Lu})[^()[\]]*(?:\(?\b(?:1[89]|20)\d\d|\bpp?\. ?\d)[^[\]]*\]?[\s.]*$/u;

export const isAnnotated = ({ tags }: Line): boolean =>
  tags.some((tag) => ANNOTATION_TAGS.includes(tag));

export const withoutNumber = (text: string): string => text.replace(EXAMPLE_NUMBERS, '').trim();

export const withoutCitation = (text: string): string =>
  text.replace(CITATION, '').replace(/\s(?:pp?\. ?\d[\d-]*|\[\d+\])$/, '');

export const withoutFootnoteMark = (text: string): string =>
  text.replace(/(?<=\p{L}[.?!])\d{1,3}$/u, '');

export const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Whether a language line is marked as ungrammatical or doubtful, wholly or in part. */
export function isMarked(line: string): boolean {
  const text = withoutNumber(line);
  if (
    text.includes('*') ||
    /^(?:[#%]|\?[?#\s[(\p{Lu}]|\(\?+\))|[\s/({](?:\?\?|#)\p{L}/u.test(text)
  ) {
    return true;
  }
  // A question mark is also a glottal stop, which is likely if there are more.
  return text.startsWith('?') && !/.\?[\p{L}-]/u.test(text);
}

const PHRASE_LABEL = String.raw`(?:[A-Za-z]{1,5}P|S|RC)['\d]?`;
const OPENING = new RegExp(
  String.raw`(?<!\S)\[+(?: ?${PHRASE_LABEL}(?=[\s[]))?(?![^\s\]]*\]\p{L})`,
  'gu',
);
const CLOSING = new RegExp(String.raw`(?<!\[[^\s\]]*)\]+(?:${PHRASE_LABEL}|[ijk])?(?!\p{L})`, 'gu');

/** Removes a syntactician's brackets, but not those inside a word, as in `go[3SG]`. */
export function withoutBrackets(text: string): string {
  if (!/[[\]]/.test(text)) return text;
  return text.replace(OPENING, ' ').replace(OPENING, ' ').replace(CLOSING, '').trim();
}

/** ODIN's cleaning removes a bracket at the end of a line. */
export const closeBracket = (text: string): string => (/\([^()]*$/.test(text) ? `${text})` : text);

/** ODIN's text extraction turned dashes into soft hyphens. */
export const withHyphens = (text: string): string => text.replace(/[\u00ad‐‑–]/g, '-');
