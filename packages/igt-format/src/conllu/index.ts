import { CONLLU_COLUMNS, detectDialect, formatSentence, getComment } from '@glosskit/conllu';
import { lineOfRow, parseConllu, rowKind, wordsOf } from '@glosskit/conllu';
import type { ConlluDocument, ConlluSentence } from '@glosskit/conllu';
import { GlosskitError } from '@glosskit/core';
import { assertSameSentenceCount, updatedBy, type Corpus, type Format } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { lineBreakOf, linesOf, type Edit, type Line } from '../lines.js';
import type { Sentence } from '../model.js';
import { assertSameWordCount } from '../shared/changes.js';
import { notInFile, tally, withoutBlanks } from '../shared/choices.js';
import { unsegmentedWord } from '../shared/items.js';
import { sameWord } from '../shared/same-word.js';
import { alignmentProblems } from '../tiers.js';
import { chooseComments, commentsOf, formatComment, readComments } from './comments.js';
import { translationKeyOf, type CommentKeys } from './comments.js';
import { chooseKeys, USUAL_KEYS, type Keys } from './misc.js';
import { readWord, revisedRow } from './words.js';

export interface ConlluOptions {
  /** The `en` of `# text_en` or `# text[en]`. */
  translationLanguage?: string;
  /** The MISC key that holds the glosses. */
  glossTier?: string;
}

const FIRST_WORD = /^1(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$/m;
const UNREAD_COLUMNS = ['LEMMA', 'FEATS', 'HEAD', 'DEPREL', 'DEPS'];

interface Layout {
  keys: Keys & { others: string[] };
  comments: CommentKeys;
}

function layoutOf({ sentences }: ConlluDocument, options: ConlluOptions): Layout {
  const rows = sentences.flatMap(wordsOf);
  const { glossTier } = options;
  if (glossTier && !rows.some(({ MISC = '' }) => `|${MISC}`.includes(`|${glossTier}=`))) {
    const { gloss, others } = chooseKeys(rows);
    throw notInFile(glossTier, 'glossTier', [gloss, ...others].filter(Boolean));
  }
  return {
    keys: chooseKeys(rows, glossTier),
    comments: chooseComments(sentences, options.translationLanguage),
  };
}

function readSentence(source: ConlluSentence, { keys, comments }: Layout): Sentence {
  const words = wordsOf(source).map((row) => readWord(row, keys));
  const glosses = splitAtSpaces((comments.glossLine && getComment(source, 'gloss')) ?? '');
  if (glosses.length === words.length) {
    words.forEach((word, i) => {
      if (word.morphs.length === 0 && glosses[i] !== '_')
        word.morphs = unsegmentedWord(word.form, glosses[i]).morphs;
    });
  }
  const text = words.map(({ form }) => form).join(' ');
  return { text, words, line: source.line, ...readComments(source, comments) };
}

function skippedOf({ sentences }: ConlluDocument, { keys, comments }: Layout): string[] {
  const rows = sentences.flatMap((sentence) => sentence.rows);
  const kinds = tally(rows.map(rowKind).filter((kind) => kind !== 'word'));
  const columns = UNREAD_COLUMNS.filter((name) => rows.some((row) => (row[name] ?? '_') !== '_'));
  const list = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`${title}: ${names.slice(0, 20).join(', ')}`] : [];
  return [
    ...kinds.map(([kind, n]) => `${kind === 'empty' ? 'empty nodes' : 'multiword tokens'}: ${n}`),
    ...list('columns', columns),
    ...list('MISC keys', keys.others),
    ...comments.others.slice(0, 20).map((key) => `# ${key}`),
  ];
}

function read(source: string, options: ConlluOptions = {}): Corpus {
  const document = parseConllu(source);
  const layout = layoutOf(document, options);
  const sentences = document.sentences.map((sentence) => readSentence(sentence, layout));
  const { gloss } = layout.keys;
  return {
    sentences,
    problems: [...document.problems, ...sentences.flatMap(alignmentProblems)],
    choices: withoutBlanks({
      glossTier: gloss === USUAL_KEYS.gloss ? undefined : gloss,
      translationLanguage: layout.comments.language,
    }),
    skipped: skippedOf(document, layout),
  };
}

