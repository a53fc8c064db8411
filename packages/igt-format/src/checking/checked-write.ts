// Every file is read back and compared with what was meant, before anyone can save it.
import { GlosskitError, type Problem } from '@glosskit/core';
import type { Corpus, WriteOptions } from '../format.js';
import { isGuessed, withoutGuesses } from '../guesses.js';
import type { Sentence } from '../model.js';
import { REMOVALS } from './compare-values.js';
import { differencesOf, isSameText } from './compare.js';
import type { Difference } from './differences.js';
import { Losses } from './losses.js';
import { waitFor, type Steps } from './steps.js';

/** A format with its settings, seen as a way to write sentences and read them back. */
export interface Medium<Content> {
  format: string;
  write(sentences: readonly Sentence[], options: WriteOptions): Content | Promise<Content>;
  read(content: Content): Corpus | Promise<Corpus>;
  /** The user asked for guesses to be written as approved. */
  approvesGuesses?: boolean;
}

export interface Written<Content> {
  content: Content;
  /** As they were read back. */
  sentences: readonly Sentence[];
  problems: Problem[];
}

/** A fault that breaks the file's structure hides those after it, and so takes a round of its own. */
const MOST_ROUNDS = 12;

function* attempt<Content>(
  medium: Medium<Content>,
  sentences: readonly Sentence[],
): Steps<Written<Content>> {
  const problems: Problem[] = [];
  const onProblem = (problem: Problem): void => void problems.push(problem);
  const content = yield* waitFor(medium.write(sentences, { onProblem }));
  try {
    return { content, problems, sentences: (yield* waitFor(medium.read(content))).sentences };
  } catch (error) {
    if (error instanceof GlosskitError) throw unwritable(medium, error.message);
    throw error;
  }
}

function unwritable({ format }: Medium<unknown>, cause: string): GlosskitError {
  return new GlosskitError({
    code: 'write-check',
    message: `Nothing was written, because the ${format} file would not read back. ${cause}`,
    remedy: 'Write another format.',
    option: 'to',
  });
}

function compare(medium: Medium<unknown>, meant: Sentence, read: Sentence): Difference[] {
  const differences = differencesOf(meant, read);
  if (!medium.approvesGuesses) return differences;
  return differences.filter(({ how, what }) => how !== 'approved' && what !== REMOVALS);
}

/** Finds what the update got wrong, as against a change that the format has no place for. */
function faultOf(
  differences: readonly Difference[],
  meant: Sentence,
  original: Sentence,
): Difference | undefined {
  const asked = new Set(differencesOf(meant, original).map(({ what }) => what));
  // Where a file makes a word's spelling from its morphs, new morphs respell it.
  if (asked.has('morphs') || asked.has('segmentations')) asked.add('spellings of words');
  return differences.find(
    ({ how, what, isGuess }) =>
      how === 'wrong' || how === 'approved' || (how === 'lost' && !isGuess && !asked.has(what)),
  );
}

function notWritten({ what }: Difference, { line }: Sentence): Problem {
  return {
    code: 'not-written',
    message: `This sentence was left as it was, because its ${what} would not read back rightly.`,
    remedy: 'Check that its lines align, or write another format.',
    line,
  };
}

const isChanged = (meant: Sentence, original: Sentence): boolean =>
  differencesOf(meant, original).length > 0;

/** Updates `source`. A sentence that does not come back is left as it was, and reported. */
export function* checkedUpdate<Content>(
  medium: Medium<Content>,
  source: Content,
  sentences: readonly Sentence[],
): Steps<Written<Content>> {
  const meant = [...sentences];
  const left = new Map<number, Problem>();
  // Callers may have edited the sentences that they read, so these are read anew, and only at need.
  let originals: readonly Sentence[] | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const written = yield* attempt(medium, meant);
    const isWhole = written.sentences.length === meant.length;
    const losses = new Losses();
    let isRight = isWhole;
    for (const [i, sentence] of meant.entries()) {
      const read = written.sentences.at(i) ?? { text: '', words: [] };
      const differences = compare(medium, sentence, read);
      // A guess that has no place in the file costs the person nothing.
      const serious = differences.filter(
        ({ how, isGuess }) => !isGuess || how === 'wrong' || how === 'approved',
      );
      if (serious.length === 0) continue;
      originals ??= (yield* waitFor(medium.read(source))).sentences;
      const before = originals;
      const fault = faultOf(serious, sentence, before[i]);
      if (!fault) {
        losses.addAll(serious, sentence.line);
        continue;
      }
      // An untouched sentence can be spoilt only by a change near it.
      const blamed = meant.findLastIndex((own, at) => at <= i && isChanged(own, before[at]));
      if (blamed < 0 && isRight) throw unwritable(medium, `Its ${fault.what} differ.`);
      if (blamed === i || (blamed >= 0 && (isRight || !isWhole))) {
        left.set(blamed, notWritten(fault, before[blamed]));
        meant[blamed] = before[blamed];
      }
      isRight = false;
      if (!isWhole) break;
    }
    if (!isRight) continue;
    const reports = [...left].sort(([a], [b]) => a - b).map(([, problem]) => problem);
    const problems = [...reports, ...written.problems, ...losses.problems(medium.format)];
    return { ...written, problems };
  }
  throw unwritable(medium, 'Its sentences differ.');
}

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

/** Writes a new file, and counts what it could not hold. A guess that it cannot mark is left out. */
export function* checkedConversion<Content>(
  medium: Medium<Content>,
  sentences: readonly Sentence[],
  losses = new Losses(),
): Steps<Written<Content>> {
  const written = yield* attempt(medium, sentences);
  const read = counterparts(sentences, written.sentences);
  const differences = sentences.map((meant, i) => read[i] && compare(medium, meant, read[i]));
  // A guess that came back altered has lost its mark too.
  const isUnsafe = (sentence: Sentence, i: number): boolean =>
    sentence.words.some(isGuessed) &&
    !!differences[i]?.some(
      ({ how, isGuess }) => isGuess && (how === 'approved' || how === 'wrong'),
    );
  if (sentences.some(isUnsafe)) {
    const safe = sentences.map((own, i) => (isUnsafe(own, i) ? unguessed(own, losses) : own));
    return yield* checkedConversion(medium, safe, losses);
  }
  sentences.forEach(({ line }, i) => {
    if (differences[i]) losses.addAll(differences[i], line);
    else losses.add('sentences', line);
  });
  return { ...written, problems: [...written.problems, ...losses.problems(medium.format)] };
}
