// A CLDF example, or an ELAN tier with glosses directly beneath, is a list of glossed items.
// These are whole words (`nang-uma`) in some files and single morphs (`ka`, `=at`) in others.
import { isPunctuation } from '../labels.js';
import { GAP, isGap, parseWord } from '../leipzig.js';
import type { Word } from '../model.js';
import {
  cellsOf,
  morphsOfCells,
  reglossed,
  wholeWordCell,
  type Cell,
  type CellStyle,
} from './cells.js';
import { sameAnalysis, sameSegmentation } from './changes.js';
import { groupByMarks, isBareMark, splitMarks, unmarkedGloss, withMarks } from './marks.js';

export type ItemKind = 'words' | 'morphs';

export interface ItemOptions {
  /** Whether a list of glossed items holds words or morphs. */
  items?: ItemKind;
}

const hasInnerMark = (form: string): boolean => /[-=~<]/.test(splitMarks(form).bare);

export function kindOfItems(forms: readonly string[]): ItemKind {
  const affixes = forms.filter((form) => splitMarks(form).bare !== form).length;
  const segmented = forms.filter((form) => hasInnerMark(form) && !isPunctuation(form)).length;
  return affixes > 4 * segmented && affixes * 20 > forms.length ? 'morphs' : 'words';
}

/** The indices of each word's items. */
export function groupItems(items: readonly Cell[], kind: ItemKind): number[][] {
  if (kind === 'words') return items.map((_, i) => [i]);
  // A lone hyphen joins a compound if its gloss repeats it. Otherwise it is a dash.
  return groupByMarks(
    items.map(({ form, gloss }) => (isBareMark(form) && gloss !== form ? '' : form)),
  );
}

export function wordOfItems(items: readonly Cell[], kind: ItemKind): Word {
  let form = '';
  for (const item of items) form += splitMarks(item.form).bare;
  const [{ form: first, gloss }] = items;
  if (items.length === 1 && first !== GAP && isPunctuation(first) && (!gloss || isGap(gloss))) {
    return { form: first, morphs: [] };
  }
  if (kind === 'morphs') return { form, morphs: morphsOfCells(items) };
  const marks = splitMarks(first);
  const surface = marks.left + (form.replace(/[-=~<>∅]/g, '') || form) + marks.right;
  const word = parseWord(surface, marks.bare, gloss && unmarkedGloss(gloss, marks));
  // In `nu-` over `go-PST`, the hyphen at the edge stands before a zero morph.
  return word.gloss === undefined ? word : parseWord(surface, first, gloss);
}

/** The items of a word whose analysis has gone from `before` to `after`. */
export function revisedItems(
  items: readonly Cell[],
  [before, after]: [Word, Word],
  kind: ItemKind,
  style: CellStyle,
): Cell[] {
  if (sameAnalysis(before, after)) return [...items];
  const isSame = sameSegmentation(before, after);
  if (kind === 'morphs' && after.morphs.length > 0) {
    if (!isSame || after.gloss !== undefined)
      return cellsOf(after, { ...style, onForms: true, compounds: 'second stem' });
    const glosses = reglossed(items, after.morphs, style);
    return items.map(({ form }, i) => ({ form, gloss: glosses[i] }));
  }
  const { form, gloss } = wholeWordCell(after);
  if (kind === 'morphs') return [{ form, gloss }];
  const marks = splitMarks(items[0].form);
  return [
    {
      form: isSame ? items[0].form : withMarks(marks, form),
      gloss: gloss && style.onGlosses ? withMarks(marks, gloss) : gloss,
    },
  ];
}

/** A word that is glossed as a whole, in a file that does not segment: it counts as one morph. */
export function unsegmentedWord(form: string, gloss: string | undefined): Word {
  if (!gloss || gloss === GAP) return { form, morphs: [] };
  const marks = splitMarks(form);
  return { form, morphs: [{ form: marks.bare, boundary: '', gloss: unmarkedGloss(gloss, marks) }] };
}
