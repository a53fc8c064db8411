// A CLDF row: each aligned cell is a list, with an item for each word or morph.
import { isFilled, type ColumnKey, type RowCodec, type Values } from '../grid/rows.js';
import { isPunctuation, splitAtSpaces } from '../labels.js';
import type { Sentence, Word } from '../model.js';
import { readCells, slotText, slotValues, type Cell, type CellStyle } from '../shared/cells.js';
import { assertSameWordCount } from '../shared/changes.js';
import { groupItems, revisedItems, wordOfItems, type ItemKind } from '../shared/items.js';
import { isMorphLine, readToken, setValue, tokenOf, valueOn, type LineKey } from '../shared/other-lines.js';
import { hasValues } from '../shared/same-word.js';
import { textMatchesWords } from '../tiers.js';
import { isStarred, withoutStar } from '../typography.js';

/** CLDF's placeholder for an item that has no gloss. Older datasets leave the item empty. */
export const ELLIPSIS = '…';
const WORD_JOINER = '\u2060';
const NO_WORD: Word = { form: '', morphs: [] };

export interface ListStyle extends CellStyle {
  noGloss: string;
}

export interface Lists {
  kind: ItemKind;
  separatorOf: (key: ColumnKey) => string;
}

const valueIn = (item = ''): string => (item.trim() === ELLIPSIS ? '' : item.trim());

export function splitList(cell: string | undefined, separator: string): string[] {
  if (cell === undefined || !isFilled(cell)) return [];
  // A stray tab at the end of a list is no item.
  const list = separator === '\t' ? cell.replace(/^ +/, '') : cell.trim();
  const items = list.split(separator);
  if (!list.includes(WORD_JOINER)) return items;
  return items.map((item) => item.replaceAll(`\\${WORD_JOINER}`, '\\'));
}

/** CLDF cannot escape a separator. An invisible joiner breaks up the `\t` in `PST\take`. */
function joinList(items: readonly string[], separator: string): string {
  const safe = separator === '\\t' ? `\\${WORD_JOINER}t` : separator === '.' ? '_' : '.';
  return items.map((item) => item.replaceAll(separator, safe)).join(separator);
}

/** Gives words their spelling in the text, if the text has as many. */
function respell(words: readonly Word[], text: string): void {
  const spelt = splitAtSpaces(text).filter((token) => !isPunctuation(token));
  const own = words.filter(({ form }) => !isPunctuation(form));
  const hasOwnPunctuation = own.length < words.length;
  if (spelt.length !== own.length) return;
  own.forEach((word, i) => {
    word.form = hasOwnPunctuation ? spelt[i].replace(/(?<![.,;!?])[.,;!?]+$/, '') : spelt[i];
  });
}

/** Spreadsheets trim the empty items of final punctuation. */
const linesUp = (forms: readonly string[], items: readonly string[]): boolean =>
  forms.slice(items.length).every((form) => isPunctuation(form.trim()) || !form.trim()) &&
  !items.slice(forms.length).some(isFilled);

/** The items of each word. There are none in a row that has only its text. */
export function itemsOf(values: Values, { kind, separatorOf }: Lists) {
  const [given, glosses] = (['morph', 'gloss'] as const).map((key) => splitList(values[key], separatorOf(key)));
  const hasGlosses = glosses.some(valueIn);
  const forms = given.length > 0 || !hasGlosses ? given : splitAtSpaces(values.text ?? '');
  const isAligned = !hasGlosses || linesUp(forms, glosses);
  const cells = forms.map((form, i): Cell => ({
    form: i === 0 ? withoutStar(form.trim()) : form.trim(),
    gloss: isAligned ? valueIn(glosses[i]) : undefined,
  }));
  const items = groupItems(cells, kind).map((group) => group.map((i) => cells[i]));
  return { items, forms, glosses, isAligned };
}

function readLine(words: Word[], items: Cell[][], key: LineKey, list: string[], kind: ItemKind): void {
  let next = 0;
  words.forEach((word, w) => {
    const own = list.slice(next, (next += items[w].length)).map(valueIn);
    if (kind === 'words' || !isMorphLine(key)) return readToken(word, key, own.filter(Boolean).join(' '));
    readCells(items[w]).slots.forEach(({ form, places }, i) => {
      const morphs = places.flatMap((place) => word.morphs[place] ?? []);
      slotValues(form, morphs, own[i]).forEach((value, j) => setValue(morphs[j], key, value));
    });
  });
}

