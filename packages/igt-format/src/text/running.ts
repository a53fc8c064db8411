// Text with no glosses: a sentence a line, or paragraphs.
import type { Corpus } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { counterOf } from '../manuscript/size.js';
import type { Sentence } from '../model.js';
import { alignmentProblems, parseTiers } from '../tiers.js';
import { isHeadingLine } from './markdown.js';
import {
  unmarkedTranslations,
  withTranslationsBelow,
  withTranslationsBeside,
  withTranslationsInOtherScript,
} from './pairs.js';
import { mostly, rowsOf, type Row } from './rows.js';
import { withSpeakers } from './speakers.js';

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

const isShortAndOpen = ({ text }: Row): boolean =>
  !FINAL.test(text) && !/[:,;]$/.test(text) && splitAtSpaces(text).length <= 12;

/** Whether the first line is unlike all the others, which are translated or punctuated. */
function startsWithTitle([first, ...others]: readonly Row[]): boolean {
  if (others.length === 0 || first.translation || first.id || !isShortAndOpen(first)) return false;
  const isSetOff = first.endsBlock && !mostly(others.slice(0, -1), ({ endsBlock }) => endsBlock);
  return (
    isSetOff &&
    mostly(others, ({ text, translation }) => FINAL.test(text) || translation !== '', 0.9)
  );
}

/** Where sentences are numbered, whatever stands above the first is a title or a note. */
function countTitles(rows: readonly Row[]): number {
  const first = rows.findIndex(({ id }) => id !== undefined);
  const isHeading = (row: Row): boolean => !row.translation && !FINAL.test(row.text);
  return first > 0 && rows.slice(0, first).every(isHeading) ? first : Number(startsWithTitle(rows));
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
    if (!open || open.endsBlock || row.speaker) paragraphs.push({ ...row });
    else Object.assign(open, { text: `${open.text}\n${row.text}`, endsBlock: row.endsBlock });
  }
  return paragraphs;
}

function sentenceOf({ text, translation, line, id, speaker }: Omit<Row, 'endsBlock'>): Sentence {
  const facts = { ...(id && { id }), ...(speaker && { speaker }) };
  return { ...parseTiers({ text, translation }), ...facts, provisionalWords: true, line };
}

type Title = Pick<Row, 'text' | 'line'>;

/** Splits paragraphs into sentences, unless most lines hold only one. */
function runningSentences(rows: readonly Row[], titles: Title[]): Sentence[] | undefined {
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
    if (split[i].length === 1 && !paragraph.speaker && isShortAndOpen(paragraph)) {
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
  const headings = lines.flatMap((text, i) => (isHeadingLine(text) ? { text, line: i + 1 } : []));
  const body = headings.length > 0 ? lines.map((line) => (isHeadingLine(line) ? '' : line)) : lines;
  const filled = rowsOf(body).filter(({ text }) => text.trim() !== '');
  const paired = withTranslationsBelow(withTranslationsBeside(withSpeakers(filled)));
  const rows = withTranslationsInOtherScript(paired);
  const countWords = counterOf('words');
  for (const { text } of rows) countWords(splitAtSpaces(text).length);
  const titles = [...headings, ...rows.splice(0, countTitles(rows))];
  const sentences = runningSentences(rows, titles) ?? rows.map(sentenceOf);
  const problems = [...unmarkedTranslations(rows), ...sentences.flatMap(alignmentProblems)];
  if (titles.length === 0) return { sentences, problems };
  const named = titles.slice(0, 3).map(({ text, line }) => `the title "${text}" on line ${line}`);
  return {
    sentences,
    problems,
    skipped: titles.length > 3 ? [...named, `${titles.length - 3} more titles`] : named,
  };
}
