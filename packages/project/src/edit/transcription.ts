// Keeps a sentence's text and its words in step when a person mends either.
import { isPunctuation, splitAtSpaces } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { diffArrays, diffChars } from 'diff';
import { splitMarks } from '../review/words.js';
import { reworded } from './rewording.js';

export interface Span {
  start: number;
  end: number;
}

/** Where each word stands in the text, unless the text is spelt otherwise than the words. */
export function spansOf({ text, words }: Sentence): Span[] | undefined {
  const folded = text.toLowerCase().length === text.length ? text.toLowerCase() : text;
  const spans: Span[] = [];
  let end = 0;
  for (const { form } of words) {
    const found = [text.indexOf(form, end), folded.indexOf(form.toLowerCase(), end)];
    const start = Math.min(...found.filter((at) => at >= 0));
    if (start === Infinity || /[\p{L}\p{N}]/u.test(text.slice(end, start))) return undefined;
    end = start + form.length;
    spans.push({ start, end });
  }
  return /[\p{L}\p{N}]/u.test(text.slice(end)) ? undefined : spans;
}

/** Gives the words of a token, treating its punctuation as the sentence does. */
function punctuationHabit({ text, words }: Sentence): (token: string) => string[] {
  const hasMarks = (token: string): boolean => splitMarks(token)[1] !== token;
  if (words.some(({ form }) => hasMarks(form) && !isPunctuation(form))) return (token) => [token];
  if (words.some(({ form }) => isPunctuation(form))) return (token) => splitMarks(token);
  return splitAtSpaces(text).some(hasMarks)
    ? (token) => [splitMarks(token)[1]]
    : (token) => [token];
}

/** The new text with a space wherever two words met without one, as in a script with no spaces. */
function withCuts(old: string, spans: readonly Span[], text: string): string {
  const isLetter = (at: number): boolean => !isPunctuation(old.charAt(at));
  const cuts = new Set(
    spans.flatMap(({ start }, i) =>
      spans[i - 1]?.end === start && isLetter(start - 1) && isLetter(start) ? start : [],
    ),
  );
  if (cuts.size === 0) return text;
  let [at, result] = [0, ''];
  for (const { value, added, removed } of diffChars(old, text)) {
    for (const unit of value.split('')) {
      if (!added && cuts.has(at++)) result += ' ';
      if (!removed) result += unit;
    }
  }
  return result;
}

/** Words that stay keep their analyses, and the others are split, joined or respelt. */
function withForms(words: readonly Word[], forms: string[]): Word[] {
  const result: Word[] = [];
  let [gone, come, at]: [Word[], string[], number] = [[], [], 0];
  const flush = (): void => {
    result.push(...reworded(gone, come));
    [gone, come] = [[], []];
  };
  const old = words.map(({ form }) => form);
  for (const { added, removed, count, value } of diffArrays(old, forms)) {
    if (added) come = value;
    else if (removed) gone = words.slice(at, at + count);
    else {
      flush();
      result.push(...words.slice(at, at + count));
    }
    if (!added) at += count;
  }
  flush();
  return result;
}

/** The sentence with another transcription. Words that are spelt apart from the text stay. */
export function retranscribed(sentence: Sentence, typed: string): Sentence {
  const text = splitAtSpaces(typed).join(' ');
  if (text === splitAtSpaces(sentence.text).join(' ')) return sentence;
  const spans = spansOf(sentence);
  if (!spans) return { ...sentence, text };
  const tokens = splitAtSpaces(withCuts(sentence.text, spans, text));
  const forms = tokens.flatMap(punctuationHabit(sentence)).filter((form) => form !== '');
  return { ...sentence, text, words: withForms(sentence.words, forms) };
}

/** Puts other words in the place of `count` words, in the text too where they can be found there. */
export function respelt(sentence: Sentence, at: number, count: number, typed: string): Sentence {
  const forms = splitAtSpaces(typed);
  const spans = spansOf(sentence);
  const { text, words } = sentence;
  const next = reworded(words.slice(at, at + count), forms);
  const pieces = spans && [
    text.slice(0, spans[at].start),
    forms.join(' '),
    text.slice(spans[at + count - 1].end),
  ];
  return {
    ...sentence,
    text: pieces ? splitAtSpaces(pieces.join('')).join(' ') : text,
    words: words.toSpliced(at, count, ...next),
  };
}
