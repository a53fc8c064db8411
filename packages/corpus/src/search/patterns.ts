import { GlosskitError } from '@glosskit/core';
import { matchKey, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import { RE2JS } from 're2js';
import type { Span } from '../gloss-parts.js';

/** `wildcard` gives a meaning to `*` and `?`; `regex` is RE2's syntax, which cannot backtrack. */
export type PatternSyntax = 'exact' | 'wildcard' | 'regex';

export type Test = (value: string) => boolean;

export interface PatternOptions {
  syntax: PatternSyntax;
  ignoreCase: boolean;
}

const MOST_CHARACTERS = 1000;
/** Matching takes time in proportion to the compiled pattern's size, which repeats multiply. */
const MOST_INSTRUCTIONS = 1200;

function refuse(pattern: string, fault: string, remedy: string): never {
  const shown = pattern.length > 60 ? `${pattern.slice(0, 60)}…` : pattern;
  throw new GlosskitError({
    code: 'bad-pattern',
    message: `The pattern "${shown}" ${fault}.`,
    remedy,
  });
}

function compile(source: string, pattern: string, ignoreCase: boolean): RE2JS {
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(source, RE2JS.DOTALL | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (error) {
    const cause = (error as Error).message.replace('error parsing regexp: ', '');
    refuse(
      pattern,
      `is malformed: ${cause}`,
      'Put \\ before a sign that is meant literally. Backreferences and lookaround are not supported.',
    );
  }
  if (compiled.programSize() > MOST_INSTRUCTIONS) {
    refuse(pattern, 'is too complex', 'Use smaller repeat counts, or a shorter pattern.');
  }
  return compiled;
}

/** The pattern as a regular expression, if it is more than plain text. */
function wildcardSource(pattern: string, anyCharacter: string): string | undefined {
  if (!/[*?]/.test(pattern) || pattern === UNKNOWN_GLOSS) return undefined;
  return pattern.replace(/\\[*?]|[^]/gu, (sign) => {
    if (sign === '*') return `${anyCharacter}*`;
    return sign === '?' ? '\\PM\\pM*' : RE2JS.quote(sign.replace(/^\\(?=.)/, ''));
  });
}

function checked(pattern: string): string {
  if (pattern === '') refuse(pattern, 'is empty', 'Give something to look for.');
  if (pattern.length > MOST_CHARACTERS) {
    refuse(pattern, `is longer than ${MOST_CHARACTERS} characters`, 'Shorten it.');
  }
  return matchKey(pattern);
}

/** Tests a whole value in NFC. A regular expression may match anywhere in it. */
export function valueTest(given: string, { syntax, ignoreCase }: PatternOptions): Test {
  const pattern = checked(given);
  if (syntax === 'regex') {
    const compiled = compile(pattern, given, ignoreCase);
    return (value) => compiled.test(value);
  }
  const source = syntax === 'wildcard' && wildcardSource(pattern, '.');
  if (source) {
    const compiled = compile(source, given, ignoreCase);
    return (value) => compiled.testExact(value);
  }
  const lower = pattern.toLowerCase();
  return ignoreCase ? (value) => value.toLowerCase() === lower : (value) => value === pattern;
}

/** Scripts that are written without spaces have no word edges to respect. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const EDGE = '[^\\pL\\pM\\pN]';

/** Looks for something in a line in NFC. */
export interface Phrase {
  test: Test;
  /** Where it first is. This is slower than `test`. */
  find(line: string): Span | undefined;
}

/** A regular expression matches anywhere. Anything else matches whole words, a wildcard within one. */
export function phraseOf(given: string, { syntax, ignoreCase }: PatternOptions): Phrase {
  const pattern = checked(given);
  const isRegex = syntax === 'regex';
  const literal =
    (syntax === 'wildcard' && wildcardSource(pattern, '[^\\s,;.!?]')) || RE2JS.quote(pattern);
  const [before, after] = UNSPACED.test(pattern) ? ['', ''] : [`(?:^|${EDGE})`, `(?:$|${EDGE})`];
  const compiled = compile(isRegex ? pattern : `${before}(${literal})${after}`, given, ignoreCase);
  // Plain text cannot make the built-in engine backtrack, and that engine is far quicker.
  const edges = before ? ['(?<![\\p{L}\\p{M}\\p{N}])', '(?![\\p{L}\\p{M}\\p{N}])'] : [];
  const isPlain = !isRegex && /^[\p{L}\p{M}\p{N} ']+$/u.test(pattern);
  const plain = isPlain && new RegExp(edges.join(pattern) || pattern, ignoreCase ? 'iu' : 'u');
  return {
    test: (line) => (plain || compiled).test(line),
    find(line) {
      const [matcher, group] = [compiled.matcher(line), isRegex ? 0 : 1];
      return matcher.find() ? [matcher.start(group), matcher.end(group)] : undefined;
    },
  };
}

/** A word or translation pattern that has no capitals ignores case. */
export function hasCapitals(pattern: string): boolean {
  return /\p{Lu}/u.test(pattern.replace(/\\[pP]\{\w+\}|\\[pP]?./g, ''));
}

/** Letters that no normal form changes. Han has variants that NFC replaces. */
const isStable = (letter: string): boolean =>
  /^(?!\p{sc=Han})[\p{L}\p{N}]$/u.test(letter) && letter.normalize('NFD') === letter;

/** An expression without its classes and optional parts, or nothing if that is not plain to see. */
function requiredBy(expression: string): string {
  if (/[|(\\]|\[\^?\]|\[:/.test(expression)) return '';
  return expression
    .replace(/\[.*?\]/gs, ' ')
    .replace(/\{[\d,]*\}/g, '*')
    .replace(/.[?*]/gsu, ' ');
}

/** Adds a quick first test: most values lack the pattern's longest run of plain letters. */
export function screened(
  test: Test,
  pattern: string,
  { syntax, ignoreCase }: PatternOptions,
): Test {
  const required = syntax === 'regex' ? requiredBy(matchKey(pattern)) : matchKey(pattern);
  const runs = Array.from(required, (sign) => (isStable(sign) ? sign : ' '))
    .join('')
    .split(' ');
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  if (longest === '') return test;
  if (!ignoreCase) return (value) => value.includes(longest) && test(value);
  const quick = new RegExp(longest, 'iu');
  return (value) => quick.test(value) && test(value);
}
