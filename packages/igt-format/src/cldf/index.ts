import { GlosskitError } from '@glosskit/core';
import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import type { Sentence } from '../model.js';
import { styleOf } from '../shared/cells.js';
import { ambiguous, notInFile, withoutBlanks, type TierOptions } from '../shared/choices.js';
import { kindOfItems, type ItemOptions } from '../shared/items.js';
import { alignmentProblems } from '../tiers.js';
import { keyOf } from '../csv/columns.js';
import { noteIn, withNote } from '../csv/comments.js';
import {
  formatRows,
  looksLikeFormula,
  possibleHeaders,
  Table,
  valueIn,
  type Header,
  type TableRow,
} from '../csv/table.js';
import { ELLIPSIS, readExample, revisedExample, type ExampleCells } from './examples.js';
import {
  DEFAULT_COLUMNS,
  isCldfMetadata,
  PROPERTIES,
  type ExampleTable,
  type Property,
} from './metadata.js';

export { formatMetadata, isCldfMetadata, parseMetadata, type ExampleTable } from './metadata.js';

export interface CldfOptions extends TierOptions, ItemOptions {
  /** From the dataset's metadata. Without it, columns must have their usual names. */
  exampleTable?: ExampleTable;
  /** The `Language_ID` of a new table. */
  writingSystem?: string;
}

type Columns = Partial<Record<Property, number>>;

const OPTIONS = {
  primaryText: 'textTier',
  analyzedWord: 'morphTier',
  gloss: 'glossTier',
  translatedText: 'translationTier',
} as const;
const OPTION_ENTRIES = Object.entries(OPTIONS) as [Property, keyof TierOptions][];
const WORD_JOINER = '\u2060';

function columnsIn({ names }: Header, options: CldfOptions): Columns {
  const given = new Map(OPTION_ENTRIES.map(([property, option]) => [property, options[option]]));
  const columns: Columns = {};
  for (const property of PROPERTIES) {
    const wanted = [
      given.get(property) ??
        options.exampleTable?.columns[property]?.names ??
        DEFAULT_COLUMNS[property],
    ];
    const index = names.findIndex((name) => wanted.flat().map(keyOf).includes(keyOf(name)));
    if (index >= 0) columns[property] = index;
  }
  return columns;
}

function findHeader(source: string, options: CldfOptions): Header | undefined {
  const delimiter = options.exampleTable?.delimiter;
  for (const header of possibleHeaders(source, delimiter ? [delimiter] : undefined)) {
    const { primaryText, analyzedWord } = columnsIn(header, options);
    if (header.names.length > 1 && (primaryText ?? analyzedWord) !== undefined) return header;
  }
  return undefined;
}

/** A bare table does not say what separates its items, but its lists show it. */
function separatorIn(forms: readonly string[], glosses: readonly string[]): string {
  const tab = ['\t', '\\t'].find((mark) =>
    [...forms, ...glosses].some((list) => list.includes(mark)),
  );
  return tab ?? (forms.some((list) => list.trim().includes(' ')) ? ' ' : '\t');
}

function parse(source: string, options: CldfOptions) {
  if (isCldfMetadata(source)) {
    const message = 'This is the metadata of a CLDF dataset, and its table is in another file.';
    throw new GlosskitError({
      code: 'cldf-metadata',
      message,
      remedy: 'Name it by its path, or give its CSV file of examples.',
    });
  }
  const header = findHeader(source, options);
  if (!header)
    throw ambiguous(
      'column holds the text',
      'textTier',
      [...possibleHeaders(source)].at(0)?.names ?? [],
    );
  const columns = columnsIn(header, options);
  for (const [property, option] of OPTION_ENTRIES) {
    const name = options[option];
    if (name !== undefined && columns[property] === undefined)
      throw notInFile(name, option, header.names);
  }
  const table = new Table(source, header);
  const lists = (property: Property): string[] =>
    table.rows.map((row) => valueIn(row, columns[property]));
  const found = separatorIn(lists('analyzedWord'), lists('gloss'));
  const separatorOf = (property: Property): string =>
    options.exampleTable?.columns[property]?.separator ?? found;
  const list = (row: TableRow, property: Property): string[] => {
    const value = valueIn(row, columns[property]).replace(/^ +/, '');
    return value.trim() === ''
      ? []
      : value.split(separatorOf(property)).map((item) => item.replaceAll(`\\${WORD_JOINER}`, '\\'));
  };
  const examples = table.rows.map((row): ExampleCells => ({
    text: valueIn(row, columns.primaryText).trim(),
    forms: list(row, 'analyzedWord'),
    glosses: list(row, 'gloss'),
    note: noteIn(valueIn(row, columns.comment)),
  }));
  const kind = options.items ?? kindOfItems(examples.flatMap(({ forms }) => forms));
  return { header, columns, table, examples, kind, separatorOf };
}

