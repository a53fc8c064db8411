import { GlosskitError } from '@glosskit/core';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { chunksOf, type Pieces } from '../pieces.js';

const COMMON_ENCODINGS = ['utf-8', 'windows-1252', 'windows-1251', 'macintosh', 'utf-16le'];
const MULTIBYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];

/** The encoding in which to read: that of a byte order mark, or else the one that is named. */
export function encodingOf(bytes: Uint8Array, named = 'utf-8'): string {
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(named);
  if (encoding && encoding !== 'replacement') return encoding;
  throw new GlosskitError({
    code: 'unknown-encoding',
    message: `There is no encoding called "${named}".`,
    remedy: 'Name another.',
    option: 'encoding',
    candidates: COMMON_ENCODINGS,
  });
}

export function undecodable(bytes: Uint8Array, encoding: string, linesBefore = 0): GlosskitError {
  const [readable] = new TextDecoder(encoding).decode(bytes).split('\uFFFD', 1);
  return new GlosskitError({
    code: 'invalid-bytes',
    message: `This is not valid ${encoding} text.`,
    remedy: 'Name its encoding, or save it as UTF-8.',
    option: 'encoding',
    candidates: COMMON_ENCODINGS.filter((other) => other !== encoding),
    line: linesBefore + readable.split('\n').length,
  });
}

/** Node 20's own decoder reads the quotation marks of windows-1252 as control characters. */
export const decoderFor = (encoding: string): { decode(bytes: Uint8Array): string } =>
  new TextDecoder(encoding, { fatal: true, ignoreBOM: true });

/** Keeps a byte order mark, so that a file is written back as it was. */
export function decodeText(bytes: Uint8Array, named?: string): string {
  const encoding = encodingOf(bytes, named);
  try {
    return decoderFor(encoding).decode(bytes);
  } catch {
    throw undecodable(bytes, encoding);
  }
}

function encoderFor(encoding: string): (text: string) => Uint8Array {
  const name = normalizeEncoding(encoding) ?? encoding;
  if (name === 'utf-8') return (text) => new TextEncoder().encode(text);
  if (name === 'utf-16le') return (text) => utf16fromString(text, 'uint8-le');
  if (name === 'utf-16be') return (text) => utf16fromString(text, 'uint8-be');
  return MULTIBYTE.includes(name) ? createMultibyteEncoder(name) : createSinglebyteEncoder(name);
}

function attempt(text: string, encoding: string): Uint8Array | undefined {
  const encode = encoderFor(encoding);
  try {
    return encode(text);
  } catch {
    return undefined;
  }
}

export const canEncode = (text: string, encoding: string): boolean => !!attempt(text, encoding);

/** The reverse of {@link decodeText}. A character that the encoding lacks is refused, not dropped. */
export function encodeText(text: string, encoding = 'utf-8'): Uint8Array {
  const bytes = attempt(text, encoding);
  if (bytes) return bytes;
  const character = [...new Set(text)].find((candidate) => !canEncode(candidate, encoding));
  throw new GlosskitError({
    code: 'unencodable',
    message: `The result has "${character}", which the file's encoding, ${encoding}, cannot hold.`,
    remedy: 'Save the file as UTF-8 first, or write another format.',
  });
}

export function* encodedChunks(pieces: Pieces, encoding?: string): Generator<Uint8Array> {
  for (const chunk of chunksOf(pieces)) yield encodeText(chunk, encoding);
}

/** Encodes pieces twice, first to learn the size, so that nothing large is held but the result. */
export function encodePieces(pieces: Pieces, encoding?: string): Uint8Array {
  if (typeof pieces === 'string') return encodeText(pieces, encoding);
  let size = 0;
  for (const { length } of encodedChunks(pieces, encoding)) size += length;
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of encodedChunks(pieces, encoding)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
