import { assertFileSize } from '@glosskit/core';
import { decodeText, encodingOf } from '../encoding/index.js';
import { PackedText } from '../encoding/packed-text.js';
import type { BinaryFormat, Corpus } from '../format.js';
import { assertCorpusWithinLimits, assertTextWithinLimits, LIMITS } from '../limits.js';
import type { Sentence } from '../model.js';
import { Catalogue, type FormatLists, type TextFormat } from './catalogue.js';
import type { Document, Original, ReadSettings, Saved, WriteSettings } from './document.js';
import { withoutUnencodableExtras } from './extras.js';
import { identify, identifyText, refusal, startOf, type Identity } from './identify.js';
import { savedOf, textOf, type Writes } from './results.js';
import { converting, creating, updating } from './writing.js';

type Reading<Options> = Options & ReadSettings;
type Writing<Options> = Options & WriteSettings;

/** Reading and checked writing, for one set of formats. */
export interface Formats<Options> {
  /** The formats that can be read. */
  FORMAT_NAMES: readonly string[];
  /** The formats that can be written. */
  OUTPUT_FORMAT_NAMES: readonly string[];
  /** The usual extension of a format's files, with its dot. */
  extensionOf: (format: string) => string;
  /** The format in which a file of format `own` would be saved with these settings. */
  outputFormatOf: (own: string, settings?: WriteSettings) => string;
  /** The name of the format that a file would be read in, found without reading it. */
  formatOf: (bytes: Uint8Array, options?: Reading<Options>) => string;
  /** Reads a file's bytes, in any format and encoding. */
  openDocument: (bytes: Uint8Array, options?: Reading<Options>) => Promise<Document<Options>>;
  /**
   * Writes a document's sentences back into it, in its own encoding, or as a new file in another
   * format, in UTF-8. The result has been read back and compared with them.
   */
  saveDocument: (
    document: Original<Options>,
    sentences: readonly Sentence[],
    options?: Writing<Options>,
  ) => Promise<Saved>;
  /** Writes sentences as a new file, checked likewise. The default format is JSON Lines. */
  saveSentences: (sentences: readonly Sentence[], options?: Writing<Options>) => Promise<Saved>;
  /** Like `openDocument`, for text that is already decoded. */
  readDocument: (source: string, options?: Reading<Options>) => Document<Options>;
  /**
   * Like `saveDocument`, for a text format. Its problems go to `onProblem`; without that, a sentence
   * that cannot be written is an error.
   */
  writeDocument: (
    document: Original<Options>,
    sentences: readonly Sentence[],
    options?: Writing<Options>,
  ) => string;
  /** Like `saveSentences`, for a text format. */
  writeSentences: (
    sentences: readonly Sentence[],
    format: string,
    options?: Writing<Options>,
  ) => string;
}

function withinLimits(corpus: Corpus): Corpus {
  assertCorpusWithinLimits(corpus.sentences);
  return corpus;
}

/** Naming a format or a tier says that a file which looks like a dictionary is a text. */
function isTakenAsText({ kind }: Identity, options: ReadSettings): boolean {
  const namesTier = Object.entries(options).some(([key, value]) => key.endsWith('Tier') && value);
  return kind === 'text' || (kind === 'dictionary' && (!!options.from || namesTier));
}

export function createRegistry<Options extends object>(
  lists: FormatLists<Options>,
  ownFormats: readonly TextFormat<Options>[] = [],
): Formats<Options> {
  const catalogue = new Catalogue(lists);
  const none = {} as Reading<Options> & Writing<Options>;

  /** Refuses by name what is no text, unless one of the caller's own formats claims it. */
  function assertText(identity: Identity, start: () => string, options: Reading<Options>): void {
    if (isTakenAsText(identity, options)) return;
    if (ownFormats.some((own) => own.name === options.from || own.detect(start(), options))) return;
    throw refusal(identity, 'text');
  }

  function binaryOf(
    bytes: Uint8Array,
    options: Reading<Options>,
  ): BinaryFormat<Options> | undefined {
    const format = catalogue.binaryOf(bytes, options.from);
    if (!format?.detect(bytes))
      assertText(identify(bytes, options.name), () => startOf(bytes), options);
    return format;
  }

  function readText(source: string, options: Reading<Options>): Document<Options> {
    assertTextWithinLimits(source);
    const format = catalogue.textOf(source, options);
    return { ...withinLimits(format.read(source, options)), format: format.name, source, options };
  }

  function longFormatOf(
    bytes: Uint8Array,
    options: Reading<Options>,
  ): TextFormat<Options> | undefined {
    const isUtf8 = encodingOf(bytes, options.encoding) === 'utf-8';
    return isUtf8 ? catalogue.longFormatOf(startOf(bytes), options) : undefined;
  }

  async function openDocument(
    bytes: Uint8Array,
    given: Reading<Options> = none,
  ): Promise<Document<Options>> {
    const long = longFormatOf(bytes, given);
    assertFileSize(bytes.length, long ? LIMITS.longFileBytes : LIMITS.fileBytes);
    const binary = binaryOf(bytes, given);
    if (binary) {
      const corpus = withinLimits(await binary.read(bytes, given));
      return { ...corpus, format: binary.name, source: '', bytes, options: given };
    }
    const options = { ...given, encoding: encodingOf(bytes, given.encoding) };
    if (long?.inPieces) {
      const corpus = withinLimits(long.inPieces.read(PackedText.of(bytes), options));
      return { ...corpus, format: long.name, source: '', bytes, options };
    }
    const source = decodeText(bytes, options.encoding);
    // The bytes were identified as UTF-8, or by their byte order mark.
    if (options.encoding !== encodingOf(bytes))
      assertText(identifyText(source), () => source, options);
    return readText(source, options);
  }

  function plan(
    document: Original<Options>,
    sentences: readonly Sentence[],
    options: Writing<Options>,
  ): { to: string; steps: Writes; encoding?: string } {
    const to = catalogue.outputOf(options, document.format);
    const encoding = document.options?.encoding;
    const update =
      to === document.format &&
      updating(catalogue, document, withoutUnencodableExtras(sentences, encoding), options);
    if (update) return { to, steps: update, encoding };
    return { to, steps: converting(catalogue, document, to, sentences, options) };
  }

  return {
    FORMAT_NAMES: catalogue.inputNames,
    OUTPUT_FORMAT_NAMES: catalogue.outputNames,
    extensionOf: (format) => catalogue.extensionOf(format),
    outputFormatOf: (own, settings = {}) => catalogue.outputOf(settings, own),
    formatOf: (bytes, options = none) =>
      (
        binaryOf(bytes, options) ??
        longFormatOf(bytes, options) ??
        catalogue.textOf(decodeText(bytes, options.encoding), options)
      ).name,
    openDocument,
    async saveDocument(document, sentences, options = none) {
      const { to, steps, encoding } = plan(document, sentences, options);
      return await savedOf(steps, to, encoding);
    },
    async saveSentences(sentences, options = none) {
      const to = catalogue.outputOf(options, 'jsonl');
      return await savedOf(creating(catalogue, to, sentences, options), to);
    },
    readDocument(source, options = none) {
      assertText(identifyText(source), () => source, options);
      return readText(source, options);
    },
    writeDocument(document, sentences, options = none) {
      const { to, steps } = plan(document, sentences, options);
      return textOf(steps, { ...options, to: catalogue.writer(to).name });
    },
    writeSentences: (sentences, format, options = none) =>
      textOf(creating(catalogue, catalogue.writer(format).name, sentences, options), options),
  };
}
