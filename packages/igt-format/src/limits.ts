import { GlosskitError } from '@glosskit/core';
import { splitAtSpaces } from './labels.js';
import type { Sentence, Word } from './model.js';

export const LIMITS = {
  fileBytes: 400 * 1024 * 1024,
  /** FLExText, ELAN and JSON Lines in UTF-8, which are never held as one string. */
  longFileBytes: 1024 * 1024 * 1024,
  fileWords: 1_000_000,
  fileMorphs: 3_000_000,
  fileSentences: 1_000_000,
  /** Of sentences and their translations. */
  fileCharacters: 100_000_000,
  /** Forms, glosses and so on, on all the lines of a file that is not XML or JSON Lines. */
  fileTokens: 12_000_000,
  fileLines: 3_000_000,
  sentenceWords: 5000,
  wordCharacters: 500,
  translationCharacters: 50_000,
} as const;

export function tooLarge(what: string, limit: number): GlosskitError {
  return new GlosskitError({
    code: 'too-large',
    message: `The file is past the limit of ${limit.toLocaleString('en')} ${what}.`,
    remedy: 'Split it into smaller files, and give their folder.',
  });
}

/** Refuses, without parsing it, a text whose sentences would not fit in memory. */
export function assertTextWithinLimits(source: string): void {
  if (source.length <= LIMITS.fileLines || /^\s*(?:<|\{\s*")/.test(source)) return;
  let [tokens, lines, wasInToken] = [0, 0, false];
  for (let i = 0; i < source.length; i++) {
    const character = source[i];
    const isInToken = character > ' ' && character !== '-';
    if (isInToken && !wasInToken && ++tokens > LIMITS.fileTokens)
      throw tooLarge('words, morphs and glosses', LIMITS.fileTokens);
    if (character === '\n' && ++lines > LIMITS.fileLines) throw tooLarge('lines', LIMITS.fileLines);
    wasInToken = isInToken;
  }
}

/** Counts a file's sentences, and refuses them as soon as they are past {@link LIMITS}, alone or together. */
export class CorpusSize {
  private sentences = 0;
  private words = 0;
  private morphs = 0;
  private characters = 0;

  add(sentence: Sentence): Sentence {
    assertWithinLimits(sentence);
    for (const { morphs } of sentence.words) this.morphs += morphs.length;
    this.words += sentence.words.length;
    if (this.words > LIMITS.fileWords) throw tooLarge('words', LIMITS.fileWords);
    if (this.morphs > LIMITS.fileMorphs) throw tooLarge('morphs', LIMITS.fileMorphs);
    this.characters += sentence.text.length + (sentence.translation?.length ?? 0);
    if (this.characters > LIMITS.fileCharacters)
      throw tooLarge('characters of text and translation', LIMITS.fileCharacters);
    if (++this.sentences > LIMITS.fileSentences) throw tooLarge('sentences', LIMITS.fileSentences);
    return sentence;
  }
}

export function assertCorpusWithinLimits(sentences: readonly Sentence[]): void {
  const size = new CorpusSize();
  for (const sentence of sentences) size.add(sentence);
}

function isTooLong({ form, gloss = '', morphs }: Word): boolean {
  let [segmented, longest] = [0, Math.max(form.length, gloss.length)];
  for (const morph of morphs) {
    segmented += morph.form.length || 1;
    longest = Math.max(longest, morph.gloss?.length ?? 0);
  }
  return Math.max(segmented, longest) > LIMITS.wordCharacters;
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
  if (words.some(isTooLong) || looseGlosses.some(({ length }) => length > LIMITS.wordCharacters)) {
    refuse(
      `A word or gloss is longer than the limit of ${LIMITS.wordCharacters} characters.`,
      'Put spaces between the words, or remove it.',
    );
  }
}
