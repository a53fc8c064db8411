// Finds aligned examples among lines of prose.
import { isSurfaceOf, looksLikeGlosses } from '../manuscript/evidence.js';
import { rowsInEachBlock } from './blocks.js';
import { blockExample, CERTAIN, exampleAt, type TypedExample } from './example-at.js';
import { isBlank, noteIn } from './line-kinds.js';
import { isHeadingLine, withoutMarkdown } from './markdown.js';
import { takeNumber, type Numbered } from './numbering.js';
import { withoutRowNames } from './row-names.js';
import { singleSpaced } from './spacing.js';
import { withoutSpeakers } from './speakers.js';

export type { TypedExample };

/** How many lines, such as a language's name and a context, may stand between a number and its rows. */
const LONGEST_HEADING = 3;

/** A sentence may itself start with what looks like a number, which then has a column. */
function numberAt(lines: readonly string[], at: number): Numbered | undefined {
  const number = takeNumber(lines[at]);
  if (!number) return undefined;
  const rows = lines.slice(at, at + 3);
  const [first, second = -1, third = -1] = rows.map((row) => /^\S+ {2,}/.exec(row)?.[0].length);
  return first === second && first === third && !rows.every(takeNumber) ? undefined : number;
}

function scan(written: readonly string[], height?: number): TypedExample[] {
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
    const id = waiting && at - waiting.at <= LONGEST_HEADING ? waiting.id : undefined;
    const block = height ? blockExample(lines, at, height, number) : undefined;
    const example = block
      ? { ...block, id, speaker: speakers.get(at) }
      : exampleAt(lines, speakers, at, number, id);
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
  const height = rowsInEachBlock(lines);
  if (height === 1 && !lines.some((line) => noteIn(line) || looksLikeGlosses(line))) return [];
  const kept = singleSpaced(lines);
  const examples = scan(
    kept.map((i) => lines[i]),
    height === 1 ? undefined : height,
  );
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
