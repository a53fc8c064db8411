// Reads a table's rows as sentences, and finds the cells that must change to hold other ones.
import type { CellEdit } from '../csv/edits.js';
import { assertSameSentenceCount } from '../format.js';
import { isGuessed } from '../guesses.js';
import type { Sentence } from '../model.js';
import { missingLines, type LineKey } from '../shared/other-lines.js';
import { applyNote, isNote, noteFor, remarkIn } from '../shared/read-back.js';
import { sameWord } from '../shared/same-word.js';
import { readFacts, revisedFacts } from './facts.js';
import { GUESS_HEADING, linesIn, valuesIn, type Layout } from './layout.js';
import type { ColumnKey, GridRow, RowCodec, Values } from './rows.js';

/** Version 1 of guess marks kept a row's note at the end of its comment. */
const COMMENT_NOTE = / ?\[guess: ([^\][]*)\]/g;

function commentNotes({ cells }: GridRow, { comments }: Layout): string[] {
  return comments.flatMap((column) =>
    Array.from((cells[column] ?? '').matchAll(COMMENT_NOTE), ([, note]) => note).filter(isNote),
  );
}

export function readRow(row: GridRow, layout: Layout, codec: RowCodec): Sentence {
  const values = valuesIn(row, layout.columns);
  const sentence = codec.read(values, linesIn(layout.columns));
  readFacts(sentence, values);
  sentence.line = row.line;
  for (const note of commentNotes(row, layout))
    applyNote({ words: codec.numbered?.(values, sentence.words) ?? sentence.words }, note);
  applyNote(sentence, values.guess?.trim() ?? '');
  return sentence;
}

/** The cells that change, with the note of guesses if that does. */
function revisedValues(
  values: Values,
  [before, after]: readonly [Sentence, Sentence],
  lines: readonly LineKey[],
  codec: RowCodec,
): Values {
  const changes = revisedFacts(before, after);
  const isSame =
    before.words.length === after.words.length &&
    before.words.every((word, i) => sameWord(word, after.words[i])) &&
    before.text === after.text &&
    before.unalignedGloss === after.unalignedGloss &&
    !before.synthetic === !after.synthetic;
  if (isSame) return changes;
  Object.assign(changes, codec.revise(values, before, after, lines));
  const written = after.words.some(isGuessed)
    ? codec.read({ ...values, ...changes }, lines)
    : after;
  const note = noteFor(written.words, after);
  if (note !== noteFor(before.words, before))
    changes.guess = `${note} ${remarkIn(values.guess ?? '')}`.trim();
  return changes;
}

export function rowEdits(
  rows: readonly GridRow[],
  layout: Layout,
  sentences: readonly Sentence[],
  codec: RowCodec,
  headingOf: (key: ColumnKey) => string,
): CellEdit[] {
  assertSameSentenceCount(layout.body.length, sentences.length);
  const columns = new Map(layout.columns);
  const names = [...layout.names];
  const present = linesIn(columns);
  const lines = [
    ...present,
    ...missingLines(
      sentences.flatMap(({ words }) => words),
      present,
    ),
  ];
  const edits: CellEdit[] = [];
  const addColumn = (key: ColumnKey): void => {
    const heading = key === 'guess' ? GUESS_HEADING : headingOf(key);
    const value = names.includes(heading) ? `${heading} ${names.length + 1}` : heading;
    const column = names.push(value) - 1;
    columns.set(key, column);
    const { row, body } = layout.header;
    edits.push(row === undefined ? { row: body, column, value: '' } : { row, column, value });
  };
  const changes = layout.body.map((row, i) => {
    const before = readRow(rows[row], layout, codec);
    return revisedValues(valuesIn(rows[row], layout.columns), [before, sentences[i]], lines, codec);
  });
  const wanted = new Set(changes.flatMap((own) => filledKeys(own)));
  for (const key of inOrder(wanted, lines)) if (!columns.has(key)) addColumn(key);
  layout.body.forEach((row, i) => {
    const set = (column: number | undefined, value: string): void => {
      if (column !== undefined && value !== (rows[row].cells[column] ?? ''))
        edits.push({ row, column, value });
    };
    for (const [key, value = ''] of Object.entries(changes[i]))
      set(columns.get(key as ColumnKey), value);
    if (changes[i].guess === undefined) return;
    for (const column of layout.comments) {
      const comment = rows[row].cells[column] ?? '';
      set(
        column,
        comment.replace(COMMENT_NOTE, (all, note: string) => (isNote(note) ? '' : all)),
      );
    }
  });
  return edits;
}

const filledKeys = (values: Values): ColumnKey[] =>
  (Object.keys(values) as ColumnKey[]).filter((key) => values[key]);

/** The order of new columns. */
function inOrder(keys: ReadonlySet<ColumnKey>, lines: readonly LineKey[]): ColumnKey[] {
  const facts = ['translation', 'speaker', 'start', 'end', 'judgement', 'guess'] as const;
  return (['text', 'morph', 'gloss', ...lines, ...facts] as const).filter((key) => keys.has(key));
}

/** Each sentence's cells in a new table, and the columns that any of them needs. */
export function newRows(
  sentences: readonly Sentence[],
  codec: RowCodec,
): { keys: ColumnKey[]; rows: Values[] } {
  const lines = missingLines(
    sentences.flatMap(({ words }) => words),
    [],
  );
  const rows = sentences.map((sentence) => {
    const blank = { text: sentence.text };
    const before = codec.read(blank, []);
    return { ...blank, ...revisedValues(blank, [before, sentence], lines, codec) };
  });
  return { keys: inOrder(new Set(rows.flatMap(filledKeys)), lines), rows };
}
