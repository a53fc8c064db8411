// Some people start each row of an example with its name, as in `Gloss: dog-PL`.
import { isBlank } from './line-kinds.js';
import { mostly } from './rows.js';

const NAME = /^\s*\p{L}[\p{L}\d. ]{0,20}:(?=\s|$)/u;
const MOST_NAMES = 8;
const SAMPLED_LINES = 300;

export function hasRowNames(lines: readonly string[]): boolean {
  const filled = lines.slice(0, SAMPLED_LINES).filter((line) => !isBlank(line));
  const names = new Set(filled.flatMap((line) => NAME.exec(line)?.[0].trim() ?? []));
  return (
    names.size > 1 && names.size <= MOST_NAMES && mostly(filled, (line) => NAME.test(line), 0.7)
  );
}

/** The lines with blanks in place of such names, so that their columns stay where they are. */
export function withoutRowNames(lines: readonly string[]): readonly string[] {
  if (!hasRowNames(lines)) return lines;
  return lines.map((line) => line.replace(NAME, (name) => name.replace(/[^\t]/g, ' ')));
}
