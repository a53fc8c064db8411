import { GlosskitError } from '@glosskit/core';
import type { BinaryFormat, Format, ReadableFormat, Writer } from '../format.js';
import { parseXml, rootName } from '../xml/index.js';
import type { ReadSettings, WriteSettings } from './document.js';

export type TextFormat<Options> = ReadableFormat<Options> & Partial<Format<Options>>;

/** Each list is in the order in which its formats are tried. */
export interface FormatLists<Options> {
  formats?: readonly TextFormat<Options>[];
  binaryFormats?: readonly BinaryFormat<Options>[];
  /** Formats that are only written. */
  writers?: readonly Writer<Options>[];
}

const namesOf = (formats: readonly { name: string }[]): string[] => [
  ...new Set(formats.map(({ name }) => name)),
];

const extensionOf = (name = ''): string => /\.[^./\\]+$/.exec(name)?.[0].toLowerCase() ?? '';

function unusable(name: string, option: string, candidates: string[]): GlosskitError {
  return new GlosskitError({
    code: 'unknown-format',
    message: `The format "${name}" cannot be used here.`,
    remedy: 'Choose another.',
    option,
    candidates,
  });
}

/** Finds formats by name, content and extension. */
export class Catalogue<Options> {
  readonly inputNames: string[];
  readonly outputNames: string[];
  private readonly texts: readonly TextFormat<Options>[];
  private readonly binaries: readonly BinaryFormat<Options>[];
  private readonly writers: readonly Writer<Options>[];

  constructor({ formats = [], binaryFormats = [], writers = [] }: FormatLists<Options>) {
    this.texts = formats;
    this.binaries = binaryFormats;
    this.writers = [...formats, ...writers];
    this.inputNames = namesOf([...formats, ...binaryFormats]);
    this.outputNames = namesOf([...this.writers, ...binaryFormats.filter((own) => 'write' in own)]);
  }

  text(name: string): TextFormat<Options> | undefined {
    return this.texts.find((format) => format.name === name);
  }

  binary(name: string): BinaryFormat<Options> | undefined {
    return this.binaries.find((format) => format.name === name);
  }

  writer(name: string): Writer<Options> {
    const writer = this.writers.find((format) => format.name === name);
    if (writer) return writer;
    throw unusable(name, 'to', this.binary(name) ? namesOf(this.writers) : this.outputNames);
  }

  binaryOf(bytes: Uint8Array, from: string | undefined): BinaryFormat<Options> | undefined {
    return from ? this.binary(from) : this.binaries.find((format) => format.detect(bytes));
  }

  /** The format of a file that starts so, if that can be read without holding the file as a string. */
  longFormatOf(start: string, options: Options & ReadSettings): TextFormat<Options> | undefined {
    if (!/^\s*[<{]/.test(start)) return undefined;
    const format = options.from
      ? this.text(options.from)
      : this.texts.find((candidate) => candidate.detect(start, options));
    return format?.inPieces && format;
  }

  textOf(source: string, options: Options & ReadSettings): TextFormat<Options> {
    if (options.from) {
      const named = this.text(options.from);
      if (named) return named;
      throw unusable(options.from, 'from', this.inputNames);
    }
    const format = this.texts.find((candidate) => candidate.detect(source, options));
    // Plain text accepts nearly anything, such as a table whose headings are unknown.
    const isTable = format?.name === 'text' && extensionOf(options.name) === '.csv';
    if (format) return (isTable && this.text('csv')) || format;
    // Broken XML is better told what is wrong with it.
    if (/^\s*<[?!]/.test(source) && rootName(source) !== 'html') parseXml(source);
    const isWide = /^(?:[^\0]\0){4}/.test(source);
    throw new GlosskitError({
      code: 'unknown-format',
      message: 'The format of this file was not recognised.',
      remedy: isWide
        ? 'It looks like UTF-16 text without a byte order mark.'
        : `Export it as one of: ${this.inputNames.join(', ')}.`,
      ...(isWide && { option: 'encoding', candidates: ['utf-16le'] }),
    });
  }

  /** The usual extension of a format's files. */
  extensionOf(name: string): string {
    const format = [...this.writers, ...this.binaries].find((own) => own.name === name);
    return format?.extensions?.[0] ?? `.${name}`;
  }

  /** The format to write a file in, where `own` is that of its source. */
  outputOf({ to, name = '' }: WriteSettings, own: string): string {
    if (to) return to;
    const extension = extensionOf(name);
    const claimants = namesOf(
      [...this.writers, ...this.binaries].filter(({ extensions }) =>
        extensions?.some((ending) => name.toLowerCase().endsWith(ending)),
      ),
    );
    const isWritable = this.outputNames.includes(own);
    if (claimants.includes(own) && isWritable) return own;
    if (claimants.length === 1) return claimants[0];
    // Of a table's formats, the plain one is meant.
    if (claimants.includes(extension.slice(1))) return extension.slice(1);
    const isBinary = this.binary(own) !== undefined;
    return isWritable && !(isBinary && claimants.length > 0) ? own : 'text';
  }
}
