// Writes metadata for a table of examples.
import { GUESS_HEADING, lineHeading } from '../grid/layout.js';
import type { ColumnKey } from '../grid/rows.js';
import { isLineKey, type LineKey } from '../shared/other-lines.js';
import { DEFAULT_COLUMNS, parseJson, parseMetadata, type Property } from './metadata.js';
import { KEYS, parseTable } from './table.js';

const TERMS = 'http://cldf.clld.org/v1.0/terms.rdf#';

/** The columns that every new table has. */
export const BASIC_PROPERTIES = [
  'id',
  'languageReference',
  'primaryText',
  'analyzedWord',
  'gloss',
  'translatedText',
  'comment',
] as const;

const HEADINGS: Partial<Record<ColumnKey, string>> = {
  pos: 'Part_Of_Speech',
  meaning: 'Word_Gloss',
  'word-pos': 'Word_Part_Of_Speech',
  speaker: 'Speaker',
  start: 'Start_Time',
  end: 'End_Time',
  guess: GUESS_HEADING,
};

const propertyOf = (key?: ColumnKey): Property | undefined =>
  (Object.keys(KEYS) as (keyof typeof KEYS)[]).find((property) => KEYS[property] === key);

export function headingOf(key: ColumnKey): string {
  const property = propertyOf(key);
  return property ? DEFAULT_COLUMNS[property] : (HEADINGS[key] ?? lineHeading(key as LineKey));
}

interface Described {
  tables: { url: string; tableSchema?: { columns?: { virtual?: boolean }[] } }[];
}

/** The metadata with any columns that `table` has gained. If there are none, it keeps its bytes. */
export function revisedMetadata(metadata: string, table: string): string {
  const exampleTable = parseMetadata(metadata).examples;
  const { layout, lists, declared } = parseTable(table, { exampleTable });
  const keys = new Map(Array.from(layout.columns, ([key, column]) => [column, key]));
  const added = layout.names.flatMap((heading, column) => {
    const key = keys.get(column);
    if (declared[column] || !key) return [];
    const title = layout.header.row === undefined ? headingOf(key) : heading;
    // A name must be fit for a URI template, but a title need not.
    const name = title.replace(/\W+/g, '_').replace(/^_|_$/g, '') || `Column_${column + 1}`;
    const property = propertyOf(key);
    const isList = key === 'morph' || key === 'gloss' || isLineKey(key);
    return {
      name,
      titles: name === title ? undefined : title,
      propertyUrl: property && TERMS + property,
      datatype: 'string',
      separator: isList ? lists.separatorOf(key) : undefined,
    };
  });
  const json = parseJson(metadata) as Described;
  const columns = json.tables.find(({ url }) => url === exampleTable.url)?.tableSchema?.columns;
  if (added.length === 0 || !Array.isArray(columns)) return metadata;
  columns.splice(columns.findLastIndex(({ virtual }) => !virtual) + 1, 0, ...(added as object[]));
  const indent = /^[ \t]+(?=")/m.exec(metadata)?.[0];
  return JSON.stringify(json, null, indent) + (metadata.endsWith('\n') ? '\n' : '');
}

/** Metadata for a table that `cldf.write` made, saved beside it as `url`. Pass it for all its columns. */
export function formatMetadata(url: string, table?: string): string {
  const columns = BASIC_PROPERTIES.map((property) => ({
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
  const basic = `${JSON.stringify(metadata, null, 2)}\n`;
  return table === undefined ? basic : revisedMetadata(basic, table);
}
