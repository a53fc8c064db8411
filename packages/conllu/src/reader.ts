import { GlosskitError, type Problem } from '@glosskit/core';
import { assertIdsInOrder } from './ids.js';
import { CONLLU_COLUMNS, GUA_SPA_COLUMNS, declaredColumns, rowKind } from './model.js';
import type { ConlluSentence, Dialect, Row } from './model.js';
import { LIMITS } from './problems.js';

export interface ReadOptions {
  /** Receives each fault that leaves the structure clear. Other faults throw a `GlosskitError`. */
  onProblem?: (problem: Problem) => void;
}

const UNSET_IN_MULTIWORD = ['LEMMA', 'UPOS', 'XPOS', 'HEAD', 'DEPREL', 'DEPS'];

/** Turns pieces of text, cut anywhere, into sentences. It holds one sentence at a time. */
export class ConlluReader {
  /** Settled by the first row. */
  dialect: Dialect = 'conllu';
  columns = CONLLU_COLUMNS;
  private isSettled = false;
  private unfinishedLine = '';
  private endedInReturn = false;
  private line = 0;
  private sentence: ConlluSentence = { comments: [], rows: [] };

  constructor(private readonly options: ReadOptions = {}) {}

  /** Returns the sentences that `text` completes. */
  push(text: string): ConlluSentence[] {
    if (text === '') return [];
    const rest = this.endedInReturn && text.startsWith('\n') ? text.slice(1) : text;
    this.endedInReturn = text.endsWith('\r');
    const lines = rest.split(/\r\n?|\n/);
    lines[0] = this.unfinishedLine + lines[0];
    this.unfinishedLine = lines.pop() ?? '';
    const sentences: ConlluSentence[] = [];
    for (const line of lines) for (const sentence of this.readLine(line)) sentences.push(sentence);
    this.assertLength(this.unfinishedLine, this.line + 1);
    return sentences;
  }

  /** Returns the last sentence, if no blank line followed it. */
  end(): ConlluSentence[] {
    const sentences = this.unfinishedLine === '' ? [] : this.push('\n');
    sentences.push(...this.finishSentence());
    return sentences;
  }

  private readLine(source: string): ConlluSentence[] {
    this.assertLength(source, ++this.line);
    // Joining files leaves byte order marks in the middle.
    const text = source.startsWith('\uFEFF') ? source.slice(1) : source;
    if (text.trim() === '') return this.readBlankLine(text);

    const { comments, rows } = this.sentence;
    this.sentence.line ??= this.line;
    if (comments.length + rows.length >= LIMITS.sentenceLines) {
      const message = `This sentence is longer than the limit of ${LIMITS.sentenceLines} lines.`;
      this.fail('too-large', message, 'Put a blank line between sentences.');
    }
    if (this.isComment(text)) this.readComment(text);
    else rows.push(this.readRow(text));
    return [];
  }

  private isComment(text: string): boolean {
    if (!text.startsWith('#')) return false;
    // Where a CoNLL-U Plus file starts its rows with FORM, a hashtag starts like a comment.
    const isWholeRow = this.columns.length > 1 && text.split('\t').length === this.columns.length;
    return this.columns[0] === 'ID' || !isWholeRow;
  }

  private readBlankLine(text: string): ConlluSentence[] {
    if (text !== '') {
      this.report('blank-line-not-empty', 'This blank line holds white space.', 'Empty it.');
    } else if (this.sentence.line === undefined && this.line > 1) {
      this.report('extra-blank-line', 'There is more than one blank line here.', 'Keep one.');
    }
    return this.finishSentence();
  }

