import type { Glosser, GlossOptions } from '../glosser.js';
import type { Sentence } from '../model.js';

export interface StreamOptions {
  /** How many sentences are read before any is glossed: 1,000, or fewer if they have 10,000 words. */
  window?: number;
  /** The number of words at which a window ends. */
  windowWords?: number;
}

const WINDOW_SENTENCES = 1000;
const WINDOW_WORDS = 10_000;

export async function* windowsOf(
  sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
  { window: size = WINDOW_SENTENCES, windowWords = WINDOW_WORDS }: StreamOptions,
): AsyncGenerator<Sentence[]> {
  let window: Sentence[] = [];
  let words = 0;
  for await (const sentence of sentences) {
    window.push(sentence);
    words += sentence.words.length;
    if (window.length < size && words < windowWords) continue;
    yield window;
    [window, words] = [[], 0];
  }
  if (window.length > 0) yield window;
}

/** Glosses a text of any length, one window at a time. Progress gives the unknown total as 0. */
export type GlossStream = (
  sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
  options?: GlossOptions & StreamOptions,
) => AsyncGenerator<Sentence, void>;

/** Makes a `glossStream` from a `gloss`. */
export function streamOf(gloss: Glosser['gloss']): GlossStream {
  return async function* (sentences, { onProgress, ...options } = {}) {
    let done = 0;
    for await (const window of windowsOf(sentences, options)) {
      yield* await gloss(window, options);
      onProgress?.({ stage: 'Glossing', done: (done += window.length), total: 0 });
    }
  };
}
