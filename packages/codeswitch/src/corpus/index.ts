import { GlosskitError, type Problem } from '@glosskit/core';
import { detectDialect, parseConllu, type ConlluDocument } from '@glosskit/conllu';
import type { Sentence } from '../model.js';
import { tokenizeLines } from '../tokenize.js';
import { formatBrackets, type Paint } from './brackets.js';
import { withImpliedLabels } from './conventions.js';
import { formatJsonl, readJsonl } from './jsonl.js';
import { formatOf, formatTable, readTable, updateTable } from './table.js';

export { formatBrackets, type Paint };

export type CorpusFormat = 'gua-spa' | 'conllu' | 'jsonl' | 'text';

export interface Corpus {
  format: CorpusFormat;
  sentences: Sentence[];
  problems: Problem[];
  /** The rows of a CoNLL-U or GUA-SPA file, for writing it back. */
  table?: ConlluDocument;
}

export interface ReadOptions {
  /** By default the format is recognised from the content. */
  from?: CorpusFormat;
}

export interface WriteOptions {
  /** By default, the corpus's own format. */
  to?: CorpusFormat;
  paint?: Paint;
}

const SAMPLE_CHARACTERS = 20_000;
/** A numbered row of two, three or ten cells, whatever separates them. */
const ROW = /^"?\d[\d.E+-]*"?(?:\t|([ ,;])(?:[^ ]+(?:\1[^ ]+)?|\S+(?: +\S+){9}) *$)/;

function detectFormat(source: string): CorpusFormat {
  if (detectDialect(source)) return 'conllu';
  const sample = source.slice(0, SAMPLE_CHARACTERS);
  if (/^\s*\{\s*"|"tokens":\s*\[/.test(sample)) return 'jsonl';
  // A damaged table must be reported as one, not tagged as if it were prose.
  const lines = sample.match(/^[^#\s].*/gm) ?? [];
  const rows = lines.filter((line) => ROW.test(line)).length;
  return rows > 2 && rows > lines.length / 2 ? 'conllu' : 'text';
}

/** A numbered list of sentences has the shape of an unlabelled GUA-SPA file. */
function assertRowsAreTokens({ sentences }: ConlluDocument): void {
  const rows = sentences.flatMap((sentence) => sentence.rows);
  if (rows.filter(({ FORM = '' }) => /\S \S/.test(FORM)).length <= rows.length / 2) return;
  throw new GlosskitError({
    code: 'rows-not-tokens',
    message: 'Most rows hold several words, where a table has one token on each row.',
    remedy: 'Put a tab before each tag, or for raw text remove the numbers or give --from text.',
    line: sentences[0].line,
  });
}

/** Reads a file to tag: GUA-SPA, CoNLL-U, JSON Lines or raw text, with whatever labels it has. */
export function readCorpus(source: string, { from }: ReadOptions = {}): Corpus {
  const format = from ?? detectFormat(source);
  if (format === 'text') return { format, sentences: tokenizeLines(source), problems: [] };
  if (format === 'jsonl') return { format, sentences: readJsonl(source), problems: [] };
  const table = parseConllu(source);
  if (!from) assertRowsAreTokens(table);
  return { format: formatOf(table), sentences: readTable(table), problems: table.problems, table };
}

/** Reads a file to train on or to score against. It must have labels. */
export function readLabelledCorpus(source: string, options?: ReadOptions): Corpus {
  const corpus = readCorpus(source, options);
  const sentences =
    corpus.format === 'conllu' ? withImpliedLabels(corpus.sentences) : corpus.sentences;
  const incomplete = sentences.flatMap(({ tokens, line }) => {
    const token = tokens.find(({ language }) => language === undefined);
    if (!token) return [];
    const message = `"${token.form}" has no language, so its sentence is left out.`;
    return { code: 'missing-language', message, remedy: 'Label every word.', line };
  });
  if (incomplete.length === sentences.length) {
    throw new GlosskitError({
      code: 'no-labels',
      message: 'No sentence has a language for each of its tokens.',
      remedy: 'Give tab-separated ID, word and tag columns, or CoNLL-U with Lang= in MISC.',
    });
  }
  return { ...corpus, sentences, problems: [...corpus.problems, ...incomplete] };
}

/** Writes sentences as a new file. */
export function formatSentences(
  sentences: readonly Sentence[],
  format: CorpusFormat,
  paint?: Paint,
): string {
  if (format === 'jsonl') return formatJsonl(sentences);
  if (format !== 'text') return formatTable(sentences, format);
  return sentences.map((sentence) => `${formatBrackets(sentence, paint)}\n`).join('');
}

/** Writes a corpus's sentences, now tagged. In its own format a table changes only in its labels. */
export function writeCorpus(
  corpus: Corpus,
  sentences: readonly Sentence[],
  { to = corpus.format, paint }: WriteOptions = {},
): string {
  if (corpus.table && to === corpus.format) return updateTable(corpus.table, sentences);
  return formatSentences(sentences, to, paint);
}
