import { GlosskitError } from '@glosskit/core';

/** A text, whole or in pieces. A large file that has been edited fits in memory better as pieces. */
export type XmlSource = string | readonly string[];

const CHUNK = 30_000;
/** A little under the longest string that V8 can make. */
const LONGEST_TEXT = 530_000_000;

export function joined(pieces: readonly string[]): string {
  if (pieces.reduce((sum, { length }) => sum + length, 0) <= LONGEST_TEXT) return pieces.join('');
  throw new GlosskitError({
    code: 'too-large',
    message: `This XML would be longer than the limit of ${LONGEST_TEXT} characters.`,
    remedy: 'Write fewer texts at a time.',
  });
}

/** Joins small pieces as they are needed, so that only one joined chunk is held at a time. */
export function* chunksOf(source: XmlSource): Generator<string> {
  let [waiting, length]: [string[], number] = [[], 0];
  for (const piece of typeof source === 'string' ? [source] : source) {
    if (length + piece.length > CHUNK) {
      yield waiting.join('');
      [waiting, length] = [[], 0];
    }
    waiting.push(piece);
    length += piece.length;
  }
  yield waiting.join('');
}
