// A word as cells of morphs, which is how Toolbox, ELAN and some CLDF tables hold it.
import { isPunctuation } from '../labels.js';
import {
  alignMorphs,
  formatGloss,
  formatSegmentation,
  GAP,
  isGap,
  parseSegmentation,
} from '../leipzig.js';
import { UNKNOWN_GLOSS, type Boundary, type Morph, type Word } from '../model.js';
import type { CellStyle } from './cell-style.js';
import { infixOffset, withInfixesPlaced } from './infixes.js';
import {
  isBareMark,
  markMorphs,
  splitMarks,
  typeOfMarks,
  unmarkedGloss,
  withMarks,
  type Marked,
} from './marks.js';
import { tokenOfMorphs, valuesOfMorphs } from './other-lines.js';

export { styleOf, type CellStyle } from './cell-style.js';

/** A morph as a file has it, marks and all. It may also hold several, as in `i=pam̃ori`. */
export interface Cell {
  form: string;
  gloss?: string;
  partOfSpeech?: string;
}

/** A cell's form, and the indices of its morphs in their word. A lone mark has none. */
export interface Slot {
  form: string;
  places: number[];
}

function valueOf(form: string, text: string | undefined): string | undefined {
  const value = text && unmarkedGloss(text.trim(), splitMarks(form));
  return value === '' || isGap(value) ? undefined : value;
}

/** What a cell of any line gives each morph of its slot. What does not divide goes to the first. */
export function slotValues(
  form: string,
  morphs: readonly Morph[],
  text: string | undefined,
): (string | undefined)[] {
  const value = valueOf(form, text);
  if (value === undefined || morphs.length === 0) return [];
  if (morphs.length === 1) return [value];
  return (valuesOfMorphs(morphs, value) ?? [value]).map((own) => (own === GAP ? undefined : own));
}

/** The reverse of {@link slotValues}. `isMarked` says whether the line repeats the form's marks. */
export function slotText(
  { form, places }: Slot,
  morphs: readonly Morph[],
  valueOfMorph: (morph: Morph) => string | undefined,
  isMarked: boolean,
): string | undefined {
  if (places.length === 0) return isBareMark(form) ? form : undefined;
  const own = places.map((place) => morphs[place]);
  const text = tokenOfMorphs(own, valueOfMorph);
  return text && isMarked ? withMarks(splitMarks(form), text) : text;
}

function morphsInCell(cell: Cell, { bare }: Marked): Morph[] {
  const { form } = cell;
  const gloss = valueOf(form, cell.gloss);
  const divided =
    /[-=~<]/.test(bare) &&
    (gloss === undefined ? parseSegmentation(bare) : alignMorphs(bare, gloss));
  const whole: Morph =
    gloss === undefined ? { form: bare, boundary: '' } : { form: bare, boundary: '', gloss };
  const morphs = divided && divided.length > 1 ? divided : [whole];
  if (cell.partOfSpeech === undefined) return morphs;
  slotValues(form, morphs, cell.partOfSpeech).forEach((value, i) => {
    if (value !== undefined) morphs[i].partOfSpeech = value;
  });
  return morphs;
}

const isEmpty = ({ form, gloss }: Cell): boolean =>
  (form === '' || isGap(form)) && !valueOf(form, gloss);

/** The morphs in one word's cells. Its spelling, if given, shows which cells are infixes. */
export function readCells(
  cells: readonly Cell[],
  spelling = '',
): { morphs: Morph[]; slots: Slot[] } {
  if (cells.every(isEmpty))
    return { morphs: [], slots: cells.map(({ form }) => ({ form, places: [] })) };
  const marks = cells.map((cell) => splitMarks(cell.form));
  const isMarked = cells.some(({ form }, i) => marks[i].bare !== form || isBareMark(form));
  const morphs: Morph[] = [];
  let pending: Boundary | undefined;
  const slots = cells.map(({ form }, i): Slot => {
    if (cells.length > 1 && isBareMark(form)) {
      pending &&= form as Boundary;
      return { form, places: [] };
    }
    // A sign such as `#` that is its own gloss stands beside a word, and is no part of it.
    if (
      cells.length > 1 &&
      form === cells[i].gloss &&
      form === marks[i].bare &&
      isPunctuation(form) &&
      form !== GAP &&
      form !== UNKNOWN_GLOSS
    )
      return { form, places: [] };
    const own = morphsInCell(cells[i], marks[i]);
    if (pending) own[0].boundary = marks[i].left || pending;
    // Training keeps the type, so that a guess gets its mark on the same side.
    if (isMarked && own.length === 1) own[0].lexeme = { morphType: typeOfMarks(marks[i]) };
    pending = marks[i].right || '-';
    return { form, places: own.map((morph) => morphs.push(morph) - 1) };
  });
  // An array that has grown keeps room for many more, which adds up over a corpus.
  const exact = morphs.slice();
  return spelling ? withInfixesPlaced(exact, slots, spelling) : { morphs: exact, slots };
}

