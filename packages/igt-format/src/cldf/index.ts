import { editCsv, formatCsv, looksLikeFormula } from '../csv/edits.js';
import { peekCsv } from '../csv/rows.js';
import type { Corpus, Format } from '../format.js';
import { findHeader } from '../grid/header.js';
import { describeLayout, valuesIn } from '../grid/layout.js';
import type { ColumnKey, RowCodec } from '../grid/rows.js';
import { newRows, readRow, rowEdits } from '../grid/sentences.js';
import type { Sentence } from '../model.js';
import { styleOf } from '../shared/cells.js';
import { withoutBlanks } from '../shared/choices.js';
import { keyOf } from '../shared/evidence/index.js';
import { alignmentProblems } from '../tiers.js';
import { BASIC_PROPERTIES, headingOf } from './describe.js';
import { listCodec } from './codec.js';
import { ELLIPSIS, itemsOf } from './examples.js';
import { DEFAULT_COLUMNS, isCldfMetadata } from './metadata.js';
import { parseTable, type CldfOptions, type ParsedTable } from './table.js';

export type { CldfOptions };
export { formatMetadata, revisedMetadata } from './describe.js';
export { isCldfMetadata, parseMetadata, type CldfMetadata, type ExampleTable } from './metadata.js';

function codecOf({ rows, layout, lists, declared }: ParsedTable): RowCodec {
  return listCodec(lists, () => {
    const examples = layout.body.map((row) => itemsOf(valuesIn(rows[row], layout.columns), lists));
    const hasBlanks = examples.some(({ glosses }) => glosses.includes(''));
    const [nothing = ''] = declared[layout.columns.get('gloss') ?? -1]?.nulls ?? [];
    const { onForms, onGlosses } = styleOf(examples.flatMap(({ items }) => items));
    return { onForms, onGlosses, noGloss: hasBlanks && nothing === '' ? '' : ELLIPSIS };
  });
}

function read(source: string, options: CldfOptions = {}): Corpus {
  const parsed = parseTable(source, options);
  const { rows, layout, lists, languageColumn } = parsed;
  const codec = codecOf(parsed);
  const sentences = layout.body.map((row) => {
    const sentence = readRow(rows[row], layout, codec);
    const language = rows[row].cells[languageColumn]?.trim();
    if (language) sentence.metadata = { language };
    return sentence;
  });
  const { choices, skipped } = describeLayout(layout);
  const separator = lists.separatorOf('morph');
  return {
    sentences,
    problems: [...layout.problems, ...sentences.flatMap(alignmentProblems)],
    choices: withoutBlanks({
      table: options.exampleTable?.url,
      ...choices,
      separator: separator === '\t' ? 'tab' : `"${separator}"`,
      items: lists.kind,
    }),
    skipped: skipped.filter((name) => name !== `column ${layout.names[languageColumn]}`),
  };
}

/** A space keeps a spreadsheet from running the cell, and unlike an apostrophe is no letter. */
const guarded = (value: string): string =>
  looksLikeFormula(value) ? ` ${value.trimStart()}` : value;

function update(source: string, sentences: readonly Sentence[], options: CldfOptions = {}): string {
  const parsed = parseTable(source, options);
  const { table, rows, layout } = parsed;
  const edits = rowEdits(rows, layout, sentences, codecOf(parsed), headingOf).map((edit) => {
    const [old, now] = [rows[edit.row].cells[edit.column] ?? '', edit.value].map(
      (cell) => cell.split(/\t|\\t/)[0],
    );
    return old === now ? edit : { ...edit, value: guarded(edit.value) };
  });
  return editCsv(table, edits);
}

function write(
  sentences: readonly Sentence[],
  { items: kind = 'words', writingSystem }: CldfOptions = {},
): string {
  const kept = sentences.filter(({ text }) => text.trim() !== '');
  const identifier = (name: string): string => name.replace(/[^\w-]+|^-/g, '_');
  const ids = kept.map(({ id = '' }) => identifier(id));
  const hasIds = !ids.includes('') && new Set(ids).size === ids.length;
  const style = { onForms: true, onGlosses: true, noGloss: ELLIPSIS };
  const { keys, rows } = newRows(
    kept,
    listCodec({ kind, separatorOf: () => '\t' }, () => style),
  );
  const basic: ColumnKey[] = ['text', 'morph', 'gloss', 'translation'];
  const more = keys.filter((key) => !basic.includes(key));
  const body = kept.map(({ metadata, languages, unalignedGloss = '' }, i) => [
    hasIds ? ids[i] : String(i + 1),
    identifier(writingSystem ?? metadata?.language ?? languages?.text ?? '') || 'und',
    ...basic.map((key) => rows[i][key] ?? ''),
    // A validator refuses a list of glosses that does not align.
    unalignedGloss,
    ...more.map((key) => rows[i][key] ?? ''),
  ]);
  const header = [
    ...BASIC_PROPERTIES.map((property) => DEFAULT_COLUMNS[property]),
    ...more.map(headingOf),
  ];
  return formatCsv([header, ...body].map((cells) => cells.map(guarded)));
}

function detect(source: string, { exampleTable }: CldfOptions = {}): boolean {
  if (exampleTable || isCldfMetadata(source)) return true;
  if (/^\s*[<{\\%]/.test(source)) return false;
  const { rows, delimiter } = peekCsv(source);
  const { names } = findHeader(rows, {});
  const keys = names.map(keyOf);
  if (keys.length < 2) return false;
  if (
    keys.includes('analyzedword') ||
    (keys.includes('languageid') && keys.includes('primarytext'))
  )
    return true;
  // Under other names, its lists give it away.
  const lists = names.filter((_, i) => {
    const column = rows.map(({ cells }) => cells[i] ?? '').join('\n');
    return column.split(/\S(?:\t|\\t)\S/).length > column.split(/\S \S/).length;
  });
  return lists.length > 1 && delimiter !== '\t' && rows.every(({ cells }) => cells.length > 2);
}

/** The example table of a CLDF dataset. */
export const cldf: Format<CldfOptions> = {
  name: 'cldf',
  extensions: ['.csv', 'metadata.json'],
  detect,
  read,
  write,
  update,
};
