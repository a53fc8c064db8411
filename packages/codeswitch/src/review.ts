import { Counter } from './counter.js';
import { fold, standardise, wordingOf } from './features/spelling.js';
import { isGuess } from './guesses.js';
import type { Sentence, Token } from './model.js';

/** The doubt in a guess whose file did not keep its confidence. */
const UNKNOWN_DOUBT = 0.1;
/** Reading a sentence at all costs about as much as checking this many tokens. */
const READING_COST = 15;

export interface Suggestion<Own extends Sentence> {
  sentence: Own;
  /** Its place in the list that was given. */
  index: number;
  /** How many of its languages the model expects to have got wrong. */
  expectedErrors: number;
}

export function doubtOf(token: Token): number {
  if (!isGuess(token)) return 0;
  return 1 - (token.confidence?.language ?? 1 - UNKNOWN_DOUBT);
}

const isChecked = ({ tokens }: Sentence): boolean =>
  tokens.every((token) => token.language !== undefined && !isGuess(token));

/**
 * The tagged sentences whose correction would teach a model most, best first. A word counts for
 * its doubt in the whole text, and only in the first sentence chosen that has it. A sentence is
 * offered once, and not at all if a person has labelled a copy of it.
 */
export function worthCorrecting<Own extends Sentence>(
  sentences: readonly Own[],
  count = 20,
): Suggestion<Own>[] {
  const wordings = sentences.map(({ tokens }) => wordingOf(tokens.map(({ form }) => form)));
  const settled = new Set(wordings.filter((_, index) => isChecked(sentences[index])));
  const doubts = new Counter<string>();
  const candidates = sentences.map((sentence, index) => {
    const own = new Counter<string>();
    for (const token of settled.has(wordings[index]) ? [] : sentence.tokens) {
      if (isGuess(token)) own.add(fold(standardise(token.form)), doubtOf(token));
    }
    own.forEach((doubt, word) => doubts.add(word, doubt));
    return { sentence, index, own, worth: 0 };
  });
  function worthOf({ sentence, own }: (typeof candidates)[number]): number {
    let gain = 0;
    own.forEach((doubt, word) => (gain += Math.sqrt(doubt * (doubts.get(word) ?? 0))));
    return gain / (sentence.tokens.length + READING_COST);
  }
  for (const candidate of candidates) candidate.worth = worthOf(candidate);
  const queue = candidates.filter(({ own }) => own.size > 0);
  queue.sort((a, b) => b.worth - a.worth);

  const chosen: Suggestion<Own>[] = [];
  while (chosen.length < count && queue.length > 0) {
    // Worth only falls, so the search can stop at the first that started below the best so far.
    let [best, most] = [0, -1];
    for (let at = 0; at < queue.length && queue[at].worth > most; at++) {
      const worth = worthOf(queue[at]);
      if (worth > most) [best, most] = [at, worth];
    }
    const [{ sentence, index, own }] = queue.splice(best, 1);
    if (settled.has(wordings[index])) continue;
    settled.add(wordings[index]);
    for (const word of own.keys()) doubts.delete(word);
    chosen.push({ sentence, index, expectedErrors: own.total() });
  }
  return chosen;
}
