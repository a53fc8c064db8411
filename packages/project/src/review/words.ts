import { approved, copyWord, formatGloss, formatSegmentation } from '@glosskit/igt-format';
import { isGuessed, isPunctuation, matchKey, otherValues } from '@glosskit/igt-format';
import { UNKNOWN_GLOSS, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { memoised } from '../memo.js';

export type Status = 'punctuation' | 'reviewed' | 'guessed' | 'doubtful' | 'unglossed';

/** Apostrophes and colons are left on, since they can be letters. */
const IS_MARK = /[.,;!?¡¿"“”„«»()[\]…،؛؟。，！？।]/;

/** `«geldi,` gives `«`, `geldi` and `,`. */
export function splitMarks(token: string): [before: string, bare: string, after: string] {
  let [start, end] = [0, token.length];
  while (start < end && IS_MARK.test(token[start])) start++;
  while (end > start && IS_MARK.test(token[end - 1])) end--;
  return [token.slice(0, start), token.slice(start, end), token.slice(end)];
}

export const bareForm = (form: string): string => splitMarks(form)[1];

/** Under this key a word's occurrences meet, whatever their capitals and punctuation. */
export function keyOf({ form }: Pick<Word, 'form'>): string {
  return matchKey(bareForm(form).toLowerCase());
}

export const keysOf = memoised(({ words }: Sentence) => words.map(keyOf));

export function analysisKey(analysis: Pick<Word, 'morphs' | 'gloss'>): string {
  return matchKey(`${formatSegmentation(analysis.morphs)} ${formatGloss(analysis)}`);
}

/** The longest morph stands in for the stem. */
export function stemOf({ morphs }: Pick<Word, 'morphs'>): Morph | undefined {
  return morphs.reduce<Morph | undefined>(
    (longest, morph) => (morph.form.length > (longest?.form.length ?? 0) ? morph : longest),
    undefined,
  );
}

/** Whether the morph has no gloss that could be approved. */
export function isOpen({ gloss, origin }: Morph): boolean {
  return gloss === undefined || (gloss === UNKNOWN_GLOSS && origin === 'model');
}

export function isComplete({ morphs, gloss }: Pick<Word, 'morphs' | 'gloss'>): boolean {
  return gloss === undefined ? morphs.length > 0 && !morphs.some(isOpen) : morphs.length === 0;
}

export const isReviewed = (word: Word): boolean => isComplete(word) && !isGuessed(word);

export function statusOf(word: Word, doubtBelow: number): Status {
  if (word.form === '' || isPunctuation(word.form)) return 'punctuation';
  if (isGuessed(word)) {
    return isComplete(word) && (word.confidence ?? 0) >= doubtBelow ? 'guessed' : 'doubtful';
  }
  if (isComplete(word)) return 'reviewed';
  // A gloss that does not align with its morphs needs a look.
  return word.gloss === undefined ? 'unglossed' : 'doubtful';
}

/** The word as a person's, without the guesses that they could not see, or that say "unknown". */
export function approvedOn(lines: readonly string[], word: Word): Word {
  const copy = copyWord(word);
  for (const value of otherValues(copy)) {
    // A link with no headword holds only the morph's type, which its hyphens show.
    const isSeen = value.text === '' || lines.includes(value.line);
    if (value.origin === 'model' && (!isSeen || value.text === UNKNOWN_GLOSS)) value.remove();
  }
  for (const morph of copy.morphs.filter(isOpen)) delete morph.gloss;
  return approved(copy);
}

export interface TextProgress {
  words: number;
  reviewed: number;
}

export const progressInSentence = memoised(({ words }: Sentence): TextProgress => {
  const statuses = words.map((word) => statusOf(word, 0)).filter((own) => own !== 'punctuation');
  return { words: statuses.length, reviewed: statuses.filter((own) => own === 'reviewed').length };
});

export const progressOf = memoised((sentences: readonly Sentence[]): TextProgress => {
  const total = { words: 0, reviewed: 0 };
  for (const { words, reviewed } of sentences.map(progressInSentence)) {
    total.words += words;
    total.reviewed += reviewed;
  }
  return total;
});

/** The confidence of each guess. A word that is doubtful whatever the threshold has none. */
const confidencesIn = memoised(({ words }: Sentence) =>
  words.flatMap((word) => {
    if (statusOf(word, 0) === 'doubtful') return -1;
    return statusOf(word, 0) === 'guessed' ? (word.confidence ?? 0) : [];
  }),
);

export function countDoubtful(shown: readonly Sentence[], doubtBelow: number): number {
  let count = 0;
  for (const sentence of shown) {
    for (const confidence of confidencesIn(sentence)) if (confidence < doubtBelow) count++;
  }
  return count;
}
