import {
  isPunctuation,
  UNKNOWN_GLOSS,
  withoutGuesses,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';

/** The sentences of one file, or of any other named part of a corpus. */
export interface Text {
  name: string;
  sentences: readonly Sentence[];
}

/** Where something is. `sentence`, `word` and `morph` count from 0, and `line` from 1. */
export interface Place {
  file: string;
  line?: number;
  sentence: number;
  word?: number;
  /** Missing where the whole word is meant. */
  morph?: number;
}

/** A sentence, with where it comes from. */
export interface Passage {
  place: Place;
  sentence: Sentence;
}

/** The attested sentences, with only what people supplied. */
export function ownPassages(texts: readonly Text[]): Passage[] {
  return texts.flatMap(({ name: file, sentences }) =>
    sentences.flatMap((sentence, index) => {
      if (sentence.synthetic) return [];
      const place = { file, line: sentence.line, sentence: index };
      return { place, sentence: withoutGuesses(sentence) };
    }),
  );
}

/** Whether a gloss says something: it is not missing, unknown or a copy of punctuation. */
export function isTelling(form: string, gloss: string | undefined): gloss is string {
  return !!gloss && gloss !== UNKNOWN_GLOSS && !(isPunctuation(form) && isPunctuation(gloss));
}

/** Apostrophes and `:` are left on, since they can be letters. */
const PUNCTUATION = new Set('.,;!?¿¡…"“”„«»‹›()[]{}—،؟。、，');

/** A word without the punctuation that is attached to it. */
export function bareForm(form: string): string {
  let [start, end] = [0, form.length];
  while (start < end && PUNCTUATION.has(form[start])) start++;
  while (end > start && PUNCTUATION.has(form[end - 1])) end--;
  return start === end ? form : form.slice(start, end);
}

/** A word's morphs. A word that is glossed but not segmented counts as one. */
export function morphsOf({ form, morphs, gloss, partOfSpeech }: Word): Word['morphs'] {
  if (morphs.length > 0 || gloss === undefined) return morphs;
  return [{ form: bareForm(form), boundary: '', gloss, partOfSpeech }];
}
