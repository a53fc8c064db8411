// Raw text in which each sentence has its translation on the next line, or after it with no tab.
import type { Problem } from '@glosskit/core';
import { splitAtSpaces } from '../labels.js';
import { likeness } from '../manuscript/evidence.js';
import { parseFreeLine } from '../manuscript/translation.js';
import { profileOf } from '../shared/evidence/profile.js';
import { isTranslation } from './line-kinds.js';
import { takeNumber } from './numbering.js';
import { mostly, type Row } from './rows.js';

type Pair = [sentence: Row, translation: Row];

const SAMPLED_PAIRS = 200;
const LONGEST_LINE = 1000;

const wordsOf = ({ text }: Row): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** Names and loans are in both lines, but English shows itself by its small words. */
function hasEnglishBelow(pairs: readonly Pair[]): boolean {
  const [above, below] = [0, 1].map((i) => profileOf(pairs.map((pair) => [pair[i].text])).english);
  return below > 0.15 && above < below / 5;
}

/** Whether the words that recur in the lower lines are missing from the upper ones, as in two languages. */
function areTwoLanguages(pairs: readonly Pair[]): boolean {
  if (hasEnglishBelow(pairs)) return true;
  const upper = new Set(pairs.flatMap(([row]) => wordsOf(row)));
  const lower = pairs.flatMap(([, row]) => [...new Set(wordsOf(row))]);
  const seen = new Set<string>();
  const recurring = lower.filter((word) => seen.has(word) || !seen.add(word));
  return (
    mostly(recurring, (word) => !upper.has(word)) &&
    mostly(pairs, ([row, below]) => likeness(row.text, below.text) < 0.3)
  );
}

function translated([row, { text, endsBlock }]: Pair): Row {
  const { translation = '', source } = parseFreeLine(text);
  return { ...row, translation: source ? text : translation, endsBlock };
}

const isQuotedPair = ([row, below]: Pair): boolean =>
  isTranslation(below.text) && !isTranslation(row.text);

const SCRIPTS = [/\p{sc=Han}/u, /\p{sc=Cyrillic}/u];

/** Each divides a line into a sentence and its translation, and has a test of the pairs that it gives. */
const BESIDE: [RegExp, (pairs: readonly Pair[]) => boolean][] = [
  [/^([^‘“"]*?\S) +(?:[=–—] +(.+)|([‘“"'].+[’”"']\.?))$/, areTwoLanguages],
  [/^(.*?\S)(?: +(?:[-/|]|[-=]>|→) +(.+)| +\((.+)\)$| {2,}(\S.*))/, hasEnglishBelow],
  [/^(.*?\S[.?!]) +(\p{Lu}.+)/u, hasEnglishBelow],
];
const IN_HAN = /^(\P{sc=Han}*[^\s\p{sc=Han}]) +([^\sa-z]*\p{sc=Han}[^a-z]*)$/u;
const IN_CYRILLIC = /^(\P{sc=Cyrl}*[^\s\p{sc=Cyrl}]) +([^\sa-z]*\p{sc=Cyrl}[^a-z]*)$/u;

function pairIn(row: Row, pattern: RegExp): Pair | undefined {
  const [, text, ...rest] = pattern.exec(row.text.length < LONGEST_LINE ? row.text : '') ?? [];
  if (!text || row.translation) return undefined;
  return [
    { ...row, text },
    { ...row, text: rest.join('') },
  ];
}

function dividedBy(pattern: RegExp, rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const pair = pairIn(row, pattern);
    return pair ? translated(pair) : row;
  });
}

/** Sets apart translations that follow the same sign on most lines. */
export function withTranslationsBeside(rows: Row[]): Row[] {
  if (rows.some(({ translation }) => translation)) return rows;
  const found = BESIDE.find(([pattern, isSound]) => {
    const sample = rows.slice(0, SAMPLED_PAIRS).map((row) => pairIn(row, pattern));
    return mostly(sample, Boolean) && isSound(sample.filter((pair) => pair !== undefined));
  });
  return found ? dividedBy(found[0], rows) : rows;
}

