import { GlosskitError } from '@glosskit/core';
import {
  CONLLU_COLUMNS,
  detectDialect,
  formatSentence,
  getComment,
  getMisc,
  lineOfRow,
  parseConllu,
  rowKind,
  setMisc,
  wordsOf,
} from '@glosskit/conllu';
import type { ConlluSentence, Row } from '@glosskit/conllu';
import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import { formatGloss, GAP } from '../leipzig.js';
import { applyEdits, linesOf, oneLine, type Edit } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import { wholeWordCell } from '../shared/cells.js';
import { assertSameWordCount, sameAnalysis, sameSegmentation } from '../shared/changes.js';
import { notInFile, tally, withoutBlanks } from '../shared/choices.js';
import { applyGuessMark, guessMark, marksMeaning } from '../shared/guess-marks.js';
import { unsegmentedWord, wordOfItems } from '../shared/items.js';
import { splitMarks, withMarks } from '../shared/marks.js';
import { alignmentProblems } from '../tiers.js';

export interface ConlluOptions {
  /** The `en` of `# text_en` or `# text[en]`. */
  translationLanguage?: string;
}

const FIRST_WORD = /^1(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$/m;
const GUESS_KEY = 'GlossGuess';
const TRANSLATION = /^#\s*(text_[a-z]{2,3}(?:-[\w-]+)?|text\[[a-z]{2,3}\]|translation)\s*=/;

const valueOf = (row: Row, key: string): string | undefined => getMisc(row, key) || undefined;

/** MISC has no escape for its separator, and a backslash already means something in a gloss. */
const escaped = (value: string): string => value.replace(/\s+/g, ' ').replaceAll('|', '¦');

function readWord(row: Row): Word {
  const form = row.FORM ?? '';
  const [segmentation, gloss] = [valueOf(row, 'MSeg'), valueOf(row, 'Gloss')];
  const morphGlosses = valueOf(row, 'MGloss');
  let word = unsegmentedWord(form, morphGlosses ?? gloss);
  if (segmentation) {
    const isWhole = !/[-=~<]/.test(splitMarks(segmentation).bare);
    word = {
      ...wordOfItems(
        [{ form: segmentation, gloss: morphGlosses ?? (isWhole ? gloss : undefined) }],
        'words',
      ),
      form,
    };
    if (
      gloss &&
      gloss !== withMarks(splitMarks(segmentation), formatGloss(word)) &&
      gloss !== formatGloss(word)
    )
      word.meaning = gloss;
  }
  const mark = valueOf(row, GUESS_KEY) ?? '';
  applyGuessMark(word, mark);
  if (word.meaning !== undefined && marksMeaning(mark)) word.meaningOrigin = 'model';
  return word;
}

function readSentence(source: ConlluSentence, translationKey: string | undefined): Sentence {
  const words = wordsOf(source).map(readWord);
  const text = getComment(source, 'text') ?? words.map(({ form }) => form).join(' ');
  const translation = translationKey && getComment(source, translationKey);
  return {
    text,
    words,
    line: source.line,
    ...withoutBlanks({ id: getComment(source, 'sent_id'), translation }),
  };
}

function read(source: string, { translationLanguage }: ConlluOptions = {}): Corpus {
  const document = parseConllu(source);
  const comments = document.sentences.flatMap((sentence) => sentence.comments);
  const keys = tally(comments.flatMap((comment) => TRANSLATION.exec(comment)?.[1] ?? [])).map(
    ([key]) => key,
  );
  const languageOf = (key: string): string => key.replace(/^text[_[]|\]$/g, '');
  const wanted = translationLanguage ? [translationLanguage] : ['en', 'eng'];
  const named = keys.find((key) => wanted.includes(languageOf(key)));
  if (translationLanguage && !named)
    throw notInFile(translationLanguage, 'translationLanguage', keys.map(languageOf));
  const key = named ?? keys.at(0);
  const sentences = document.sentences.map((sentence) => readSentence(sentence, key));
  const kinds = document.sentences
    .flatMap(({ rows }) => rows.map(rowKind))
    .filter((kind) => kind !== 'word');
  return {
    sentences,
    problems: [...document.problems, ...sentences.flatMap(alignmentProblems)],
    choices: withoutBlanks({ translationLanguage: key && languageOf(key) }),
    skipped: [
      ...tally(kinds).map(
        ([kind, count]) => `${kind === 'empty' ? 'empty nodes' : 'multiword tokens'}: ${count}`,
      ),
      ...keys.filter((other) => other !== key).map((other) => `# ${other}`),
    ],
  };
}

function revisedRow(row: Row, after: Word): Row {
  const before = readWord(row);
  const values = new Map<string, string | undefined>();
  let meant: Word | undefined = before;
  if (!sameAnalysis(before, after)) {
    const marks = splitMarks(row.FORM ?? '');
    const cell = wholeWordCell(after);
    const gloss = cell.gloss && cell.gloss !== GAP ? withMarks(marks, cell.gloss) : undefined;
    const isPlain = after.morphs.length === 0 || (cell.form === marks.bare && gloss !== undefined);
    const isSegmented = !isPlain || (after.morphs.length > 0 && getMisc(row, 'MSeg') !== undefined);
    if (!isSegmented || !sameSegmentation(before, after) || !getMisc(row, 'MSeg')) {
      values.set('MSeg', isSegmented ? withMarks(marks, cell.form) : undefined);
    }
    values.set('MGloss', isSegmented ? gloss : undefined);
    const keepsMeaning =
      isSegmented && before.meaning !== undefined && before.meaningOrigin !== 'model';
    const isNew = isSegmented && after.meaning !== before.meaning && after.meaning !== undefined;
    if (!keepsMeaning) {
      values.set('Gloss', isNew ? after.meaning : gloss);
      meant = isNew ? after : undefined;
    }
  }
  const mark = guessMark({
    ...after,
    meaning: meant?.meaning,
    meaningOrigin: meant?.meaningOrigin,
  });
  if (mark !== guessMark(before)) values.set(GUESS_KEY, mark);
  return [...values].reduce(
    (result, [key, value]) => setMisc(result, key, value ? escaped(value) : undefined),
    row,
  );
}

function update(source: string, sentences: readonly Sentence[]): string {
  const document = parseConllu(source);
  assertSameSentenceCount(document.sentences.length, sentences.length);
  const lines = [...linesOf(source)];
  const column = document.columns.indexOf('MISC');
  const edits = document.sentences.flatMap((own, s) => {
    assertSameWordCount(readSentence(own, undefined), sentences[s]);
    let next = 0;
    return own.rows.flatMap((row, r): Edit[] => {
      const { MISC } = rowKind(row) === 'word' ? revisedRow(row, sentences[s].words[next++]) : row;
      if (MISC === row.MISC) return [];
      if (column < 0) {
        const message = 'This file has no MISC column to hold glosses.';
        throw new GlosskitError({
          code: 'missing-column',
          message,
          remedy: 'Add one, or write another format with --to.',
        });
      }
      const { text, start } = lines[(lineOfRow(own, r) ?? 0) - 1];
      return [
        {
          start,
          end: start + text.length,
          text: text
            .split('\t')
            .with(column, MISC ?? '_')
            .join('\t'),
        },
      ];
    });
  });
  return applyEdits(source, edits);
}

function write(
  sentences: readonly Sentence[],
  { translationLanguage = 'en' }: ConlluOptions = {},
): string {
  const blank = Object.fromEntries(CONLLU_COLUMNS.map((name) => [name, '_']));
  const blocks = sentences.map(({ id, text, translation, words, unalignedGloss }, s) => {
    const facts = {
      sent_id: id || String(s + 1),
      text,
      [`text_${translationLanguage}`]: translation,
      gloss: unalignedGloss,
    };
    const comments = Object.entries(withoutBlanks(facts)).map(
      ([key, value]) => `# ${key} = ${oneLine(value)}`,
    );
    const rows = words.map((word, i) =>
      revisedRow(
        { ...blank, ID: String(i + 1), FORM: word.form.replace(/\s+/g, ' ').trim() || '_' },
        word,
      ),
    );
    return rows.length > 0 ? formatSentence({ comments, rows }) : '';
  });
  return blocks.join('');
}

/** `Gloss=`, `MSeg=` and `MGloss=` in CoNLL-U's MISC column. `GlossGuess=` marks guesses. */
export const conllu: Format<ConlluOptions> = {
  name: 'conllu',
  // A file with a stray first line is still CoNLL-U, and is told what is wrong with it.
  detect: (source) =>
    detectDialect(source)?.startsWith('conllu') === true ||
    FIRST_WORD.test(source.slice(0, 20_000)),
  read,
  write,
  update,
};
