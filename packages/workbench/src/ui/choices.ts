import type { Analysis, Example } from '@glosskit/igt-format';
import { useEffect, useState } from 'react';
import type { Review } from '../review/review.js';
import { analysisKey } from '../review/words.js';
import { useObserved } from './hooks.js';

const MOST_CHOICES = 5;
const LEAST_CHOICES = 3;
const LEAST_CONFIDENCE = 0.01;
const MOST_EXAMPLES = 3;

export interface Choices {
  analyses: Analysis[];
  /** What supports the word's own analysis. Missing until the worker has answered. */
  examples?: Example[];
}

/** The current word's alternatives, and its examples, which are too many to keep for every word. */
export function useChoices(review: Review): Choices {
  const { cursor } = useObserved(review);
  const { shown } = useObserved(review.draft);
  const { word } = review;
  const question = word && cursor && `${cursor.sentence} ${cursor.word} ${analysisKey(word)}`;
  const [answer, setAnswer] = useState<{ question?: string; analyses: Analysis[] }>();

  useEffect(() => {
    let isCurrent = true;
    // Waits a moment, so that holding an arrow key asks once.
    const timer = setTimeout(() => {
      void review
        .explain()
        .catch(() => [])
        .then((analyses) => isCurrent && setAnswer({ question, analyses }));
    }, 30);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [review, question, word]);

  if (!word || !cursor) return { analyses: [] };
  const explained = answer && answer.question === question ? answer.analyses : undefined;
  const analyses = (word.alternatives ?? explained ?? [])
    .filter(({ confidence }, rank) => rank < LEAST_CHOICES || confidence >= LEAST_CONFIDENCE)
    .slice(0, MOST_CHOICES);
  const own = explained?.find((analysis) => analysisKey(analysis) === analysisKey(word));
  const examples = (own?.examples ?? []).filter(({ text }) => text !== shown[cursor.sentence].text);
  return { analyses, examples: explained && examples.slice(0, MOST_EXAMPLES) };
}
