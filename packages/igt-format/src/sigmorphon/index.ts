import { GlosskitError, type Problem } from '@glosskit/core';
import { assertSameSentenceCount, updatedBy, type Corpus, type Format } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { GAP } from '../leipzig.js';
import { CorpusSize } from '../limits.js';
import { lineBreakOf, linesOf, oneLine, type Edit } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import { applyGuessNote, guessNote } from '../shared/guess-notes.js';
import { sameSentence } from '../shared/same-word.js';
import {
  alignmentProblems,
  formatTiers,
  parseTiers,
  showsWordCategory,
  textMatchesWords,
} from '../tiers.js';
import { partsOfCategory } from '../tiers.js';
import { reviseLine } from '../typography.js';
import { MARKER, MARKERS, readRecords, LINE_NAMES, tierOf, tiersOf } from './records.js';
import type { Lines, SourceRecord } from './records.js';

const HELD_LINES = ['pos', 'word-pos'];

function detect(source: string): boolean {
  let found = false;
  for (const { text } of linesOf(source)) {
    const marker = MARKER.exec(text);
    if (!marker) continue;
    if (!tierOf(marker[1])) return false;
    found = true;
  }
  return found;
}

function sentenceOf(record: SourceRecord): Sentence {
  if (!record.fields.text && !record.fields.segmentation) {
    throw new GlosskitError({
      code: 'missing-text',
      message: 'This sentence has no \\t line, or repeats a marker.',
      remedy: 'Start each sentence with \\t, and give it each marker once.',
      line: record.line,
    });
  }
  const lines = tiersOf(record);
  const sentence = parseTiers(lines);
  sentence.line = record.line;
  applyGuessNote(sentence, lines.guesses?.trim() ?? '');
  return sentence;
}

function problemsOf(sentence: Sentence): Problem[] {
  const problems = alignmentProblems(sentence);
  if (textMatchesWords(sentence)) return problems;
  const mismatch = {
    code: 'misaligned-segmentation',
    message: 'The \\t and \\m lines have different numbers of words; those of \\m are used.',
    remedy: `Give each word one segmentation without spaces, or ${GAP} where it has none.`,
    line: sentence.line,
  };
  return [mismatch, ...problems];
}

function read(source: string): Corpus {
  const { records, problems } = readRecords(source);
  const size = new CorpusSize();
  const sentences = records.map((record) => size.add(sentenceOf(record)));
  return { sentences, problems: problems.concat(sentences.flatMap(problemsOf)) };
}

/** Words line up only by spaces here, so a text that divides them otherwise is spelt out anew. */
function spacedText(sentence: Sentence): string {
  if (sentence.words.length === 0 || textMatchesWords(sentence)) return sentence.text;
  return sentence.words.map(({ form }) => splitAtSpaces(form).join('_')).join(' ');
}

/** The word as it reads back, where its one part of speech may pass to its morphs. */
function asHeld(word: Word): Word {
  if (!showsWordCategory(word)) return word;
  const { partOfSpeech = '', partOfSpeechOrigin, ...rest } = word;
  const parts = partsOfCategory(partOfSpeech);
  if (parts.length !== word.morphs.length) return word;
  const morphs = word.morphs.map((morph, i) => ({
    ...morph,
    partOfSpeech: parts[i],
    partOfSpeechOrigin,
  }));
  return { ...rest, morphs };
}

function linesFor(sentence: Sentence): Lines {
  const guesses = guessNote(
    { synthetic: sentence.synthetic, words: sentence.words.map(asHeld) },
    HELD_LINES,
  );
  const lines: Lines = formatTiers(sentence);
  if (guesses) lines.guesses = guesses;
  return lines;
}

function write(sentences: readonly Sentence[]): string {
  const blocks = sentences.map((sentence) => {
    const lines = { gloss: '', ...linesFor(sentence), text: spacedText(sentence) };
    return LINE_NAMES.filter((name) => lines[name] !== undefined)
      .map((name) => `\\${MARKERS[name]} ${oneLine(lines[name] ?? '')}\n`)
      .join('');
  });
  return blocks.join('\n');
}

function editsFor(record: SourceRecord, sentence: Sentence, lineBreak: string): Edit[] {
  const original = sentenceOf(record);
  if (sameSentence(original, sentence)) return [];
  const [before, after] = [linesFor(original), linesFor(sentence)];
  const edits: Edit[] = [];
  let previousEnd = (record.fields.text ?? record.fields.segmentation)?.end ?? 0;
  for (const name of LINE_NAMES) {
    const field = record.fields[name];
    const [old, value] = [before[name] ?? '', oneLine(after[name] ?? '')];
    // Parts of speech that do not line up with the words were not read, and are a person's.
    const isUnread = name === 'partsOfSpeech' && old === '' && /[^\s*]/.test(field?.value ?? '');
    const isKept = value === old || isUnread;
    if (!isKept && !field) {
      const text = `${lineBreak}\\${MARKERS[name]} ${value}`;
      edits.push({ start: previousEnd, end: previousEnd, text });
    } else if (!isKept && field && value === '' && name !== 'gloss' && name !== 'translation') {
      edits.push({ start: field.lineStart - lineBreak.length, end: field.end, text: '' });
    } else if (!isKept && field) {
      const text = name === 'guesses' ? value : reviseLine(field.value, old, value);
      edits.push({ ...field, text: /^\s/.test(text) ? text : ` ${text}` });
    }
    previousEnd = field?.end ?? previousEnd;
  }
  return edits;
}

function editsOf(source: string, sentences: readonly Sentence[]): Edit[][] {
  const { records } = readRecords(source);
  assertSameSentenceCount(records.length, sentences.length);
  const lineBreak = lineBreakOf(source);
  return records.map((record, i) => editsFor(record, sentences[i], lineBreak));
}

/** The SIGMORPHON 2023 shared task's `\t \m \p \g \l` format. An `\auto` line marks guesses. */
export const sigmorphon: Format = {
  name: 'sigmorphon',
  extensions: ['.txt'],
  detect,
  read,
  write,
  ...updatedBy(editsOf),
};
