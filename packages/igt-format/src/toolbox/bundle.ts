// Reads the lines of one bundle as words.
import { assertWithinLimits } from '../limits.js';
import { groupByMarks, splitMarks } from '../shared/marks.js';
import { alignWords, cellsByHyphens, cellsUnder } from './alignment.js';
import { Row } from './columns.js';
import { shareOutClitics, unfused, withListsJoined } from './repairs.js';
import { isWordRow, wordOf, type ReadWord, type RowKey, type Stack } from './words.js';

const BLANK = new Row('');

export interface ReadBundle {
  /** The lines that have something on them. */
  rows: ReadonlyMap<RowKey, Row>;
  words: ReadWord[];
  /** The lines that could not be matched to the words or morphs. */
  unread: RowKey[];
  /** Whether the words were made from the morphs, for want of a line that matches them. */
  isDetached: boolean;
}

/** The parts of speech of the file's intact lines. */
export type KnownClasses = () => ReadonlySet<string>;

export function readBundle(
  values: Iterable<readonly [RowKey, string]>,
  knownClasses: KnownClasses,
  line?: number,
): ReadBundle {
  const rows = new Map<RowKey, Row>();
  for (const [key, value] of values) if (value.trim() !== '') rows.set(key, new Row(value));
  const [wordRow = BLANK, morphRow] = [rows.get('words'), rows.get('morph')];
  const anchor = morphRow ?? wordRow;
  if (Math.max(wordRow.value.length, anchor.value.length) > 500) {
    for (const { tokens } of [wordRow, anchor])
      assertWithinLimits({ text: '', words: tokens.map((form) => ({ form, morphs: [] })), line });
  }
  const aligned = morphRow ? alignWords(wordRow, morphRow) : wordRow.tokens.map((_, i) => [i]);
  const shares = aligned ?? groupByMarks(anchor.tokens);
  const byWord = (cells: readonly string[]): string[][] =>
    shares.map((share) => share.map((i) => cells[i]));
  const morphs = byWord(anchor.tokens);
  const forms = aligned
    ? wordRow.tokens
    : morphs.map((own) => own.map((cell) => splitMarks(cell).bare).join(''));

  const cellsOf = (key: RowKey, row: Row): string[][] | undefined => {
    if (isWordRow(key)) return aligned && cellsUnder(wordRow, row)?.map((cell) => [cell]);
    const cells =
      cellsUnder(anchor, row) ??
      (key === 'pos'
        ? unfused(row.tokens, anchor.tokens, knownClasses())
        : withListsJoined(row.tokens, anchor.tokens.length));
    return cells ? byWord(cells) : morphRow && cellsByHyphens(morphs, row);
  };
  const lines = new Map<RowKey, string[][]>([['words', forms.map((form) => [form])]]);
  if (morphRow) lines.set('morph', morphs);
  const unread: RowKey[] = [];
  for (const [key, row] of rows) {
    if (key === 'words' || key === 'morph') continue;
    const cells = cellsOf(key, row);
    if (cells) lines.set(key, cells);
    else unread.push(key);
  }
  if (morphRow && morphs.some((own) => own.length === 0))
    shareOutClitics(
      forms,
      [...lines].flatMap(([key, cells]) => (isWordRow(key) ? [] : [cells])),
    );
  const words = forms.map((_, w) => {
    const stack: Stack = new Map();
    for (const [key, cells] of lines) stack.set(key, cells[w]);
    return wordOf(stack);
  });
  return { rows, words, unread, isDetached: !aligned };
}
