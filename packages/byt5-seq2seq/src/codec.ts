import type { SubwordTokenizer } from '@glosskit/onnx';

/** A T5 vocabulary, seen as bytes. */
export interface Codec {
  readonly kind: 'bytes' | 'subwords';
  /** The text's token ids, ending with the end-of-sequence token. */
  encode(text: string): number[];
  decode(ids: readonly number[]): string;
  /** The UTF-8 that a token writes. A special token writes none, and gives `undefined`. */
  bytesOf(id: number): Uint8Array | undefined;
  /** The token that writes this byte alone. */
  idOfByte(byte: number): number | undefined;
}

const END = 1;
/** ByT5's first ids are padding, end of sequence and unknown. */
const FIRST_BYTE = 3;

export const utf8: { encode(text: string): Uint8Array } = new TextEncoder();
const lenient = new TextDecoder('utf-8', { ignoreBOM: true });

/** Invalid UTF-8 becomes U+FFFD. */
export const textOf = (bytes: readonly number[]): string => lenient.decode(Uint8Array.from(bytes));

const decodeWith = (bytesOf: Codec['bytesOf'], ids: readonly number[]): string =>
  textOf(ids.flatMap((id) => [...(bytesOf(id) ?? [])]));

const BYTES = Array.from({ length: 256 }, (_, byte) => Uint8Array.of(byte));
const byteOf: Codec['bytesOf'] = (id) => BYTES[id - FIRST_BYTE];

/**
 * ByT5's tokenizer. Text such as `</s>` is only text here.
 *
 * @example
 * BYTE_CODEC.encode('ɛ-a'); // [204, 158, 48, 100, 1]
 */
export const BYTE_CODEC: Codec = {
  kind: 'bytes',
  encode: (text) => [...Array.from(utf8.encode(text), (byte) => byte + FIRST_BYTE), END],
  decode: (ids) => decodeWith(byteOf, ids),
  bytesOf: byteOf,
  idOfByte: (byte) => byte + FIRST_BYTE,
};

/** The SentencePiece vocabulary of T5 or mT5. */
export function subwordCodec(tokenizer: SubwordTokenizer): Codec {
  const tokens = tokenizer.vocabulary().map((token) => {
    if (token === undefined) return undefined;
    const fallback = /^<0x([0-9A-F]{2})>$/.exec(token);
    return fallback ? BYTES[parseInt(fallback[1], 16)] : utf8.encode(token.replaceAll('▁', ' '));
  });
  const bytesOf: Codec['bytesOf'] = (id) => tokens[id];
  return {
    kind: 'subwords',
    encode: (text) => [...tokenizer.tokenize(text), ...tokenizer.special.after],
    decode: (ids) => decodeWith(bytesOf, ids).replace(/^ /, ''),
    bytesOf,
    idOfByte(byte) {
      // The last, because the byte fallbacks that come first are used only for unknown characters.
      const id = tokens.findLastIndex((token) => token?.length === 1 && token[0] === byte);
      return id < 0 ? undefined : id;
    },
  };
}
