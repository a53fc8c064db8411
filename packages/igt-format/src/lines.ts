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

/** {@link applyEdits}, without copying the source. */
export function editedPieces(source: string, edits: readonly Edit[]): string[] {
  const pieces: string[] = [];
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(source.slice(copied, edit.start), edit.text);
    copied = edit.end;
  }
  pieces.push(source.slice(copied));
  return pieces;
}

/** Applies edits that do not overlap. Insertions at one place keep their order. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  return editedPieces(source, edits).join('');
}

export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}
