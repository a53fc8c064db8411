import { splitAtSpaces } from '../labels.js';
import { spells } from '../manuscript/evidence.js';
import { isGlossOf } from './bundles.js';
import { endsRows, isBlank, isQuotation, isTranslation } from './line-kinds.js';
import { takeNumber } from './numbering.js';

function isAsLong(one: string, other: string): boolean {
  const [a, b] = [one, other].map((line) => splitAtSpaces(line).length);
  return Math.abs(a - b) <= 1 + Math.min(a, b) / 3;
}

/** The indexes of the lines that are left once double-spaced examples are closed up. */
export function singleSpaced(lines: readonly string[]): number[] {
  const filled = [...lines.keys()].filter((i) => !isBlank(lines[i]));
  const textAt = (n: number): string => lines[filled[n]] ?? '';
  const isAlone = (n: number): boolean =>
    isBlank(lines[filled[n] - 1]) && isBlank(lines[filled[n] + 1]);
  const dropped = new Set<number>();
  for (let n = 0; n + 1 < filled.length; n++) {
    const gap = filled[n + 1] - filled[n] - 1;
    if (gap < 1 || gap > 2) continue;
    const [lower, next] = [textAt(n + 1), textAt(n + 2)];
    const number = takeNumber(textAt(n));
    if (!(isAlone(n) || number) || !(isAlone(n + 1) || isTranslation(next))) continue;
    const upper = number?.text ?? textAt(n);
    if (isTranslation(upper) || endsRows(lower) || !isAsLong(upper, lower)) continue;
    const isRow =
      isGlossOf(lower, upper) ||
      (number && isQuotation(next)) ||
      (isGlossOf(next, lower) && spells(upper, lower));
    if (isRow) dropped.add(filled[n] + 1).add(filled[n] + gap);
  }
  return [...lines.keys()].filter((i) => !dropped.has(i));
}
