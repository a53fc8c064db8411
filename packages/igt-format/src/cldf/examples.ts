// A CLDF row: each aligned cell is a list, with an item for each word or morph.
import { isFilled, type ColumnKey, type Values } from '../grid/rows.js';
import { isPunctuation, splitAtSpaces } from '../labels.js';
import { UNKNOWN_GLOSS, type Sentence, type Word } from '../model.js';
import { readCells, slotValues, type Cell } from '../shared/cells.js';
import { groupItems, wordOfItems, type ItemKind } from '../shared/items.js';
import { isMorphLine, readToken, setValue, type LineKey } from '../shared/other-lines.js';
import {
  isStarred,
  punctuationOf,
  withoutBraces,
  withoutPhraseBrackets,
  withoutStar,
  withoutJoiner,
  WORD_JOINER,
} from '../typography.js';

/** CLDF's placeholder for an item that has no gloss. Older datasets leave the item empty. */
export const ELLIPSIS = '…';

export interface Lists {
  kind: ItemKind;
  separatorOf: (key: ColumnKey) => string;
}

export const valueIn = (item = ''): string => (item.trim() === ELLIPSIS ? '' : item.trim());

export function splitList(cell: string | undefined, separator: string): string[] {
  if (cell === undefined || !isFilled(cell)) return [];
  // A table that writes `\t` may have a real tab in a row that was edited.
  if (separator === '\\t' && !cell.includes(separator) && cell.trim().includes('\t'))
    return splitList(cell, '\t');
  // A stray tab at the end of a list is no item.
  const list =
    separator !== '\t' ? cell.trim() : cell.startsWith(' ') ? cell.replace(/^ +/, '') : cell;
  // Spaces are also doubled to line the items up, and `…` holds the place of an empty one.
  const items = list.split(separator === ' ' ? / +/ : separator);
  if (!list.includes(WORD_JOINER)) return items;
  return items.map((item) => item.replaceAll(`\\${WORD_JOINER}`, '\\'));
}

/** CLDF cannot escape a separator. An invisible joiner breaks up the `\t` in `PST\take`. */
export function joinList(items: readonly string[], separator: string): string {
  const safe = separator === '\\t' ? `\\${WORD_JOINER}t` : separator === '.' ? '_' : '.';
  const empty = separator === ' ' ? ELLIPSIS : '';
  return items.map((item) => item.replaceAll(separator, safe) || empty).join(separator);
}

function withoutPunctuation({ form, gloss }: Cell, isLast: boolean, translation?: string): Cell {
  if (!/[.,;?!\u2060]$/.test(form)) return { form, gloss };
  if (withoutJoiner(form) !== form) return { form: withoutJoiner(form), gloss };
  const mark = punctuationOf(form, isLast, translation);
  return { form: mark && !gloss?.endsWith(mark) ? form.slice(0, -1) : form, gloss };
}

const isWord = (form: string): boolean => form === UNKNOWN_GLOSS || !isPunctuation(form);

/** Gives words their spelling in the text, if the text has as many. */
function respell(words: readonly Word[], text: string): void {
  const spelt = splitAtSpaces(text).filter(isWord);
  // An ellipsis also holds the place of a word that is not analysed.
  const proper = words.filter(({ form }) => isWord(form));
  const own =
    proper.length === spelt.length
      ? proper
      : words.filter(({ form }) => form === ELLIPSIS || isWord(form));
  const hasOwnPunctuation = own.length < words.length;
  if (spelt.length !== own.length) return;
  own.forEach((word, i) => {
    word.form = hasOwnPunctuation ? spelt[i].replace(/(?<![.,;!?])[.,;!?]+$/, '') : spelt[i];
  });
}

/** Spreadsheets trim the empty items of final punctuation. */
export const linesUp = (forms: readonly string[], items: readonly string[]): boolean =>
  forms.slice(items.length).every((form) => isPunctuation(form.trim()) || !form.trim()) &&
  !items.slice(forms.length).some(isFilled);

/** The items of each word. There are none in a row that has only its text. */
export function itemsOf(
  values: Values,
  { kind, separatorOf }: Lists,
): { items: Cell[][]; forms: string[]; glosses: string[]; isAligned: boolean } {
  const [given, glosses] = (['morph', 'gloss'] as const).map((key) =>
    splitList(values[key], separatorOf(key)),
  );
  const hasGlosses = glosses.some(valueIn);
  const forms = given.length > 0 || !hasGlosses ? given : splitAtSpaces(values.text ?? '');
  const isAligned = !hasGlosses || linesUp(forms, glosses);
  const [bareForms, bareGlosses] = [forms, glosses].map((list) =>
    list.map((item) => withoutBraces(item.trim())),
  );
  // An aside such as `[laughter]` is the same in both lists, and keeps its brackets.
  const ownForms = withoutPhraseBrackets(bareForms, (form, i) => form !== bareGlosses[i]);
  const ownGlosses = withoutPhraseBrackets(
    bareGlosses,
    (gloss, i) => bareForms[i]?.startsWith('[') && bareForms[i] !== gloss,
  );
  const cells = ownForms.map((own, i): Cell => {
    const form = (i === 0 ? withoutStar(own) : own) || bareForms[i];
    const gloss = isAligned ? valueIn(ownGlosses[i]) : undefined;
    return withoutPunctuation({ form, gloss }, i === ownForms.length - 1, values.translation);
  });
  const items = groupItems(cells, kind).map((group) => group.map((i) => cells[i]));
  return { items, forms, glosses, isAligned };
}

function readLine(
  words: Word[],
  items: Cell[][],
  key: LineKey,
  list: string[],
  kind: ItemKind,
): void {
  let next = 0;
  words.forEach((word, w) => {
    const own = list.slice(next, (next += items[w].length)).map(valueIn);
    if (kind === 'words' || !isMorphLine(key))
      return readToken(word, key, own.filter(Boolean).join(' '));
    readCells(items[w]).slots.forEach(({ form, places }, i) => {
      const morphs = places.flatMap((place) => word.morphs[place] ?? []);
      slotValues(form, morphs, own[i]).forEach((value, j) => setValue(morphs[j], key, value));
    });
  });
}

/** Where there is no text, the words are the only place for the items' punctuation. */
function keepPunctuation(words: readonly Word[], items: Cell[][], forms: readonly string[]): void {
  let count = 0;
  items.forEach((own, w) => {
    const written = forms[(count += own.length) - 1].trim();
    if (/[.,;?!]$/.test(written) && written.slice(0, -1) === own.at(-1)?.form)
      words[w].form += written.slice(-1);
  });
}

export function readExample(values: Values, lines: readonly LineKey[], lists: Lists): Sentence {
  const text = values.text?.trim() ?? '';
  const { items, forms, glosses, isAligned } = itemsOf(values, lists);
  const starred = isStarred(text || (forms.at(0) ?? '')) && { ungrammatical: true };
  if (items.length === 0 && isAligned) {
    const words = splitAtSpaces(text).map((form) => ({ form, morphs: [] }));
    return { text, words, provisionalWords: true, ...starred };
  }
  const words = items.map((own) => wordOfItems(own, lists.kind));
  respell(words, text);
  if (!text) keepPunctuation(words, items, forms);
  for (const key of lines) {
    const list = splitList(values[key], lists.separatorOf(key));
    if (list.length > 0 && linesUp(forms, list)) readLine(words, items, key, list, lists.kind);
  }
  const sentence: Sentence = {
    text: text || words.map(({ form }) => form).join(' '),
    words,
    ...starred,
  };
  if (!isAligned) sentence.unalignedGloss = glosses.join(' ');
  return sentence;
}
