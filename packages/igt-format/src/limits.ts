import { GlosskitError } from '@glosskit/core';
import { splitAtSpaces } from './labels.js';
import type { Sentence, Word } from './model.js';

export const LIMITS = {
  fileBytes: 400 * 1024 * 1024,
  sentenceWords: 5000,
  wordCharacters: 500,
  translationCharacters: 50_000,
} as const;

function lengthOf(word: Word): number {
  const segmented = word.morphs.reduce((sum, morph) => sum + (morph.form.length || 1), 0);
  const glossed = word.morphs.reduce((most, morph) => Math.max(most, morph.gloss?.length ?? 0), 0);
  return Math.max(word.form.length, segmented, glossed, word.gloss?.length ?? 0);
}

/** Refuses a sentence past {@link LIMITS}. */
export function assertWithinLimits(sentence: Sentence): void {
  const { words, translation = '', unalignedGloss = '', line } = sentence;
  // A line that does not align with the words escapes their limits.
  const looseGlosses = splitAtSpaces(unalignedGloss);
  const count = Math.max(words.length, looseGlosses.length);
  const refuse = (message: string, remedy: string): never => {
    throw new GlosskitError({ code: 'too-large', message, remedy, line });
  };
  if (count > LIMITS.sentenceWords) {
    refuse(
      `This sentence has ${count} words; the limit is ${LIMITS.sentenceWords}.`,
      'Split it into shorter sentences.',
    );
  }
  if (translation.length > LIMITS.translationCharacters) {
    refuse(
      `This translation is longer than the limit of ${LIMITS.translationCharacters} characters.`,
      'Give each sentence its own translation.',
    );
  }
  const lengths = words.map(lengthOf).concat(looseGlosses.map((gloss) => gloss.length));
  if (lengths.some((length) => length > LIMITS.wordCharacters)) {
    refuse(
      `A word or gloss is longer than the limit of ${LIMITS.wordCharacters} characters.`,
      'Put spaces between the words, or remove it.',
    );
  }
}
