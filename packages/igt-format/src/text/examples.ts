// Finds aligned examples among lines of prose.
import { isPunctuation, splitAtSpaces } from '../labels.js';
import type { Rows } from '../manuscript/columns.js';
import { countShared, isAllGaps, isSurfaceOf, spells } from '../manuscript/evidence.js';
import type { PrintedRows } from '../manuscript/example.js';
import { endsQuotation, parseFreeLine, startsQuotation } from '../manuscript/translation.js';
import { isGuessText } from '../shared/guess-notes.js';
import {
  bundleAtStart,
  bundleOf,
  isGlossOf,
  misalignedBundle,
  MOST_ROWS,
  type Bundle,
} from './bundles.js';
import { takeNumber } from './numbering.js';

export interface TypedExample extends PrintedRows {
  /** The indexes of its first and last rows among the lines, and of its last line of any kind. */
  firstRow: number;
  lastRow: number;
  last: number;
  /** Where the first row starts in its line, after any number. */
  margin: number;
  evidence: number;
}

const LONGEST_TRANSLATION = 8;
const NOTE = /^\s*\[guess: (.*)\]\s*$/;

export function noteIn(line: string): string | undefined {
  const note = NOTE.exec(line)?.[1];
  return note && isGuessText(note) ? note : undefined;
}

const indentOf = (line: string): number => line.length - line.trimStart().length;
const isBlank = (line: string | undefined): boolean => !line?.trim();
const isQuotation = (line: string): boolean => startsQuotation(line.trim());

class ExampleFinder {
  readonly examples: TypedExample[] = [];
  private at = 0;
  /** The last number, and its line, while no example has taken it. */
  private number?: { id: string; at: number };
  private mainNumber = '';

  constructor(private readonly lines: readonly string[]) {
    while (this.at < lines.length) {
      if (isBlank(lines[this.at]) || !this.takeExample()) this.at++;
    }
  }

  /** The lines from `at` that could be rows, where `first` is the first without any number. */
  private candidates(at: number, first = this.lines[at]): string[] {
    const rows = [first];
    for (const line of this.lines.slice(at + 1, at + MOST_ROWS)) {
      const isTranslation =
        isQuotation(line) &&
        endsQuotation(line.trim()) &&
        !/\S {2}.*\S {2}|^\S+$/.test(line.trim().replace(/^‘.*’$/, '‘ ’'));
      if (
        isBlank(line) ||
        noteIn(line) ||
        isTranslation ||
        (takeNumber(line) && !takeNumber(first))
      )
        break;
      rows.push(line);
    }
    return rows;
  }

  private bundleAt(at: number, first?: string): Bundle | undefined {
    const rows = this.candidates(at, first);
    return (
      bundleAtStart(rows) ?? (bundleAtStart(rows.slice(1)) ? undefined : misalignedBundle(rows))
    );
  }

  /** A sentence may itself start with what looks like a number, which then has a column. */
  private startsWithWord(): boolean {
    const rows = this.lines.slice(this.at, this.at + 3);
    const [first, second = -1, third = -1] = rows.map((row) => /^\S+ {2,}/.exec(row)?.[0].length);
    return first === second && first === third && rows.some((row) => !takeNumber(row));
  }

