import { assertSameSentenceCount, type Format } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { applyEdits, lineBreakOf, linesOf, type Edit, type Line } from '../lines.js';
import { sentenceOfRows } from '../manuscript/example.js';
import type { Sentence } from '../model.js';
import type { TierOptions } from '../shared/choices.js';
import { guessNote } from '../shared/guess-notes.js';
import { formatColumns } from '../tiers.js';
import { alignedLines, alignSentence, displayWidth, hasAnalysis } from './aligned.js';
import { nameInMargin } from './bundles.js';
import { findExamples, type TypedExample } from './examples.js';
import { wholeNoteIn } from './line-kinds.js';
import { isMarkdown, styledLike } from './markdown.js';
import { readLines, withUnusedTiers } from './read.js';
import { hasRowNames } from './row-names.js';
import { speakerMargin } from './speakers.js';
import { hasWikiExamples, readWiki } from './wiki.js';

export { alignSentence, displayWidth };

export interface TextOptions extends TierOptions {
  /** Where aligned text wraps, in terminal cells. */
  width?: number;
}

const textsOf = (lines: Iterable<Line>): string[] => Array.from(lines, ({ text }) => text);

/** Whether a text has aligned examples, which an update edits where they stand. */
export const hasExamples = (source: string): boolean =>
  !hasWikiExamples(source) &&
  [source.slice(0, 20_000), source].some((part) => findExamples(textsOf(linesOf(part))).length > 0);

function write(sentences: readonly Sentence[], { width }: TextOptions = {}): string {
  // Among glossed sentences, a line on its own would be read back as prose.
  const showsGaps =
    sentences.some(hasAnalysis) ||
    (sentences.some(({ translation }) => translation) &&
      !sentences.every(({ translation }) => translation));
  return sentences
    .map((sentence) => alignSentence(sentence, width, showsGaps, speakerMargin(sentence.speaker)))
    .join('\n');
}

const contentOf = (sentence: Sentence): string =>
  JSON.stringify([formatColumns(sentence), guessNote(sentence)]);

/** New rows and a new note for one example. Its number, translation and surroundings stay. */
function editsFor(
  example: TypedExample,
  sentence: Sentence,
  lines: Line[],
  { lineBreak, hasStyles, width = 100 }: { lineBreak: string; hasStyles: boolean; width?: number },
): Edit[] {
  const read = sentenceOfRows(example);
  // Rows beyond words, morphs and glosses would be lost.
  const hasOtherRows =
    example.rows.length > 3 ||
    (example.rows.length === 3 &&
      read.words.some(({ morphs }) => morphs.some((morph) => morph.partOfSpeech)));
  if (hasOtherRows || contentOf(read) === contentOf(sentence)) return [];
  const endOf = (index: number): number => lines[index].start + lines[index].text.length;
  const { start, text } = lines[example.firstRow];
  const indent = text.slice(0, example.margin).replace(/[^\t>]/g, ' ');
  const indented = (own: string[]): string =>
    own.map((line) => lineBreak + (line && indent + line)).join('');
  const old = textsOf(lines.slice(example.firstRow, example.lastRow + 1));
  const { rows: plain, notes } = alignedLines(sentence, width - indent.length);
  const models = [0, example.rows.length - 2, example.rows.length - 1].map((row) =>
    old[Math.max(0, row)].slice(row > 0 ? 0 : example.margin).replace(/^[\s>]*/, ''),
  );
  // Each three rows have a blank line after them.
  const rows = plain.map((row, i) => (hasStyles && row ? styledLike(models[i % 4], row) : row));
  // What stands in the right margin, such as `(Turkish)`, is no word and so is in no new row.
  const aside =
    /(?: {2}|\t)([([][^()[\]]{1,100}[)\]]\.?)\s*$/.exec(text)?.[1] ??
    nameInMargin(old.with(0, indent + text.slice(example.margin)));
  if (aside && !read.text.includes(splitAtSpaces(aside).join(' '))) {
    const widest = Math.max(...rows.slice(0, 3).map(displayWidth));
    const gap = /^[([]/.test(aside) ? 2 : widest - displayWidth(rows[0]) + 4;
    rows[0] += ' '.repeat(gap) + aside;
  }
  let lastKept = example.last;
  while (wholeNoteIn(lines[lastKept].text)) lastKept--;
  return [
    {
      start: start + example.margin,
      end: endOf(example.lastRow),
      text: rows[0] + indented(rows.slice(1)),
    },
    { start: endOf(lastKept), end: endOf(example.last), text: indented(notes) },
  ];
}

/** A text with no examples has no place for analyses, and gets no edits. */
function editsOf(
  source: string,
  sentences: readonly Sentence[],
  options: TextOptions = {},
): Edit[][] {
  const lines = [...linesOf(source)];
  const examples = hasWikiExamples(source) ? [] : findExamples(textsOf(lines));
  if (examples.length === 0) return [];
  assertSameSentenceCount(examples.length, sentences.length);
  // New rows would replace the names of the old ones.
  if (hasRowNames(textsOf(lines))) return sentences.map(() => []);
  const { width } = options;
  const layout = { lineBreak: lineBreakOf(source), hasStyles: isMarkdown(textsOf(lines)), width };
  return examples.map((example, i) => editsFor(example, sentences[i], lines, layout));
}

function update(source: string, sentences: readonly Sentence[], options: TextOptions = {}): string {
  const edits = editsOf(source, sentences, options);
  return edits.length > 0 ? applyEdits(source, edits.flat()) : write(sentences, options);
}

/** In: aligned examples, paragraphs, or a sentence a line with its translation after a tab. Out: aligned columns. */
export const text: Format<TextOptions> = {
  name: 'text',
  extensions: ['.txt'],
  // XML, RTF, binary data and lines with markers are some other format, or a damaged one.
  detect: (source) => !/^\s*(<[?!]|\{?\\\S)|\0/.test(source) && !/^\\[a-z]+ /m.test(source),
  read: (source, options = {}) =>
    withUnusedTiers(
      hasWikiExamples(source) ? readWiki(source) : readLines(textsOf(linesOf(source))),
      options,
    ),
  write,
  update,
  editsOf,
};
