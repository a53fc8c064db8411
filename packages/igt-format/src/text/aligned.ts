import stringWidth from 'string-width';
import { noteAsRead, sentenceOfRows } from '../manuscript/example.js';
import type { Sentence } from '../model.js';
import { formatColumns } from '../tiers.js';

const GUTTER = 2;
/** Sets off a wrapped sentence's later lines from the start of the next sentence. */
const CONTINUED = '  ';

/** Latin, IPA, Greek and Cyrillic letters and common quotes, each of which takes one cell. */
const NARROW = /^[ -~\u00af-\u02ff\u0370-\u0482\u1e00-\u1eff\u2018-\u201f\u27e6\u27e7]*$/;

/** How many cells the text takes in a terminal. */
export function displayWidth(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export const hasAnalysis = ({ words, unalignedGloss }: Sentence): boolean =>
  unalignedGloss !== undefined ||
  words.some((word) => word.morphs.length > 0 || word.gloss !== undefined);

const singleSpaced = (text: string): string => text.replace(/\s+/g, ' ').trim();

function wrapped(columns: readonly string[][], width: number): string[] {
  const blocks: string[][] = [];
  let used = Infinity;
  for (const cells of columns) {
    const widths = cells.map(displayWidth);
    const columnWidth = Math.max(...widths);
    if (blocks.length === 0 || used + columnWidth > width) {
      const indent = blocks.length > 0 ? CONTINUED : '';
      blocks.push(cells.map(() => indent));
      used = indent.length;
    }
    const rows = blocks[blocks.length - 1];
    cells.forEach((cell, i) => (rows[i] += cell + ' '.repeat(columnWidth + GUTTER - widths[i])));
    used += columnWidth + GUTTER;
  }
  return blocks.flatMap((rows, i) => [...(i > 0 ? [''] : []), ...rows.map((row) => row.trimEnd())]);
}

function noteLines(note: string, width: number): string[] {
  const entries = new RegExp(
    String.raw`\S.{0,${Math.max(1, Math.min(width, 1000) - 10)}}(?= |$)|\S+`,
    'g',
  );
  return (note.match(entries) ?? []).map((part) => `[guess: ${part}]`);
}

/** A sentence's rows of words, morphs and glosses, and the lines that note its guesses. */
export function alignedLines(sentence: Sentence, width = 100): { rows: string[]; notes: string[] } {
  const columns = formatColumns(sentence).map((cells) => cells.map(singleSpaced));
  const { unalignedGloss } = sentence;
  const rows =
    unalignedGloss === undefined
      ? wrapped(columns, width)
      : [
          ...wrapped(
            columns.map((cells) => cells.slice(0, 2)),
            Infinity,
          ),
          singleSpaced(unalignedGloss),
        ];
  const readBack = (): Sentence =>
    sentenceOfRows({
      rows: [0, 1, 2].map((row) => columns.map((cells) => cells[row])),
      note: 'none',
    });
  return { rows, notes: noteLines(noteAsRead(sentence, readBack), width) };
}

/**
 * Lays a sentence out in columns, wrapped at `width` terminal cells. One with no analysis is a
 * single line, unless `showsGaps` is set. `margin` stands before the first line, and indents the rest.
 */
export function alignSentence(
  sentence: Sentence,
  width = 100,
  showsGaps = hasAnalysis(sentence),
  margin = '',
): string {
  const { rows, notes } = showsGaps
    ? alignedLines(sentence, width - margin.length)
    : { rows: [sentence.words.map(({ form }) => singleSpaced(form)).join('  ')], notes: [] };
  const translation = sentence.translation ? [`‘${singleSpaced(sentence.translation)}’`] : [];
  const indent = ' '.repeat(margin.length);
  return [...rows, ...translation, ...notes]
    .map((line, i) => `${line && (i === 0 ? margin : indent) + line}\n`)
    .join('');
}