  private takeExample(): boolean {
    const { lines, at } = this;
    const numbered = this.startsWithWord() ? undefined : takeNumber(lines[at]);
    if (numbered) {
      this.mainNumber = /^\d[\d.:-]*/.exec(numbered.id)?.[0] ?? this.mainNumber;
      this.number = {
        id: /^\d/.test(numbered.id) ? numbered.id : this.mainNumber + numbered.id,
        at,
      };
    }
    const first = numbered?.text ?? lines[at];
    if (isBlank(first)) return false;
    const bundle = this.bundleAt(at, first) ?? this.unglossed(first);
    if (!bundle || this.isHeading(bundle, first)) return false;
    const id = this.number && at - this.number.at <= 3 ? this.number.id : undefined;
    const lastRow = at + bundle.rows.length - 1;
    const margin = numbered?.end ?? indentOf(first);
    const example: TypedExample = {
      ...bundle,
      id,
      firstRow: at,
      lastRow,
      last: lastRow,
      margin,
      line: at + 1,
    };
    this.takeWrappedRows(example);
    this.takeFreeLines(example);
    const isQuoted =
      example.last > example.lastRow &&
      lines.slice(example.lastRow + 1, example.last + 1).some(isQuotation);
    example.evidence += Number(id !== undefined) + Number(isQuoted) + (example.note ? 3 : 0);
    if (
      example.evidence === 0 ||
      (example.evidence === 1 && !this.standsAlone(example) && !isQuoted)
    )
      return false;
    const above = at > (this.examples.at(-1)?.last ?? -1) + 1 && !numbered ? lines[at - 1] : '';
    const surface = (takeNumber(above)?.text ?? above).trim().replace(/\s+/g, ' ');
    if (example.rows.length > 1 && isSurfaceOf(surface, example.rows[0])) example.surface = surface;
    this.examples.push(example);
    this.number = undefined;
    this.at = example.last + 1;
    return true;
  }

  /** A language's name may have as many words as the rows below it, but it is no row. */
  private isHeading({ rows }: Bundle, first: string): boolean {
    if (rows.length > 1 && (isAllGaps(rows[1]) || isSurfaceOf(first, rows[1]))) return false;
    const second = this.lines[this.at + 1] ?? '';
    const below = rows.length > 1 && !isGlossOf(second, first) && this.bundleAt(this.at + 1);
    const isInColumns = rows.length > 2 && /\S(?: {2}|\t)\s*\S/.test(first) && rows[0].length > 1;
    return !!below && !isInColumns && isGlossOf(this.lines[this.at + 2], second);
  }

  /** A sentence with no glosses, which is numbered or set in columns, above its translation. */
  private unglossed(first: string): Bundle | undefined {
    const { lines, at } = this;
    const next = lines.at(at + 1)?.trim() ?? '';
    const isSpacedOut = !/\S \S/.test(first) && isBlank(lines[at - 1]) && /^‘.*’$/.test(next);
    if (!isSpacedOut && !(this.number?.at === at && isQuotation(next))) return undefined;
    return { rows: [splitAtSpaces(first)], evidence: Number(isSpacedOut) };
  }

  private standsAlone({ firstRow, last }: TypedExample): boolean {
    return isBlank(this.lines[firstRow - 1]) && isBlank(this.lines[last + 1]);
  }

  private nextLine(after: number): number {
    return isBlank(this.lines[after + 1]) ? after + 2 : after + 1;
  }

  /** A long example goes on in further bundles, which are indented or belong to its number. */
  private takeWrappedRows(example: TypedExample): void {
    const { lines } = this;
    const height = example.rows.length;
    while (height > 1) {
      const at = this.nextLine(example.lastRow);
      const line = lines.at(at) ?? '';
      const isIndented =
        indentOf(line) > indentOf(lines[example.firstRow]) && example.id === undefined;
      const isAttached =
        at === example.lastRow + 1 &&
        lines
          .slice(at + height, at + 6 * height)
          .some((own, i, all) => isQuotation(own) && !all.slice(0, i).some(isBlank));
      if (isBlank(line) || noteIn(line) || !(isIndented || isAttached || example.id !== undefined))
        break;
      if (!isIndented && (takeNumber(line) || (isQuotation(line) && endsQuotation(line.trim()))))
        break;
      const rows =
        isIndented && height === 3 ? lines.slice(at, at + 3) : this.candidates(at).slice(0, height);
      const bundle = bundleOf(rows) ?? misalignedBundle(rows) ?? loneMark(rows);
      if (
        bundle?.rows.length !== height ||
        (bundle.evidence === 0 && rows.length === 2 && !isQuotation(lines.at(at + height) ?? ''))
      )
        break;
      bundle.rows.forEach((cells, row) => example.rows[row].push(...cells));
      example.last = example.lastRow = at + height - 1;
    }
    // Below words and their morphs, the next line is their glosses even if it does not align.
    const [words, morphs = []] = example.rows;
    const below = lines.at(example.lastRow + 1) ?? '';
    const lacksGlosses =
      height === 2 &&
      (isAllGaps(morphs) ||
        (spells(words.join(' '), morphs.join(' ')) &&
          !isGlossOf(morphs.join(' '), words.join(' '))));
    if (
      lacksGlosses &&
      !isBlank(below) &&
      !isQuotation(below) &&
      !noteIn(below) &&
      !takeNumber(below)
    ) {
      example.rows.push(splitAtSpaces(below));
      example.last = ++example.lastRow;
      example.evidence++;
    }
  }

