import { matchKey } from '@glosskit/igt-format';
import { hashText, mix } from '../engine/hash.js';
import { anyLanguage } from '../languages/language.js';
import { APOSTROPHE, LETTER, LOWER, MARK, NUMBER, seek, skip, traitsAt } from './characters.js';
import { formOf } from './form.js';
import { termOf, type Term } from './term.js';

export interface Gloss {
  /** NFC. */
  text: string;
  id: number;
  /** Whether it contains an ordinary word, as `be.NPRS` does and `1sg.abs` does not. */
  isLexical: boolean;
  /** The gloss with its ordinary words abstracted away. */
  classId: number;
  /** Its grammatical labels, such as `3` and `SG`. */
  labels: number[];
  /** Its ordinary words. */
  terms: Term[];
  /** The text from its first ordinary word to its last. */
  wording: string;
  /** The text with {@link WORDING} in place of that. */
  template: string;
  templateId: number;
}

export const STEM_CLASS = hashText('STEM');
const MOST_PARTS = 10;
/** Stands for the ordinary words in a template, as in `\t.PL`. */
export const WORDING = '\t';

const plainTerm = (text: string): Term => termOf(formOf(text), anyLanguage, 'word');

/** The end of the number, or of the word with any clitic such as `'s`, that starts here. */
function endOfPart(text: string, start: number): number {
  if (traitsAt(text, start) & NUMBER) return skip(text, start, NUMBER);
  const end = skip(text, start, LETTER | MARK);
  const hasClitic = end < text.length && traitsAt(text, end) & APOSTROPHE;
  return hasClitic ? end + (/^.\p{Ll}+/u.exec(text.slice(end))?.[0].length ?? 0) : end;
}

export function glossOf(written: string, term = plainTerm): Gloss {
  const text = matchKey(written);
  // Where person and number are in lower case, as in `1sg.abs`, the other labels are too.
  const isAllLabels = /^\d\p{Ll}/u.test(text);
  const labels: number[] = [];
  const terms: Term[] = [];
  let start = 0;
  let end = 0;
  for (let to = 0; labels.length + terms.length < MOST_PARTS;) {
    const from = seek(text, to, LETTER | MARK | NUMBER);
    if (from === text.length) break;
    to = endOfPart(text, from);
    const followsDigit = from > 0 && text[from - 1] >= '0' && text[from - 1] <= '9';
    if (isAllLabels || followsDigit || seek(text, from, LOWER) >= to) {
      labels.push(hashText(text, from, to));
      continue;
    }
    if (terms.push(term(text.slice(from, to))) === 1) start = from;
    end = to;
  }
  const id = hashText(text);
  const isLexical = terms.length > 0;
  const classId = isLexical ? labels.reduce(mix, STEM_CLASS) : id;
  const template = isLexical ? text.slice(0, start) + WORDING + text.slice(end) : text;
  const wording = text.slice(start, end);
  const templateId = hashText(template);
  return { text, id, isLexical, classId, labels, terms, wording, template, templateId };
}

/** The gloss that a template makes of a wording. */
export function framed(template: string, wording: string): string {
  const at = template.indexOf(WORDING);
  return at < 0 ? template : template.slice(0, at) + wording + template.slice(at + 1);
}

/** Whether the gloss contains the translation word, in any inflection. */
export function names(gloss: Gloss, term: Term): boolean {
  for (const { root } of gloss.terms) if (root === term.root) return true;
  return false;
}
