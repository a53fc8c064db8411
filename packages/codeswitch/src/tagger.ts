import { Pacer, type TaskOptions } from '@glosskit/core';
import { decodeLayers, type LayerScores } from './decode.js';
import type { Sentence, TaggedSentence } from './model.js';
import type { Scheme } from './scheme.js';

/** What every kind of code-switching model offers. */
export interface Tagger {
  readonly scheme: Scheme;
  /** Each token's probabilities in each layer. Labels on the tokens are ignored. */
  score(sentences: readonly Sentence[], options?: TaskOptions): Promise<LayerScores[]>;
  /**
   * Returns copies of the sentences with their gaps filled. Labels already there are kept: to
   * evaluate a model, tag the gold `withoutLabels`.
   */
  tag(sentences: readonly Sentence[], options?: TaskOptions): Promise<TaggedSentence[]>;
  /** Whether a person's labels for these very tokens were among what it learnt from. */
  wasTaught?(sentence: Sentence): boolean;
  dispose?(): Promise<void>;
}

const BATCH_SENTENCES = 512;

/** Implements {@link Tagger.tag} for a model that can score. It holds one batch's scores at a time. */
export async function tagByScores(
  model: Pick<Tagger, 'scheme' | 'score'>,
  sentences: readonly Sentence[],
  { onProgress, signal }: TaskOptions = {},
): Promise<TaggedSentence[]> {
  const pacer = new Pacer({ signal });
  const tagged: TaggedSentence[] = [];
  for (let first = 0; first < sentences.length; first += BATCH_SENTENCES) {
    await pacer.pause();
    const batch = sentences.slice(first, first + BATCH_SENTENCES);
    const scores = await model.score(batch, {
      signal,
      onProgress: ({ done, total }) => {
        const scored = total > 0 ? Math.floor((batch.length * done) / total) : 0;
        onProgress?.({ stage: 'tagging', done: first + scored, total: sentences.length });
      },
    });
    tagged.push(...batch.map((sentence, at) => decodeLayers(sentence, scores[at], model.scheme)));
    onProgress?.({ stage: 'tagging', done: tagged.length, total: sentences.length });
  }
  return tagged;
}

export type SentenceSource = Iterable<Sentence> | AsyncIterable<Sentence>;

export interface StreamOptions extends TaskOptions {
  /** How many sentences to gather before tagging them. Default 64. */
  batchSize?: number;
}

/**
 * Tags any number of sentences with any tagger, holding one batch at a time. The total is unknown,
 * so progress gives it as 0.
 *
 * @example
 * for await (const sentence of tagStream(tagger, sentences)) console.log(formatBrackets(sentence));
 */
export async function* tagStream(
  tagger: Pick<Tagger, 'tag'>,
  sentences: SentenceSource,
  { batchSize = 64, signal, onProgress }: StreamOptions = {},
): AsyncGenerator<TaggedSentence> {
  let batch: Sentence[] = [];
  let done = 0;
  async function flush(): Promise<TaggedSentence[]> {
    const tagged = await tagger.tag(batch, { signal });
    batch = [];
    onProgress?.({ stage: 'tagging', done: (done += tagged.length), total: 0 });
    return tagged;
  }
  for await (const sentence of sentences) {
    if (batch.push(sentence) >= batchSize) yield* await flush();
  }
  if (batch.length > 0) yield* await flush();
}