/** Sets apart translations that only their script marks, if nearly every sentence then has one in it. */
export function withTranslationsInOtherScript(rows: Row[]): Row[] {
  const sample = rows.slice(0, SAMPLED_PAIRS);
  const pattern = [IN_HAN, IN_CYRILLIC].find((own, i) =>
    mostly(sample, (row) => SCRIPTS[i].test(row.translation) || !!pairIn(row, own), 0.9),
  );
  return pattern && rows.length > 1 ? dividedBy(pattern, rows) : rows;
}

/** Reports lines that start in one language and end in English, with nothing to show where. */
export function unmarkedTranslations(rows: readonly Row[]): Problem[] {
  const halves = rows.slice(0, SAMPLED_PAIRS).flatMap((row): Pair[] => {
    const words = row.translation || row.text.length > LONGEST_LINE ? [] : splitAtSpaces(row.text);
    const [start, end] = [words.slice(0, words.length / 3), words.slice(words.length / 2)];
    return start.length > 0
      ? [
          [
            { ...row, text: start.join(' ') },
            { ...row, text: end.join(' ') },
          ],
        ]
      : [];
  });
  const isMost = halves.length > 2 && halves.length * 2 > Math.min(rows.length, SAMPLED_PAIRS);
  if (!isMost || !hasEnglishBelow(halves)) return [];
  return [
    {
      code: 'unmarked-translation',
      message: 'The lines seem to end in English translations, which were read as words.',
      remedy: 'Put a tab between each sentence and its translation.',
      line: halves[0][0].line,
    },
  ];
}

/** The pairs in a text whose lines take turns with lines in English, Chinese or Russian script. */
function alternating(rows: readonly Row[], adjacent: readonly Pair[]): Pair[] | undefined {
  const even = adjacent.slice(0, 2 * SAMPLED_PAIRS).filter((_, i) => i % 2 === 0);
  const isOneBlock = adjacent.length === rows.length - 1 && rows.length % 2 === 0;
  if (isOneBlock && even.length > 2 && hasEnglishBelow(even))
    return adjacent.filter((_, i) => i % 2 === 0);
  for (const script of SCRIPTS) {
    const isIn = ({ text }: Row): boolean => script.test(text) && !/[a-z]{2}/.test(text);
    const isPair = ([row, below]: Pair): boolean => isIn(below) && !script.test(row.text);
    // A text that starts in that script has its transliteration below each line.
    if (!adjacent.slice(0, 3).some(isPair) || isIn(rows[0])) continue;
    const pairs = adjacent.filter(isPair);
    if (pairs.length * 3 >= rows.length && pairs.length >= 0.8 * rows.filter(isIn).length)
      return pairs;
  }
  return undefined;
}

/** Joins each sentence to the translation below it, if most of the text is such pairs. */
export function withTranslationsBelow(rows: Row[]): Row[] {
  if (rows.some(({ translation }) => translation)) return rows;
  const adjacent = rows.flatMap((row, i): Pair[] =>
    !row.endsBlock && i + 1 < rows.length ? [[row, rows[i + 1]]] : [],
  );
  const coversMost = ({ length }: Pair[]): boolean => length > 1 && 2 * length >= 0.8 * rows.length;
  const starts = new Set(rows.filter((_, i) => i === 0 || rows[i - 1].endsBlock));
  const blocks = adjacent.filter(([row, below]) => starts.has(row) && below.endsBlock);
  const quoted = adjacent.filter(isQuotedPair);
  const pairs =
    [blocks, quoted].find(
      (own) => coversMost(own) && areTwoLanguages(own.slice(0, SAMPLED_PAIRS)),
    ) ?? (coversMost(blocks.filter(isQuotedPair)) ? blocks : alternating(rows, adjacent));
  if (!pairs) return rows;
  const belowOf = new Map(pairs);
  const taken = new Set(belowOf.values());
  const isNumbered = mostly(pairs, ([{ text }]) => takeNumber(text) !== undefined);
  return rows.flatMap((row) => {
    const below = belowOf.get(row);
    if (!below) return taken.has(row) ? [] : row;
    const number = isNumbered ? takeNumber(row.text) : undefined;
    return translated([number ? { ...row, id: number.id, text: number.text.trim() } : row, below]);
  });
}
