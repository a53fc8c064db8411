import { GlosskitError } from '@glosskit/core';
import {
  allText,
  childrenNamed,
  XML_LIMITS,
  XmlReader,
  type XmlElement,
} from '@glosskit/igt-format/xml';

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
  depth: XML_LIMITS.depth,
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

function addMetadata(entry: XigtEntry, element: XmlElement): void {
  const { name, attributes, children } = element;
  if (name === 'meta') addOlderMetadata(entry, attributes);
  else if (name === 'dc:subject') {
    entry.language = attributes['olac:code'];
    entry.languageName = allText(element).trim() || entry.languageName;
  }
  for (const child of children) addMetadata(entry, child);
}

function entryOf(igt: XmlElement, corpus: XigtEntry): XigtEntry {
  const tiers = childrenNamed(igt, 'tier').map((tier) => ({
    attributes: tier.attributes,
    items: childrenNamed(tier, 'item').map(({ attributes, text }) => ({ attributes, text })),
  }));
  const entry = { ...corpus, id: igt.attributes.id, tiers };
  addSource(entry, igt.attributes);
  addMetadata(entry, igt);
  return entry;
}

function entryReader(emit: (entry: XigtEntry) => void): XmlReader {
  /** Metadata above the entries holds for all of them. */
  const corpus: XigtEntry = { tiers: [] };
  return new XmlReader({
    root: { name: 'xigt-corpus', kind: 'a Xigt corpus', code: 'not-xigt' },
    take(element, ancestors) {
      if (element.name === 'igt') emit(entryOf(element, corpus));
      else if (ancestors.length === 1) addMetadata(corpus, element);
      else return false;
      return true;
    },
  });
}

/** Streams the entries of a Xigt corpus, in ODIN's 2.1 dialect or its older one. */
export async function* readXigt(source: XigtSource): AsyncGenerator<XigtEntry, void> {
  const ready: XigtEntry[] = [];
  const reader = entryReader((entry) => ready.push(entry));
  let pending = 0;
  for await (const chunk of typeof source === 'string' ? [source] : source) {
    for (let at = 0; at < chunk.length; at += PIECE_CHARACTERS) {
      const piece = chunk.slice(at, at + PIECE_CHARACTERS);
      reader.write(piece);
      pending = ready.length > 0 ? 0 : pending + piece.length;
      if (pending > XIGT_LIMITS.entryCharacters) {
        const message = `An entry is longer than the limit of ${XIGT_LIMITS.entryCharacters} characters.`;
        const remedy = "Give ODIN's Xigt XML files, whole and unpacked.";
        throw new GlosskitError({ code: 'too-large', message, remedy, line: reader.line });
      }
      yield* ready.splice(0);
    }
  }
  reader.close();
}
