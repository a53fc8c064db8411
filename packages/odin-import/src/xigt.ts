import { GlosskitError } from '@glosskit/core';
import { SaxesParser } from 'saxes';

type Attributes = Record<string, string | undefined>;

export interface XigtItem {
  attributes: Attributes;
  text: string;
}

export interface XigtTier {
  attributes: Attributes;
  items: XigtItem[];
}

export interface XigtEntry {
  id?: string;
  /** An ISO 639-3 code, or several joined by colons where ODIN is unsure. */
  language?: string;
  languageName?: string;
  /** ODIN's number for the document in which the example was found, and its lines there. */
  document?: string;
  lines?: string;
  tiers: XigtTier[];
}

/** A whole file, or its text in pieces. */
export type XigtSource = string | Iterable<string> | AsyncIterable<string>;

export const XIGT_LIMITS = {
  depth: 100,
  /** An entry with a longer line, or more of them, is dropped. */
  lineCharacters: 2000,
  lines: 100,
  /** A file with a longer stretch of XML inside or between entries is refused. */
  entryCharacters: 10_000_000,
} as const;

const PIECE_CHARACTERS = 65_536;

function addSource(entry: XigtEntry, attributes: Attributes): void {
  entry.document = attributes['doc-id'] ?? entry.document;
  entry.lines = attributes['line-range'] ?? entry.lines;
}

/** The older dialect has a language for translations too, and says which tiers each is for. */
function addOlderMetadata(entry: XigtEntry, attributes: Attributes): void {
  addSource(entry, attributes);
  if (attributes.type !== 'language' || attributes.tiers?.includes('translations')) return;
  entry.language = attributes['iso-639-3'];
  entry.languageName = attributes.name;
}

function refusal(code: string, message: string, line: number): GlosskitError {
  const remedy = "Give ODIN's Xigt XML files, whole and unpacked.";
  return new GlosskitError({ code, message, remedy, line });
}

function entryParser(emit: (entry: XigtEntry) => void): SaxesParser {
  const parser = new SaxesParser();
  /** Metadata above the entries holds for all of them. */
  const corpus: XigtEntry = { tiers: [] };
  let entry = corpus;
  let depth = 0;
  let addText: ((text: string) => void) | undefined;

  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '');
    throw refusal('invalid-xml', `This is not well-formed XML: ${cause}`, parser.line);
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (depth++ === 0 && name !== 'xigt-corpus') {
      throw refusal('not-xigt', `This is <${name}>, not <xigt-corpus>.`, parser.line);
    }
    if (depth > XIGT_LIMITS.depth) {
      const message = `The XML is nested deeper than the limit of ${XIGT_LIMITS.depth} levels.`;
      throw refusal('too-large', message, parser.line);
    }
    if (name === 'item') {
      const item = { attributes, text: '' };
      entry.tiers.at(-1)?.items.push(item);
      addText = (text) => (item.text += text);
    } else if (name === 'tier') entry.tiers.push({ attributes, items: [] });
    else if (name === 'meta') addOlderMetadata(entry, attributes);
    else if (name === 'igt') {
      entry = { ...corpus, id: attributes.id, tiers: [] };
      addSource(entry, attributes);
    } else if (name === 'dc:subject') {
      entry.language = attributes['olac:code'];
      addText = (text) => (entry.languageName = text.trim());
    }
  });
  parser.on('text', (text) => addText?.(text));
  parser.on('cdata', (text) => addText?.(text));
  parser.on('closetag', ({ name }) => {
    depth--;
    addText = undefined;
    if (name !== 'igt') return;
    emit(entry);
    entry = corpus;
  });
  return parser;
}

/** Streams the entries of a Xigt corpus, in ODIN's 2.1 dialect or its older one. */
export async function* readXigt(source: XigtSource): AsyncGenerator<XigtEntry, void> {
  const ready: XigtEntry[] = [];
  const parser = entryParser((entry) => ready.push(entry));
  let pending = 0;
  for await (const chunk of typeof source === 'string' ? [source] : source) {
    for (let at = 0; at < chunk.length; at += PIECE_CHARACTERS) {
      const piece = chunk.slice(at, at + PIECE_CHARACTERS);
      parser.write(piece);
      pending = ready.length > 0 ? 0 : pending + piece.length;
      if (pending > XIGT_LIMITS.entryCharacters) {
        const message = `An entry is longer than the limit of ${XIGT_LIMITS.entryCharacters} characters.`;
        throw refusal('too-large', message, parser.line);
      }
      yield* ready.splice(0);
    }
  }
  parser.close();
}
