import { assertFileSize, GlosskitError } from '@glosskit/core';
import { LIMITS } from '@glosskit/igt-format';
import { decodeText, encodingOf } from '@glosskit/igt-format/encoding';
import { isZip, openCorpus, outputFormatOf } from './files.js';
import { readCorpus } from './index.js';
import type { Corpus, CorpusFormat, ReadOptions, WriteOptions } from './types.js';
import { detectFormat } from './detect.js';
import { identify } from '@glosskit/igt-format/identify';

/** Small enough that a part's tokens die young, and large enough to recognise a format by. */
const PART_BYTES = 32 * 1024;
/** Plain text has several times as many tokens to a byte. */
const TEXT_PART_BYTES = 4 * 1024;
const [LF, CR] = [10, 13];

/** What ends a sentence, in the formats whose parts are files in their own right. */
const ENDS: Partial<Record<CorpusFormat, 'line' | 'blank line'>> = {
  text: 'line',
  jsonl: 'line',
  'gua-spa': 'blank line',
  conllu: 'blank line',
  columns: 'blank line',
};

/** The bytes that have arrived and are not yet read. */
class Backlog {
  private buffer = new Uint8Array(4 * PART_BYTES);
  private start = 0;
  private end = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(this.start, this.end);
  }

  add(chunk: Uint8Array): void {
    const { bytes } = this;
    assertFileSize(bytes.length + chunk.length, LIMITS.fileBytes);
    if (this.end + chunk.length > this.buffer.length) {
      this.buffer = new Uint8Array(2 * (bytes.length + chunk.length));
      this.buffer.set(bytes);
      [this.start, this.end] = [0, bytes.length];
    }
    this.buffer.set(chunk, this.end);
    this.end += chunk.length;
  }

  take(length: number): Uint8Array {
    return this.buffer.subarray(this.start, (this.start += length));
  }
}

/** The length up to the first end of a sentence at or after `from`, or 0 if none has arrived. */
function cutOf(bytes: Uint8Array, from: number, end: 'line' | 'blank line'): number {
  for (let at = from; at < bytes.length - 1; at++) {
    const isEnd = bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF);
    if (!isEnd || bytes[at + 1] === LF || bytes[at + 1] === CR) continue;
    const before = bytes[at - (bytes[at] === LF && bytes[at - 1] === CR ? 2 : 1)];
    if (end === 'line' || before === LF || before === CR) return at + 1;
  }
  return 0;
}

function linesIn(bytes: Uint8Array): number {
  let lines = 0;
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) lines++;
  return lines;
}

/** The format of a file that starts so, if it can be read and written in parts. */
function partedFormat(
  start: Uint8Array,
  options: ReadOptions,
  output: WriteOptions,
): CorpusFormat | undefined {
  const isPlain =
    !isZip(start) && !['model', 'unreadable'].includes(identify(start, options.name).kind);
  if (!isPlain || encodingOf(start, options.encoding) !== 'utf-8') return undefined;
  const sample = new TextDecoder().decode(start);
  const format = options.from ?? detectFormat(sample, options);
  const isParted = ENDS[format] && ENDS[outputFormatOf(format, output)];
  // Later parts would lack the names of their columns.
  return isParted && !sample.includes('global.columns') ? format : undefined;
}

function decodePart(bytes: Uint8Array, firstLine: number): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof GlosskitError)) throw error;
    throw new GlosskitError({ ...error.toJSON(), line: firstLine - 1 + (error.line ?? 1) });
  }
}

/**
 * Reads a file as corpora that can each be tagged and saved as `output` says, and the results
 * joined. UTF-8 files of lines come in small parts, whatever their size; others come whole.
 */
export async function* openParts(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: ReadOptions = {},
  output: WriteOptions = {},
): AsyncGenerator<Corpus> {
  const backlog = new Backlog();
  let format: CorpusFormat | undefined;
  let [isKnown, firstLine, searched] = [false, 1, PART_BYTES];
  function read(bytes: Uint8Array): Corpus {
    // The first part is recognised again, since a format that is named is trusted more.
    const from = firstLine === 1 ? options.from : format;
    const corpus = readCorpus(decodePart(bytes, firstLine), { ...options, from, firstLine });
    firstLine += linesIn(bytes);
    return corpus;
  }
  for await (const chunk of chunks) {
    backlog.add(chunk);
    if (!isKnown && backlog.bytes.length > PART_BYTES)
      [format, isKnown] = [
        partedFormat(backlog.bytes.subarray(0, PART_BYTES), options, output),
        true,
      ];
    const end = format && ENDS[format];
    const least = format === 'text' ? TEXT_PART_BYTES : PART_BYTES;
    for (let cut; end && (cut = cutOf(backlog.bytes, searched, end)) > 0; searched = least)
      yield read(backlog.take(cut));
    searched = Math.max(firstLine === 1 ? PART_BYTES : least, backlog.bytes.length - 1);
  }
  yield format ? read(backlog.bytes) : await openCorpus(backlog.bytes, options);
}
