// Reads the one example that starts at a line, if one does.
import { splitAtSpaces } from '../labels.js';
import {
  countLabels,
  countShared,
  isAllGaps,
  isSurfaceOf,
  spells,
} from '../manuscript/evidence.js';
import type { PrintedRows } from '../manuscript/example.js';
import { parseFreeLine } from '../manuscript/translation.js';
import { blockAt } from './blocks.js';
import {
  bundleAt,
  bundleOf,
  hasParallelMarks,
  isGlossOf,
  wordsOf,
  type Bundle,
} from './bundles.js';
import { takeFreeLines, takeLaterRows } from './endings.js';
import { indentOf, isBlank, isQuotation, isTranslation, noteIn } from './line-kinds.js';
import type { Numbered } from './numbering.js';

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

/** This much evidence leaves no doubt. */
export const CERTAIN = 3;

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

/** A sentence with no quotation marks may have as many words as the one that it translates. */
function endsInTranslation({ rows, translation, note }: TypedExample, last: string): boolean {
  if (rows.length !== 2 || translation !== undefined || note) return false;
  const isSentence =
    /^\p{Lu}[^=*]*[\p{Ll}\d][.?!]$/u.test(last) && !/\S(?: {2}|\t)|\p{L}[.:_]\p{L}/u.test(last);
  return (
    isSentence &&
    countLabels(last) === 0 &&
    !hasParallelMarks(rows[0], rows[1]) &&
    !spells(rows[0].join(' '), last)
  );
}

export function exampleAt(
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
  if (example.last === at + 1 && endsInTranslation(example, lines[at + 1].trim())) {
    example.translation = example.rows.pop()?.join(' ');
    example.lastRow = at;
  }
  example.evidence += Number(id !== undefined) + (example.note ? CERTAIN : 0);
  if (example.evidence < CERTAIN && isEchoed(example)) example.evidence++;
  const standsAlone = isBlank(lines[at - 1]) && isBlank(lines[example.last + 1]);
  return example.evidence > (standsAlone || example.isQuoted ? 0 : 1) ? example : undefined;
}

/** A block of as many rows as the file's others, and a translation. */
export function blockExample(
  lines: readonly string[],
  at: number,
  height: number,
  number?: Numbered,
): TypedExample | undefined {
  const block = blockAt(lines, at, height + 2);
  if (block.length !== height + 1 || noteIn(block[height])) return undefined;
  const own = block.slice(0, height).with(0, number?.text ?? block[0]);
  const [lastRow, margin] = [at + height - 1, number?.end ?? indentOf(block[0])];
  const rows = bundleOf(own)?.rows ?? own.map(wordsOf);
  const line = block[height].trim().replace(/\s+/g, ' ');
  const free = /^‘.*’$/.test(line) ? parseFreeLine(line) : { translation: line };
  return { rows, ...free, evidence: CERTAIN, firstRow: at, lastRow, last: lastRow + 1, margin };
}
