import type { Sentence, Word } from '@glosskit/igt-format';
import { keysOf } from './summaries.js';
import { isEditable } from './words.js';

export interface Place {
  sentence: number;
  word: number;
}

export const BEFORE_START: Place = { sentence: 0, word: -1 };

/** The nearest word after or before `from` that passes the test, if there is one. */
export function findPlace(
  sentences: readonly Sentence[],
  from: Place,
  step: 1 | -1,
  test: (word: Word) => boolean = () => true,
): Place | undefined {
  for (
    let sentence = from.sentence;
    sentence >= 0 && sentence < sentences.length;
    sentence += step
  ) {
    const { words } = sentences[sentence];
    const edge = step > 0 ? 0 : words.length - 1;
    const start = sentence === from.sentence ? from.word + step : edge;
    for (let word = start; word >= 0 && word < words.length; word += step) {
      if (isEditable(sentences[sentence], words[word]) && test(words[word]))
        return { sentence, word };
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
  const outside =
    step > 0
      ? BEFORE_START
      : { sentence: sentences.length - 1, word: sentences.at(-1)?.words.length ?? 0 };
  return findPlace(sentences, from, step, test) ?? findPlace(sentences, outside, step, test);
}

/** Where the word with this key can be edited. */
export function placesOf(key: string, sentences: readonly Sentence[]): Place[] {
  const places: Place[] = [];
  sentences.forEach((own, sentence) =>
    keysOf(own).forEach((candidate, word) => {
      if (candidate === key && isEditable(own, own.words[word])) places.push({ sentence, word });
    }),
  );
  return places;
}
