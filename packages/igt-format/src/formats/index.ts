import type { Corpus, Format } from '../format.js';
import { jsonl } from '../jsonl/index.js';
import { assertWithinLimits } from '../limits.js';
import type { Sentence } from '../model.js';
import { GlosskitError } from '../problems.js';
import { sigmorphon } from '../sigmorphon/index.js';
import { text, type TextOptions } from '../text/index.js';

/** The settings of every format. Each format reads its own. */
export type FormatOptions = TextOptions;

/** In the order in which they are tried: plain text accepts nearly anything. */
const FORMATS: readonly Format<FormatOptions>[] = [jsonl, sigmorphon, text];

export const FORMAT_NAMES: readonly string[] = FORMATS.map((format) => format.name);

/** A file that has been read. It is plain data, so it can be stored or sent to a worker. */
export interface Document extends Corpus {
  format: string;
  source: string;
}

function formatNamed(name: string): Format<FormatOptions> {
  const format = FORMATS.find((candidate) => candidate.name === name);
  if (format) return format;
  throw new GlosskitError({
    code: 'unknown-format',
    message: `There is no format called "${name}".`,
    remedy: `Choose one of ${FORMAT_NAMES.join(', ')}.`,
  });
}

function detectFormat(source: string): Format<FormatOptions> {
  const format = FORMATS.find((candidate) => candidate.detect(source));
  if (format) return format;
  throw new GlosskitError({
    code: 'unknown-format',
    message: 'The format of this file was not recognised.',
    remedy: `Name it with --from: ${FORMAT_NAMES.join(', ')}.`,
  });
}

/** Reads a file in any format, recognised from its content unless `from` names it. */
export function readDocument(
  source: string,
  options: FormatOptions & { from?: string } = {},
): Document {
  const format = options.from ? formatNamed(options.from) : detectFormat(source);
  const corpus = format.read(source, options);
  corpus.sentences.forEach(assertWithinLimits);
  return { ...corpus, format: format.name, source };
}

/** Writes a document's sentences back into its source, or as a new file in the format `to`. */
export function writeDocument(
  document: Pick<Document, 'format' | 'source'>,
  sentences: readonly Sentence[],
  options: FormatOptions & { to?: string } = {},
): string {
  const { to = document.format } = options;
  return to === document.format
    ? formatNamed(to).update(document.source, sentences, options)
    : writeSentences(sentences, to, options);
}

/** Writes sentences as a new file. */
export function writeSentences(
  sentences: readonly Sentence[],
  format: string,
  options?: FormatOptions,
): string {
  return formatNamed(format).write(sentences, options);
}