  private takeFreeLines(example: TypedExample): void {
    const { lines } = this;
    const at = this.nextLine(example.last);
    const line = lines.at(at)?.trim() ?? '';
    const isNext = at === example.last + 1;
    const startsExample = (): boolean => (this.bundleAt(at)?.evidence ?? 0) > 0;
    if (isQuotation(line) && !takeNumber(line) && (isNext || !startsExample())) {
      const rest = lines.slice(at, at + LONGEST_TRANSLATION);
      const end = rest.findIndex(
        (own, i) =>
          isBlank(own) ||
          !!noteIn(own) ||
          (i > 0 && !!takeNumber(own)) ||
          endsQuotation(i > 0 ? ` ${own.trim()}` : line),
      );
      const isClosed =
        end >= 0 &&
        !isBlank(rest[end]) &&
        !noteIn(rest[end]) &&
        (end === 0 || !takeNumber(rest[end]));
      example.last = at + (isClosed ? end : 0);
      Object.assign(example, parseFreeLine(lines.slice(at, example.last + 1).join(' ')));
    } else if (
      isNext &&
      !noteIn(line) &&
      !takeNumber(line) &&
      isUnquotedTranslation(line, example.rows) &&
      !startsExample()
    ) {
      example.translation = line.replace(/\s+/g, ' ');
      example.last = at;
    }
    for (let note; (note = noteIn(lines.at(example.last + 1) ?? '')); example.last++)
      example.note = `${example.note ?? ''} ${note}`.trim();
  }
}

/** Punctuation that was wrapped onto a line of its own has nothing below it. */
function loneMark(rows: readonly string[]): Bundle | undefined {
  const marks = splitAtSpaces(rows[0]);
  if (!marks.every(isPunctuation) || !rows.slice(1).every(isBlank)) return undefined;
  return { rows: rows.map((_, i) => marks.map((mark) => (i === 0 ? mark : ''))), evidence: 1 };
}

/** Prose that goes on below an example is longer than a translation, and shares no word with the glosses. */
function isUnquotedTranslation(line: string, rows: Rows): boolean {
  const [words, length] = [splitAtSpaces(line).length, rows[0].length];
  const isShared = rows.slice(1).some((cells) => countShared(cells.join(' '), line) > 0);
  return words > 0 && words <= (isShared ? 4 * length + 6 : 2 * length + 1);
}

/** The aligned examples among the lines, or none if the lines are more likely plain sentences. */
export function findExamples(lines: readonly string[]): TypedExample[] {
  const { examples } = new ExampleFinder(lines);
  const likely = examples.filter(({ evidence }) => evidence > 1);
  const covered = likely.reduce((sum, { firstRow, last }) => sum + last - firstRow + 1, 0);
  const total = lines.filter((line) => !isBlank(line)).length;
  const isCertain = likely.some(({ evidence }) => evidence > 2) && covered * 200 >= total;
  return isCertain || covered >= 0.4 * total ? examples : [];
}
