import { GlosskitError } from '@glosskit/core';
import type { Corpus, Format, Writer } from '../format.js';
import { assertWithinLimits } from '../limits.js';
import type { Sentence } from '../model.js';
import { parseXml, rootName } from '../xml/index.js';

/** A file that has been read. It is plain data, so it can be stored or sent to a worker. */
export interface Document<Options = object> extends Corpus {
  format: string;
  source: string;
  /** The settings with which it was read, so that it is written back into the same tiers. */
  options?: Options;
}

export interface Registry<Options> {
  /** The formats that can be read and written. */
  FORMAT_NAMES: readonly string[];
  /** Those, and the ones that can only be written. */
  OUTPUT_FORMAT_NAMES: readonly string[];
  /** Reads a file in any format, recognised from its content unless `from` names it. */
  readDocument: (source: string, options?: Options & { from?: string }) => Document<Options>;
  /** Writes a document's sentences back into its source, or as a new file in the format `to`. */
  writeDocument: (
    document: Pick<Document<Options>, 'format' | 'source' | 'options' | 'choices'>,
    sentences: readonly Sentence[],
    options?: Options & { to?: string },
  ) => string;
  /** Writes sentences as a new file. */
  writeSentences: (sentences: readonly Sentence[], format: string, options?: Options) => string;
}

const namesOf = (formats: readonly { name: string }[]): string[] => formats.map(({ name }) => name);

function named<T extends { name: string }>(formats: readonly T[], name: string): T {
  const format = formats.find((candidate) => candidate.name === name);
  if (format) return format;
  throw new GlosskitError({
    code: 'unknown-format',
    message: `The format "${name}" cannot be used here.`,
    remedy: `Choose one of ${namesOf(formats).join(', ')}.`,
  });
}

function detect<Options>(
  formats: readonly Format<Options>[],
  source: string,
  options?: Options,
): Format<Options> {
  const format = formats.find((candidate) => candidate.detect(source, options));
  if (format) return format;
  // Broken XML is better told what is wrong with it.
  if (/^\s*<[?!]/.test(source) && rootName(source) !== 'html') parseXml(source);
  throw new GlosskitError({
    code: 'unknown-format',
    message: 'The format of this file was not recognised.',
    remedy: source.includes('\0')
      ? 'If it is UTF-16 text, add --encoding utf-16le.'
      : `Name it with --from: ${namesOf(formats).join(', ')}.`,
  });
}

function defined<T extends object>(options: T | undefined): Partial<T> {
  const entries = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Partial<T>;
}

/** `formats` are in the order in which they are tried. */
export function createRegistry<Options extends object>(
  formats: readonly Format<Options>[],
  writers: readonly Writer<Options>[],
): Registry<Options> {
  const outputs = [...formats, ...writers];
  return {
    FORMAT_NAMES: namesOf(formats),
    OUTPUT_FORMAT_NAMES: namesOf(outputs),
    readDocument(source, options) {
      const format = options?.from
        ? named(formats, options.from)
        : detect(formats, source, options);
      const corpus = format.read(source, options);
      corpus.sentences.forEach(assertWithinLimits);
      return { ...corpus, format: format.name, source, options };
    },
    writeDocument(document, sentences, options) {
      const to = options?.to ?? document.format;
      const settings = { ...defined(document.options), ...defined(options) } as Options;
      if (to === document.format)
        return named(formats, to).update(document.source, sentences, settings);
      const { writingSystem, glossLanguage, translationLanguage } = document.choices ?? {};
      return named(outputs, to).write(sentences, {
        writingSystem,
        glossLanguage,
        translationLanguage,
        ...settings,
      });
    },
    writeSentences: (sentences, format, options) =>
      named(outputs, format).write(sentences, options),
  };
}
