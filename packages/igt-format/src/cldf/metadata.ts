import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';

const TERMS = 'http://cldf.clld.org/v1.0/terms.rdf#';

/** CLDF's properties of an example, and the usual names of their columns. */
export const DEFAULT_COLUMNS = {
  id: 'ID',
  languageReference: 'Language_ID',
  primaryText: 'Primary_Text',
  analyzedWord: 'Analyzed_Word',
  gloss: 'Gloss',
  translatedText: 'Translated_Text',
  comment: 'Comment',
};

export type Property = keyof typeof DEFAULT_COLUMNS;
export const PROPERTIES = Object.keys(DEFAULT_COLUMNS) as Property[];

/** What a dataset's metadata says of its table of examples. */
export interface ExampleTable {
  url: string;
  columns: Partial<Record<Property, { names: string[]; separator?: string }>>;
  delimiter?: string;
}

export interface CldfMetadata {
  examples: ExampleTable;
  /** Every file that the metadata names. */
  files: string[];
}

const text = v.nullish(v.string());
const dialect = v.nullish(v.object({ delimiter: text }));
const column = v.object({
  name: text,
  titles: v.fallback(v.nullish(v.union([v.string(), v.array(v.string())])), undefined),
  propertyUrl: text,
  separator: text,
});
const schema = v.object({
  'dc:source': v.fallback(text, undefined),
  dialect,
  tables: v.array(
    v.object({
      url: v.string(),
      'dc:conformsTo': text,
      dialect,
      tableSchema: v.fallback(v.object({ columns: v.array(column) }), { columns: [] }),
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

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source.trimStart());
  } catch {
    throw invalid('This CLDF metadata is not valid JSON.');
  }
}

export function parseMetadata(source: string): CldfMetadata {
  const result = v.safeParse(schema, parseJson(source), { abortEarly: true });
  if (!result.success)
    throw invalid(
      `This CLDF metadata has no valid "${v.getDotPath(result.issues[0]) ?? 'tables'}".`,
    );
  const { tables, dialect: shared, 'dc:source': sources } = result.output;
  const found = tables.filter((table) => table['dc:conformsTo']?.endsWith('#ExampleTable'));
  if (found.length === 0)
    throw invalid('This CLDF dataset has no ExampleTable.', 'Name a CSV file of examples instead.');
  if (found.length > 1)
    throw invalid(
      'This CLDF dataset has several ExampleTables.',
      `Name one: ${found.map(({ url }) => url).join(', ')}.`,
    );
  const [{ url, dialect: own, tableSchema }] = found;
  const columns: ExampleTable['columns'] = {};
  for (const property of PROPERTIES) {
    const declared = tableSchema.columns.find(({ propertyUrl }) =>
      propertyUrl?.endsWith(`#${property}`),
    );
    if (!declared) continue;
    const names = [declared.name ?? [], declared.titles ?? []].flat();
    columns[property] = { names, separator: declared.separator || undefined };
  }
  return {
    examples: { url, columns, delimiter: (own ?? shared)?.delimiter ?? undefined },
    files: [...tables.map((table) => table.url), ...(sources ? [sources] : [])],
  };
}

/** Metadata for a table that `cldf.write` made, and that is saved beside it as `url`. */
export function formatMetadata(url: string): string {
  const columns = PROPERTIES.map((property) => ({
    name: DEFAULT_COLUMNS[property],
    propertyUrl: TERMS + property,
    datatype: 'string',
    required: ['id', 'languageReference', 'primaryText'].includes(property),
    separator: property === 'analyzedWord' || property === 'gloss' ? '\t' : undefined,
  }));
  const metadata = {
    '@context': ['http://www.w3.org/ns/csvw', { '@language': 'en' }],
    'dc:conformsTo': `${TERMS}Generic`,
    // The space that keeps a cell from being run as a formula is not part of its value.
    dialect: { commentPrefix: null, trim: 'start' },
    tables: [
      {
        url,
        'dc:conformsTo': `${TERMS}ExampleTable`,
        tableSchema: { columns, primaryKey: ['ID'] },
      },
    ],
  };
  return `${JSON.stringify(metadata, null, 2)}\n`;
}
