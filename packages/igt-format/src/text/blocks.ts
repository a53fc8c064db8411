// A file in which every sentence is a block of the same lines shows their roles better than one block can.
import { splitAtSpaces } from '../labels.js';
import { countLabels, countShared, looksLikeGlosses } from '../manuscript/evidence.js';
import { tally } from '../shared/choices.js';
import { isBlank, isQuotation, noteIn } from './line-kinds.js';
import { takeNumber } from './numbering.js';
import { mostly } from './rows.js';

const SAMPLED_LINES = 600;
const FEWEST_BLOCKS = 3;

/** The lines from `at` to the next blank one, but no more than `most`. */
export function blockAt(lines: readonly string[], at: number, most: number): string[] {
  if (!isBlank(lines[at - 1])) return [];
  const block = lines.slice(at, at + most);
  const end = block.findIndex(isBlank);
  return end < 0 ? block : block.slice(0, end);
}

function isAsLong(upper: string, lower: string): boolean {
  const [a, b] = [takeNumber(upper)?.text ?? upper, lower].map(splitAtSpaces);
  return a.length === b.length;
}

/**
 * How many rows each block has above its translation, where most blocks are alike and nothing but
 * its place marks the translation. One row means sentences that have no glosses.
 */
export function rowsInEachBlock(lines: readonly string[]): number | undefined {
  const top = lines.slice(0, SAMPLED_LINES);
  const all = top.map((_, at) => blockAt(top, at, 6)).filter(({ length }) => length > 0);
  const height = Number(tally(all.map(({ length }) => String(length))).at(0)?.[0] ?? 0);
  const blocks = all.filter(({ length }) => length === height);
  if (height < 2 || height > 4 || blocks.length < Math.max(FEWEST_BLOCKS, 0.8 * all.length))
    return undefined;
  const [gloss, free] = [height - 2, height - 1];
  const isFree = (block: string[]): boolean => !isQuotation(block[free]) && !noteIn(block[free]);
  const endsInRow = mostly(blocks, (block) => isAsLong(block[gloss], block[free]), 0.6);
  const labelsEnd = mostly(blocks, (block) => looksLikeGlosses(block[free]), 0.3);
  if (!mostly(blocks, isFree, 0.55) || endsInRow || labelsEnd) return undefined;
  if (height === 2) return all.every(({ length }) => length < 3) ? 1 : undefined;
  const isGlossed = (block: string[]): boolean =>
    isAsLong(block[gloss - 1], block[gloss]) &&
    countLabels(block[gloss]) + countShared(block[gloss], block[free]) > 0;
  return mostly(blocks, isGlossed, 0.6) ? height - 1 : undefined;
}
