import type { Morph, Sentence, Word } from './model.js';

/** Whether a model made any part of the word's analysis. */
export function isGuessed(word: Word): boolean {
  return word.origin === 'model' || word.morphs.some((morph) => morph.origin === 'model');
}

function unglossed(morph: Morph): Morph {
  const { gloss, origin, confidence, alternatives, lexeme, partOfSpeech, ...rest } = morph;
  return rest;
}

function wordWithoutGuesses(word: Word): Word {
  if (!isGuessed(word)) return word;
  const { origin, confidence, alternatives, meaningOrigin, ...rest } = word;
  if (meaningOrigin === 'model') delete rest.meaning;
  const morphs = word.morphs.map((morph) => (morph.origin === 'model' ? unglossed(morph) : morph));
  const personGlossed = word.morphs.some(
    (morph) => morph.gloss !== undefined && morph.origin !== 'model',
  );
  return { ...rest, morphs: origin === 'model' && !personGlossed ? [] : morphs };
}

/** The sentence with only what people supplied. */
export function withoutGuesses(sentence: Sentence): Sentence {
  return { ...sentence, words: sentence.words.map(wordWithoutGuesses) };
}

/** The word with its analysis recorded as a person's. */
export function approved(word: Word): Word {
  const { origin, confidence, alternatives, meaningOrigin, ...rest } = word;
  const morphs = word.morphs.map(({ origin, confidence, alternatives, ...morph }) => morph);
  return { ...rest, morphs };
}

/** The sentence with its glosses removed, and its segmentation too if asked, for testing a model. */
export function covered(sentence: Sentence, options: { segmentation?: boolean } = {}): Sentence {
  const { unalignedGloss, ...rest } = sentence;
  const words = sentence.words.map(({ form, morphs }) => ({
    form,
    morphs: options.segmentation ? [] : morphs.map(unglossed),
  }));
  return { ...rest, words };
}
