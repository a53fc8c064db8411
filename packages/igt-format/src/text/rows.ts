// The lines of a raw text, each with its number and translation set apart.
import { takeNumber } from './numbering.js';

export interface Row {
  text: string;
  translation: string;
  line: number;
  id?: string;
  speaker?: string;
  /** Whether a blank line follows. */
  endsBlock: boolean;
}

const MOST_TITLES = 5;

export const mostly = <T>(items: readonly T[], test: (item: T) => boolean, share = 0.8): boolean =>
  items.length > 0 && items.filter(test).length >= share * items.length;

/** `12`, `s12`, `story.004` or `00:01.5`. */
const isReference = (cell: string): boolean => /^\S{0,40}\p{Nd}[\w)\]."]{0,2}$/u.test(cell.trim());

/** References differ in their numbers. Words with tone numbers differ in their letters too. */
function startWithReferences(lines: readonly string[]): boolean {
  const cells = lines.map((line) => line.split('\t', 1)[0]);
  const prefixes = new Set(cells.map((cell) => cell.replace(/\p{Nd}.*/u, '')));
  return (
    prefixes.size <= 1 + lines.length / 10 && mostly(lines, (line) => referenceCells(line) > 0)
  );
}

const referenceCells = (line: string): number =>
  Math.max(
    0,
    line.split('\t').findIndex((cell) => !isReference(cell)),
  );

/** Numbers that count up from line to line, as those of verses do, need no punctuation to be seen. */
function countsUp(lines: readonly string[]): boolean {
  const numbers = lines.map((line) => Number(/^\d+(?= \S)/.exec(line)?.[0]));
  return mostly(
    numbers.slice(1).map((number, i) => number - numbers[i]),
    (step) => step === 1,
  );
}

export function rowsOf(lines: readonly string[]): Row[] {
  const filled = lines.flatMap((line, i) => (line.trim() ? { written: line.trim(), i } : []));
  const texts = filled.map(({ written }) => written);
  const start = texts
    .slice(0, MOST_TITLES + 1)
    .findIndex((text) => referenceCells(text) > 0 || takeNumber(text) || /^\d+ /.test(text));
  const body = start > 0 && texts.length - start > 1 ? texts.slice(start) : texts;
  const hasReferences = startWithReferences(body);
  const isNumbered = mostly(body, (text) => takeNumber(text) !== undefined);
  const isCounted = countsUp(body);
  return filled.map(({ written, i }) => {
    const cells = written.split('\t');
    let id = hasReferences ? cells.splice(0, referenceCells(written)).at(0)?.trim() : undefined;
    const numbered = isNumbered && !hasReferences ? takeNumber(written) : undefined;
    let [text, ...rest] = numbered ? numbered.text.trim().split('\t') : cells;
    if (isCounted && /^\d+ /.test(text)) [id, text] = text.split(/ (.*)/);
    rest = rest.filter((cell) => cell.trim() !== '');
    return {
      text,
      translation: rest.join(' '),
      line: i + 1,
      id: id ?? numbered?.id,
      endsBlock: !lines[i + 1]?.trim(),
    };
  });
}
