import { isGuessed, matchKey, type Sentence, type Word } from '@glosskit/igt-format';
import { keyOf, statusOf, type Status } from './words.js';

/** Sentences are never changed in place, so a long text is summarised only where it is new. */
function perSentence<T>(summarise: (sentence: Sentence) => T): (sentence: Sentence) => T {
  const known = new WeakMap<Sentence, T>();
  return (sentence) => {
    const summary = known.get(sentence) ?? summarise(sentence);
    known.set(sentence, summary);
    return summary;
  };
}

export const keysOf = perSentence(({ words }) => words.map(keyOf));

/** The longest morph stands in for the stem. */
function stemOf({ morphs }: Word): string {
  const stem = morphs.reduce((most, { form }) => (form.length > most.length ? form : most), '');
  return matchKey(stem.toLowerCase());
}

const guessesOf = perSentence(({ words }) =>
  words.filter(isGuessed).map((word) => ({ key: keyOf(word), stem: stemOf(word) })),
);

/** The sentences with a guess at one of these words, or at a word that seems to share a stem. */
export function sentencesAffectedBy(words: readonly Word[], text: readonly Sentence[]): number[] {
  const keys = new Set(words.map(keyOf));
  const stems = new Set(words.map(stemOf));
  const spelt = [...stems].filter((stem) => stem.length >= 3);
  const isAffected = ({ key, stem }: { key: string; stem: string }): boolean =>
    keys.has(key) || stems.has(stem) || spelt.some((own) => key.includes(own));
  return [...text.keys()].filter((index) => guessesOf(text[index]).some(isAffected));
}

/** Returns a function that counts a text's words by status. */
export function statusCounter(
  doubtBelow: number,
): (text: readonly Sentence[]) => Record<Status, number> {
  const statusesOf = perSentence(({ words }) => words.map((word) => statusOf(word, doubtBelow)));
  return (text) => {
    const counts = { punctuation: 0, reviewed: 0, guessed: 0, doubtful: 0, unglossed: 0 };
    for (const sentence of text) for (const status of statusesOf(sentence)) counts[status]++;
    return counts;
  };
}
