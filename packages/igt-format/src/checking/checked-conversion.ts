// A new file is read back and compared with what was meant, before anyone can save it.
import { isGuessed, withoutGuesses } from '../guesses.js';
import type { Sentence } from '../model.js';
import { isSameText } from './compare.js';
import { Losses } from './losses.js';
import { compare, writeAndRead, type Medium, type Written } from './read-back.js';
import type { Steps } from './steps.js';

/** How far ahead to look for a sentence, where a format has dropped or divided some. */
const LOOKAHEAD = 20;

function counterparts(
  meant: readonly Sentence[],
  read: readonly Sentence[],
): readonly (Sentence | undefined)[] {
  if (meant.length === read.length) return read;
  let next = 0;
  return meant.map((sentence) => {
    const ahead = read.slice(next, next + LOOKAHEAD).findIndex((own) => isSameText(sentence, own));
    return ahead < 0 ? undefined : read[(next += ahead + 1) - 1];
  });
}

/** Takes out every guess, even morphs on which a person has put values. */
function unguessed(sentence: Sentence, losses: Losses): Sentence {
  losses.add('guessed words', sentence.line, sentence.words.filter(isGuessed).length);
  const words = withoutGuesses(sentence).words.map(({ origin, ...word }) => {
    if (origin !== 'model') return word;
    losses.add('values on guessed morphs', sentence.line);
    return { ...word, morphs: [] };
  });
  return { ...sentence, words };
}

/** Writes once. Returns the sentences to write in their place, if a guess would pass for a person's. */
function* attempt<Content>(
  medium: Medium<Content>,
  sentences: readonly Sentence[],
  losses: Losses,
): Steps<Written<Content> | Sentence[]> {
  const written = yield* writeAndRead(medium, sentences);
  const read = counterparts(sentences, written.sentences);
  const differences = sentences.map((meant, i) => read[i] && compare(medium, meant, read[i]));
  // A guess that came back altered has lost its mark too.
  const isUnsafe = (sentence: Sentence, i: number): boolean =>
    !!differences[i]?.some(
      ({ how, isGuess }) => isGuess && (how === 'approved' || how === 'wrong'),
    ) && sentence.words.some(isGuessed);
  if (sentences.some(isUnsafe))
    return sentences.map((own, i) => (isUnsafe(own, i) ? unguessed(own, losses) : own));
  sentences.forEach(({ line }, i) => {
    if (differences[i]) losses.addAll(differences[i], line);
    else losses.add('sentences', line);
  });
  return { ...written, problems: [...written.problems, ...losses.problems(medium.format)] };
}

/** Writes a new file, and counts what it could not hold. A guess that it cannot mark is left out. */
export function* checkedConversion<Content>(
  medium: Medium<Content>,
  sentences: readonly Sentence[],
): Steps<Written<Content>> {
  const losses = new Losses();
  let result = yield* attempt(medium, sentences, losses);
  while (Array.isArray(result)) result = yield* attempt(medium, result, losses);
  return result;
}
