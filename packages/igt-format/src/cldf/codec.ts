// Writes sentences into a CLDF row's lists.
import type { ColumnKey, RowCodec, Values } from '../grid/rows.js';
import { isPunctuation, splitAtSpaces } from '../labels.js';
import type { Sentence, Word } from '../model.js';
import { readCells, slotText, type Cell, type CellStyle } from '../shared/cells.js';
import { assertSameWordCount, isAnalysed } from '../shared/changes.js';
import { lettersOf } from '../shared/evidence/index.js';
import { revisedItems, type ItemKind } from '../shared/items.js';
import { isMorphLine, tokenOf, valueOn, type LineKey } from '../shared/other-lines.js';
import { hasValues, sameWord } from '../shared/same-word.js';
import { withOwnPunctuation } from '../typography.js';
import {
  ELLIPSIS,
  itemsOf,
  joinList,
  linesUp,
  readExample,
  splitList,
  valueIn,
  type Lists,
} from './examples.js';

const NO_WORD: Word = { form: '', morphs: [] };

export interface ListStyle extends CellStyle {
  noGloss: string;
}

/** Whether the text alone gives the words. */
function isSpeltOut({ text, words }: Sentence): boolean {
  const spelling = (tokens: string[]): string => tokens.map(lettersOf).filter(Boolean).join(' ');
  return spelling(splitAtSpaces(text)) === spelling(words.map(({ form }) => form));
}

/** A word's items on another line. */
function lineItems(
  word: Word,
  items: Cell[],
  key: LineKey,
  lines: readonly LineKey[],
  kind: ItemKind,
): string[] {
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
    if (isSpeltOut(after))
      return {
        ...changes,
        ...Object.fromEntries(['morph', 'gloss', ...lines].map((key) => [key, ''])),
      };
  }
  const given = itemsOf(values, lists);
  const words = isNew ? after.words.map(({ form }) => ({ form, morphs: [] })) : before.words;
  // A word's own spelling would read as its segmentation, so it is left to the text where possible.
  const lacksAnalysis = (word: Word): boolean => !isAnalysed(word) && !isPunctuation(word.form);
  const isSpelt =
    after.words.some(lacksAnalysis) &&
    isSpeltOut(after) &&
    !after.words.some(({ form }) => form === ELLIPSIS);
  const old = isNew ? words.map(({ form }): Cell[] => [{ form }]) : given.items;
  const items = after.words.map((word, i) =>
    isSpelt && lacksAnalysis(word) && (isNew || isAnalysed(words[i]))
      ? [{ form: ELLIPSIS }]
      : revisedItems(old[i], [words[i], word], kind, style),
  );
  /** Each word's items stay as written unless they differ in `next`. */
  const set = (key: ColumnKey, written: string[], previous: string[][], next: string[][]): void => {
    const isSame = next.map((own, w) => own.join('\t') === previous[w].join('\t'));
    if (!isSame.includes(false) && !(isNew && key === 'morph')) return;
    const list: string[] = [];
    let at = 0;
    next.forEach((own, w) => {
      const kept = written.slice(at, (at += previous[w].length));
      if (isSame[w] && kept.length === previous[w].length) for (const item of kept) list.push(item);
      else if (key !== 'morph') for (const item of own) list.push(item || style.noGloss);
      else
        for (const item of own)
          list.push(withOwnPunctuation(item, w === next.length - 1, after.translation));
    });
    changes[key] = key === 'morph' || list.some(valueIn) ? joinList(list, separatorOf(key)) : '';
  };
  const column = (cells: Cell[][], key: 'form' | 'gloss'): string[][] =>
    cells.map((own) => own.map((cell) => cell[key] ?? ''));
  set('morph', given.forms, column(old, 'form'), column(items, 'form'));
  if (given.isAligned || after.unalignedGloss === undefined)
    set(
      'gloss',
      given.isAligned ? given.glosses : [],
      column(old, 'gloss'),
      column(items, 'gloss'),
    );
  for (const key of lines) {
    const written = splitList(values[key], separatorOf(key));
    // What did not line up was never read, so nothing may take its place.
    if (written.length > 0 && !linesUp(given.forms, written)) continue;
    const previous = words.map((word, w) => lineItems(word, old[w], key, lines, kind));
    set(
      key,
      written,
      previous,
      after.words.map((word, w) =>
        sameWord(word, words[w]) && !isNew
          ? previous[w]
          : lineItems(word, items[w], key, lines, kind),
      ),
    );
  }
  return changes;
}

/** `styleOf` is called only if a row is written. */
export function listCodec(lists: Lists, styleOf: () => ListStyle): RowCodec {
  let style: ListStyle | undefined;
  return {
    read: (values, lines) => readExample(values, lines, lists),
    revise: (values, before, after, lines) =>
      revise(values, [before, after], lines, { ...lists, style: (style ??= styleOf()) }),
    numbered: (values, words) =>
      itemsOf(values, lists).items.flatMap((own, w) =>
        own.map((_, i) => (i === 0 ? words[w] : NO_WORD)),
      ),
  };
}
