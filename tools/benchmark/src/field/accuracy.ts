import type { Glosser, Sentence } from '@glosskit/igt-format';
import type { Outcome } from '@glosskit/metrics';
import { inputFor, type Input } from '../glossing/measure.js';
import { glossesOf } from './corpora.js';

const HELD_FROM = 200;
const SCORED = 300;

/** Up to `size` of the first 200 sentences, or of two thirds if that is fewer, and the 300 after those. */
export function split(sentences: Sentence[], size: number): [train: Sentence[], gold: Sentence[]] {
  const end = Math.min(HELD_FROM, Math.floor((2 * sentences.length) / 3));
  return [sentences.slice(0, Math.min(size, end)), sentences.slice(end, end + SCORED)];
}

/** For each word: whether its glosses are right, and how sure the glosser was. */
export async function outcomesOf(
  glosser: Glosser,
  gold: Sentence[],
  input: Input,
): Promise<Outcome[]> {
  const predicted = await glosser.gloss(inputFor(gold, input), { minConfidence: 0 });
  return predicted.flatMap(({ words }, i) =>
    words.map((word, j) => ({
      confidence: word.confidence ?? 0,
      correct: glossesOf(word) === glossesOf(gold[i].words[j]),
    })),
  );
}

export const shareRight = (outcomes: readonly Outcome[]): number =>
  outcomes.filter(({ correct }) => correct).length / outcomes.length;
