// What a line of an example is, judged by its content: nothing in a manuscript names its lines.
import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import { meaningOf } from '../publishing/abbreviations.js';
import { lettersOf } from '../shared/evidence/spelling.js';

function pairsOf(letters: string): Set<number> {
  const pairs = new Set<number>();
  for (let i = 0; i <= letters.length; i++)
    pairs.add((letters.charCodeAt(i - 1) << 14) ^ letters.charCodeAt(i));
  return pairs;
}

/** From 0 to 1: how alike two lines are spelt, apart from case, accents, tone numbers, marks and spaces. */
export function likeness(one: string, other: string): number {
  const [a, b] = [one, other].map((line) => lettersOf(line.replace(/\d/g, '')));
  if (a === b) return 1;
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  let shared = 0;
  for (const pair of ours) if (theirs.has(pair)) shared++;
  // Any two long lines share many pairs.
  const chance = Math.min(0.6, Math.min(ours.size, theirs.size) / 400);
  return Math.max(0, ((2 * shared) / (ours.size + theirs.size) - chance) / (1 - chance));
}

/** Whether one line is the other's words again, perhaps segmented. */
export const spells = (one: string, other: string): boolean => likeness(one, other) >= 0.45;

const piecesOf = (line: string): string[] => line.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** `PL`, `3SG`, `3sg` or `1s`. */
const CLEAR_LABEL = /^(?:\p{Lu}{2,}\d*|[1-4]\p{L}{1,6}|\p{Lu}+\d+\p{Lu}*)$/u;
const COMMON_LABEL = /^(?:PRES|PAST|PERF|IMPF|AOR|SUBJ|PART|INSTR?|ASP)$/;
const BOUND_PIECE = /[-=.:_]([A-Z]?[a-z]{1,4})(?![\p{L}\p{M}])/gu;

/** Counts grammatical labels, and standard ones in any case where they are bound, as in `dog-pl`. */
export function countLabels(line: string): number {
  const bound = Array.from(line.matchAll(BOUND_PIECE), ([, piece]) => piece.toUpperCase());
  return (
    piecesOf(line).filter((piece) => CLEAR_LABEL.test(piece)).length +
    bound.filter((label) => label.length > 1 && (meaningOf(label) ?? COMMON_LABEL.test(label)))
      .length
  );
}

export function looksLikeGlosses(line: string): boolean {
  const words = splitAtSpaces(line);
  const labelled = words.filter((word) => /\p{L}[-=.:]\w/u.test(word) && countLabels(word) > 0);
  return labelled.length > 0 && words.length > 1 && labelled.length * 4 >= words.length;
}

/** Counts the words of a line that another has too, such as a gloss line's in its translation. */
export function countShared(line: string, other: string): number {
  const stem = (word: string): string => word.toLowerCase().slice(0, 4);
  const stems = new Set(piecesOf(other).map(stem));
  return piecesOf(line).filter((piece) => piece.length > 2 && stems.has(stem(piece))).length;
}

const CATEGORY =
  /^(?:n|v|v[it]|v?tr|v?intr|noun|verb|np|vp|pp|adj|adv|pro|pron|prn|pn|n?prop|propn|det|prep|post|adp|conj|cconj|sconj|part|prt|num|interj|intj|aux|sfx|pfx|suff?|pref|aff|clit)$/i;

export function isPartsOfSpeech(line: string): boolean {
  const pieces = piecesOf(line);
  return pieces.filter((piece) => CATEGORY.test(piece)).length > 0.6 * pieces.length;
}

export const countMarks = (text: string): number => text.match(/[-=~<\u2010-\u2013]/g)?.length ?? 0;

/** Whether a line has only gaps, as where its sentence is not analysed yet. */
export const isAllGaps = (cells: readonly string[]): boolean =>
  cells.every((cell) => cell === '' || cell === GAP);

const isLatin = (text: string): boolean => /\p{Script=Latin}/u.test(text);

/** Whether the line above an example's rows is its sentence, and not a heading or a context. */
export function isSurfaceOf(line: string, firstRow: readonly string[]): boolean {
  const row = firstRow.join(' ');
  if (!/\p{L}/u.test(line)) return false;
  return (!isLatin(line) && isLatin(row)) || likeness(line, row) >= 0.4;
}
