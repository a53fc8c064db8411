import { GlosskitError } from '@glosskit/core';
import { CONLLU_COLUMNS, GUA_SPA_COLUMNS, declaredColumns } from './model.js';
import type { ConlluSentence, Row } from './model.js';
import { quote } from './problems.js';

export interface WriteOptions {
  /** By default, the ten of CoNLL-U. */
  columns?: readonly string[];
  lineBreak?: string;
  byteOrderMark?: boolean;
}

const isSame = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((name, index) => name === b[index]);

function formatCell(row: Row, column: string): string {
  const cell = (Object.hasOwn(row, column) && row[column]) || '_';
  if (!/[\t\r\n]/.test(cell)) return cell;
  throw new GlosskitError({
    code: 'unwritable-cell',
    message: `${quote(cell)} holds a tab or line break, which the ${column} column cannot.`,
    remedy: 'Replace it with a space.',
  });
}

function formatComment(comment: string): string {
  const line = comment.replace(/[\r\n]+/g, ' ');
  return line.startsWith('#') ? line : `# ${line}`;
}

/** Writes one sentence and the blank line after it. */
export function formatSentence(
  { comments, rows }: ConlluSentence,
  { columns = CONLLU_COLUMNS, lineBreak = '\n' }: WriteOptions = {},
): string {
  const untagged = isSame(columns, GUA_SPA_COLUMNS) ? columns.slice(0, -1) : columns;
  const formatRow = (row: Row): string =>
    (row.TAG === undefined ? untagged : columns).map((name) => formatCell(row, name)).join('\t');
  return [...comments.map(formatComment), ...rows.map(formatRow), '', ''].join(lineBreak);
}

/** What precedes the first sentence: a byte order mark, and columns that it does not declare. */
function formatStart(first: ConlluSentence | undefined, options: WriteOptions): string {
  const { columns = CONLLU_COLUMNS, lineBreak = '\n', byteOrderMark } = options;
  const isKnown =
    isSame(columns, CONLLU_COLUMNS) ||
    isSame(columns, GUA_SPA_COLUMNS) ||
    first?.comments.some(declaredColumns);
  const declaration = isKnown ? '' : `# global.columns = ${columns.join(' ')}${lineBreak}`;
  return (byteOrderMark ? '\uFEFF' : '') + declaration;
}

/** Writes a whole file. Given what `parseConllu` made of a valid file, it returns that file. */
export function formatConllu(
  document: WriteOptions & { sentences: readonly ConlluSentence[] },
): string {
  const { sentences } = document;
  const body = sentences.map((sentence) => formatSentence(sentence, document));
  return formatStart(sentences[0], document) + body.join('');
}

/** Writes one piece of text for each sentence. */
export async function* writeSentences(
  sentences: AsyncIterable<ConlluSentence> | Iterable<ConlluSentence>,
  options: WriteOptions = {},
): AsyncGenerator<string> {
  let isFirst = true;
  for await (const sentence of sentences) {
    yield (isFirst ? formatStart(sentence, options) : '') + formatSentence(sentence, options);
    isFirst = false;
  }
}
