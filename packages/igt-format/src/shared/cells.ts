import {
  alignMorphs,
  formatGloss,
  formatSegmentation,
  GAP,
  parseSegmentation,
} from '../leipzig.js';
import type { Boundary, Morph, Word } from '../model.js';
import {
  isBareMark,
  markMorphs,
  splitMarks,
  typeOfMarks,
  unmarkedGloss,
  withMarks,
  type Marked,
} from './marks.js';

/** A morph as a file has it, marks and all. It may also hold several, as in `i=pam̃ori`. */
export interface Cell {
  form: string;
  gloss?: string;
  partOfSpeech?: string;
}

/** Where a file writes boundary marks. */
export interface CellStyle {
  onForms: boolean;
  onGlosses: boolean;
  /** Where the hyphen between two stems goes, if the file needs one to keep them in one word. */
  compounds?: 'own cell' | 'second stem';
}

/** The habits of a file's words. One with nothing to go by gets marks on forms and glosses. */
export function styleOf(words: readonly (readonly Cell[])[]): CellStyle {
  const hasMark = (text: string): boolean => splitMarks(text).bare !== text;
  const complex = words.filter((cells) => cells.length > 1);
  const marked = words.flat().filter((cell) => hasMark(cell.form));
  const glossed = marked.filter((cell) => valueOf(cell, cell.gloss) !== undefined);
  const onForms = marked.length * 4 >= complex.length;
  const alike = glossed.filter((cell) => hasMark(cell.gloss ?? ''));
  return { onForms, onGlosses: onForms && alike.length * 2 >= glossed.length };
}

function valueOf(cell: Cell, text: string | undefined): string | undefined {
  const value = unmarkedGloss(text?.trim() ?? '', splitMarks(cell.form));
  return value === '' || value === GAP ? undefined : value;
}

function morphsInCell(cell: Cell): Morph[] {
  const { bare } = splitMarks(cell.form);
  const gloss = valueOf(cell, cell.gloss);
  if (/[-=~<]/.test(bare)) {
    const morphs = gloss === undefined ? parseSegmentation(bare) : alignMorphs(bare, gloss);
    if (morphs && morphs.length > 1) return morphs;
  }
  const morph: Morph = { form: bare, boundary: '' };
  const partOfSpeech = valueOf(cell, cell.partOfSpeech);
  if (gloss !== undefined) morph.gloss = gloss;
  if (partOfSpeech !== undefined) morph.partOfSpeech = partOfSpeech;
  return [morph];
}

const isEmpty = ({ form }: Cell): boolean => form === '' || form === GAP;

/** The morphs in each cell of one word. A lone mark holds none, nor does a blank word. */
function morphsByCell(cells: readonly Cell[]): Morph[][] {
  if (cells.every((cell) => isEmpty(cell) && !valueOf(cell, cell.gloss)))
    return cells.map(() => []);
  const marks = cells.map((cell) => splitMarks(cell.form));
  const isMarked = cells.some(({ form }, i) => marks[i].bare !== form || isBareMark(form));
  let pending: Boundary | undefined;
  return cells.map((cell, i) => {
    if (cells.length > 1 && isBareMark(cell.form)) {
      pending &&= cell.form as Boundary;
      return [];
    }
    const morphs = morphsInCell(cell);
    if (pending) morphs[0].boundary = marks[i].left || pending;
    // Training keeps the type, so that a guess gets its mark on the same side.
    if (isMarked && morphs.length === 1) morphs[0].lexeme = { morphType: typeOfMarks(marks[i]) };
    pending = marks[i].right || '-';
    return morphs;
  });
}

export function morphsOfCells(cells: readonly Cell[]): Morph[] {
  return morphsByCell(cells).flat();
}

/** The cells' glosses once they hold `morphs`, which have the segmentation read from them. */
export function reglossed(
  cells: readonly Cell[],
  morphs: readonly Morph[],
  style: CellStyle,
): (string | undefined)[] {
  let next = 0;
  return morphsByCell(cells).map((before, i) => {
    const after = morphs.slice(next, (next += before.length));
    if (before.every((morph, j) => morph.gloss === after[j].gloss)) return cells[i].gloss;
    if (after.every((morph) => morph.gloss === undefined)) return undefined;
    const gloss = after.length > 1 ? formatGloss({ morphs: after }) : (after[0].gloss ?? '');
    return style.onGlosses ? withMarks(splitMarks(cells[i].form), gloss) : gloss;
  });
}

/** A word's analysis as one cell, as in `b<um>ili-n`. */
export function wholeWordCell(word: Word): Cell {
  const isGlossed =
    word.gloss !== undefined || word.morphs.some(({ gloss }) => gloss !== undefined);
  const form = formatSegmentation(word.morphs) || word.form;
  return { form, gloss: isGlossed ? formatGloss(word) : undefined };
}

/** A word's analysis as new cells. */
export function cellsOf(word: Word, style: CellStyle): Cell[] {
  if (word.gloss !== undefined) return [wholeWordCell(word)];
  const marked = markMorphs(word.morphs);
  return word.morphs.flatMap(({ gloss, partOfSpeech }, i) => {
    const isCompound = i > 0 && !marked[i].left && !marked[i - 1].right;
    const marks: Marked =
      isCompound && style.compounds === 'second stem' ? { ...marked[i], left: '-' } : marked[i];
    const like = (text?: string): string | undefined =>
      text && style.onGlosses ? withMarks(marks, text) : text;
    const form = style.onForms ? marks.left + marks.bare + marks.right : marks.bare;
    const cell = { form, gloss: like(gloss), partOfSpeech: like(partOfSpeech) };
    return isCompound && style.compounds === 'own cell'
      ? [{ form: '-', gloss: '-', partOfSpeech: '-' }, cell]
      : cell;
  });
}
