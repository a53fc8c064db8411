import { assertFileSize, GlosskitError, isModelFile } from '@glosskit/core';
import type { Written } from '../checking/checked-write.js';
import { runLater, runNow, type Steps } from '../checking/steps.js';
import { decodeText, encodeText, encodingOf } from '../encoding/index.js';
import type { Corpus } from '../format.js';
import { assertWithinLimits, LIMITS } from '../limits.js';
import type { Sentence } from '../model.js';
import { Catalogue, type FormatLists } from './catalogue.js';
import type { Document, Original, ReadSettings, Saved, WriteSettings } from './document.js';
import { converting, creating, report, updating } from './writing.js';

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
  corpus.sentences.forEach(assertWithinLimits);
  return corpus;
}

type Writes = Steps<Written<string | Uint8Array>>;

function textOf(steps: Writes, options: WriteSettings): string {
  const { content, problems } = runNow(steps);
  report(problems, options);
  return content as string;
}

async function savedOf(steps: Writes, format: string, encoding?: string): Promise<Saved> {
  const { content, sentences, problems } = await runLater(steps);
  const bytes = typeof content === 'string' ? encodeText(content, encoding) : content;
  return { format, bytes, sentences, problems };
}

export function createRegistry<Options extends object>(
  lists: FormatLists<Options>,
): Formats<Options> {
  const catalogue = new Catalogue(lists);
  const none = {} as Reading<Options> & Writing<Options>;

  function readDocument(source: string, options: Reading<Options> = none): Document<Options> {
    const format = catalogue.textOf(source, options);
    return { ...withinLimits(format.read(source, options)), format: format.name, source, options };
  }

  function plan(
    document: Original<Options>,
    sentences: readonly Sentence[],
    options: Writing<Options>,
  ): { to: string; steps: Writes; encoding?: string } {
    const to = catalogue.outputOf(options, document.format);
    const update = to === document.format && updating(catalogue, document, sentences, options);
    if (update) return { to, steps: update, encoding: document.options?.encoding };
    return { to, steps: converting(catalogue, document, to, sentences, options) };
  }

  return {
    FORMAT_NAMES: catalogue.inputNames,
    OUTPUT_FORMAT_NAMES: catalogue.outputNames,
    extensionOf: (format) => catalogue.extensionOf(format),
    outputFormatOf: (own, settings = {}) => catalogue.outputOf(settings, own),
    formatOf: (bytes, options = none) =>
      (
        catalogue.binaryOf(bytes, options.from) ??
        catalogue.textOf(decodeText(bytes, options.encoding), options)
      ).name,
    async openDocument(bytes, options = none) {
      assertFileSize(bytes.length, LIMITS.fileBytes);
      if (isModelFile(bytes))
        throw new GlosskitError({
          code: 'model-as-text',
          message: 'This is a model, not a text.',
          remedy: 'Give a text.',
        });
      const binary = catalogue.binaryOf(bytes, options.from);
      if (binary) {
        const corpus = withinLimits(await binary.read(bytes, options));
        return { ...corpus, format: binary.name, source: '', bytes, options };
      }
      const encoding = encodingOf(bytes, options.encoding);
      return readDocument(decodeText(bytes, encoding), { ...options, encoding });
    },
    async saveDocument(document, sentences, options = none) {
      const { to, steps, encoding } = plan(document, sentences, options);
      return await savedOf(steps, to, encoding);
    },
    async saveSentences(sentences, options = none) {
      const to = catalogue.outputOf(options, 'jsonl');
      return await savedOf(creating(catalogue, to, sentences, options), to);
    },
    readDocument,
    writeDocument(document, sentences, options = none) {
      const { to, steps } = plan(document, sentences, options);
      return textOf(steps, { ...options, to: catalogue.writer(to).name });
    },
    writeSentences: (sentences, format, options = none) =>
      textOf(creating(catalogue, catalogue.writer(format).name, sentences, options), options),
  };
}
