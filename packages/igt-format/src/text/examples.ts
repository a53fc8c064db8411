// Finds aligned examples among lines of prose.
import { splitAtSpaces } from '../labels.js';
import { countShared, isAllGaps, isSurfaceOf } from '../manuscript/evidence.js';
import type { PrintedRows } from '../manuscript/example.js';
import { bundleAt, isGlossOf, type Bundle } from './bundles.js';
import { takeFreeLines, takeLaterRows } from './endings.js';
import { indentOf, isBlank, isQuotation, isTranslation } from './line-kinds.js';
import { isHeadingLine, withoutMarkdown } from './markdown.js';
import { takeNumber, type Numbered } from './numbering.js';
import { withoutRowNames } from './row-names.js';
import { singleSpaced } from './spacing.js';
import { withoutSpeakers } from './speakers.js';

export interface TypedExample extends PrintedRows, Bundle {
  /** The indexes of its first and last rows among the lines, and of its last line of any kind. */
  firstRow: number;
  lastRow: number;
  last: number;
  /** Where the first row starts in its line, after any number. */
  margin: number;
  /** Whether its translation is in quotation marks. */
  isQuoted?: boolean;
}

/** How many lines, such as a language's name and a context, may stand between a number and its rows. */
const LONGEST_HEADING = 3;
const CERTAIN = 3;

/** A sentence may itself start with what looks like a number, which then has a column. */
function numberAt(lines: readonly string[], at: number): Numbered | undefined {
  const number = takeNumber(lines[at]);
  if (!number) return undefined;
  const rows = lines.slice(at, at + 3);
  const [first, second = -1, third = -1] = rows.map((row) => /^\S+ {2,}/.exec(row)?.[0].length);
  return first === second && first === third && !rows.every(takeNumber) ? undefined : number;
}

/** A language's name may have as many words as the rows below it, but it is no row. */
function isHeading(lines: readonly string[], at: number, first: string, { rows }: Bundle): boolean {
  if (rows.length === 1 || isAllGaps(rows[1]) || isSurfaceOf(first, rows[1])) return false;
  if (rows.length > 2 && rows[0].length > 1 && /\S(?: {2}|\t)\s*\S/.test(first)) return false;
  const [second, third = ''] = lines.slice(at + 1, at + 3);
  return !isGlossOf(second, first) && isGlossOf(third, second) && !!bundleAt(lines, at + 1);
}

