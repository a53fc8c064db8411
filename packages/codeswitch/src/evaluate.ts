import { GlosskitError } from '@glosskit/core';
import { evaluateTagging, type TaggingScores } from '@glosskit/metrics';
import { goldLayers } from './gold.js';
import { OUTSIDE, UNMARKED, perLayer, type Sentence } from './model.js';

function assertSameTokens(predicted: readonly Sentence[], gold: readonly Sentence[]): void {
  const refuse = (message: string, line?: number): never => {
    const remedy = "Tag the gold file's own tokens, in the same order.";
    throw new GlosskitError({ code: 'different-text', message, remedy, line });
  };
  predicted.slice(0, gold.length).forEach(({ tokens, line }, index) => {
    const expected = gold[index].tokens;
    const place = `Sentence ${index + 1}`;
    if (tokens.length !== expected.length) {
      refuse(`${place} has ${tokens.length} tokens, but ${expected.length} in the gold.`, line);
    }
    const at = tokens.findIndex(({ form }, i) => form.normalize() !== expected[i].form.normalize());
    if (at >= 0) {
      refuse(`${place} has "${tokens[at].form}" where the gold has "${expected[at].form}".`, line);
    }
  });
  if (predicted.length !== gold.length) {
    refuse(`There are ${predicted.length} sentences, but ${gold.length} in the gold.`);
  }
}

const hasLanguage = (
  sentences: readonly Sentence[],
  test: (language?: string) => boolean,
): boolean => sentences.some(({ tokens }) => tokens.some(({ language }) => test(language)));

/** Scores the three tasks. A sentence counts in the layers for which its gold was annotated. */
export function evaluate(predicted: readonly Sentence[], gold: readonly Sentence[]): TaggingScores {
  assertSameTokens(predicted, gold);
  // Where the gold marks foreign words only, a prediction may rightly mark none.
  if (!hasLanguage(predicted, Boolean) && !hasLanguage(gold, (label) => label === UNMARKED)) {
    throw new GlosskitError({
      code: 'no-labels',
      message: 'The prediction has no labels.',
      remedy: 'Tag it first, and write it as gua-spa, conllu or jsonl.',
    });
  }
  const layers = predicted.map(({ tokens }) =>
    perLayer((layer) =>
      tokens.map((token) => token[layer] ?? (layer === 'language' ? UNMARKED : OUTSIDE)),
    ),
  );
  return evaluateTagging(layers, goldLayers(gold));
}