export const morphsOfCells = (cells: readonly Cell[]): Morph[] => readCells(cells).morphs;

/** The cells' glosses once they hold `morphs`, which have the segmentation read from them. */
export function reglossed(
  cells: readonly Cell[],
  morphs: readonly Morph[],
  style: CellStyle,
): (string | undefined)[] {
  const before = readCells(cells);
  return before.slots.map((slot, i) =>
    slot.places.every((place) => before.morphs[place].gloss === morphs[place].gloss)
      ? cells[i].gloss
      : slotText(slot, morphs, ({ gloss }) => gloss, style.onGlosses),
  );
}

/** A word's analysis as one cell, as in `b<um>ili-n`. */
export function wholeWordCell(word: Word): Cell {
  const isGlossed =
    word.gloss !== undefined || word.morphs.some(({ gloss }) => gloss !== undefined);
  const form = formatSegmentation(word.morphs) || word.form;
  return { form, gloss: isGlossed ? formatGloss(word) : undefined };
}

/** The indices of each morph that is no infix, with those of its infixes. */
function hostsOf(morphs: readonly Morph[]): number[][] {
  const hosts: number[][] = [];
  morphs.forEach(({ boundary }, i) => {
    if (boundary === '<>' && i > 0) hosts[hosts.length - 1].push(i);
    else hosts.push([i]);
  });
  return hosts;
}

/** Divides a word's morphs into cells as the file's other words are. */
export function slotsOf({ form, morphs }: Word, style: CellStyle): Slot[] {
  if (morphs.length === 0) return [];
  const edges = splitMarks(form);
  if (style.wholeWords)
    return [{ form: withMarks(edges, formatSegmentation(morphs)), places: [...morphs.keys()] }];
  const hosts = hostsOf(morphs);
  const marked = markMorphs(hosts.map(([first]) => morphs[first]));
  // A clitic that is written as a word of its own keeps its mark.
  marked[0].left = edges.left;
  marked[marked.length - 1].right = edges.right;
  const joints = marked.map((marks, i): string => {
    if (i === 0) return '';
    const mark = marks.left || marked[i - 1].right;
    if (!mark && style.compounds === 'second stem') marks.left = '-';
    if (mark === '=' ? style.clitics !== 'own cell' : mark || style.compounds !== 'own cell')
      return '';
    marks.left = marked[i - 1].right = '';
    return mark || '-';
  });
  return hosts.flatMap((places, i): Slot[] => {
    const shown = (mark: string): string => (style.onForms || mark !== '-' ? mark : '');
    const cell = (bare: string): string => shown(marked[i].left) + bare + shown(marked[i].right);
    const [host, ...infixes] = places.map((place) => morphs[place]);
    const joint = joints[i] ? [{ form: joints[i], places: [] }] : [];
    if (infixes.length === 0) return [...joint, { form: cell(marked[i].bare), places }];
    // Only the spelling can show where an infix in a cell of its own belongs.
    const isShown = infixOffset(form, host.form, infixes[0].form) === infixes[0].infix?.offset;
    if (style.infixes !== 'own cell' || infixes.length > 1 || !isShown)
      return [...joint, { form: cell(formatSegmentation([host, ...infixes])), places }];
    const pair = [
      { form: cell(host.form), places: [places[0]] },
      { form: `-${infixes[0].form}-`, places: [places[1]] },
    ];
    return [...joint, ...(infixes[0].infix?.glossFirst ? pair.reverse() : pair)];
  });
}

/** A word's analysis as new cells. */
export function cellsOf(word: Word, style: CellStyle): Cell[] {
  if (word.gloss !== undefined) return [wholeWordCell(word)];
  return slotsOf(word, style).map((slot) => ({
    form: slot.form,
    gloss: slotText(slot, word.morphs, ({ gloss }) => gloss, style.onGlosses),
    partOfSpeech: slotText(slot, word.morphs, (morph) => morph.partOfSpeech, style.onGlosses),
  }));
}
