import { GlosskitError } from '@glosskit/core';
import { fitDictionary, openDictionary, toLexicalEntries } from '@glosskit/dict-postcorrect';
import type { Dictionary, DictionaryEntry } from '@glosskit/dict-postcorrect';
import { withoutGuesses } from '@glosskit/igt-format';
import type { Corpus, LexicalEntry, Sentence } from '@glosskit/igt-format';
import { parseMetadata } from '@glosskit/igt-format/cldf';
import { decodeText } from '@glosskit/igt-format/encoding';
import { openDocument, type Document } from '@glosskit/igt-format/formats';
import { identify } from '@glosskit/igt-format/identify';
import { newId, type ProjectItem, type Reading, type Source } from '../project.js';
import { sourcesInModel } from './model-texts.js';

const MOST_PROBLEMS = 100;
const [PREVIEWED_SENTENCES, PREVIEWED_ENTRIES] = [4, 8];

/** How a file reads with some options, and its first sentences or entries. */
export interface Preview {
  kind: ProjectItem['kind'];
  reading: Reading;
  count: number;
  sentences: Sentence[];
  entries: { form: string; meanings: string[] }[];
}

type Opened =
  | { kind: 'text'; document: Document }
  | { kind: 'dictionary'; dictionary: Dictionary }
  | { kind: 'model' };

export async function documentIn({ name, bytes, options, companions }: Source): Promise<Document> {
  const { kind, ...own } = options;
  const metadata = companions?.at(0);
  const exampleTable = metadata && parseMetadata(decodeText(metadata.bytes)).examples;
  const document = await openDocument(bytes, {
    encoding: exampleTable?.encoding,
    ...own,
    name,
    ...(exampleTable && { exampleTable, from: 'cldf' }),
  });
  if (document.sentences.length > 0) return document;
  throw new GlosskitError({
    code: 'empty-file',
    message: 'This file has no sentences.',
    remedy: 'Choose another file.',
  });
}

function dictionaryIn({ name, bytes, options }: Source): Promise<Dictionary> {
  const { kind, variantFields, ...own } = options;
  return openDictionary(bytes, { ...own, name, variantFields: variantFields?.split(/\s*,\s*/) });
}

async function open(source: Source): Promise<Opened> {
  const { bytes, name, options } = source;
  const kind = options.kind ?? identify(bytes, name).kind;
  if (kind === 'model') return { kind };
  if (kind === 'dictionary') return { kind, dictionary: await dictionaryIn(source) };
  try {
    return { kind: 'text', document: await documentIn(source) };
  } catch (error) {
    // Only reading a workbook shows whether it holds sentences or a word list.
    const isDictionary = error instanceof GlosskitError && error.code === 'dictionary-as-text';
    if (!isDictionary || options.kind) throw error;
    return { kind: 'dictionary', dictionary: await dictionaryIn(source) };
  }
}

function readingOf(opened: Opened): Reading {
  const read: Partial<Corpus & { format: string }> =
    opened.kind === 'text' ? opened.document : opened.kind === 'model' ? {} : opened.dictionary;
  const { format = opened.kind, choices = {}, skipped = [], problems = [] } = read;
  return { format, choices, skipped, problems: problems.slice(0, MOST_PROBLEMS) };
}

/**
 * Reads a file as what it is. A text's guesses are dropped, since the project makes its own, and a
 * model that keeps its texts becomes those texts.
 */
export async function openSource(source: Source): Promise<ProjectItem[]> {
  const opened = await open(source);
  const item = { id: newId(), name: source.name, source, reading: readingOf(opened) };
  if (opened.kind === 'model') {
    const held = await Promise.all(sourcesInModel(source).map(openSource));
    return held.length > 0 ? held.flat() : [{ ...item, kind: 'model' }];
  }
  if (opened.kind === 'dictionary') {
    return [{ ...item, kind: 'dictionary', entryCount: opened.dictionary.entries.length }];
  }
  const sentences = opened.document.sentences.map(withoutGuesses);
  return [{ ...item, kind: 'text', revision: item.id, sentences }];
}

function summarise({ headword, senses }: DictionaryEntry): Preview['entries'][number] {
  const meanings = senses.flatMap(({ glosses, definitions }) => [...glosses, ...definitions]);
  return { form: headword, meanings: meanings.slice(0, 4).map(({ text }) => text) };
}

export async function previewSource(source: Source): Promise<Preview> {
  const opened = await open(source);
  const sentences = opened.kind === 'text' ? opened.document.sentences : [];
  const entries = opened.kind === 'dictionary' ? opened.dictionary.entries : [];
  return {
    kind: opened.kind,
    reading: readingOf(opened),
    count: sentences.length + entries.length,
    sentences: sentences.slice(0, PREVIEWED_SENTENCES),
    entries: entries.slice(0, PREVIEWED_ENTRIES).map(summarise),
  };
}

/** The dictionaries' entries, in the corpus's spelling and style. */
export async function entriesIn(
  sources: readonly Source[],
  corpus: readonly Sentence[],
): Promise<LexicalEntry[]> {
  const dictionaries = await Promise.all(sources.map(dictionaryIn));
  return dictionaries.flatMap((dictionary) => toLexicalEntries(fitDictionary(dictionary, corpus)));
}
