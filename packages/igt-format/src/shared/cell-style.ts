import { isPunctuation } from '../labels.js';
import { GAP } from '../leipzig.js';
import type { Cell } from './cells.js';
import { isBareMark, splitMarks } from './marks.js';

/** Where a file writes boundary marks. */
export interface CellStyle {
  onForms: boolean;
  onGlosses: boolean;
  /** Where the hyphen between two stems goes. By default there is none. */
  compounds?: 'own cell' | 'second stem' | 'side by side';
  /** Whether `=` stands alone, and not on the clitic. */
  clitics?: 'own cell';
  /** Whether an infix is `-um-` beside its host, and not `<um>` inside it. */
  infixes?: 'own cell';
  /** Whether a word's morphs share one cell, as in `ev-ler`. */
  wholeWords?: boolean;
}

const hasMark = (text: string): boolean => splitMarks(text).bare !== text;

/** Whether the values under marked forms mostly repeat the marks, as they do with nothing to go by. */
export function repeatsMarks(pairs: Iterable<readonly [string, string | undefined]>): boolean {
  let balance = 0;
  for (const [form, value] of pairs)
    if (value && value !== GAP && hasMark(form)) balance += hasMark(value) ? 1 : -1;
  return balance >= 0;
}

/** The habits of a file's words. One with nothing to go by gets marks on forms and glosses. */
export function styleOf(words: readonly (readonly Cell[])[]): CellStyle {
  const seen = { complex: 0, whole: 0, marked: 0, sideBySide: 0, hyphen: 0, equals: 0, clitic: 0 };
  let infixes = 0;
  for (const cells of words) {
    if (cells.length > 1) seen.complex++;
    else if (
      /\p{L}[-=~]\p{L}/u.test(cells.at(0)?.form ?? '') &&
      /.[-=~]./.test(cells[0].gloss ?? cells[0].form)
    )
      seen.whole++;
    cells.forEach(({ form }, i) => {
      const { left, bare, right } = splitMarks(form);
      if (left || right) seen.marked++;
      if (left === '=' || right === '=') seen.clitic++;
      infixes += Number(left === '-' && right === '-') - Number(/<.+>/.test(bare));
      if (i === 0) return;
      const previous = cells[i - 1].form;
      if (isBareMark(form)) seen[form === '=' ? 'equals' : 'hyphen']++;
      else if (
        !left &&
        !splitMarks(previous).right &&
        !isPunctuation(previous) &&
        !isPunctuation(form)
      )
        seen.sideBySide++;
    });
  }
  const onForms = (seen.marked + seen.hyphen + seen.equals) * 4 >= seen.complex;
  const pairs = words.flatMap((cells) => cells.map(({ form, gloss }) => [form, gloss] as const));
  const style: CellStyle = { onForms, onGlosses: onForms && repeatsMarks(pairs) };
  if (seen.hyphen + seen.sideBySide > 0)
    style.compounds = seen.hyphen >= seen.sideBySide ? 'own cell' : 'side by side';
  if (seen.equals > seen.clitic) style.clitics = 'own cell';
  if (infixes > 0) style.infixes = 'own cell';
  if (seen.whole > seen.complex) style.wholeWords = true;
  return style;
}
