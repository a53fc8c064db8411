import { GlosskitError } from '@glosskit/core';
import { CONLLU_COLUMNS, GUA_SPA_COLUMNS, formatConllu, parseConllu } from '@glosskit/conllu';
import { getMisc, joinTag, lineOfRow, rangeOf, rowKind, setMisc, wordsOf } from '@glosskit/conllu';
import type { ConlluDocument, ConlluSentence, Row } from '@glosskit/conllu';
import { LAYERS, OUTSIDE, UNMARKED, type Labels, type Layer } from '../model.js';
import type { Sentence, Token } from '../model.js';
import { assertTokenCount } from '../tokenize.js';
import {
  assertSameTokens,
  fieldsInComments,
  fittedToTag,
  labelsFrom,
  labelsInTag,
  withFields,
} from './labels.js';
import { applyMark, applyNote, markOf, noteComments, noteInComment } from './marks.js';
import type { Codec, Reading, ReadOptions } from './types.js';

type Dialect = 'conllu' | 'gua-spa';

const MISC_KEYS: Record<Layer, string> = {
  language: 'Lang',
  entity: 'NamedEntity',
  codeClass: 'CodeClass',
};
const MARK_KEY = 'LangGuess';

const hasWords = (sentence: ConlluSentence): boolean => wordsOf(sentence).length > 0;
const dialectOf = ({ dialect }: ConlluDocument): Dialect =>
  dialect === 'gua-spa' ? dialect : 'conllu';
const tagIn = ({ TAG = '' }: Row): string =>
  TAG.trim() === '_' ? '' : TAG.trim().normalize().toLowerCase();

const labelsInMisc = (row: Row, line?: number): Partial<Labels> =>
  labelsFrom((layer) => getMisc(row, MISC_KEYS[layer]), line);

/** The text is the surface tokens, spaced as the file says. Words share their multiword token's place. */
function readSentence(source: ConlluSentence, dialect: Dialect): Sentence {
  const tokens: Token[] = [];
  let text = '';
  let gap = '';
  let surface = { start: 0, end: 0, lastWord: 0, row: {} as Row };
  source.rows.forEach((row, index) => {
    const kind = rowKind(row);
    if (kind === 'empty') return;
    const form = row.FORM ?? '_';
    if (tokens.length >= surface.lastWord) {
      text += gap + form;
      gap = getMisc(row, 'SpaceAfter') === 'No' ? '' : ' ';
      const lastWord = kind === 'multiword' ? rangeOf(row)[1] : 0;
      surface = { start: text.length - form.length, end: text.length, lastWord, row };
    }
    if (kind === 'multiword') return;
    const labels =
      dialect === 'gua-spa'
        ? labelsInTag(tagIn(row))
        : {
            language: getMisc(surface.row, 'Lang')?.trim() || undefined,
            ...labelsInMisc(row, lineOfRow(source, index)),
          };
    const token = { form, start: surface.start, end: surface.end, ...labels };
    applyMark(token, getMisc(row, MARK_KEY) ?? '');
    assertTokenCount(tokens.push(token), source.line);
  });
  for (const comment of source.comments) applyNote(tokens, noteInComment(comment) ?? '');
  return withFields({ text, tokens, line: source.line }, fieldsInComments(source.comments));
}

function assertColumn({ columns }: ConlluDocument, column: string): void {
  if (columns.includes(column)) return;
  throw new GlosskitError({
    code: 'missing-column',
    message: `The file has no ${column} column.`,
    remedy: 'Add one, and name it in global.columns.',
    line: 1,
  });
}

/** A numbered list of sentences has the shape of an unlabelled GUA-SPA file. */
function assertRowsAreTokens({ sentences }: ConlluDocument): void {
  const rows = sentences.flatMap((sentence) => sentence.rows);
  if (rows.filter(({ FORM = '' }) => /\S \S/.test(FORM)).length <= rows.length / 2) return;
  throw new GlosskitError({
    code: 'rows-not-tokens',
    message: 'Most rows hold several words, where a table has one token on each row.',
    remedy:
      'Put a tab before each tag. For sentences, add a row of headings or remove the numbers.',
    line: sentences[0].line,
  });
}

