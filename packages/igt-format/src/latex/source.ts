// Finds its way round LaTeX source. A chapter need not compile, so nothing here expects it to.
import { splitAtSpaces } from '../labels.js';

/** Takes the place of what is not typeset, so that the rest keeps its positions. */
export const HIDDEN = '\uE001';

export const hide = (text: string): string =>
  text.replace(/[^\n]+/g, (run) => HIDDEN.repeat(run.length));

const NOT_TYPESET =
  /\\begin\{(verbatim\*?|Verbatim|lstlisting|minted|comment)\}[^]*?(?:\\end\{\1\}|$)|\\verb\*?([^\sa-zA-Z*]).{0,200}?\2|\\iffalse\b[^]*?(?:\\fi\b|$)|\\end\{document\}[^]*|\\[\\%]|%.*/g;

export function hideComments(source: string): string {
  return source.replace(NOT_TYPESET, (found) => (/^\\[\\%]/.test(found) ? found : hide(found)));
}

/** A comment takes its line break, and the next line's indentation, with it. */
export const typeset = (text: string): string =>
  text.includes(HIDDEN) ? text.replace(/\uE001+(?:\n[ \t]*)?/g, '') : text;

/** No line of an example, and no argument, is longer. */
export const LONGEST_PART = 100_000;

/**
 * Where `stop`, a sticky pattern, first matches outside braces, or where the group round `start`
 * ends. A blank line ends the search too, even inside braces that were never closed.
 */
export function findEnd(source: string, start: number, stop?: RegExp): number {
  const limit = Math.min(source.length, start + LONGEST_PART);
  const blankLine = /\n[ \t]*\n/y;
  const matchesAt = (pattern: RegExp, at: number): boolean => {
    pattern.lastIndex = at;
    return pattern.test(source);
  };
  let depth = 0;
  for (let at = start; at < limit; at++) {
    const character = source[at];
    if (character === '{') depth++;
    else if (character === '}' && --depth < 0) return at;
    else if (character === '\n' && matchesAt(blankLine, at)) return at;
    else if (stop && depth === 0 && '\\/\n'.includes(character) && matchesAt(stop, at)) return at;
    else if (character === '\\') at++;
  }
  return limit;
}

/** The argument in braces at `start`, and where it ends. */
export function groupAt(source: string, start: number): { text: string; end: number } | undefined {
  const opening = /[\s\uE001]{0,200}\{/y;
  opening.lastIndex = start;
  if (!opening.test(source)) return undefined;
  const end = findEnd(source, opening.lastIndex);
  return { text: source.slice(opening.lastIndex, end), end: end + 1 };
}

/** Splits at spaces outside braces. As in TeX, the space that ends a macro's name is no space. */
export function splitWords(line: string, macrosEatSpace = true): string[] {
  if (!/[\\{$]/.test(line)) return splitAtSpaces(line);
  const words = [''];
  let depth = 0;
  let isMath = false;
  for (const [piece] of line.matchAll(/\\[a-zA-Z]+\s*|\\[^]?|[{}$]|\s+|[^\\{}$\s]+/g)) {
    if (piece === '{') depth++;
    else if (piece === '}') depth = Math.max(0, depth - 1);
    else if (piece === '$') isMath = !isMath;
    const isOutside = depth === 0 && !isMath;
    if (!isOutside || piece.trim() !== '') words[words.length - 1] += piece;
    if (isOutside && (macrosEatSpace ? /^\s/ : /^(?:\\[a-zA-Z]+)?\s/).test(piece)) words.push('');
  }
  return words.filter(Boolean);
}
