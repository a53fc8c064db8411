import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import type { Sentence } from '../model.js';
import { revisedLines, sentenceOfLines } from '../shared/analysis-lines.js';
import { ambiguous, withoutBlanks, type TierOptions } from '../shared/choices.js';
import { alignmentProblems, type Tiers } from '../tiers.js';
import { chooseColumns, COLUMN_OPTIONS, findHeader, type Columns } from './columns.js';
import { noteIn, withNote } from './comments.js';
import {
  formatRows,
  looksLikeFormula,
  possibleHeaders,
  Table,
  valueIn,
  type TableRow,
} from './table.js';

/** An apostrophe keeps a spreadsheet from running the cell. One that was there already is doubled. */
const guarded = (value: string): string =>
  looksLikeFormula(value.replace(/^'+/, '')) ? `'${value}` : value;
const unguarded = (value: string): string =>
  value.startsWith("'") && looksLikeFormula(value.replace(/^'+/, '')) ? value.slice(1) : value;

function parse(
  source: string,
  options: TierOptions,
): { table: Table; columns: Columns; names: string[] } {
  const header = findHeader(source, options, 2) ?? findHeader(source, options, 1);
  if (!header) {
    const widest = [...possibleHeaders(source)].sort((a, b) => b.names.length - a.names.length);
    throw ambiguous('column holds the text', 'textTier', widest.at(0)?.names ?? []);
  }
  return {
    table: new Table(source, header),
    columns: chooseColumns(header, options),
    names: header.names,
  };
}

function tiersOf(row: TableRow, columns: Columns): Tiers {
  const cell = (column?: number): string => unguarded(valueIn(row, column));
  return {
    text: cell(columns.text),
    segmentation: cell(columns.segmentation),
    partsOfSpeech: cell(columns.partOfSpeech),
    gloss: cell(columns.gloss),
    translation: cell(columns.translation),
  };
}

function read(source: string, options: TierOptions = {}): Corpus {
  const { table, columns, names } = parse(source, options);
  const sentences = table.rows.map((row): Sentence => {
    const sentence = sentenceOfLines(tiersOf(row, columns), noteIn(valueIn(row, columns.comment)));
    const text = sentence.text || sentence.words.map(({ form }) => form).join(' ');
    return {
      ...sentence,
      text,
      line: row.line,
      ...withoutBlanks({ id: unguarded(valueIn(row, columns.id)) }),
    };
  });
  const chosen = Object.entries(COLUMN_OPTIONS).map(([role, option]): [string, string] => [
    option,
    names[columns[role as keyof Columns] ?? -1],
  ]);
  return {
    sentences,
    problems: sentences.flatMap(alignmentProblems),
    choices: withoutBlanks(Object.fromEntries(chosen)),
    skipped: names
      .filter((name, i) => name && !Object.values(columns).includes(i))
      .map((name) => `column ${name}`),
  };
}

function update(source: string, sentences: readonly Sentence[], options: TierOptions = {}): string {
  const { table, columns } = parse(source, options);
  assertSameSentenceCount(table.rows.length, sentences.length);
  const revised = table.rows.map((row, i) =>
    revisedLines(tiersOf(row, columns), noteIn(valueIn(row, columns.comment)), sentences[i]),
  );
  const own = { ...columns };
  if (revised.some((lines) => lines.segmentation))
    columns.segmentation ??= table.addColumn('segmentation');
  if (revised.some((lines) => lines.gloss)) columns.gloss ??= table.addColumn('gloss');
  // A column for the notes alone would change every row, so it is added only along with another.
  const isWider = own.segmentation !== columns.segmentation || own.gloss !== columns.gloss;
  if (isWider && revised.some((lines) => lines.guesses))
    columns.comment ??= table.addColumn('comment');
  table.rows.forEach((row, i) => {
    const set = (column: number | undefined, value: string): void => {
      if (column !== undefined && value !== unguarded(valueIn(row, column)))
        table.set(row, column, guarded(value));
    };
    set(columns.segmentation, revised[i].segmentation);
    set(columns.gloss, revised[i].gloss);
    set(columns.comment, withNote(unguarded(valueIn(row, columns.comment)), revised[i].guesses));
  });
  return table.finish();
}

function write(sentences: readonly Sentence[]): string {
  const rows = sentences.map((sentence, i) => {
    const { id, text, translation = '' } = sentence;
    const { segmentation, gloss, guesses } = revisedLines({ text }, '', sentence);
    return [id || String(i + 1), text, segmentation, gloss, translation, withNote('', guesses)].map(
      guarded,
    );
  });
  // Excel reads UTF-8 only after a byte order mark.
  return `\uFEFF${formatRows([['id', 'text', 'segmentation', 'gloss', 'translation', 'comment'], ...rows])}`;
}

/** A spreadsheet with one sentence a row, in columns for text, segmentation, gloss and translation. */
export const csv: Format<TierOptions> = {
  name: 'csv',
  detect: (source, options = {}) =>
    !/^\s*</.test(source) && findHeader(source, options, 2) !== undefined,
  read,
  write,
  update,
};

export * from './edits.js';
export * from './rows.js';
