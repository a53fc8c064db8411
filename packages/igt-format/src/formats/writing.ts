import type { Problem } from '@glosskit/core';
import { checkedConversion, checkedUpdate } from '../checking/index.js';
import type { Medium, Steps, Written } from '../checking/index.js';
import type { WriteOptions } from '../format.js';
import type { Sentence } from '../model.js';
import { joined, type Pieces } from '../pieces.js';
import { hasExamples } from '../text/index.js';
import type { Catalogue, TextFormat } from './catalogue.js';
import { longSourceOf, type Original, type WriteSettings } from './document.js';
import { rewriterOf } from './rewriting.js';

export type Content = Pieces | Uint8Array;

/** The settings that say where things are in the file that was read. A new file has its own places. */
const OF_THE_SOURCE = /Tier$|Language$|^(writingSystem|recordMarker|items|sheet|exampleTable)$/;

function filtered<T extends object>(
  options: T,
  keeps: (key: string, value: unknown) => boolean,
): T {
  return Object.fromEntries(Object.entries(options).filter((entry) => keeps(...entry))) as T;
}

const defined = <T extends object>(options: T): T =>
  filtered(options, (_, value) => value !== undefined);

function mediumOf<Options extends object, C extends Content>(
  format: {
    name: string;
    read(content: C, options: NoInfer<Options>): ReturnType<Medium<C>['read']>;
  },
  write: (
    sentences: readonly Sentence[],
    options: NoInfer<Options> & WriteOptions,
  ) => C | Promise<C>,
  options: Options,
  readOptions: Options,
): Medium<C> {
  return {
    format: format.name,
    write: (sentences, reporting) => write(sentences, { ...options, ...reporting }),
    read: (content) => format.read(content, readOptions),
    approvesGuesses: 'importable' in options && format.name === 'flextext',
  };
}

/** Reads as the check does, which needs only the sentences. */
function readerOf<Options>(format: TextFormat<Options>) {
  const { name, inPieces } = format;
  const read = (text: Pieces, options: Options) =>
    inPieces?.sentences
      ? { sentences: inPieces.sentences(text, options) }
      : (inPieces?.read(text, options) ?? format.read(joined(text), options));
  return { name, read };
}

/** Writes a document's sentences into its source. Returns nothing if its format cannot do that. */
export function updating<Options extends object>(
  catalogue: Catalogue<Options>,
  document: Original<Options>,
  sentences: readonly Sentence[],
  settings: Options & WriteSettings,
): Steps<Written<Content>> | undefined {
  const own = (document.options ?? {}) as Options;
  const options: Options = { ...defined(own), ...defined(settings) };
  const { source, bytes } = document;
  const binary = catalogue.binary(document.format);
  const updateBytes = binary?.update?.bind(binary);
  if (binary && updateBytes && bytes) {
    const medium = mediumOf(binary, (...rest) => updateBytes(bytes, ...rest), options, own);
    return checkedUpdate(medium, bytes, sentences, settings.originals);
  }
  const format = catalogue.text(document.format);
  const update = format?.update?.bind(format);
  // Raw text has no place for analyses, so it is laid out anew.
  if (!format || !update || (format.name === 'text' && !hasExamples(source))) return undefined;
  const long = longSourceOf(document);
  const write =
    format.inPieces?.update.bind(format.inPieces, long) ??
    rewriterOf({ editsOf: format.editsOf?.bind(format), update }, source);
  return checkedUpdate(
    mediumOf<Options, Pieces>(readerOf(format), write, options, own),
    long,
    sentences,
    settings.originals,
  );
}

/** Writes sentences as a new file. */
export function* creating<Options extends object>(
  catalogue: Catalogue<Options>,
  to: string,
  sentences: readonly Sentence[],
  settings: Options & WriteSettings,
): Steps<Written<Content>> {
  const options: Options = defined(settings);
  const fresh = filtered(options, (key) => !OF_THE_SOURCE.test(key));
  const binary = catalogue.binary(to);
  const writeBytes = binary?.write?.bind(binary);
  if (binary && writeBytes)
    return yield* checkedConversion(mediumOf(binary, writeBytes, options, fresh), sentences);
  const writer = catalogue.writer(to);
  const format = catalogue.text(to);
  if (format) {
    const own = format.inPieces ?? writer;
    const medium = mediumOf<Options, Pieces>(readerOf(format), own.write.bind(own), options, fresh);
    return yield* checkedConversion(medium, sentences);
  }
  const problems: Problem[] = [];
  const onProblem = (problem: Problem): void => void problems.push(problem);
  return { content: writer.write(sentences, { ...options, onProblem }), sentences, problems };
}

/** Writes a document's sentences as a new file, and says what of the document stays behind. */
export function* converting<Options extends object>(
  catalogue: Catalogue<Options>,
  document: Original<Options>,
  to: string,
  sentences: readonly Sentence[],
  settings: Options & WriteSettings,
): Steps<Written<Content>> {
  const { writingSystem, glossLanguage, translationLanguage } = document.choices ?? {};
  const written = yield* creating(catalogue, to, sentences, {
    writingSystem,
    glossLanguage,
    translationLanguage,
    ...defined((document.options ?? {}) as Options),
    ...defined(settings),
  });
  if (!document.skipped?.length || !catalogue.inputNames.includes(to)) return written;
  const unread = {
    code: 'not-converted',
    message: `The ${to} file lacks what was not read: ${document.skipped.join('; ')}.`,
    remedy: 'Keep the original.',
  };
  return { ...written, problems: [...written.problems, unread] };
}
