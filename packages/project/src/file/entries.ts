// A project as named entries. A project file zips them, and a browser stores them one by one.
import type { Sentence } from '@glosskit/igt-format';
import * as v from 'valibot';
import { DEFAULT_SETTINGS, itemsOf, projectOf } from '../project.js';
import type { Contents, ProjectItem } from '../project.js';
import { damaged, MANIFEST, newer } from './identity.js';

const VERSION = 1;

export interface Entry {
  /** What it is made from. While these stay identical, it need not be written again. */
  parts: readonly unknown[];
  encode(): Uint8Array;
}

const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);

export const bytesEntry = (bytes: Uint8Array): Entry => ({ parts: [bytes], encode: () => bytes });

export function jsonEntry(parts: readonly unknown[], make: () => unknown): Entry {
  return { parts, encode: () => encodeText(JSON.stringify(make())) };
}

export function parseJson(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function* entriesOfItem(item: ProjectItem, blockSize: number): Generator<[string, Entry]> {
  const { id, source, ...facts } = { ...item, sentences: undefined };
  const files = [source, ...(source.companions ?? [])];
  const sentences = item.kind === 'text' ? item.sentences : [];
  let blocks = 0;
  for (let start = 0; start < sentences.length; start += blockSize) {
    const parts = sentences.slice(start, start + blockSize);
    const encode = () => encodeText(parts.map((own) => `${JSON.stringify(own)}\n`).join(''));
    yield [`${id}/sentences-${blocks++}.jsonl`, { parts, encode }];
  }
  for (const [i, { bytes }] of files.entries()) yield [`${id}/source-${i}`, bytesEntry(bytes)];
  const sources = files.map(({ name }) => name);
  yield [
    `${id}/item.json`,
    jsonEntry([item], () => ({ ...facts, options: source.options, sources, blocks })),
  ];
}

/** `blockSize` is how many sentences share an entry. */
export function entriesOf(
  { project, settings }: Contents,
  blockSize = Infinity,
): Map<string, Entry> {
  const items = itemsOf(project);
  const ids = items.map(({ id }) => id);
  const manifest = jsonEntry([settings, ...ids], () => ({
    version: VERSION,
    settings,
    items: ids,
  }));
  return new Map([
    [MANIFEST, manifest],
    ...items.flatMap((item) => [...entriesOfItem(item, blockSize)]),
  ]);
}

const strings = v.record(v.string(), v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const id = v.pipe(v.string(), v.regex(/^[\da-z-]{1,64}$/));

const manifestSchema = v.object({
  items: v.array(id),
  settings: v.partial(
    v.object({
      name: v.string(),
      doubtBelow: v.number(),
      lines: v.record(v.string(), v.boolean()),
      openText: v.string(),
      cursors: v.record(v.string(), v.object({ sentence: count, word: count })),
      dismissed: v.array(v.string()),
    }),
  ),
});

const problem = v.object({
  code: v.string(),
  message: v.string(),
  remedy: v.string(),
  line: v.optional(v.number()),
  option: v.optional(v.string()),
  candidates: v.optional(v.array(v.string())),
});

const itemSchema = v.object({
  kind: v.picklist(['text', 'dictionary', 'model']),
  name: v.string(),
  revision: v.optional(v.string()),
  entryCount: v.optional(count, 0),
  sources: v.pipe(v.array(v.string()), v.nonEmpty()),
  options: strings,
  blocks: count,
  reading: v.object({
    format: v.string(),
    choices: strings,
    skipped: v.array(v.string()),
    problems: v.array(problem),
  }),
});

/** Trusts the sentences, which is right only for entries that this library wrote itself. */
export function parseSentences(lines: string): Sentence[] {
  return lines.split('\n').flatMap((line) => (line.trim() ? (JSON.parse(line) as Sentence) : []));
}

export function contentsOf(
  entries: ReadonlyMap<string, Uint8Array>,
  readSentences = parseSentences,
): Contents {
  const bytesAt = (path: string): Uint8Array => {
    const bytes = entries.get(path);
    if (!bytes) throw damaged(`${path} is missing`);
    return bytes;
  };
  const read = <T>(path: string, parse: (bytes: Uint8Array) => T): T => {
    const bytes = bytesAt(path);
    try {
      return parse(bytes);
    } catch {
      throw damaged(`${path} is not valid`);
    }
  };
  const readItem = (id: string): ProjectItem => {
    const facts = read(`${id}/item.json`, (bytes) => v.parse(itemSchema, parseJson(bytes)));
    const { kind, name, reading, options, entryCount, revision = id } = facts;
    const [file, ...companions] = facts.sources.map((own, i) => ({
      name: own,
      bytes: bytesAt(`${id}/source-${i}`),
    }));
    const source = { ...file, options, ...(companions.length > 0 && { companions }) };
    const item = { id, name, source, reading };
    if (kind !== 'text')
      return kind === 'model' ? { ...item, kind } : { ...item, kind, entryCount };
    const blocks: Sentence[][] = [];
    while (blocks.length < facts.blocks) {
      const path = `${id}/sentences-${blocks.length}.jsonl`;
      blocks.push(read(path, (bytes) => readSentences(new TextDecoder().decode(bytes))));
    }
    return { ...item, kind, revision, sentences: blocks.flat() };
  };
  const { version } = read(MANIFEST, (bytes) =>
    v.parse(v.object({ version: count }), parseJson(bytes)),
  );
  if (version > VERSION) throw newer(version);
  const { items, settings } = read(MANIFEST, (bytes) => v.parse(manifestSchema, parseJson(bytes)));
  return {
    project: projectOf([...new Set(items)].map(readItem)),
    settings: { ...DEFAULT_SETTINGS, ...settings },
  };
}
