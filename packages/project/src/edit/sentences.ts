import { alignmentProblems, assertWithinLimits, isPunctuation } from '@glosskit/igt-format';
import { formatTiers, parseTiers, splitAtSpaces } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { withAnalysisOf } from '../review/occurrences.js';
import { refuse } from './refusal.js';
import { retranscribed, spansOf } from './transcription.js';

/** The lines of a sentence that a person can retype. The last two repair a misaligned one. */
export interface SentenceLines {
  text: string;
  translation: string;
  segmentation?: string;
  gloss?: string;
}

export function sentenceLines(sentence: Sentence): SentenceLines {
  const { text, translation = '', unalignedGloss } = sentence;
  if (unalignedGloss === undefined) return { text, translation };
  return {
    text,
    translation,
    segmentation: formatTiers(sentence).segmentation ?? '',
    gloss: unalignedGloss,
  };
}

function realigned(sentence: Sentence, { segmentation, gloss }: SentenceLines): Sentence {
  const text = sentence.words.map(({ form }) => form).join(' ');
  const parsed = parseTiers({ text, segmentation, gloss });
  const [problem] = parsed.unalignedGloss === undefined ? [] : alignmentProblems(parsed);
  if (problem) refuse(problem.code, problem.message, problem.remedy);
  const { unalignedGloss, ...rest } = sentence;
  const words = parsed.words.map((word, i) => {
    const old = sentence.words.at(i);
    return old?.form === word.form ? withAnalysisOf(word, old) : word;
  });
  return { ...rest, words };
}

export function assertHasWords(sentence: Sentence): void {
  assertWithinLimits(sentence);
  if (sentence.words.some(({ form }) => !isPunctuation(form))) return;
  refuse('empty-sentence', 'The sentence has no words.', 'Type some, or remove the sentence.');
}

/** The sentence with the lines that a person retyped. */
export function mended(sentence: Sentence, lines: SentenceLines): Sentence {
  // Comparing two texts costs more than their length, so one past the limits goes no further.
  assertHasWords(parseTiers({ text: lines.text }));
  const { translation: old, ...rest } = retranscribed(sentence, lines.text);
  const before = sentenceLines(sentence);
  const isSame = (line: keyof SentenceLines): boolean => lines[line] === before[line];
  const translation = isSame('translation') ? old : splitAtSpaces(lines.translation).join(' ');
  const next = translation ? { ...rest, translation } : rest;
  const isRepaired = lines.gloss !== undefined && (isSame('translation') || !isSame('gloss'));
  const result = isRepaired || !isSame('segmentation') ? realigned(next, lines) : next;
  assertHasWords(result);
  return result;
}

export function newSentence({ text, translation }: SentenceLines): Sentence {
  const sentence = parseTiers({ text: splitAtSpaces(text).join(' '), translation });
  assertHasWords(sentence);
  return { ...sentence, provisionalWords: true };
}

export function assertAligned({ unalignedGloss }: Sentence): void {
  if (unalignedGloss === undefined) return;
  refuse(
    'misaligned-sentence',
    'The glosses of this sentence do not line up with its words.',
    'Repair the sentence first.',
  );
}

const textOf = (words: readonly Word[]): string => words.map(({ form }) => form).join(' ');

/**
 * Starts a new sentence at a word. The translation stays with the first, and the time is shared
 * out by length.
 */
export function splitSentence(sentence: Sentence, at: number): [Sentence, Sentence] {
  assertAligned(sentence);
  const { translation, id, line, ...shared } = sentence;
  const { text, words, time } = sentence;
  const spans = spansOf(sentence);
  // An opening quotation mark goes with the word after it.
  while (spans && at > 0 && isPunctuation(words[at - 1].form)) {
    if (spans[at - 1].end < spans[at].start || !/\s/.test(text.charAt(spans[at - 1].start - 1)))
      break;
    at--;
  }
  const [before, after] = [words.slice(0, at), words.slice(at)];
  if (before.every(({ form }) => isPunctuation(form))) {
    refuse('nothing-to-split', 'The sentence already starts here.', 'Choose a later word.');
  }
  const gap = spans ? text.slice(spans[at - 1].end, spans[at].start) : '';
  const cut = spans && spans[at - 1].end + (gap.includes(' ') ? gap.indexOf(' ') : gap.length);
  const tokens = splitAtSpaces(text);
  const [head, tail] = cut
    ? [text.slice(0, cut), text.slice(cut)]
    : tokens.length === words.length
      ? [tokens.slice(0, at).join(' '), tokens.slice(at).join(' ')]
      : [text, textOf(after)];
  const first: Sentence = { ...sentence, text: head.trim(), words: before };
  const second: Sentence = { ...shared, text: tail.trim(), words: after };
  if (time) {
    const middle = time.start + Math.round(((time.end - time.start) * at) / words.length);
    first.time = { start: time.start, end: middle };
    second.time = { start: middle, end: time.end };
  }
  return [first, second];
}

export function joinSentences(first: Sentence, second: Sentence): Sentence {
  [first, second].forEach(assertAligned);
  if (first.speaker !== second.speaker) {
    refuse('other-speaker', 'These sentences have different speakers.', 'Leave them apart.');
  }
  const { provisionalWords, ...joined }: Sentence = {
    ...second,
    ...first,
    text: `${first.text} ${second.text}`,
    words: [...first.words, ...second.words],
  };
  if (first.translation && second.translation) {
    joined.translation = `${first.translation} ${second.translation}`;
  }
  if (first.metadata && second.metadata)
    joined.metadata = { ...second.metadata, ...first.metadata };
  if (first.time && second.time) {
    const times = [first.time, second.time].flatMap(({ start, end }) => [start, end]);
    joined.time = { start: Math.min(...times), end: Math.max(...times) };
  }
  assertWithinLimits(joined);
  return first.provisionalWords && second.provisionalWords
    ? { ...joined, provisionalWords }
    : joined;
}
