// A mark has a checksum of its word, so it must describe the word as the file will give it back.
import { isPunctuation } from '../labels.js';
import type { Morph, Sentence, Word } from '../model.js';
import { copyWord, otherValues } from '../values.js';
import { applyGuessNote, guessNote } from './guess-notes.js';

/** For each word as read, the word that was meant. Formats differ in how they divide punctuation. */
export function pairWords(read: readonly Word[], meant: readonly Word[]): (Word | undefined)[] {
  if (read.length === meant.length) return [...meant];
  const isMark = (word?: Word): boolean => word !== undefined && isPunctuation(word.form);
  let next = 0;
  return read.map((word) => {
    if (isMark(word)) return isMark(meant[next]) ? meant[next++] : undefined;
    while (isMark(meant[next])) next++;
    return meant[next++];
  });
}

/** The word as it was read back, with the origins of the word that was meant. */
export function withOriginsOf(read: Word, meant: Word | undefined): Word {
  const word = copyWord(read);
  const isDividedAlike = meant?.morphs.length === word.morphs.length;
  const isGuess = (morph: Morph): boolean => morph.origin === 'model';
  word.origin = word.morphs.length > 0 ? meant?.origin : undefined;
  word.morphs.forEach((morph, i) => {
    delete morph.lexeme;
    const hasGuess = isDividedAlike ? isGuess(meant.morphs[i]) : meant?.morphs.some(isGuess);
    morph.origin = hasGuess ? 'model' : undefined;
  });
  const guesses = (meant ? otherValues(meant) : []).filter(({ origin }) => origin === 'model');
  const nameOf = (line: string): string => line.replace(/[\s\\]/g, '_').toLowerCase();
  for (const value of otherValues(word)) {
    const isMeant = guesses.some(
      ({ line, place }) =>
        nameOf(line) === nameOf(value.line) && (place === value.place || !isDividedAlike),
    );
    value.origin = isMeant ? 'model' : undefined;
  }
  return word;
}

/** The note for a sentence that is written so that it reads back as `read`. */
export function noteFor(
  read: readonly Word[],
  meant: Pick<Sentence, 'words' | 'synthetic'>,
): string {
  const pairs = pairWords(read, meant.words);
  const words = read.map((word, i) => withOriginsOf(word, pairs[i]));
  return guessNote({ words, synthetic: meant.synthetic });
}

/** Applies a note. The morph types that boundary marks show belong to whoever put the marks. */
export function applyNote(sentence: Pick<Sentence, 'words' | 'synthetic'>, note: string): void {
  if (note === '') return;
  applyGuessNote(sentence, note);
  for (const { origin, morphs } of sentence.words) {
    for (const morph of morphs) {
      if (origin === 'model' && morph.lexeme) morph.lexemeOrigin = 'model';
      else delete morph.lexemeOrigin;
    }
  }
}

const ENTRY = /^(synthetic|w\d+(:(all|none|[sg]|m\d+)(,([sg]|m\d+))*)?(#[0-9a-z]{4}\S*)?)[,;]?$/;

/** Whether text is a note of guesses, of any version, and not a person's own words. */
export const isNote = (text: string): boolean =>
  text
    .trim()
    .split(/\s+|[,;](?=w\d)/)
    .every((token) => ENTRY.test(token));

/** Whether text is a note that nobody could have typed for another purpose. */
export const isChecksummedNote = (text: string): boolean => text.includes('#') && isNote(text);