/** A sentence with no glosses above its translation. It has a number, or the two stand alone. */
function unglossed(
  lines: readonly string[],
  at: number,
  first: string,
  isNumbered: boolean,
): Bundle | undefined {
  const [next = '', after = ''] = lines.slice(at + 1, at + 3).map((line) => line.trim());
  // A row may start with an apostrophe, and then has its glosses below it.
  if (!isQuotation(next) || (!isQuotation(after) && isGlossOf(after, next) && /^['’ʻ]/.test(next)))
    return undefined;
  const isFirst = isBlank(lines[at - 1]);
  const isSpacedOut = isFirst && /^‘.*’$/.test(next) && !/\S \S/.test(first);
  const isAlone = isFirst && isBlank(after) && isTranslation(next) && !/[:,]\s*$/.test(first);
  if (!isSpacedOut && !isAlone && !isNumbered) return undefined;
  return { rows: [splitAtSpaces(first)], evidence: Number(isSpacedOut) };
}

/** Glosses without labels still show themselves by the words that they share with the translation. */
function isEchoed({ rows, translation = '', isQuoted }: TypedExample): boolean {
  if (rows.length < 2 || !isQuoted) return false;
  const [upper, lower] = [rows[0], rows[rows.length - 1]].map((cells) =>
    countShared(cells.join(' '), translation),
  );
  return lower >= upper + 2;
}

function exampleAt(
  lines: readonly string[],
  speakers: ReadonlyMap<number, string>,
  at: number,
  number?: Numbered,
  id?: string,
): TypedExample | undefined {
  const speaker = speakers.get(at);
  const first = number?.text ?? lines[at];
  const bundle = isBlank(first)
    ? undefined
    : (bundleAt(lines, at, first) ?? unglossed(lines, at, first, !!(number ?? speaker)));
  if (!bundle || isHeading(lines, at, first, bundle)) return undefined;
  const lastRow = at + bundle.rows.length - 1;
  const margin = number?.end ?? indentOf(first);
  const example: TypedExample = { ...bundle, id, firstRow: at, lastRow, last: lastRow, margin };
  if (speaker) example.speaker = speaker;
  takeLaterRows(lines, example, speakers);
  takeFreeLines(lines, example);
  example.evidence += Number(id !== undefined) + (example.note ? CERTAIN : 0);
  if (example.evidence < CERTAIN && isEchoed(example)) example.evidence++;
  const standsAlone = isBlank(lines[at - 1]) && isBlank(lines[example.last + 1]);
  return example.evidence > (standsAlone || example.isQuoted ? 0 : 1) ? example : undefined;
}

function scan(written: readonly string[]): TypedExample[] {
  const { lines, speakers } = withoutSpeakers(written);
  const examples: TypedExample[] = [];
  let mainNumber = '';
  let waiting: { id: string; at: number } | undefined;
  for (let at = 0, free = 0; at < lines.length; at++) {
    const number = numberAt(lines, at);
    if (number) {
      mainNumber = /^\d[\d.:-]*/.exec(number.id)?.[0] ?? mainNumber;
      waiting = { id: /^\d/.test(number.id) ? number.id : mainNumber + number.id, at };
    }
    const example = exampleAt(
      lines,
      speakers,
      at,
      number,
      waiting && at - waiting.at <= LONGEST_HEADING ? waiting.id : undefined,
    );
    if (!example) continue;
    const above = at > free && !number ? lines[at - 1] : '';
    const surface = (takeNumber(above)?.text ?? above).trim().replace(/\s+/g, ' ');
    if (example.rows.length > 1 && isSurfaceOf(surface, example.rows[0])) example.surface = surface;
    examples.push(example);
    [waiting, at, free] = [undefined, example.last, example.last + 1];
  }
  return examples;
}

const [SAMPLES, SAMPLED_LINES] = [12, 100];

/** Long raw texts are common, and looking for examples in all of one would take longer than reading it. */
function mayHaveExamples(lines: readonly string[]): boolean {
  if (lines.length <= 2 * SAMPLES * SAMPLED_LINES) return true;
  return Array.from({ length: SAMPLES }, (_, i) => Math.floor((i * lines.length) / SAMPLES)).some(
    (start) => findExamples(lines.slice(start, start + SAMPLED_LINES)).length > 0,
  );
}

/** The aligned examples among the lines, or none if the lines are more likely plain sentences. */
export function findExamples(written: readonly string[]): TypedExample[] {
  if (!mayHaveExamples(written)) return [];
  const lines = withoutRowNames(withoutMarkdown(written)).map((line) =>
    isHeadingLine(line) ? '' : line,
  );
  const kept = singleSpaced(lines);
  const examples = scan(kept.map((i) => lines[i]));
  const likely = examples.filter(({ evidence }) => evidence > 1);
  const covered = likely.reduce((sum, { firstRow, last }) => sum + last - firstRow + 1, 0);
  const total = lines.filter((line) => !isBlank(line)).length;
  const glossed = likely.filter(({ rows, isQuoted }) => rows.length > 1 && isQuoted);
  const isCertain = glossed.length > 1 || likely.some(({ evidence }) => evidence >= CERTAIN);
  if (covered < (isCertain ? 0.005 : 0.4) * total) return [];
  for (const example of examples) {
    example.firstRow = kept[example.firstRow];
    example.lastRow = kept[example.lastRow];
    example.last = kept[example.last];
    example.line = example.firstRow + 1;
  }
  return examples;
}