function read(source: string, options: CldfOptions = {}): Corpus {
  const { header, columns, table, examples, kind, separatorOf } = parse(source, options);
  const sentences = table.rows.map((row, i): Sentence => {
    const cell = (property: Property): string => valueIn(row, columns[property]).trim();
    const language = cell('languageReference');
    return {
      ...readExample(examples[i], kind).sentence,
      ...withoutBlanks({ id: cell('id'), translation: cell('translatedText') }),
      ...(language ? { metadata: { language } } : {}),
      line: row.line,
    };
  });
  const chosen = OPTION_ENTRIES.map(([property, option]): [string, string] => [
    option,
    header.names[columns[property] ?? -1],
  ]);
  const separator = separatorOf('analyzedWord');
  return {
    sentences,
    problems: sentences.flatMap(alignmentProblems),
    choices: withoutBlanks({
      table: options.exampleTable?.url,
      ...Object.fromEntries(chosen),
      separator: separator === '\t' ? 'tab' : `"${separator}"`,
      items: kind,
    }),
    skipped: header.names
      .filter((_, i) => !Object.values(columns).includes(i))
      .map((name) => `column ${name}`),
  };
}

/** CLDF cannot escape a separator. An invisible joiner breaks up the `\t` in `PST\take`. */
function joined(items: readonly string[], separator: string): string {
  const safe = separator === '\\t' ? `\\${WORD_JOINER}t` : separator === '.' ? '_' : '.';
  return items.map((item) => item.replaceAll(separator, safe)).join(separator);
}

/** A space keeps a spreadsheet from running the cell, and unlike an apostrophe is no letter. */
const guarded = (value: string): string => (looksLikeFormula(value) ? ` ${value}` : value);

function update(source: string, sentences: readonly Sentence[], options: CldfOptions = {}): string {
  const { columns, table, examples, kind, separatorOf } = parse(source, options);
  assertSameSentenceCount(table.rows.length, sentences.length);
  const style = {
    ...styleOf(examples.flatMap((example) => readExample(example, kind).items)),
    noGloss: examples.some(({ glosses }) => glosses.includes('')) ? '' : ELLIPSIS,
  };
  table.rows.forEach((row, i) => {
    const revised = revisedExample(examples[i], sentences[i], kind, style);
    for (const [property, list] of [
      ['analyzedWord', 'forms'],
      ['gloss', 'glosses'],
    ] as const) {
      const [before, after] = [examples[i], revised].map((cells) =>
        joined(cells[list], separatorOf(property)),
      );
      if (before === after) continue;
      const column = (columns[property] ??= table.addColumn(DEFAULT_COLUMNS[property]));
      const isOwnStart =
        revised[list][0] === examples[i][list][0] && !valueIn(row, column).startsWith(' ');
      table.set(row, column, isOwnStart ? after : guarded(after));
    }
    if (columns.comment !== undefined)
      table.set(row, columns.comment, withNote(valueIn(row, columns.comment), revised.note));
  });
  return table.finish();
}

function write(
  sentences: readonly Sentence[],
  { items = 'words', writingSystem }: CldfOptions = {},
): string {
  const kept = sentences.filter(({ text }) => text.trim() !== '');
  const identifier = (name: string): string => name.replace(/[^\w-]+|^-/g, '_');
  const ids = kept.map(({ id = '' }) => identifier(id));
  const hasIds = !ids.includes('') && new Set(ids).size === ids.length;
  const rows = kept.map((sentence, i) => {
    const blank = { text: sentence.text, forms: [], glosses: [], note: '' };
    const { forms, glosses, note } = revisedExample(blank, sentence, items, {
      onForms: true,
      onGlosses: true,
      noGloss: ELLIPSIS,
    });
    return [
      hasIds ? ids[i] : String(i + 1),
      identifier(writingSystem ?? sentence.metadata?.language ?? '') || 'und',
      sentence.text,
      joined(forms, '\t'),
      joined(glosses, '\t'),
      sentence.translation ?? '',
      withNote(sentence.unalignedGloss ?? '', note),
    ].map(guarded);
  });
  return formatRows([Object.values(DEFAULT_COLUMNS), ...rows]);
}

function detect(source: string, { exampleTable }: CldfOptions = {}): boolean {
  if (exampleTable || isCldfMetadata(source)) return true;
  const header = /^\s*[<{\\]/.test(source) ? undefined : findHeader(source, {});
  const { analyzedWord, languageReference } = header ? columnsIn(header, {}) : ({} as Columns);
  return (analyzedWord ?? languageReference) !== undefined;
}

/** The example table of a CLDF dataset. Guesses are noted in its `Comment` column. */
export const cldf: Format<CldfOptions> = { name: 'cldf', detect, read, write, update };
