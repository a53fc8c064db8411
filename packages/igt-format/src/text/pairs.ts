// Raw text in which each sentence has its translation on the next line.
import { likeness } from '../manuscript/evidence.js';
import { parseFreeLine } from '../manuscript/translation.js';
import { isTranslation } from './line-kinds.js';
import { mostly, type Row } from './rows.js';

type Pair = [sentence: Row, below: Row];

const SAMPLED_PAIRS = 200;

const wordsOf = ({ text }: Row): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** Whether the words that recur in the lower lines are missing from the upper ones, as in two languages. */
function areTwoLanguages(pairs: readonly Pair[]): boolean {
  const upper = new Set(pairs.flatMap(([row]) => wordsOf(row)));
  const lower = pairs.flatMap(([, row]) => [...new Set(wordsOf(row))]);
  const seen = new Set<string>();
  const recurring = lower.filter((word) => seen.has(word) || !seen.add(word));
  return (
    mostly(recurring, (word) => !upper.has(word)) &&
    mostly(pairs, ([row, below]) => likeness(row.text, below.text) < 0.3)
  );
}

const isQuotedPair = ([row, below]: Pair): boolean =>
  isTranslation(below.text) && !isTranslation(row.text);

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
    ) ?? (coversMost(blocks.filter(isQuotedPair)) ? blocks : undefined);
  if (!pairs) return rows;
  const belowOf = new Map(pairs);
  const taken = new Set(belowOf.values());
  return rows.flatMap((row) => {
    const below = belowOf.get(row);
    if (!below) return taken.has(row) ? [] : row;
    const { translation = '', source } = parseFreeLine(below.text);
    return { ...row, translation: source ? below.text : translation, endsBlock: below.endsBlock };
  });
}
