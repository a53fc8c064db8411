import stringWidth from 'string-width';
import { formatGloss, formatSegmentation, GAP } from '../leipzig.js';
import { oneLine } from '../lines.js';
import type { Sentence, Word } from '../model.js';

const GUTTER = 2;

/** Latin, IPA, Greek and Cyrillic letters and common quotes, each of which takes one cell. */
const NARROW = /^[ -~\u00af-\u02ff\u0370-\u0482\u1e00-\u1eff\u2018-\u201f]*$/;

/** How many cells the text takes in a terminal. */
export function displayWidth(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

function tiersToShow({ words }: Sentence): ((word: Word) => string)[] {
  const blankIfRaw = (word: Word): string =>
    word.morphs.length === 0 && word.gloss === undefined ? '' : formatGloss(word);
  const tiers = [(word: Word): string => oneLine(word.form)];
  if (words.some((word) => word.morphs.length > 0)) {
    tiers.push((word) => formatSegmentation(word.morphs));
  }
  if (words.some((word) => formatGloss(word) !== GAP)) tiers.push(blankIfRaw);
  return tiers;
}

/** Lays a sentence out in columns, wrapped at `width` terminal cells. */
export function alignSentence(sentence: Sentence, width = 100): string {
  const tiers = tiersToShow(sentence);
  const blocks: string[][] = [];
  let used = Infinity;
  for (const word of sentence.words) {
    const cells = tiers.map((show) => show(word));
    const widths = cells.map(displayWidth);
    const columnWidth = Math.max(...widths);
    if (used + columnWidth > width) {
      blocks.push(tiers.map(() => ''));
      used = 0;
    }
    const rows = blocks[blocks.length - 1];
    cells.forEach((cell, i) => (rows[i] += cell + ' '.repeat(columnWidth + GUTTER - widths[i])));
    used += columnWidth + GUTTER;
  }
  const lines = [blocks.map((rows) => rows.map((row) => row.trimEnd()).join('\n')).join('\n\n')];
  if (sentence.unalignedGloss !== undefined) lines.push(sentence.unalignedGloss);
  if (sentence.translation) lines.push(`‘${oneLine(sentence.translation)}’`);
  return `${lines.join('\n')}\n`;
}
