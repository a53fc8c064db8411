// Text with no glosses: a sentence a line, or paragraphs.
import type { Corpus } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import type { Sentence } from '../model.js';
import { alignmentProblems, parseTiers } from '../tiers.js';
import { takeNumber } from './numbering.js';

interface Row {
  text: string;
  translation: string;
  line: number;
  id?: string;
  /** Whether a blank line follows. */
  endsBlock: boolean;
}

const CLOSERS = String.raw`["'’”»›)\]」』]*`;
const FINAL = new RegExp(String.raw`[\p{Sentence_Terminal}…]\s?${CLOSERS}$`, 'u');
const BREAK = new RegExp(
  String.raw`\p{Sentence_Terminal}${CLOSERS}(?:\s»)?\s+(?=\S)|[。！？]${CLOSERS}(?=[^\s。！？」』])`,
  'gu',
);
/** An initial, a title such as `Dr`, or the number of an item. */
const ABBREVIATION = /(?:^|[\s.])(?:\p{Lu}[b-df-hj-np-tv-z]{0,2})$|^\d+$/u;

/** Where a text has capitals, only they start sentences: `?` and `!` can be letters. */
function splitSentences(paragraph: string, hasCapitals: boolean): { text: string; at: number }[] {
  const sentences: { text: string; at: number }[] = [];
  let start = 0;
  for (const { 0: mark, index } of paragraph.matchAll(BREAK)) {
    const end = index + mark.length;
    const [before, after] = [
      paragraph.slice(Math.max(start, index - 8), index),
      paragraph.slice(end, end + 6),
    ];
    const goesOn =
      (hasCapitals && /^\P{L}*\p{Ll}/u.test(after)) || /^[\p{Sentence_Terminal},;»]/u.test(after);
    if (goesOn || (mark.startsWith('.') && ABBREVIATION.test(before))) continue;
    sentences.push({ text: paragraph.slice(start, end).trim(), at: start });
    start = end;
  }
  return [...sentences, { text: paragraph.slice(start), at: start }];
}

const mostly = <T>(items: readonly T[], test: (item: T) => boolean, share = 0.8): boolean =>
  items.length > 0 && items.filter(test).length >= share * items.length;

/** `12`, `s12`, `story.004` or `00:01.5`. */
const isReference = (cell: string): boolean => /^\S{0,40}\d[\w)\].]{0,2}$/.test(cell.trim());

/** Numbers that count up from line to line, as those of verses do, need no punctuation to be seen. */
function countsUp(lines: readonly string[]): boolean {
  const numbers = lines.map((line) => Number(/^\d+(?= \S)/.exec(line)?.[0]));
  return mostly(
    numbers.slice(1).map((number, i) => number - numbers[i]),
    (step) => step === 1,
  );
}

function rowsOf(lines: readonly string[]): Row[] {
  const filled = lines.flatMap((line, i) => (line.trim() ? { written: line.trim(), i } : []));
  const texts = filled.map(({ written }) => written);
  const referenceCells = (text: string): number =>
    Math.max(
      0,
      text.split('\t').findIndex((cell) => !isReference(cell)),
    );
  const body = texts.length > 2 ? texts.slice(1) : texts;
  const hasReferences = mostly(body, (text) => referenceCells(text) > 0);
  const isNumbered = mostly(body, (text) => takeNumber(text) !== undefined);
  const isCounted = countsUp(body);
  return filled.map(({ written, i }) => {
    const cells = written.split('\t');
    let id = hasReferences ? cells.splice(0, referenceCells(written)).at(0)?.trim() : undefined;
    const numbered = isNumbered && !hasReferences ? takeNumber(written) : undefined;
    let [text, ...rest] = numbered ? numbered.text.trim().split('\t') : cells;
    if (isCounted && /^\d+ /.test(text)) [id, text] = text.split(/ (.*)/);
    rest = rest.filter((cell) => cell.trim() !== '');
    return {
      text,
      translation: rest.join(' '),
      line: i + 1,
      id: id ?? numbered?.id,
      endsBlock: !lines[i + 1]?.trim(),
    };
  });
}

