import { assertFitsAString, chunksOf, editedPieces, joined, type Pieces } from './pieces.js';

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
  let [feed, carriage] = [-1, -1];
  const nextOf = (character: string, from: number): number => {
    const at = source.indexOf(character, from);
    return at < 0 ? source.length : at;
  };
  for (let at = 0, number = 1; at < source.length; number++) {
    if (feed < at) feed = nextOf('\n', at);
    if (carriage < at) carriage = nextOf('\r', at);
    const start = source[at] === '\uFEFF' ? at + 1 : at;
    const end = Math.min(feed, carriage);
    yield { text: source.slice(start, end), number, start };
    at = feed === end + 1 ? end + 2 : end + 1;
  }
}

/** The lines of a text that is in pieces. */
export function* linesIn(pieces: Pieces): Generator<Line> {
  let [open, offset, count] = ['', 0, 0];
  function* flush(): Generator<Line> {
    for (const { text, start } of linesOf(open))
      yield { text, number: ++count, start: offset + start };
    [open, offset] = ['', offset + open.length];
  }
  for (const chunk of chunksOf(pieces, '\n')) {
    assertFitsAString(open.length + chunk.length);
    open += chunk;
    if (chunk.endsWith('\n')) yield* flush();
  }
  yield* flush();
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
