// How people typeset and type Leipzig lines, beyond the rules' own plain marks.
import { splitAtSpaces } from './labels.js';

const TYPESET_MARKS: [RegExp, string][] = [
  [/[\u2010-\u2015\u2212\uFE63\uFF0D]/g, '-'],
  [/[\uA78A\uFF1D\u2E40\u2E17]/g, '='],
  [/[\u223C\u02DC\uFF5E\u301C\u2053]/g, '~'],
  [/[\u2039\u27E8\u2329\u3008\u02C2\uFF1C]/g, '<'],
  [/[\u203A\u27E9\u232A\u3009\u02C3\uFF1E]/g, '>'],
];
const TYPESET_MARK = new RegExp(
  `[${TYPESET_MARKS.map(([marks]) => marks.source.slice(1, -1)).join('')}]`,
);

/** Turns en dashes, angle quotes and the like into the rules' own `-`, `=`, `~`, `<` and `>`. */
export function withPlainMarks(token: string): string {
  if (!TYPESET_MARK.test(token) || !/[\p{L}\p{N}]/u.test(token)) return token;
  return TYPESET_MARKS.reduce((text, [marks, plain]) => text.replace(marks, plain), token);
}

const OPTIONAL = /\(([-=][^()]+|[^()]+[-=])\)/g;

/** Takes the parentheses off morphs that may be left out, as in `wele(-ka)`, if their glosses have them too. */
export function withoutOptionalMarks(form: string, gloss: string): [string, string] {
  if (form.match(OPTIONAL)?.length !== gloss.match(OPTIONAL)?.length) return [form, gloss];
  return [form.replace(OPTIONAL, '$1'), gloss.replace(OPTIONAL, '$1')];
}