const isShortAndOpen = ({ text }: Row): boolean =>
  !FINAL.test(text) && !/[:,;]$/.test(text) && splitAtSpaces(text).length <= 12;

/** Whether the first line is unlike all the others, which are numbered, translated or punctuated. */
function startsWithTitle([first, ...others]: readonly Row[]): boolean {
  if (others.length === 0 || first.translation || first.id || !isShortAndOpen(first)) return false;
  if (mostly(others, ({ id }) => id !== undefined) || /^#+ /.test(first.text)) return true;
  const isSetOff = first.endsBlock && !mostly(others.slice(0, -1), ({ endsBlock }) => endsBlock);
  return (
    isSetOff &&
    mostly(others, ({ text, translation }) => FINAL.test(text) || translation !== '', 0.9)
  );
}

/** Whether lines break at a margin, and not at the ends of sentences. */
function isWrapped(rows: readonly Row[]): boolean {
  const inner = rows.filter(({ endsBlock }) => !endsBlock);
  const longest = inner.reduce((most, { text }) => Math.max(most, text.length), 0);
  return (
    longest >= 40 &&
    longest <= 140 &&
    mostly(inner, ({ text }) => text.length > 0.7 * longest, 0.75) &&
    mostly(inner, ({ text }) => !FINAL.test(text), 0.5) &&
    mostly(
      rows.filter(({ endsBlock }) => endsBlock),
      ({ text }) => FINAL.test(text),
      0.5,
    )
  );
}

/** Joins wrapped lines with line breaks, by which each sentence finds its line. */
function paragraphsOf(rows: readonly Row[]): Row[] {
  const paragraphs: Row[] = [];
  for (const row of rows) {
    const open = paragraphs.at(-1);
    if (!open || open.endsBlock) paragraphs.push({ ...row });
    else Object.assign(open, { text: `${open.text}\n${row.text}`, endsBlock: row.endsBlock });
  }
  return paragraphs;
}

function sentenceOf({ text, translation, line, id }: Omit<Row, 'endsBlock'>): Sentence {
  return { ...parseTiers({ text, translation }), ...(id && { id }), provisionalWords: true, line };
}

/** Splits paragraphs into sentences, unless most lines hold only one. */
function runningSentences(rows: readonly Row[], titles: Row[]): Sentence[] | undefined {
  if (rows.some(({ translation }) => translation)) return undefined;
  const hasCapitals = mostly(rows, ({ text }) => /\p{Lu}/u.test(text), 0.3);
  const paragraphs = isWrapped(rows) ? paragraphsOf(rows) : rows;
  const split = paragraphs.map(({ text }) => splitSentences(text, hasCapitals));
  const lengthOf = (all: readonly Row[]): number =>
    all.reduce((sum, { text }) => sum + text.length, 0);
  if (
    lengthOf(paragraphs.filter(({ text }, i) => split[i].length > (FINAL.test(text) ? 1 : 2))) <=
    0.6 * lengthOf(paragraphs)
  )
    return undefined;
  return paragraphs.flatMap((paragraph, i) => {
    if (split[i].length === 1 && isShortAndOpen(paragraph)) {
      titles.push(paragraph);
      return [];
    }
    let { line } = paragraph;
    return split[i].map(({ text, at }, j) => {
      line += paragraph.text.slice(split[i][j - 1]?.at ?? 0, at).split('\n').length - 1;
      return sentenceOf({
        ...paragraph,
        text: text.replaceAll('\n', ' '),
        line,
        id: j === 0 ? paragraph.id : undefined,
      });
    });
  });
}

export function readPlain(lines: readonly string[]): Corpus {
  const rows = rowsOf(lines).filter(({ text }) => text.trim() !== '');
  const titles = startsWithTitle(rows) ? rows.splice(0, 1) : [];
  const sentences = runningSentences(rows, titles) ?? rows.map(sentenceOf);
  const problems = sentences.flatMap(alignmentProblems);
  if (titles.length === 0) return { sentences, problems };
  const named = titles.slice(0, 3).map(({ text, line }) => `the title "${text}" on line ${line}`);
  return {
    sentences,
    problems,
    skipped: titles.length > 3 ? [...named, `${titles.length - 3} more titles`] : named,
  };
}
