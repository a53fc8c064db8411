// What follows an example's first rows: more rows, its translation and its note of guesses.
import { isPunctuation, splitAtSpaces } from '../labels.js';
import type { Rows } from '../manuscript/columns.js';
import { countMarks, countShared, isAllGaps, spells } from '../manuscript/evidence.js';
import { endsQuotation, parseFreeLine } from '../manuscript/translation.js';
import { bundleAt, bundleOf, isGlossOf, misalignedBundle, rowsAt, type Bundle } from './bundles.js';
import type { TypedExample } from './example-at.js';
import { endsRows, indentOf, isBlank, isQuotation, noteIn } from './line-kinds.js';
import { takeNumber } from './numbering.js';

const LONGEST_TRANSLATION = 8;
const MOST_BUNDLES_AHEAD = 6;
const MOST_REMARKS = 8;

const nextLine = (lines: readonly string[], after: number): number =>
  isBlank(lines[after + 1]) ? after + 2 : after + 1;

/** Punctuation that was wrapped onto a line of its own has nothing below it. */
function loneMark(rows: readonly string[]): Bundle | undefined {
  const marks = splitAtSpaces(rows[0]);
  if (!marks.every(isPunctuation) || !rows.slice(1).every(isBlank)) return undefined;
  return { rows: rows.map((_, i) => marks.map((mark) => (i === 0 ? mark : ''))), evidence: 1 };
}

/** A long example goes on in bundles that are indented, belong to its number or lead to its translation. */
function nextBundle(
  lines: readonly string[],
  example: TypedExample,
  at: number,
): Bundle | undefined {
  const height = example.rows.length;
  const line = lines.at(at) ?? '';
  if (isBlank(line) || noteIn(line)) return undefined;
  const isIndented = example.id === undefined && indentOf(line) > example.margin;
  const ending = lines.slice(at + height, at + MOST_BUNDLES_AHEAD * height).find(endsRows);
  const leadsOn = at === example.lastRow + 1 && isQuotation(ending);
  if (!isIndented && (endsRows(line) || !(leadsOn || example.id !== undefined))) return undefined;
  const rows =
    isIndented && height === 3 ? lines.slice(at, at + 3) : rowsAt(lines, at).slice(0, height);
  const isFramed = isQuotation(lines[at + height]);
  const bundle = bundleOf(rows) ?? misalignedBundle(rows, isFramed) ?? loneMark(rows);
  return bundle?.rows.length === height && (bundle.evidence > 0 || height > 2 || isFramed)
    ? bundle
    : undefined;
}

/** Below words and their morphs, the next line is their glosses even if it does not align. */
function lacksGlosses(rows: Rows): boolean {
  if (rows.length !== 2) return false;
  const [words, morphs] = rows.map((cells) => cells.join(' '));
  return isAllGaps(rows[1]) || (spells(words, morphs) && !isGlossOf(morphs, words));
}

/** `speakers` has the lines that start a turn, and so go on with no example. */
export function takeLaterRows(
  lines: readonly string[],
  example: TypedExample,
  speakers: ReadonlyMap<number, string>,
): void {
  while (example.rows.length > 1) {
    const at = nextLine(lines, example.lastRow);
    const bundle = !speakers.has(at) && nextBundle(lines, example, at);
    if (!bundle) break;
    bundle.rows.forEach((cells, row) => cells.forEach((cell) => example.rows[row].push(cell)));
    example.last = example.lastRow = at + bundle.rows.length - 1;
  }
  const below = lines[example.lastRow + 1];
  if (endsRows(below) || !lacksGlosses(example.rows)) return;
  example.rows.push(splitAtSpaces(below));
  example.last = ++example.lastRow;
  example.evidence++;
}

/** Prose that goes on below an example is longer than a translation, and shares no word with the glosses. */
function isUnquotedTranslation(line: string, rows: Rows): boolean {
  const morphs = rows[0].length + countMarks(rows[0].join(''));
  const isShared = rows.slice(1).some((cells) => countShared(cells.join(' '), line) > 0);
  return splitAtSpaces(line).length <= (isShared ? 3 * morphs + 6 : morphs + rows[0].length + 1);
}

/** The last line of the quotation that starts at `at`. One that is never closed has one line. */
function endOfQuotation(lines: readonly string[], at: number): number {
  for (let end = at; end < at + LONGEST_TRANSLATION; end++) {
    const line = lines.at(end) ?? '';
    if (end > at && (isBlank(line) || noteIn(line) || takeNumber(line))) break;
    if (endsQuotation(end > at ? ` ${line.trim()}` : line.trim())) return end;
  }
  return at;
}

/** A person may put remarks or blank lines above the note, and its guesses must stay guesses. */
function lineBeforeNote(lines: readonly string[], last: number): number {
  const ahead = lines.slice(last + 1, last + 2 + MOST_REMARKS);
  const count = ahead.findIndex((line) => noteIn(line));
  const startsExample = (line: string, i: number): boolean => {
    if (takeNumber(line)) return true;
    const bundle = isBlank(line) ? undefined : bundleAt(lines, last + 1 + i);
    // A name or a loan is the same on all three rows, which is no evidence.
    return !!bundle && (bundle.evidence > 0 || bundle.rows.length > 2);
  };
  return count > 0 && !ahead.slice(0, count).some(startsExample) ? last + count : last;
}

export function takeFreeLines(lines: readonly string[], example: TypedExample): void {
  const at = nextLine(lines, example.last);
  const line = lines.at(at)?.trim() ?? '';
  const isNext = at === example.last + 1;
  const startsExample = (): boolean => (bundleAt(lines, at)?.evidence ?? 0) > 0;
  if (isQuotation(line) && !takeNumber(line) && (isNext || !startsExample())) {
    example.last = endOfQuotation(lines, at);
    example.evidence++;
    example.isQuoted = true;
    Object.assign(example, parseFreeLine(lines.slice(at, example.last + 1).join(' ')));
  } else if (
    isNext &&
    !endsRows(line) &&
    isUnquotedTranslation(line, example.rows) &&
    !startsExample()
  ) {
    example.last = at;
    example.translation = line.replace(/\s+/g, ' ');
  }
  example.last = lineBeforeNote(lines, example.last);
  const notes: string[] = [];
  for (let note; (note = noteIn(lines[example.last + 1])); example.last++) notes.push(note);
  if (notes.length > 0) example.note = notes.join(' ');
}
