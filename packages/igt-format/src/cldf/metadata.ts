// Reads what a dataset's metadata says of its table of examples. It follows CSV on the Web.
import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';
import type { CsvDialect } from '../csv/rows.js';

/** CLDF's properties of an example, and the usual names of their columns. */
export const DEFAULT_COLUMNS = {
  id: 'ID',
  languageReference: 'Language_ID',
  primaryText: 'Primary_Text',
  analyzedWord: 'Analyzed_Word',
  gloss: 'Gloss',
  translatedText: 'Translated_Text',
  comment: 'Comment',
  grammaticalityJudgement: 'Grammaticality_Judgement',
  exampleReference: 'Main_Example_ID',
};

export type Property = keyof typeof DEFAULT_COLUMNS;
export const PROPERTIES = Object.keys(DEFAULT_COLUMNS) as Property[];

export interface DeclaredColumn {
  /** Its name, then its titles. */
  names: string[];
  separator?: string;
  /** What stands for no value. */
  nulls?: string[];
}

/** What a dataset's metadata says of its table of examples. */
export interface ExampleTable extends CsvDialect {
  url: string;
  columns: Partial<Record<Property, DeclaredColumn>>;
  /** Every column, in order. */
  schema?: DeclaredColumn[];
  encoding?: string;
  /** 1 by default. */
  headerRows?: number;
  skipRows?: number;
  skipColumns?: number;
}

export interface CldfMetadata {
  examples: ExampleTable;
  /** Every file that the metadata names. */
  files: string[];
}

/** CSV on the Web has a reader ignore a property whose value is of the wrong type. */
const lenient = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(v.nullable(schema)), undefined);
const text = lenient(v.string());
const texts = lenient(v.union([v.string(), v.array(v.string())]));
const count = lenient(v.pipe(v.number(), v.integer(), v.minValue(0)));
const dialect = lenient(
  v.object({
    delimiter: text,
    quoteChar: text,
    doubleQuote: lenient(v.boolean()),
    commentPrefix: text,
    encoding: text,
    header: lenient(v.boolean()),
    headerRowCount: count,
    skipRows: count,
    skipColumns: count,
  }),
);
const inherited = { separator: text, null: texts };
const column = v.object({
  name: text,
  titles: texts,
  propertyUrl: text,
  virtual: lenient(v.boolean()),
  ...inherited,
});
const schema = v.object({
  'dc:source': text,
  dialect,
  ...inherited,
  tables: v.array(
    v.object({
      url: v.string(),
      'dc:conformsTo': text,
      dialect,
      ...inherited,
      tableSchema: v.fallback(v.object({ columns: v.array(column), ...inherited }), {
        columns: [],
      }),
    }),
  ),
});

export function isCldfMetadata(source: string): boolean {
  return (
    /^\s*\{/.test(source) &&
    /"(dc:conformsTo|@context)"\s*:/.test(source) &&
    /"tables"\s*:/.test(source)
  );
}

function invalid(message: string, remedy = 'Check it with "cldf validate".'): GlosskitError {
  return new GlosskitError({ code: 'invalid-cldf', message, remedy });
}

export function parseJson(source: string): unknown {
  try {
    return JSON.parse(source.trimStart());
  } catch {
    throw invalid('This CLDF metadata is not valid JSON.');
  }
}

function dialectOf(given: v.InferOutput<typeof dialect>): Omit<ExampleTable, 'url' | 'columns'> {
  const { delimiter, quoteChar, doubleQuote, commentPrefix = '#', header, ...rest } = given ?? {};
  if (delimiter && delimiter.length !== 1)
    throw invalid(
      `The delimiter "${delimiter}" is not one character.`,
      'Save the table with commas.',
    );
  return {
    delimiter: delimiter ?? undefined,
    quote: quoteChar,
    escape: doubleQuote === false ? '\\' : undefined,
    commentPrefix: commentPrefix ?? undefined,
    encoding: rest.encoding ?? undefined,
    headerRows: rest.headerRowCount ?? (header === false ? 0 : 1),
    skipRows: rest.skipRows ?? 0,
    skipColumns: rest.skipColumns ?? 0,
  };
}

export function parseMetadata(source: string): CldfMetadata {
  const result = v.safeParse(schema, parseJson(source), { abortEarly: true });
  if (!result.success)
    throw invalid(
      `This CLDF metadata has no valid "${v.getDotPath(result.issues[0]) ?? 'tables'}".`,
    );
  const group = result.output;
  const found = group.tables.filter((table) => table['dc:conformsTo']?.endsWith('#ExampleTable'));
  if (found.length === 0)
    throw invalid('This CLDF dataset has no ExampleTable.', 'Name a CSV file of examples instead.');
  if (found.length > 1)
    throw invalid(
      'This CLDF dataset has several ExampleTables.',
      `Name one: ${found.map(({ url }) => url).join(', ')}.`,
    );
  const [table] = found;
  const columns: ExampleTable['columns'] = {};
  const real = table.tableSchema.columns.filter(({ virtual }) => !virtual);
  const declared = real.map((own): DeclaredColumn => {
    const levels = [own, table.tableSchema, table, group];
    const described = {
      names: [own.name ?? [], own.titles ?? []].flat(),
      separator: levels.find(({ separator }) => separator !== undefined)?.separator || undefined,
      nulls: [levels.find((level) => level.null !== undefined)?.null ?? []].flat(),
    };
    const property = PROPERTIES.find((name) => own.propertyUrl?.endsWith(`#${name}`));
    if (property) columns[property] ??= described;
    return described;
  });
  const sources = group['dc:source'];
  return {
    examples: {
      url: table.url,
      columns,
      schema: declared,
      ...dialectOf(table.dialect ?? group.dialect),
    },
    files: [...group.tables.map(({ url }) => url), ...(sources ? [sources] : [])],
  };
}
