import type { Problem, Progress, TaskOptions } from '@glosskit/core';
import { isGuess, withoutGuesses, withoutLabels } from '../guesses.js';
import type { Tagger } from '../tagger.js';
import { saveCorpus } from './files.js';
import { assertFitsInMemory } from './labels.js';
import { openParts } from './parts.js';
import type { Corpus, ReadOptions, WriteOptions } from './types.js';

export interface TagFileOptions extends TaskOptions {
  input?: ReadOptions;
  output?: Omit<WriteOptions, 'onProblem'>;
  /** Which labels to make again. By default none, and only the gaps are filled. */
  replace?: 'guesses' | 'all';
  /** Hears of faults in the input, and of what could not be written. */
  onProblem?: (problem: Problem) => void;
  /** The file's length in bytes, which progress is counted in. */
  size?: number;
  /** Hears the counts so far, after each part of the file. */
  onCounts?: (counts: TokenCounts) => void;
}

export interface TokenCounts {
  tokens: number;
  /** The tokens that kept a language from a person, and from an earlier guess. */
  byPerson: number;
  guessedEarlier: number;
}

/**
 * Tags a file, and yields the bytes of the result. Memory stays flat where {@link openParts} can
 * divide the file.
 *
 * @example
 * await pipeline(tagFile(tagger, createReadStream('posts.jsonl')), createWriteStream('out.jsonl'));
 */
export async function* tagFile(
  tagger: Pick<Tagger, 'tag'>,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  {
    input,
    output,
    replace,
    size = 0,
    signal,
    onProblem,
    onProgress,
    onCounts,
  }: TagFileOptions = {},
): AsyncGenerator<Uint8Array> {
  const counts = { tokens: 0, byPerson: 0, guessedEarlier: 0 };
  const prepare = ({ sentences }: Corpus) =>
    replace ? sentences.map(replace === 'all' ? withoutLabels : withoutGuesses) : sentences;
  let [firstSentence, arrived, finished] = [1, 0, 0];
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      arrived += chunk.length;
      yield chunk;
    }
  }
  const report = ({ stage, done, total }: Progress): void => {
    const share = total > 0 ? done / total : 1;
    onProgress?.({ stage, done: Math.round(finished + share * (arrived - finished)), total: size });
  };
  for await (const corpus of openParts(counted(), input, output)) {
    assertFitsInMemory(corpus.sentences.reduce((sum, { tokens }) => sum + tokens.length, 0));
    const sentences = prepare(corpus);
    for (const { tokens } of sentences) {
      counts.tokens += tokens.length;
      for (const token of tokens)
        if (token.language !== undefined) counts[isGuess(token) ? 'guessedEarlier' : 'byPerson']++;
    }
    const tagged = await tagger.tag(sentences, { signal, onProgress: report });
    finished = arrived;
    const { bytes, problems } = await saveCorpus(corpus, tagged, { ...output, firstSentence });
    firstSentence += sentences.length;
    for (const problem of [...corpus.problems, ...problems]) onProblem?.(problem);
    onCounts?.({ ...counts });
    yield bytes;
  }
}