/** `*(ka)` is obligatory, `*laughs*` is an aside and `***` is a gap: none of those is a judgment. */
const STAR = /^\s*\??\*{1,2}\??\s*(?=[^\s*(][^\s*]*(?:\s|$))/;

/** Whether a line starts with the star of an ungrammatical example. */
export const isStarred = (line: string): boolean => STAR.test(line);
export const withoutStar = (line: string): string => line.replace(STAR, '');

/** The sentence's punctuation after a segmented word. `?` and `!` are letters unless the translation has them too. */
export function punctuationOf(word: string, isLast: boolean, translation = ''): string {
  if (!/[.,;?!]$/.test(word) || !/[\p{L}\p{M}].$/u.test(word)) return '';
  const mark = word.slice(-1);
  if (mark === ',' || mark === ';') return mark;
  return isLast && (mark === '.' || translation.includes(mark)) ? mark : '';
}

export const WORD_JOINER = '\u2060';

/** A segmented word, with an invisible joiner after punctuation that is the morph's own. */
export const withOwnPunctuation = (word: string, isLast: boolean, translation?: string): string =>
  punctuationOf(word, isLast, translation) ? word + WORD_JOINER : word;

export const withoutJoiner = (word: string): string =>
  /[.,;?!]\u2060$/.test(word) ? word.slice(0, -1) : word;

/** Puts a token that has spaces between braces, so that {@link splitGroups} keeps it whole. */
export const braced = (token: string): string => (/\s/.test(token) ? `{${token}}` : token);

/** Splits at spaces, but for those between braces, as in `{come back}-PST`. The braces stay. */
export function splitGroups(line: string): string[] {
  if (!line.includes('{')) return splitAtSpaces(line);
  return line.match(/(?:\{[^{}]{0,200}\}|\S)+/g) ?? [];
}

/** The same for `[come back]` and `(to be)`, which group a gloss only where nothing else aligns. */
export function splitAsides(line: string): string[] {
  return line.match(/(?:\{[^{}]{0,200}\}|\[[^[\]]{0,200}\]|\([^()]{0,200}\)|\S)+/g) ?? [];
}

/** Braces round one piece, as in `N{SG}`, may be the gloss's own. */
export function withoutBraces(token: string): string {
  if (!token.includes('{')) return token;
  return token.replace(/\{([^{}]*)\}/g, (all, inner: string) =>
    /\S\s+\S/.test(inner) ? inner.trim() : all,
  );
}

const DANGLING_END = /[-=~\u2010-\u2013]$/;
const DANGLING_START = /^[-=~\u2010-\u2013]/;

/** Joins `tavo- mi`, `kel -u` and, if asked, `kel - u`, with `joiner` where the space was. */
export function joinSpacedMarks(
  tokens: readonly string[],
  loneMarks = true,
  joiner = '',
): string[] {
  const joined: string[] = [];
  let isOpen = false;
  for (const token of tokens) {
    const counts = loneMarks || token.length > 1;
    const continues = counts && DANGLING_START.test(token);
    if (joined.length > 0 && (isOpen || continues)) {
      // `ku- -mi` has one boundary, written twice.
      const isDoubled = isOpen && continues && joiner === '';
      joined[joined.length - 1] += joiner + (isDoubled ? token.slice(1) : token);
    } else joined.push(token);
    isOpen = counts && DANGLING_END.test(token);
  }
  return joined;
}

/** A phrase's label, as in `]NP` and `]_{RC}`. */
const PHRASE_LABEL = /^_?\{?\p{Lu}[\p{L}\d']{0,7}\}?(?=[.,;:!?]*$|\])/u;

/**
 * Takes away the brackets round a phrase. Those inside one word, as in `boy[NOM.SG]`, stay, and so
 * do those round one word unless `bracketsWord` says so. A bracket that stood alone leaves `''`.
 */
export function withoutPhraseBrackets(
  tokens: readonly string[],
  bracketsWord: (token: string, index: number) => boolean,
): string[] {
  if (!tokens.some((token) => token.includes(']'))) return [...tokens];
  const characters = tokens.map((token) => (/[[\]]/.test(token) ? token.split('') : undefined));
  const open: [token: number, at: number][] = [];
  characters.forEach((own, i) => {
    own?.forEach((character, at) => {
      if (character === '[') open.push([i, at]);
      const start = character === ']' ? open.pop() : undefined;
      if (!start) return;
      const [first, firstAt] = start;
      const isAtStart = firstAt < 9 && /^[[(*]*$/.test(tokens[first].slice(0, firstAt));
      if (
        first === i &&
        !(isAtStart && /[\p{L}\p{N}]/u.test(tokens[i]) && bracketsWord(tokens[i], i))
      )
        return;
      const label = PHRASE_LABEL.exec(tokens[i].slice(at + 1, at + 16))?.[0] ?? '';
      characters[first]?.fill('', firstAt, firstAt + 1);
      own.fill('', at, at + 1 + label.length);
    });
  });
  return tokens.map((token, i) => characters[i]?.join('').trim() ?? token);
}

/** A phrase's brackets and a star stay round a new word, unless a gap would be misread with them. */
function rewrapped(token: string, old: string, fresh: string): string {
  if (token === old) return fresh;
  const [opened, closed] = ['[', ']'].map((mark) =>
    Math.max(0, token.split(mark).length - old.split(mark).length),
  );
  const isGap = fresh.startsWith('***');
  const paired = isGap ? Math.min(opened, closed) : 0;
  const star = isStarred(token) && !isStarred(old) && !isGap ? '*' : '';
  return star + '['.repeat(opened - paired) + fresh + ']'.repeat(closed - paired);
}

/**
 * Rewrites a person's line, which was read as `before`, to say `after`. Only the words that changed
 * are swapped, so that the others keep their spelling, marks and spacing.
 */
export function reviseLine(written = '', before = '', after = ''): string {
  if (before === after) return written;
  const [old, fresh] = [before, after].map(splitAtSpaces);
  const groups = splitGroups(written);
  const isLoose = (token: string): boolean => /^(?:\[|\]\p{Lu}*|\*)$/u.test(token);
  const fits = (tokens: string[]): boolean => tokens.length === old.length;
  const own = fits(groups)
    ? groups
    : [
        groups.filter((token) => !isLoose(token)),
        joinSpacedMarks(groups, false, ' '),
        joinSpacedMarks(groups, true, ' '),
        splitAsides(written),
      ].find(fits);
  if (!own || old.length !== fresh.length) return after;
  let [revised, copied, searched] = ['', 0, 0];
  own.forEach((token, i) => {
    const pieces = splitAtSpaces(token);
    const start = written.indexOf(pieces[0], searched);
    for (const piece of pieces) searched = written.indexOf(piece, searched) + piece.length;
    if (old[i] === fresh[i]) return;
    revised += written.slice(copied, start) + rewrapped(token, old[i], fresh[i]);
    copied = searched;
  });
  return revised + written.slice(copied);
}
