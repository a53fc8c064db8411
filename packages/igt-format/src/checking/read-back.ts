import { GlosskitError, type Problem } from '@glosskit/core';
import type { WriteOptions } from '../format.js';
import type { Sentence } from '../model.js';
import { REMOVALS } from './compare-values.js';
import { differencesOf } from './compare.js';
import type { Difference } from './differences.js';
import { sharingWords } from './sharing.js';
import { waitFor, type Steps } from './steps.js';

interface Read {
  sentences: Iterable<Sentence>;
}

/** A format with its settings, seen as a way to write sentences and read them back. */
export interface Medium<Content> {
  format: string;
  write(sentences: readonly Sentence[], options: WriteOptions): Content | Promise<Content>;
  read(content: Content): Read | Promise<Read>;
  /** The user asked for guesses to be written as approved. */
  approvesGuesses?: boolean;
}

export interface Written<Content> {
  content: Content;
  /** As they were read back. They share the words that came back exactly as they were given. */
  sentences: readonly Sentence[];
  problems: Problem[];
}

/** Reads `content`, keeping no copy of the words that `known` has already. */
export function* readSharing<Content>(
  medium: Medium<Content>,
  content: Content,
  known: readonly Sentence[],
): Steps<Sentence[]> {
  return sharingWords((yield* waitFor(medium.read(content))).sentences, known);
}

export function unwritable({ format }: Medium<unknown>, cause: string): GlosskitError {
  return new GlosskitError({
    code: 'write-check',
    message: `Nothing was written, because the ${format} file would not read back. ${cause}`,
    remedy: 'Write another format.',
    option: 'to',
  });
}

export function* writeAndRead<Content>(
  medium: Medium<Content>,
  sentences: readonly Sentence[],
): Steps<Written<Content>> {
  const problems: Problem[] = [];
  const onProblem = (problem: Problem): void => void problems.push(problem);
  const content = yield* waitFor(medium.write(sentences, { onProblem }));
  try {
    return { content, problems, sentences: yield* readSharing(medium, content, sentences) };
  } catch (error) {
    if (error instanceof GlosskitError) throw unwritable(medium, error.message);
    throw error;
  }
}

export function compare(medium: Medium<unknown>, meant: Sentence, read: Sentence): Difference[] {
  const differences = differencesOf(meant, read);
  if (!medium.approvesGuesses) return differences;
  return differences.filter(({ how, what }) => how !== 'approved' && what !== REMOVALS);
}
