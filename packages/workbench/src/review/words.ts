import { formatGloss, formatSegmentation, isGuessed, isPunctuation } from '@glosskit/igt-format';
import { matchKey, UNKNOWN_GLOSS } from '@glosskit/igt-format';
import type { Morph, Sentence, Word } from '@glosskit/igt-format';

export type Status = 'punctuation' | 'reviewed' | 'guessed' | 'doubtful' | 'unglossed';

/** Apostrophes and colons are left on, since they can be letters. */
const EDGE_MARKS = /^[.,;!?¡¿"“”„«»()[\]…]+|[.,;!?"“”«»()[\]…]+$/g;

/** Under this key a word's occurrences meet, whatever their capitals and punctuation. */
export function keyOf({ form }: Pick<Word, 'form'>): string {
  return matchKey(form.replace(EDGE_MARKS, '').toLowerCase());
}

export function analysisKey(analysis: Pick<Word, 'morphs' | 'gloss'>): string {
  return matchKey(`${formatSegmentation(analysis.morphs)} ${formatGloss(analysis)}`);
}

const isOpen = ({ gloss, origin }: Morph): boolean =>
  gloss === undefined || (gloss === UNKNOWN_GLOSS && origin === 'model');

/** Whether every morph has a gloss that could be approved. */
export function isComplete({ morphs }: Pick<Word, 'morphs'>): boolean {
  return morphs.length > 0 && !morphs.some(isOpen);
}

export function statusOf(word: Word, doubtBelow: number): Status {
  if (isPunctuation(word.form)) return 'punctuation';
  if (!isGuessed(word)) {
    if (isComplete(word) || (word.gloss && word.morphs.length === 0)) return 'reviewed';
    // A gloss that does not align with its morphs needs a look.
    return word.gloss ? 'doubtful' : 'unglossed';
  }
  return isComplete(word) && (word.confidence ?? 0) >= doubtBelow ? 'guessed' : 'doubtful';
}

/** A gloss line that does not align with the words must be mended in its file. */
export function isEditable(sentence: Sentence, word: Word): boolean {
  return sentence.unalignedGloss === undefined && !isPunctuation(word.form);
}

const edgesOf = ({ morphs }: Word): string =>
  formatSegmentation(morphs).match(EDGE_MARKS)?.join(' ') ?? '';

/** Whether `analysed` could replace a guess without changing anything that a person gave. */
export function canReplace(analysed: Word, guess: Word, given: Word): boolean {
  const agrees = ({ form, gloss }: Morph, i: number): boolean =>
    matchKey(form) === matchKey(analysed.morphs[i].form) &&
    (gloss === undefined || gloss === analysed.morphs[i].gloss);
  const keepsMorphs =
    given.morphs.length === 0 ||
    (given.morphs.length === analysed.morphs.length && given.morphs.every(agrees));
  const keepsGloss = given.gloss === undefined || given.gloss === formatGloss(analysed);
  // Some corpora keep punctuation on the segmentation line, and it must not be copied.
  const keepsMarks = guess.form === analysed.form || edgesOf(guess) === edgesOf(analysed);
  return keepsMorphs && keepsGloss && keepsMarks;
}
