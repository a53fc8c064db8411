import { scoreLabels, type LabelScores } from './labels.js';
import { scoreSpans, type SpanScores } from './spans.js';
import { assertSameLength } from './tally.js';

/** One sentence's labels. A layer that the gold lacks was not annotated, and is not scored. */
export interface TaggingLayers {
  language?: readonly string[];
  entity?: readonly string[];
  codeClass?: readonly string[];
}

/** The three tasks of GUA-SPA. Each says how many sentences it scored. */
export interface TaggingScores {
  languageId: LabelScores & { sentences: number };
  namedEntities: SpanScores & { sentences: number };
  codeClass: SpanScores & { sentences: number };
}

export function evaluateTagging(
  predicted: readonly TaggingLayers[],
  gold: readonly TaggingLayers[],
): TaggingScores {
  assertSameLength(predicted, gold);
  const scoreLayer = <Scores>(
    layer: keyof TaggingLayers,
    score: (found: (readonly string[])[], expected: (readonly string[])[]) => Scores,
  ) => {
    const found: (readonly string[])[] = [];
    const expected: (readonly string[])[] = [];
    gold.forEach(({ [layer]: labels }, index) => {
      if (!labels) return;
      const guesses = predicted[index][layer] ?? labels.map(() => 'O');
      assertSameLength(guesses, labels);
      found.push(guesses);
      expected.push(labels);
    });
    return { ...score(found, expected), sentences: expected.length };
  };
  return {
    languageId: scoreLayer('language', (a, b) => scoreLabels(a.flat(), b.flat())),
    namedEntities: scoreLayer('entity', scoreSpans),
    codeClass: scoreLayer('codeClass', scoreSpans),
  };
}