function read(values: Values, lines: readonly LineKey[], lists: Lists): Sentence {
  const text = values.text?.trim() ?? '';
  const { items, forms, glosses, isAligned } = itemsOf(values, lists);
  const starred = isStarred(text || (forms.at(0) ?? '')) && { ungrammatical: true };
  if (items.length === 0 && isAligned) {
    const words = splitAtSpaces(text).map((form) => ({ form, morphs: [] }));
    return { text, words, provisionalWords: true, ...starred };
  }
  const words = items.map((own) => wordOfItems(own, lists.kind));
  respell(words, text);
  for (const key of lines) {
    const list = splitList(values[key], lists.separatorOf(key));
    if (list.length > 0 && linesUp(forms, list)) readLine(words, items, key, list, lists.kind);
  }
  const sentence: Sentence = { text: text || words.map(({ form }) => form).join(' '), words, ...starred };
  if (!isAligned) sentence.unalignedGloss = glosses.join(' ');
  return sentence;
}

/** A word's items on another line. */
function lineItems(word: Word, items: Cell[], key: LineKey, lines: readonly LineKey[], kind: ItemKind): string[] {
  if (kind === 'words' || !isMorphLine(key))
    return items.map((_, i) => (i === 0 && tokenOf(word, key, lines)) || '');
  return readCells(items).slots.map((slot) =>
    slot.places.length > 0 && slot.places.every((place) => place < word.morphs.length)
      ? (slotText(slot, word.morphs, (morph) => valueOn(morph, key), false) ?? '')
      : '',
  );
}

function revise(
  values: Values,
  [before, after]: readonly [Sentence, Sentence],
  lines: readonly LineKey[],
  lists: Lists & { style: ListStyle },
): Values {
  assertSameWordCount(before, after);
  const { kind, style, separatorOf } = lists;
  const changes: Values = after.text === before.text ? {} : { text: after.text };
  const isNew = before.provisionalWords === true;
  if (!after.words.some(hasValues) && after.unalignedGloss === undefined && values.text) {
    if (isNew) return changes;
    // With no analysis left, the row is as it was before it had one, if its text gives these words.
    if (textMatchesWords(after))
      return { ...changes, ...Object.fromEntries(['morph', 'gloss', ...lines].map((key) => [key, ''])) };
  }
  const given = itemsOf(values, lists);
  const words = isNew ? after.words.map(({ form }) => ({ form, morphs: [] })) : before.words;
  const old = isNew ? words.map(({ form }): Cell[] => [{ form }]) : given.items;
  const items = after.words.map((word, i) => revisedItems(old[i], [words[i], word], kind, style));
  /** Each word's items stay as written unless they differ in `next`. */
  const set = (key: ColumnKey, written: string[], previous: string[][], next: string[][]): void => {
    let at = 0;
    const list = next.flatMap((own, w) => {
      const kept = previous[w].map(() => written[at++]);
      const isKept = own.join('\t') === previous[w].join('\t') && !kept.includes(undefined as never);
      return isKept ? kept : own.map((item) => item || (key === 'morph' ? '' : style.noGloss));
    });
    if (next.some((own, w) => own.join('\t') !== previous[w].join('\t')) || (isNew && key === 'morph'))
      changes[key] = list.some(valueIn) ? joinList(list, separatorOf(key)) : '';
  };
  const column = (cells: Cell[][], key: 'form' | 'gloss'): string[][] =>
    cells.map((own) => own.map((cell) => cell[key] ?? ''));
  set('morph', given.forms, column(old, 'form'), column(items, 'form'));
  if (given.isAligned || after.unalignedGloss === undefined)
    set('gloss', given.isAligned ? given.glosses : [], column(old, 'gloss'), column(items, 'gloss'));
  for (const key of lines) {
    const written = splitList(values[key], separatorOf(key));
    // What did not line up was never read, so nothing may take its place.
    if (written.length > 0 && !linesUp(given.forms, written)) continue;
    const previous = words.map((word, w) => lineItems(word, old[w], key, lines, kind));
    set(key, written, previous, after.words.map((word, w) => lineItems(word, items[w], key, lines, kind)));
  }
  return changes;
}

/** `styleOf` is called only if a row is written. */
export function listCodec(lists: Lists, styleOf: () => ListStyle): RowCodec {
  let style: ListStyle | undefined;
  return {
    read: (values, lines) => read(values, lines, lists),
    revise: (values, before, after, lines) =>
      revise(values, [before, after], lines, { ...lists, style: (style ??= styleOf()) }),
    numbered: (values, words) =>
      itemsOf(values, lists).items.flatMap((own, w) => own.map((_, i) => (i === 0 ? words[w] : NO_WORD))),
  };
}
