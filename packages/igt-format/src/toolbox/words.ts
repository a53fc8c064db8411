// Between a word and its cells on each line of a bundle.
import { isPunctuation } from '../labels.js';
import { GAP } from '../leipzig.js';
import { oneLine } from '../lines.js';
import type { Morph, Word } from '../model.js';
import {
  readCells,
  slotsOf,
  slotText,
  slotValues,
  type CellStyle,
  type Slot,
} from '../shared/cells.js';
import { sameSegmentation } from '../shared/changes.js';
import { isBareMark, splitMarks } from '../shared/marks.js';
import {
  holdsWhole,
  isMorphLine,
  readToken,
  setValue,
  valueOn,
  type LineKey,
} from '../shared/other-lines.js';

export type RowKey = 'words' | 'morph' | 'gloss' | LineKey;

/** A word's cells on the lines that could be read: one on a word line, one a morph on the others. */
export type Stack = Map<RowKey, readonly string[]>;

export interface ReadWord {
  word: Word;
  stack: Stack;
  slots: Slot[];
}

export interface WordStyle extends CellStyle {
  /** The lines that leave out the marks of their morphs. */
  unmarked?: ReadonlySet<RowKey>;
}

export const isWordRow = (key: RowKey): boolean =>
  key !== 'morph' && key !== 'gloss' && !isMorphLine(key);

/** Whether a cell says nothing. A lone mark only repeats the one above it. */
export const isVacant = (cell: string): boolean => cell === '' || cell === GAP || isBareMark(cell);

/** Toolbox writes `*word` where its parser failed. */
const isUnparsed = (forms: readonly string[], glosses: readonly string[]): boolean =>
  forms.length === 1 && (forms[0] === GAP || (/^\*[^*]/.test(forms[0]) && glosses.every(isVacant)));

/** The line's text for the whole word, where its cells are not one for each of the word's. */
function wholeText(cells: readonly string[], forms: readonly string[]): string | undefined {
  // In `good -PL` under one morph, there are more glosses than morphs.
  const isWhole = cells.length !== forms.length || cells.some((cell) => / [-=~]\S/.test(cell));
  return isWhole && !cells.every(isVacant) ? cells.join('').replace(/ (?=[-=~])/g, '') : undefined;
}

export function wordOf(stack: Stack): ReadWord {
  const [form] = stack.get('words') ?? [''];
  const glosses = stack.get('gloss') ?? [];
  // With no line of morphs, a glossed word is its own.
  const given = stack.get('morph') ?? (glosses.some((cell) => cell && cell !== GAP) ? [form] : []);
  const forms = isUnparsed(given, glosses) ? [] : given;
  const gloss = wholeText(glosses, forms);
  const cells = forms.map((own, i) => ({
    form: own,
    gloss: gloss === undefined ? glosses[i] : '',
  }));
  const { morphs, slots } = readCells(cells, form);
  const word: Word = gloss === undefined ? { form, morphs } : { form, morphs, gloss };
  for (const [key, texts] of stack) {
    if (key === 'words' || key === 'morph' || key === 'gloss') continue;
    const whole = isWordRow(key) ? texts[0] : wholeText(texts, forms);
    if (whole !== undefined) readToken(word, key, whole);
    else {
      slots.forEach((slot, i) => {
        const own = slot.places.map((place) => morphs[place]);
        slotValues(slot.form, own, texts[i]).forEach((value, j) => setValue(own[j], key, value));
      });
    }
  }
  return { word, stack, slots };
}

const unspaced = (text: string): string => text.trim().replace(/[ \t\r\n]+/g, '_') || GAP;
const tidy = (text: string | undefined): string =>
  oneLine(text ?? '')
    .trim()
    .replace(/[ \t]+/g, ' ') || GAP;

/** The text that stands for the whole word on a line of morphs, if there is one. */
function wholeOn(word: Word, key: RowKey, keys: readonly RowKey[]): string | undefined {
  if (key === 'gloss') return word.gloss;
  const own: LineKey = key === 'pos' ? 'word-pos' : `w.${key.slice(2)}`;
  return !keys.includes(own) && holdsWhole(word, key as LineKey) ? valueOn(word, own) : undefined;
}

/** Whether the word is its own one morph, and so needs no line of morphs. */
export const isUndivided = ({ form, morphs, gloss }: Word): boolean =>
  gloss === undefined &&
  (morphs.length === 0 ||
    (morphs.length === 1 &&
      morphs[0].form === splitMarks(form).bare &&
      morphs[0].gloss !== undefined));

/** A word's cells on the lines `keys`. Those of `before` stay wherever their values have not changed. */
export function stackOf(
  word: Word,
  keys: readonly RowKey[],
  style: WordStyle,
  before?: ReadWord,
): Stack {
  const old = before && sameSegmentation(before.word, word) ? before : undefined;
  const slots =
    old?.slots ?? slotsOf(word, style).map((slot) => ({ ...slot, form: unspaced(slot.form) }));
  const hasWhole = keys.some(
    (key) => key !== 'morph' && !isWordRow(key) && wholeOn(word, key, keys) !== undefined,
  );
  // A word with no analysis holds its place, so that a drifted line can still be read.
  const hadCells = (before?.stack.get('morph')?.length ?? 0) > 0;
  const placeholder = hasWhole || hadCells || !keys.includes('morph') ? [GAP] : [];

  const cellsOn = (key: RowKey): readonly string[] => {
    const cells = old?.stack.get(key);
    if (key === 'words')
      return before?.word.form === word.form ? [word.form] : [unspaced(word.form)];
    if (key === 'morph')
      return cells?.length ? cells : slots.length > 0 ? slots.map(({ form }) => form) : placeholder;
    if (key !== 'gloss' && isWordRow(key)) {
      const kept =
        before && valueOn(before.word, key) === valueOn(word, key) && before.stack.get(key);
      return kept || [tidy(valueOn(word, key))];
    }
    const valueOf = (morph: Morph): string | undefined =>
      key === 'gloss' ? morph.gloss : valueOn(morph, key);
    const isKept = (place: number): boolean =>
      !!old && valueOf(old.word.morphs[place]) === valueOf(word.morphs[place]);
    const [whole, oldWhole] = [word, old?.word].map((own) => own && wholeOn(own, key, keys));
    if (cells && whole === oldWhole && word.morphs.every((_, place) => isKept(place))) return cells;
    if (whole !== undefined)
      return [tidy(whole.replace(/(?<=[^-=~])(?=[-=~]\S)/g, ' ')), ...slots.slice(1).map(() => '')];
    if (slots.length === 0)
      return isPunctuation(word.form) && !hadCells && keys.includes('morph') ? [] : placeholder;
    return slots.map((slot, i) =>
      oldWhole === undefined && cells?.length === slots.length && slot.places.every(isKept)
        ? cells[i]
        : tidy(slotText(slot, word.morphs, valueOf, !style.unmarked?.has(key))),
    );
  };
  return new Map(keys.map((key) => [key, cellsOn(key)]));
}