const replacing = ({ start, text: old }: Line, text: string): Edit => ({
  start,
  end: start + old.length,
  text,
});

function commentEdits(
  own: ConlluSentence,
  [before, after]: [Sentence, Sentence],
  translationKey: string,
  lines: readonly Line[],
  lineBreak: string,
): Edit[] {
  const old = commentsOf(before, translationKey);
  const firstRow = (lineOfRow(own, 0) ?? 0) - 1;
  return Object.entries(commentsOf(after, translationKey)).flatMap(([key, value]) => {
    if (old[key] === value) return [];
    const at = own.comments.findIndex((comment) =>
      getComment({ ...own, comments: [comment] }, key),
    );
    if (at >= 0)
      return replacing(lines[firstRow - own.comments.length + at], formatComment(key, value));
    const { start } = lines[firstRow];
    return { start, end: start, text: formatComment(key, value) + lineBreak };
  });
}

function editsOf(
  source: string,
  sentences: readonly Sentence[],
  options: ConlluOptions = {},
): Edit[][] {
  const document = parseConllu(source);
  assertSameSentenceCount(document.sentences.length, sentences.length);
  const layout = layoutOf(document, options);
  const [lines, lineBreak] = [[...linesOf(source)], lineBreakOf(source)];
  const translationKey = layout.comments.translation ?? translationKeyOf(undefined);
  return document.sentences.map((own, s) => {
    const [before, after] = [readSentence(own, layout), sentences[s]];
    assertSameWordCount(before, after);
    let next = 0;
    const rowEdits = own.rows.flatMap((row, r): Edit[] => {
      if (rowKind(row) !== 'word') return [];
      const [was, word] = [before.words[next], after.words[next++]];
      if (sameWord(was, word)) return [];
      const revised = revisedRow({ ...row, FORM: word.form }, word, layout.keys);
      if (revised.MISC !== row.MISC && !document.columns.includes('MISC')) {
        const message = 'This file has no MISC column to hold glosses.';
        const remedy = 'Add one, or write another format.';
        throw new GlosskitError({ code: 'missing-column', message, remedy, option: 'to' });
      }
      const line = lines[(lineOfRow(own, r) ?? 0) - 1];
      const cells = line.text.split('\t').map((cell, i) => {
        const name = document.columns[i];
        return revised[name] === row[name] ? cell : revised[name];
      });
      return [replacing(line, cells.join('\t'))];
    });
    return [...commentEdits(own, [before, after], translationKey, lines, lineBreak), ...rowEdits];
  });
}

function write(sentences: readonly Sentence[], options: ConlluOptions = {}): string {
  const blank = Object.fromEntries(CONLLU_COLUMNS.map((name) => [name, '_']));
  const named = sentences.find(({ languages }) => languages?.translation)?.languages?.translation;
  const translationKey = translationKeyOf(options.translationLanguage ?? named);
  const blocks = sentences.map((sentence, s) => {
    const facts = commentsOf({ ...sentence, id: sentence.id || String(s + 1) }, translationKey);
    const comments = Object.entries(facts).map(([key, value]) => formatComment(key, value));
    const rows = sentence.words.map((word, i) => {
      const FORM = word.form.replace(/\s+/g, ' ').trim() || '_';
      return revisedRow({ ...blank, ID: String(i + 1), FORM }, word, USUAL_KEYS);
    });
    return rows.length > 0 ? formatSentence({ comments, rows }) : '';
  });
  return blocks.join('');
}

/** A file with a stray first line is still CoNLL-U, and is told what is wrong with it. */
function detect(source: string): boolean {
  const start = source.slice(0, 20_000);
  const dialect = detectDialect(source);
  // A table of numbered sentences starts alike, but has no `_` for its empty cells.
  const hasBlanks = /\t_\t/.test(start) || /^#/.test(start);
  return dialect === 'conllu-plus' || (dialect === 'conllu' && hasBlanks) || FIRST_WORD.test(start);
}

/** `Gloss=`, `MSeg=` and `MGloss=` in CoNLL-U's MISC column. `GlossGuess=` marks guesses. */
export const conllu: Format<ConlluOptions> = {
  name: 'conllu',
  extensions: ['.conllu', '.conllup'],
  detect,
  read,
  write,
  ...updatedBy(editsOf),
};
