// A text that is too long to copy is handed on in pieces.
import { GlosskitError } from '@glosskit/core';

/** A text, whole or in pieces that can be gone through more than once. */
export type Pieces = string | Iterable<string>;

/** A text of which any stretch can be had. */
export type LongText =
  | string
  | (Iterable<string> & {
      slice(start: number, end: number): string;
      between(start: number, end: number): Iterable<string>;
    });

export interface LongEdit {
  start: number;
  end: number;
  text: Pieces;
}

const CHUNK = 16_000;
/** A little under the longest string that V8 can make. */
const LONGEST_TEXT = 530_000_000;

export function assertFitsAString(length: number): void {
  if (length <= LONGEST_TEXT) return;
  throw new GlosskitError({
    code: 'too-large',
    message: `This text would be longer than the limit of ${LONGEST_TEXT.toLocaleString('en')} characters.`,
    remedy: 'Split the file into smaller ones.',
  });
}

export function joined(pieces: Pieces): string {
  let length = 0;
  const chunks = Array.from(chunksOf(pieces), (chunk) => {
    assertFitsAString((length += chunk.length));
    return chunk;
  });
  return chunks.join('');
}

/** Joins small pieces as they are needed. Where it can, a chunk ends with `ending`. */
export function* chunksOf(pieces: Pieces, ending = ''): Generator<string> {
  if (typeof pieces === 'string') {
    yield pieces;
    return;
  }
  let [waiting, length]: [string[], number] = [[], 0];
  for (const piece of pieces) {
    if ((length += piece.length) < CHUNK) {
      waiting.push(piece);
      continue;
    }
    const found = piece.lastIndexOf(ending);
    const cut = found >= 0 ? found + ending.length : length > 4 * CHUNK ? piece.length : 0;
    if (cut > 0) {
      waiting.push(piece.slice(0, cut));
      yield waiting.join('');
      [waiting, length] = [[], piece.length - cut];
    }
    waiting.push(piece.slice(cut));
  }
  yield waiting.join('');
}

/** The source with edits that do not overlap, copying neither. Insertions at one place keep their order. */
export function editedPieces(source: LongText, edits: readonly LongEdit[]): Iterable<string> {
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  const between = (start: number, end: number): Iterable<string> =>
    typeof source === 'string' ? [source.slice(start, end)] : source.between(start, end);
  return {
    *[Symbol.iterator]() {
      let copied = 0;
      for (const { start, end, text } of sorted) {
        if (start > copied) yield* between(copied, start);
        if (typeof text === 'string') yield text;
        else yield* text;
        copied = end;
      }
      yield* between(copied, Infinity);
    },
  };
}
