// FLEx, Toolbox and ELAN put each morph in a cell of its own, with the boundary mark on the
// affix: `m-`, `fou`, `-ne`. The data model has one boundary between two morphs instead.
import { isGrammatical } from '../labels.js';
import type { Morph } from '../model.js';

export type Mark = '' | '-' | '=' | '~';

export interface Marked {
  left: Mark;
  bare: string;
  right: Mark;
}

export const isBareMark = (text: string): boolean => text === '-' || text === '=' || text === '~';

function markAt(text: string, at: number): Mark {
  const code = text.charCodeAt(at);
  return code === 0x2d ? '-' : code === 0x3d ? '=' : code === 0x7e ? '~' : '';
}

export function splitMarks(text: string): Marked {
  if (text === '') return { left: '', bare: text, right: '' };
  const left = markAt(text, 0);
  const right = markAt(text, text.length - 1);
  if (left === '' ? right === '' : right !== '' && /^[-=~]*$/.test(text))
    return { left: '', bare: text, right: '' };
  return { left, bare: text.slice(left.length, text.length - right.length), right };
}

/** Removes from a gloss only the marks that repeat its form's. */
export function unmarkedGloss(gloss: string, form: Marked): string {
  const { left, bare, right } = splitMarks(gloss);
  return (form.left ? '' : left) + bare + (form.right ? '' : right);
}

export function withMarks({ left, right }: Marked, text: string): string {
  return (text.startsWith(left) ? '' : left) + text + (text.endsWith(right) ? '' : right);
}

/** FLEx's name for a morph with these marks. */
export function typeOfMarks({ left, right }: Marked): string {
  if (left && right) return 'infix';
  if (left) return left === '=' ? 'enclitic' : 'suffix';
  if (right) return right === '=' ? 'proclitic' : 'prefix';
  return 'stem';
}

const ATTACHES_LEFT = /^(suffix|enclitic|infix|simulfix|suprafix)/;
const ATTACHES_RIGHT = /^(prefix|proclitic|infix|simulfix|suprafix)/;

const typeOf = (morph: Morph): string | undefined =>
  morph.boundary === '<>' ? 'infix' : morph.lexeme?.morphType;

/** The morph to which those of unknown type attach: a known stem, or the likeliest one. */
function stemIndex(morphs: readonly Morph[]): number {
  const scores = morphs.map((morph) => {
    const type = typeOf(morph);
    if (type) return ATTACHES_LEFT.test(type) || ATTACHES_RIGHT.test(type) ? -1 : 2000;
    const isLexical =
      morph.gloss !== undefined && /\p{L}/u.test(morph.gloss) && !isGrammatical(morph.gloss);
    return (isLexical ? 1000 : 0) + morph.form.length;
  });
  return scores.indexOf(Math.max(...scores));
}

/** Decides which morph carries each boundary. Two known stems of a compound carry none. */
export function markMorphs(morphs: readonly Morph[]): Marked[] {
  const stem = stemIndex(morphs);
  const marked = morphs.map(({ form }): Marked => ({ left: '', bare: form || '∅', right: '' }));
  for (let i = 1; i < morphs.length; i++) {
    const { boundary } = morphs[i];
    const mark = boundary === '' || boundary === '<>' ? '-' : boundary;
    const [first, second] = [typeOf(morphs[i - 1]), typeOf(morphs[i])];
    if (ATTACHES_RIGHT.test(first ?? '')) marked[i - 1].right = mark;
    if (ATTACHES_LEFT.test(second ?? '')) marked[i].left = mark;
    if (marked[i - 1].right || marked[i].left || (first && second && mark === '-')) continue;
    if (i <= stem) marked[i - 1].right = mark;
    else marked[i].left = mark;
  }
  return marked;
}

/** Gathers cells into words, joining those that a mark connects. Returns each word's indices. */
export function groupByMarks(forms: readonly string[]): number[][] {
  const groups: number[][] = [];
  let isOpen = false;
  forms.forEach((form, i) => {
    const { left, right } = splitMarks(form);
    const joins = isOpen || left !== '' || isBareMark(form);
    isOpen = right !== '' || (i > 0 && isBareMark(form));
    if (joins && i > 0) groups[groups.length - 1].push(i);
    else groups.push([i]);
  });
  return groups;
}
