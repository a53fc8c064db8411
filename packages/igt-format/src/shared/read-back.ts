// A mark has a checksum of its word, so it must describe the word as the file will give it back.
import { isGuessed } from '../guesses.js';
import { isPunctuation } from '../labels.js';
import type { Lines, Morph, Sentence, Word } from '../model.js';
import { isModels } from '../values.js';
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

/** A format may have to respell the name of a line. */
const nameOf = (line: string): string => line.replace(/[\s\\]/g, '_').toLowerCase();

function linesWithOrigins(
  lines: Lines | undefined,
  meant: readonly (Word | Morph)[],
): Lines | undefined {
  if (!lines) return undefined;
  const guessed = meant.flatMap((owner) =>
    Object.entries(owner.lines ?? {}).flatMap(([name, { origin }]) =>
      origin === 'model' ? nameOf(name) : [],
    ),
  );
  return Object.fromEntries(
    Object.entries(lines).map(([name, { value }]) => [
      name,
      { value, origin: guessed.includes(nameOf(name)) ? 'model' : undefined },
    ]),
  );
}

const hasGuessedCategory = (morph: Morph): boolean => morph.partOfSpeechOrigin === 'model';

/** The word as it reads back, with the origins of the one that was meant. It is only for marking. */
export function withOriginsOf(read: Word, meant: Word | undefined): Word {
  const { form, gloss } = read;
  // Only the analysis of a person's word counts, to tell it from an equal guess.
  if (!meant || !isGuessed(meant)) {
    const morphs = read.morphs.map(({ form, boundary, gloss }) => ({ form, boundary, gloss }));
    return { form, gloss, morphs };
  }
  const isDividedAlike = meant.morphs.length === read.morphs.length;
  const morphs = read.morphs.map(({ form, boundary, gloss, partOfSpeech, lines }, i): Morph => {
    const sources = isDividedAlike ? [meant.morphs[i]] : meant.morphs;
    return {
      form,
      boundary,
      gloss,
      origin: sources.some(isModels) ? 'model' : undefined,
      partOfSpeech,
      partOfSpeechOrigin: sources.some(hasGuessedCategory) ? 'model' : undefined,
      lines: linesWithOrigins(lines, sources),
    };
  });
  return {
    form,
    gloss,
    morphs,
    meaning: read.meaning,
    partOfSpeech: read.partOfSpeech,
    origin: morphs.length > 0 ? meant.origin : undefined,
    meaningOrigin: meant.meaningOrigin,
    partOfSpeechOrigin: meant.partOfSpeechOrigin,
    lines: linesWithOrigins(read.lines, [meant]),
  };
}

/** The note for a sentence that is written so that it reads back as `read`. */
export function noteFor(
  read: readonly Word[],
  meant: Pick<Sentence, 'words' | 'synthetic'>,
): string {
  if (!meant.words.some(isGuessed)) return guessNote(meant);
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
      else if (morph.lexemeOrigin) delete morph.lexemeOrigin;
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

/** The marks with checksums in a note to which a person has added words. They still count. */
export const marksAmong = (text: string): string =>
  text
    .split(/[\s\]]+/)
    .filter((token) => token.includes('#') && ENTRY.test(token))
    .join(' ');

/** What a person has added to a note. */
export const remarkIn = (text: string): string =>
  isNote(text)
    ? ''
    : text
        .split(/\s+/)
        .filter((token) => token && !ENTRY.test(token))
        .join(' ');