  private readComment(text: string): void {
    if (this.sentence.rows.length > 0) {
      const remedy = 'Move it above the first row, or put a blank line before it.';
      this.fail('misplaced-comment', 'This comment is inside a sentence.', remedy);
    }
    this.sentence.comments.push(text);
    const columns = declaredColumns(text);
    if (!columns) return;
    if (columns[0] === '' || new Set(columns).size < columns.length) {
      const message = 'The columns are missing, or one is named twice.';
      this.fail('invalid-columns', message, 'Name each column once.');
    }
    if (this.isSettled && columns.join() !== this.columns.join()) {
      const remedy = 'Keep each set of columns in a file of its own.';
      this.fail('invalid-columns', 'The columns change here.', remedy);
    }
    this.settle('conllu-plus', columns);
  }

  private settle(dialect: Dialect, columns: readonly string[]): void {
    this.dialect = dialect;
    this.columns = columns;
    this.isSettled = true;
  }

  private readRow(text: string): Row {
    const cells = text.split('\t');
    const filled = cells.findLastIndex((cell) => cell !== '') + 1;
    const isFirst = !this.isSettled;
    if (isFirst && (filled === 2 || filled === 3)) this.settle('gua-spa', GUA_SPA_COLUMNS);
    this.isSettled = true;

    const { columns } = this;
    const fewest = this.dialect === 'gua-spa' ? 2 : columns.length;
    if (cells.length < fewest || filled > columns.length) {
      const expected = fewest < columns.length ? `${fewest} or ${columns.length}` : fewest;
      const choices = isFirst ? '10 columns (CoNLL-U) or 2 or 3 (GUA-SPA)' : `${expected} columns`;
      const message = `Expected ${choices} but found ${isFirst ? filled : cells.length}.`;
      const remedy = 'Separate the columns with single tabs, and start a comment with #.';
      this.fail('wrong-column-count', message, remedy);
    }
    if (cells.length > columns.length) {
      this.report('trailing-tab', 'This row ends in a tab.', 'Remove it.');
    }
    if (cells.length > Math.max(filled, fewest)) cells.length = Math.max(filled, fewest);
    if (cells.includes('')) {
      const message = `The ${columns[cells.indexOf('')]} column is empty.`;
      this.report('empty-cell', message, 'Write _ for no value.');
    }
    const padded = cells.findIndex((cell, at) => cell !== cell.trim() && columns[at] !== 'MISC');
    if (padded >= 0) {
      const message = `The ${columns[padded]} column starts or ends with white space.`;
      this.report('padded-cell', message, 'Remove it.');
    }

    const row = this.rowOf(cells);
    if (rowKind(row) === 'multiword') {
      const column = UNSET_IN_MULTIWORD.find((name) => (row[name] ?? '_') !== '_');
      const remedy = 'Annotate its words, and write _ here.';
      if (column) this.report('annotated-range', `This multiword token has a ${column}.`, remedy);
    }
    return row;
  }

  private rowOf(cells: readonly string[]): Row {
    const { columns } = this;
    if (columns !== CONLLU_COLUMNS || cells.includes(''))
      return Object.fromEntries(cells.map((cell, index) => [columns[index], cell || '_']));
    // A literal is several times faster to make, and smaller.
    const [ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC] = cells;
    return { ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC };
  }

  private finishSentence(): ConlluSentence[] {
    const { sentence } = this;
    if (sentence.line === undefined) return [];
    this.sentence = { comments: [], rows: [] };
    if (this.columns.includes('ID')) assertIdsInOrder(sentence);
    if (!sentence.rows.some((row) => rowKind(row) === 'word')) {
      const remedy = 'Remove the blank line after these comments, or add the words.';
      this.report('empty-sentence', 'This sentence has no words.', remedy, sentence.line);
    }
    return [sentence];
  }

  private assertLength(text: string, line: number): void {
    if (text.length <= LIMITS.lineCharacters) return;
    const message = `This line is longer than the limit of ${LIMITS.lineCharacters} characters.`;
    this.fail('too-large', message, 'Put each word on a line of its own.', line);
  }

  private report(code: string, message: string, remedy: string, line = this.line): void {
    this.options.onProblem?.({ code, message, remedy, line });
  }

  private fail(code: string, message: string, remedy: string, line = this.line): never {
    throw new GlosskitError({ code, message, remedy, line });
  }
}
