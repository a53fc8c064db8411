/**
 * The parts of a gloss lie between Leipzig separators, or on either side of a person's digit, as in
 * `3SG`. Lower-case words that a space or underscore joins, as in `go_out`, are one part.
 */
const PART = /\p{N}+(?=\p{L})|(?:[^\s_.,:;\\/<>+()[\]{}|&=~-]|(?<=[\p{Ll}\p{M}])[ _](?=\p{Ll}))+/gu;

/** A start and an end in a gloss. */
export type Span = readonly [number, number];

export function partSpans(gloss: string): Span[] {
  return Array.from(gloss.matchAll(PART), ({ 0: part, index }) => [index, index + part.length]);
}

/** `go.3SG.PST` has `go`, `3`, `SG` and `PST`. */
export function partsOf(gloss: string): string[] {
  return gloss.match(PART) ?? [];
}

/** No label is longer, and a limit keeps the work linear in a gloss's length. */
const LONGEST_RUN = 8;

/** Each run of whole parts, from left to right and the longest first. */
export function runsOf(gloss: string): Span[] {
  const parts = partSpans(gloss);
  return parts.flatMap(([start], first) =>
    parts
      .slice(first, first + LONGEST_RUN)
      .map(([, end]): Span => [start, end])
      .reverse(),
  );
}
