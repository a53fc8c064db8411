import { GlosskitError, type Problem } from '@glosskit/core';
import { runNow } from '@glosskit/igt-format/checking';
import { approved, hasGuess, withoutGuesses } from '../guesses.js';
import type { Sentence } from '../model.js';
import { tokenizeLines } from '../tokenize.js';
import { formatBrackets, type Paint } from './brackets.js';
import { creating, updating } from './checked.js';
import { columns } from './columns.js';
import { conllu, guaSpa } from './conllu.js';
import { withImpliedLabels } from './conventions.js';
import { detectFormat } from './detect.js';
import { csv } from './grid/index.js';
import { jsonl } from './jsonl.js';
import type {
  Corpus,
  CorpusFormat,
  Reading,
  ReadOptions,
  TextFormat,
  WriteOptions,
} from './types.js';

const CODECS = { 'gua-spa': guaSpa, conllu, columns, jsonl, csv };

function textFormat(format: CorpusFormat): TextFormat {
  if (format !== 'eaf' && format !== 'xlsx') return format;
  throw new GlosskitError({
    code: 'unsupported-format',
    message: `The ${format} format is read and written as bytes.`,
    remedy: 'Use openCorpus and saveCorpus.',
  });
}

/** Numbers the lines of a part of a file as the whole file does. */
function readFrom(firstLine: number, read: () => Reading): Reading {
  if (firstLine === 1) return read();
  const moved = (line?: number) => line && line + firstLine - 1;
  try {
    const reading = read();
    for (const own of [...reading.sentences, ...reading.problems]) own.line = moved(own.line);
    return reading;
  } catch (error) {
    if (!(error instanceof GlosskitError)) throw error;
    throw new GlosskitError({ ...error.toJSON(), line: moved(error.line) });
  }
}

/** Reads a file to tag, with whatever labels it has. ELAN and Excel files need {@link openCorpus}. */
export function readCorpus(source: string, options: ReadOptions = {}): Corpus {
  const format = textFormat(options.from ?? detectFormat(source, options));
  const reading = readFrom(options.firstLine ?? 1, () =>
    format === 'text'
      ? { sentences: tokenizeLines(source), problems: [] }
      : CODECS[format].read(source, options),
  );
  return { ...reading, format, source, options };
}

/** A corpus's sentences, with the labels that its format's conventions leave unsaid. */
export function labelledSentences({ format, sentences }: Corpus): Sentence[] {
  return format === 'conllu' ? withImpliedLabels(sentences) : sentences;
}

export interface LabelledOptions {
  /** Takes the file's guesses as checked. Without it, they are left out. */
  approve?: boolean;
}

const isComplete = ({ tokens }: Sentence): boolean =>
  tokens.every(({ language }) => language !== undefined);

/** A corpus with only a person's labels. It reports the sentences that are partly labelled. */
export function personsLabels(corpus: Corpus, { approve }: LabelledOptions = {}): Corpus {
  const given = labelledSentences(corpus);
  const sentences = given.map(approve ? approved : withoutGuesses);
  const hasLabels = given.some(({ tokens }) =>
    tokens.some(({ language }) => language !== undefined),
  );
  const problems = given.flatMap(({ tokens, line }): Problem[] => {
    const token = tokens.find(({ language }) => language === undefined);
    if (!token || !hasLabels) return [];
    const message = `"${token.form}" has no language, so its sentence is left out.`;
    return [{ code: 'missing-language', message, remedy: 'Label every word.', line }];
  });
  const unchecked = given.filter(
    (own, at) => own.tokens.some(hasGuess) && !isComplete(sentences[at]),
  );
  if (unchecked.length > 0) {
    problems.unshift({
      code: 'unchecked-guesses',
      message: `${unchecked.length} of ${given.length} sentences still have guesses, so their labels are passed over.`,
      remedy: 'Correct them, and then say that they are checked.',
      option: 'approve',
    });
  }
  return { ...corpus, sentences, problems: [...problems, ...corpus.problems] };
}

/** Refuses a corpus from {@link personsLabels} in which no sentence is fully labelled. */
export function assertLabelled({ sentences, problems }: Reading): void {
  if (sentences.some(isComplete)) return;
  throw new GlosskitError(
    problems.find(({ code }) => code === 'unchecked-guesses') ?? {
      code: 'no-labels',
      message: 'No sentence has a language for each of its tokens.',
      remedy: 'Give a table of tokens and their languages, or CoNLL-U with Lang= in MISC.',
    },
  );
}

/** Reads a file to train on or to score against. It must have labels that a person gave. */
export function readLabelledCorpus(
  source: string,
  options: ReadOptions & LabelledOptions = {},
): Corpus {
  const corpus = personsLabels(readCorpus(source, options), options);
  assertLabelled(corpus);
  return corpus;
}

/** Whether writing the corpus in this way changes only the labels in its file. */
export function isUpdate(corpus: Corpus, to: CorpusFormat, { rows }: WriteOptions): boolean {
  const keepsRows = corpus.rows === undefined || (rows ?? corpus.rows) === corpus.rows;
  return corpus.source !== undefined && to === corpus.format && keepsRows;
}

/** Writes a corpus's sentences, now tagged. In its own format a file changes only in its labels. */
export function writeCorpus(
  corpus: Corpus,
  sentences: readonly Sentence[],
  settings: WriteOptions = {},
): string {
  const options = { ...settings, rows: settings.rows ?? corpus.rows };
  const to = textFormat(options.to ?? corpus.format);
  if (to === 'text')
    return sentences.map((each) => `${formatBrackets(each, options.paint)}\n`).join('');
  const { source, options: reading = {} } = corpus;
  const own = isUpdate(corpus, to, options) && typeof source === 'string' ? source : undefined;
  // JSON holds any label as it is, so there is nothing to check.
  if (to === 'jsonl')
    return own === undefined
      ? jsonl.write(sentences, options)
      : jsonl.update(own, sentences, reading);
  const { content, problems } = runNow(
    own === undefined
      ? creating(to, CODECS[to], sentences, options)
      : updating(to, CODECS[to], own, sentences, reading),
  );
  const moved = (problem: Problem): Problem =>
    problem.code === 'not-written' && problem.line
      ? { ...problem, line: problem.line + (reading.firstLine ?? 1) - 1 }
      : problem;
  for (const problem of problems.map(moved)) {
    if (options.onProblem) options.onProblem(problem);
    else if (problem.code === 'not-written') throw new GlosskitError(problem);
  }
  return content;
}

/** Writes sentences as a new file. */
export function formatSentences(
  sentences: readonly Sentence[],
  format: CorpusFormat,
  paint?: Paint,
): string {
  return writeCorpus({ format, sentences: [], problems: [] }, sentences, { paint });
}
