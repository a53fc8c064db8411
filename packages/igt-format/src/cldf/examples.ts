import { isPunctuation, splitAtSpaces } from '../labels.js';

import type { Sentence, Word } from '../model.js';
import type { Cell, CellStyle } from '../shared/cells.js';
import { assertSameWordCount, isAnalysed, sameAnalysis } from '../shared/changes.js';
import { applyGuessNote, guessNote } from '../shared/guess-notes.js';
import { groupItems, revisedItems, wordOfItems, type ItemKind } from '../shared/items.js';

/** An example's cells, with its two lists split into items. */
export interface ExampleCells {
  text: string;
  forms: string[];
  glosses: string[];
  /** Its guesses. Words are numbered by their first item. */
  note: string;
}

export interface Example {
  sentence: Sentence;
  /** The items of each word. */
  items: Cell[][];
}

/** CLDF's placeholder for an item that has no gloss. Older datasets leave the item empty. */
export const ELLIPSIS = '…';

export interface ListStyle extends CellStyle {
  noGloss: string;
}

const glossIn = (item = ''): string => (item.trim() === ELLIPSIS ? '' : item.trim());

const NO_WORD: Word = { form: '', morphs: [] };

function byFirstItem(words: readonly Word[], items: readonly (readonly Cell[])[]): Word[] {
  return words.flatMap((word, i) => items[i].map((_, j) => (j === 0 ? word : NO_WORD)));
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

export function readExample(
  { text, forms: given, glosses, note }: ExampleCells,
  kind: ItemKind,
): Example {
  const tokens = splitAtSpaces(text);
  const hasGlosses = glosses.some(glossIn);
  if (given.length === 0 && !hasGlosses) {
    const words = tokens.map((form) => ({ form, morphs: [] }));
    return { sentence: { text, words, provisionalWords: true }, items: [] };
  }
  const forms = given.length > 0 ? given : tokens;
  // Spreadsheets trim the empty glosses of final punctuation.
  const isAligned =
    !hasGlosses ||
    (forms.slice(glosses.length).every((form) => isPunctuation(form.trim()) || !form.trim()) &&
      glosses.slice(forms.length).every((gloss) => !gloss.trim()));
  const cells = forms.map((form, i) => ({
    form: form.trim(),
    gloss: isAligned ? glossIn(glosses[i]) : undefined,
  }));
  const items = groupItems(cells, kind).map((group) => group.map((i) => cells[i]));
  const words = items.map((own) => wordOfItems(own, kind));
  respell(words, text);
  applyGuessNote({ words: byFirstItem(words, items) }, note);
  const sentence: Sentence = { text: text || words.map(({ form }) => form).join(' '), words };
  if (!isAligned) sentence.unalignedGloss = glosses.join(' ');
  return { sentence, items };
}

/** The example's cells once they hold `sentence`. Items that have not changed stay as written. */
export function revisedExample(
  cells: ExampleCells,
  sentence: Sentence,
  kind: ItemKind,
  style: ListStyle,
): ExampleCells {
  const read = readExample(cells, kind);
  assertSameWordCount(read.sentence, sentence);
  const isNew = read.sentence.provisionalWords === true;
  if (isNew && !sentence.words.some(isAnalysed)) return cells;
  const before = isNew
    ? sentence.words.map(({ form }) => ({ form, morphs: [] }))
    : read.sentence.words;
  const old = isNew ? before.map(({ form }): Cell[] => [{ form }]) : read.items;
  const items = sentence.words.map((word, i) =>
    revisedItems(old[i], [before[i], word], kind, style),
  );
  const [oldNote, note] = [
    guessNote({ words: byFirstItem(before, old) }),
    guessNote({ words: byFirstItem(sentence.words, items) }),
  ];
  const revised = { ...cells, note: note === oldNote ? cells.note : note };
  if (sentence.words.every((word, i) => sameAnalysis(before[i], word))) return revised;
  const all = items.flat();
  revised.forms = all.map(({ form }, i) =>
    cells.forms[i]?.trim() === form ? cells.forms[i] : form,
  );
  if (read.sentence.unalignedGloss !== undefined && sentence.unalignedGloss !== undefined)
    return revised;
  const glosses = all.map(({ gloss = '' }, i) =>
    i < cells.glosses.length && glossIn(cells.glosses[i]) === gloss
      ? cells.glosses[i]
      : gloss || style.noGloss,
  );
  revised.glosses = glosses.some(glossIn) ? glosses : [];
  return revised;
}