function read(source: string, { from }: ReadOptions): Reading {
  const document = parseConllu(source);
  if (!from && document.dialect === 'gua-spa') assertRowsAreTokens(document);
  assertColumn(document, 'FORM');
  const sentences = document.sentences.filter(hasWords);
  return {
    sentences: sentences.map((each) => readSentence(each, dialectOf(document))),
    problems: document.problems,
  };
}

function labelRow(row: Row, token: Token, dialect: Dialect): Row {
  if (dialect === 'gua-spa') {
    if (token.language === undefined) return tagIn(row) ? { ID: row.ID, FORM: row.FORM } : row;
    const tag = joinTag({ ...token, language: token.language });
    return tagIn(row) === tag ? row : { ...row, TAG: tag };
  }
  const written = labelsInMisc(row);
  const labelled = LAYERS.reduce((result, layer) => {
    const label = token[layer];
    if (label === written[layer]) return result;
    const isImplied = label === (layer === 'language' ? UNMARKED : OUTSIDE);
    return setMisc(result, MISC_KEYS[layer], isImplied ? undefined : label);
  }, row);
  const mark = markOf(token) || undefined;
  return mark === getMisc(row, MARK_KEY) ? labelled : setMisc(labelled, MARK_KEY, mark);
}

function labelSentence(
  source: ConlluSentence,
  given: readonly Token[],
  dialect: Dialect,
): ConlluSentence {
  const tokens = dialect === 'gua-spa' ? given.map(fittedToTag) : given;
  let word = 0;
  const rows = source.rows.map((row) =>
    rowKind(row) === 'word' ? labelRow(row, tokens[word++], dialect) : row,
  );
  const comments = source.comments.filter((comment) => noteInComment(comment) === undefined);
  return {
    rows,
    comments: dialect === 'gua-spa' ? [...comments, ...noteComments(tokens)] : comments,
  };
}

function update(source: string, sentences: readonly Sentence[]): string {
  const document = parseConllu(source);
  const dialect = dialectOf(document);
  if (dialect === 'conllu') assertColumn(document, 'MISC');
  assertSameTokens(
    document.sentences.filter(hasWords).map((each) => wordsOf(each).length),
    sentences,
  );
  let next = 0;
  const updated = document.sentences.map((each) =>
    hasWords(each) ? labelSentence(each, sentences[next++].tokens, dialect) : each,
  );
  return formatConllu({ ...document, sentences: updated });
}

function commentsOf({ text, fields }: Sentence, number: number, dialect: Dialect): string[] {
  const oneLine = text.replace(/\s+/g, ' ').trim();
  if (dialect === 'gua-spa') return [`#s${number}: ${oneLine}`];
  const all = Object.entries({ sent_id: String(number), ...fields, text: oneLine });
  return all.map(([name, value]) => `# ${name} = ${value}`);
}

function codecOf(dialect: Dialect): Codec<string> {
  return {
    read,
    update,
    write(sentences, { firstSentence = 1 }) {
      const written = sentences.map((sentence, index) => {
        const { tokens } = sentence;
        const rows = tokens.map(({ form, end }, at) => {
          const isJoined = tokens.at(at + 1)?.start === end;
          return { ID: `${at + 1}`, FORM: form, MISC: isJoined ? 'SpaceAfter=No' : '_' };
        });
        const comments = commentsOf(sentence, firstSentence + index, dialect);
        return labelSentence({ comments, rows }, tokens, dialect);
      });
      const columns = dialect === 'gua-spa' ? GUA_SPA_COLUMNS : CONLLU_COLUMNS;
      return formatConllu({ columns, sentences: written });
    },
  };
}

export const conllu = codecOf('conllu');
export const guaSpa = codecOf('gua-spa');
