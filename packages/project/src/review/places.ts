import { isPunctuation, type Sentence, type Word } from '@glosskit/igt-format';
import type { Place } from '../project.js';

export const BEFORE_START: Place = { sentence: 0, word: -1 };

const isWord = ({ form }: Word): boolean => form !== '' && !isPunctuation(form);

/** The nearest word after or before `from` that passes the test, if there is one. */
export function findPlace(
  sentences: readonly Sentence[],
  from: Place,
  step: 1 | -1,
  test: (word: Word) => boolean = () => true,
): Place | undefined {
  for (let at = from.sentence; at >= 0 && at < sentences.length; at += step) {
    const { words } = sentences[at];
    const edge = step > 0 ? 0 : words.length - 1;
    const start = at === from.sentence ? from.word + step : edge;
    for (let word = start; word >= 0 && word < words.length; word += step) {
      if (isWord(words[word]) && test(words[word])) return { sentence: at, word };
    }
  }
  return undefined;
}

/** Like {@link findPlace}, but goes on from the other end of the text. */
export function findPlaceAround(
  sentences: readonly Sentence[],
  from: Place,
  step: 1 | -1,
  test: (word: Word) => boolean,
): Place | undefined {
  const afterEnd = { sentence: sentences.length - 1, word: sentences.at(-1)?.words.length ?? 0 };
  const outside = step > 0 ? BEFORE_START : afterEnd;
  return findPlace(sentences, from, step, test) ?? findPlace(sentences, outside, step, test);
}

/** The place itself if a word is there, or else the nearest word. */
export function nearestWord(sentences: readonly Sentence[], place: Place): Place | undefined {
  if (sentences.length === 0) return undefined;
  const sentence = Math.min(place.sentence, sentences.length - 1);
  const word = Math.max(0, Math.min(place.word, sentences[sentence].words.length - 1));
  const before = findPlace(sentences, { sentence, word: word + 1 }, -1);
  if (before?.sentence === sentence) return before;
  return findPlace(sentences, { sentence, word }, 1) ?? before;
}

/** The first word of the next or the previous sentence that has one. */
export function neighbouringSentence(
  sentences: readonly Sentence[],
  sentence: number,
  step: 1 | -1,
): Place | undefined {
  const found = findPlace(sentences, { sentence, word: step > 0 ? Infinity : 0 }, step);
  return found && findPlace(sentences, { sentence: found.sentence, word: -1 }, 1);
}
