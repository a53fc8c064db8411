import type { Sentence } from '@glosskit/igt-format';

export interface StreamOptions {
  /** How many sentences are read before any is glossed: 1,000, or fewer if they have 10,000 words. */
  window?: number;
}

const WINDOW_SENTENCES = 1000;
const WINDOW_WORDS = 10_000;

export async function* windowsOf(
  sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
  { window: size = WINDOW_SENTENCES }: StreamOptions,
): AsyncGenerator<Sentence[]> {
  let window: Sentence[] = [];
  let words = 0;
  for await (const sentence of sentences) {
    window.push(sentence);
    words += sentence.words.length;
    if (window.length < size && words < WINDOW_WORDS) continue;
    yield window;
    [window, words] = [[], 0];
  }
  if (window.length > 0) yield window;
}
