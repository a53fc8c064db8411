import type { Problem } from '@glosskit/core';
import { runLater } from '@glosskit/igt-format/checking';
import { decodeText, encodeText, encodingOf } from '@glosskit/igt-format/encoding';
import { identify, refusal } from '@glosskit/igt-format/identify';
import type { Sentence } from '../model.js';
import { creating, updating } from './checked.js';
import { detectFormat, unsupported } from './detect.js';
import { isUpdate, readCorpus, writeCorpus } from './index.js';
import type { Corpus, CorpusFormat, ReadOptions, WriteOptions } from './types.js';

/** The usual extension of each format's files. */
export const EXTENSIONS: Record<CorpusFormat, string> = {
  text: '.txt',
  'gua-spa': '.txt',
  conllu: '.conllu',
  columns: '.conll',
  jsonl: '.jsonl',
  csv: '.csv',
  xlsx: '.xlsx',
  eaf: '.eaf',
};

/** The format in which a corpus of format `own` would be saved. */
export function outputFormatOf(own: CorpusFormat, { to, name = '' }: WriteOptions): CorpusFormat {
  const formats = Object.keys(EXTENSIONS) as CorpusFormat[];
  const claimants = formats.filter((format) => name.toLowerCase().endsWith(EXTENSIONS[format]));
  // Any of the formats with a token on each line may end in .conll or .conllu.
  const isAlike = /\.conllu?$/i.test(name) && ['gua-spa', 'conllu', 'columns'].includes(own);
  if (to || isAlike) return to ?? own;
  return claimants.length === 1 || (claimants.length > 0 && own === 'xlsx') ? claimants[0] : own;
}

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

/** Reads a file's bytes, in any of the formats. Another is refused by name. */
export async function openCorpus(bytes: Uint8Array, settings: ReadOptions = {}): Promise<Corpus> {
  const identity = identify(bytes, settings.name);
  const isForced = settings.from !== undefined && !isZip(bytes) && identity.kind !== 'model';
  if (!isForced && (identity.kind === 'unreadable' || identity.kind === 'model'))
    throw refusal(identity, 'text');
  if (isZip(bytes) && identity.description) throw unsupported(identity.description);
  if (isZip(bytes) || settings.from === 'xlsx') {
    const { xlsx } = await import('./workbook.js');
    return {
      ...(await xlsx.read(bytes, settings)),
      format: 'xlsx',
      source: bytes,
      options: settings,
    };
  }
  const options = { ...settings, encoding: encodingOf(bytes, settings.encoding) };
  const source = decodeText(bytes, options.encoding);
  if ((options.from ?? detectFormat(source, options)) !== 'eaf') return readCorpus(source, options);
  const { readElan } = await import('./elan.js');
  return { ...readElan(source, options), format: 'eaf', source, options };
}

export interface SavedCorpus {
  bytes: Uint8Array;
  format: CorpusFormat;
  /** What the check of the written file found. */
  problems: Problem[];
}

/**
 * Writes labels back into a corpus's file, in its own encoding, or writes a new file in another
 * format, in UTF-8. A sentence that would not read back is left as it was, and reported.
 */
export async function saveCorpus(
  corpus: Corpus,
  sentences: readonly Sentence[],
  settings: Omit<WriteOptions, 'onProblem'> = {},
): Promise<SavedCorpus> {
  const format = outputFormatOf(corpus.format, settings);
  const problems: Problem[] = [];
  const onProblem = (problem: Problem): void => void problems.push(problem);
  const options = { ...settings, rows: settings.rows ?? corpus.rows, to: format, onProblem };
  const source = isUpdate(corpus, format, options) && format !== 'text' ? corpus.source : undefined;
  const reading = corpus.options ?? {};
  if (format === 'xlsx') {
    const { xlsx } = await import('./workbook.js');
    const written = await runLater(
      typeof source === 'object'
        ? updating(format, xlsx, source, sentences, reading)
        : creating(format, xlsx, sentences, options),
    );
    return { bytes: written.content, format, problems: written.problems };
  }
  let text: string;
  if (format === 'eaf') {
    const { updateElan, writeElan } = await import('./elan.js');
    text =
      typeof source === 'string'
        ? updateElan(source, sentences, reading, options)
        : writeElan(sentences, options);
  } else text = writeCorpus(corpus, sentences, options);
  return {
    bytes: encodeText(text, source === undefined ? undefined : reading.encoding),
    format,
    problems,
  };
}
