// The files of LinCE and CALCS: a token, a tab and a label on each line. Further columns are kept.
import { joinTag } from '@glosskit/conllu';
import { applyEdits, lineBreakOf, linesOf, type Edit, type Line } from '@glosskit/igt-format';
import type { Labels, Sentence, Token } from '../model.js';
import {
  assertSameTokens,
  fieldsInComments,
  fittedToTag,
  joinTokens,
  labelsInTag,
  withFields,
} from './labels.js';
import { applyNote, noteComments, noteInComment } from './marks.js';
import type { Codec } from './types.js';

interface Block {
  comments: Line[];
  rows: Line[];
}

/** A hashtag or a bare `#` is a token. */
export const isComment = (line: string): boolean => /^# \S/.test(line);

function blocksOf(source: string): Block[] {
  const blocks: Block[] = [{ comments: [], rows: [] }];
  for (const line of linesOf(source)) {
    const isBlank = line.text.trim() === '';
    if ((isBlank || isComment(line.text)) && blocks[blocks.length - 1].rows.length > 0)
      blocks.push({ comments: [], rows: [] });
    if (!isBlank) blocks[blocks.length - 1][isComment(line.text) ? 'comments' : 'rows'].push(line);
  }
  return blocks.filter(({ rows }) => rows.length > 0);
}

function readBlock({ comments, rows }: Block): Sentence {
  const parts = rows.map(({ text }) => {
    const [form, tag = ''] = text.split('\t');
    return { form: form.trim(), ...labelsInTag(tag) };
  });
  const sentence = joinTokens(parts, (comments.at(0) ?? rows[0]).number);
  for (const { text } of comments) applyNote(sentence.tokens, noteInComment(text) ?? '');
  return withFields(sentence, fieldsInComments(comments.map(({ text }) => text)));
}

const tagOf = (token: Partial<Labels>): string =>
  token.language === undefined ? '' : joinTag({ ...token, language: token.language });

function editsOf({ comments, rows }: Block, tokens: readonly Token[], lineBreak: string): Edit[] {
  const lines = [...comments, rows[0]];
  const edits = comments.flatMap(({ text, start }, at): Edit[] =>
    noteInComment(text) === undefined ? [] : [{ start, end: lines[at + 1].start, text: '' }],
  );
  const { start: top } = rows[0];
  for (const note of noteComments(tokens))
    edits.push({ start: top, end: top, text: note + lineBreak });
  rows.forEach(({ text, start }, at) => {
    const [form, written] = text.split('\t') as [string, string?];
    const tag = tagOf(tokens[at]);
    if (tagOf(labelsInTag(written ?? '')) === tag) return;
    const end = start + form.length + (written === undefined ? 0 : written.length + 1);
    edits.push({ start: start + form.length, end, text: `\t${tag}` });
  });
  return edits;
}

export const columns: Codec<string> = {
  read: (source) => ({ sentences: blocksOf(source).map(readBlock), problems: [] }),
  update(source, sentences) {
    const blocks = blocksOf(source);
    assertSameTokens(
      blocks.map(({ rows }) => rows.length),
      sentences,
    );
    const lineBreak = lineBreakOf(source);
    return applyEdits(
      source,
      blocks.flatMap((block, at) =>
        editsOf(block, sentences[at].tokens.map(fittedToTag), lineBreak),
      ),
    );
  },
  write: (sentences, { firstSentence = 1 }) =>
    sentences
      .map(({ tokens }) => tokens.map(fittedToTag))
      .flatMap((tokens, index) => [
        `# sent_enum = ${firstSentence + index}\n`,
        ...noteComments(tokens).map((note) => `${note}\n`),
        ...tokens.map((token) => `${token.form}\t${tagOf(token)}\n`),
        '\n',
      ])
      .join(''),
};
