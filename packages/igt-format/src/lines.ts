import { editedPieces, joined } from './pieces.js';

export interface Line {
  /** Without its line break or a byte order mark. */
  text: string;
  number: number;
  /** Where `text` starts in the source. */
  start: number;
}

/** Replaces the source from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function* linesOf(source: string): Generator<Line> {
  let number = 1;
  for (const match of source.matchAll(/(\uFEFF?)([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (match[0] === '') return;
    yield { text: match[2], number: number++, start: match.index + match[1].length };
  }
}

export function lineBreakOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? '\n';
}

/** Applies edits that do not overlap. Insertions at one place keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  return joined(editedPieces(source, edits));
}

export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}
