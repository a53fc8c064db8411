import { GlosskitError, type Problem } from '@glosskit/core';
import { matchKey, splitAtSpaces, type Sentence } from '@glosskit/igt-format';
import { extensionOf, FORMAT_NAMES, saveDocument } from '@glosskit/igt-format/formats';
import { saveSentences, type Document, type Saved } from '@glosskit/igt-format/formats';
import { diffArrays } from 'diff';
import type { Source } from '../project.js';
import { documentIn } from './opening.js';

export interface Exported {
  bytes: Uint8Array;
  /** Missing where the file keeps its source's. */
  extension?: string;
  problems: Problem[];
  /** Whether opening the file would give back all that a person did. */
  isWhole: boolean;
  /** Where the file had to be written anew: its source, with the edits that fit there. */
  inPlace?: Uint8Array;
}

/** These are read, but have no place for analyses, or hold prose that would be lost. */
const FOR_READING = ['text', 'latex', 'docx'];
/** What a text in one of those is saved as: the plainest that holds all its lines. */
const STAND_INS = ['sigmorphon', 'toolbox', 'jsonl'];

const isLossless = ({ problems }: Saved): boolean =>
  !problems.some(({ code }) => code === 'not-written' || code === 'not-converted');

const plain = (line = ''): string => matchKey(splitAtSpaces(line).join(' '));

/** What an edit of the transcription or translation changes. Spacing is the format's affair. */
function wordingOf({ text, translation, words }: Sentence): string {
  const forms = words.map(({ form }) => form.replace(/[^\p{L}\p{N}\p{M}]/gu, '')).filter(Boolean);
  return [plain(text).replaceAll(' ', ''), plain(translation), plain(forms.join(' '))].join('\n');
}

/** One sentence for each that was read: its edited self, unless it was split, joined or removed. */
function counterparts(read: readonly Sentence[], edited: readonly Sentence[]): Sentence[] {
  const result = [...read];
  const textOf = ({ text }: Sentence): string => text;
  const changes = diffArrays(read.map(textOf), edited.map(textOf));
  let [from, to] = [0, 0];
  changes.forEach(({ added, removed, count }, i) => {
    const isRetyped = removed && changes[i + 1]?.added && changes[i + 1].count === count;
    for (let n = 0; n < count && !added && (!removed || isRetyped); n++) {
      result[from + n] = edited[to + n];
    }
    if (!added) from += count;
    if (!removed) to += count;
  });
  return result;
}

/** Where a format will not take other words for a sentence, the sentence stays as it was read. */
async function saveInPlace(document: Document, fitted: Sentence[]): Promise<Saved> {
  const to = document.format;
  try {
    return await saveDocument(document, fitted, { to });
  } catch (error) {
    if (!(error instanceof GlosskitError)) throw error;
    const fits = (sentence: Sentence, read: Sentence): boolean =>
      read.provisionalWords === true || sentence.words.length === read.words.length;
    const read = document.sentences;
    return saveDocument(
      document,
      fitted.map((own, i) => (fits(own, read[i]) ? own : read[i])),
      { to },
    );
  }
}

function saveAnew(document: Document, sentences: readonly Sentence[], to: string): Promise<Saved> {
  const { writingSystem, glossLanguage, translationLanguage } = document.choices ?? {};
  return saveSentences(sentences, { writingSystem, glossLanguage, translationLanguage, to });
}

function rewritten({ skipped = [] }: Document): Problem {
  const unread = skipped.length > 0 ? ` (${skipped.join('; ')})` : '';
  return {
    code: 'rewritten',
    message:
      'Some words or sentences were changed in a way that the original file has no place for, so ' +
      `this is a new file. It has all your work, but not what Glosskit does not read${unread}.`,
    remedy: 'Keep the original too.',
  };
}

async function inOwnFormat(document: Document, sentences: readonly Sentence[]): Promise<Exported> {
  const read = document.sentences;
  const fitted = counterparts(read, sentences);
  const saved = await saveInPlace(document, fitted);
  const hasArrived = (sentence: Sentence, i: number): boolean =>
    sentence === fitted[i] &&
    [read[i], saved.sentences[i]].some((own) => wordingOf(own) === wordingOf(sentence));
  if (sentences.length === read.length && sentences.every(hasArrived)) {
    return { bytes: saved.bytes, problems: saved.problems, isWhole: isLossless(saved) };
  }
  const anew = await saveAnew(document, sentences, document.format);
  const problems = [rewritten(document), ...anew.problems];
  return { bytes: anew.bytes, problems, isWhole: isLossless(anew), inPlace: saved.bytes };
}

async function inStandIn(document: Document, sentences: readonly Sentence[]): Promise<Saved> {
  let saved = await saveAnew(document, sentences, STAND_INS[0]);
  for (const to of STAND_INS.slice(1)) {
    if (!isLossless(saved)) saved = await saveAnew(document, sentences, to);
  }
  return saved;
}

/** Writes a text into a copy of its source or, with `to`, as a new file in that format. */
export async function exportText(
  source: Source,
  sentences: readonly Sentence[],
  to?: string,
): Promise<Exported> {
  const document = await documentIn(source);
  const canUpdate = !FOR_READING.includes(document.format);
  if (canUpdate && (to ?? document.format) === document.format) {
    return inOwnFormat(document, sentences);
  }
  const saved = await (to ? saveAnew(document, sentences, to) : inStandIn(document, sentences));
  const { bytes, format, problems } = saved;
  const isReadable = FORMAT_NAMES.includes(format) && !FOR_READING.includes(format);
  return {
    bytes,
    extension: extensionOf(format),
    problems,
    isWhole: isReadable && isLossless(saved),
  };
}
