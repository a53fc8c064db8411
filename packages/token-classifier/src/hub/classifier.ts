import { GlosskitError, type TaskOptions } from '@glosskit/core';
import { findModel, logSumExp, topIndices } from '@glosskit/onnx';
import type { ModelOptions, ModelSource, Placement } from '@glosskit/onnx';
import { scoreUnits } from '../graph.js';
import { toWindows } from '../windows.js';
import { openHubClassifier } from './model.js';

export interface ClassifiedToken {
  /** The subword, as the tokenizer decodes it alone: `##ción`. */
  token: string;
  label: string;
  confidence: number;
}

export interface TokenClassifier extends Placement {
  readonly labels: readonly string[];
  /** The likeliest label of every subword of each text, however long the text is. */
  classify(texts: readonly string[], options?: TaskOptions): Promise<ClassifiedToken[][]>;
  dispose(): Promise<void>;
}

/**
 * Opens a token classifier in Hugging Face's ONNX layout, whatever its labels are. To label whole
 * words, use `openTagger`.
 *
 * @example
 * const classifier = await openTokenClassifier('bert-base-NER');
 * await classifier.classify(['Ana left']); // [[{ token: 'Ana', label: 'B-PER', … }, …]]
 */
export async function openTokenClassifier(
  source: ModelSource,
  options: ModelOptions = {},
): Promise<TokenClassifier> {
  const model = await findModel(source, 'word-tagger');
  if ('manifest' in model) {
    throw new GlosskitError({
      code: 'wrong-model',
      message: 'This model labels whole words, in several layers.',
      remedy: 'Open it as a tagger.',
    });
  }
  const { graphs, scorer, tokenizer, layout, labels } = await openHubClassifier(model, options);

  function best([scores]: Float32Array[]): Omit<ClassifiedToken, 'token'> {
    const [id] = topIndices(scores, 1);
    return { label: labels[id], confidence: Math.exp(scores[id] - logSumExp(scores)) };
  }

  return {
    ...graphs.placement,
    labels,
    async classify(texts, task = {}) {
      const subwords = texts.map((text) => tokenizer.tokenize(text));
      const windows = subwords.map((ids) =>
        toWindows(
          ids.map((id) => ({ ids: [id], role: 0 })),
          layout,
        ),
      );
      return (await scoreUnits(scorer, windows, best, task)).map((choices, t) =>
        choices.map((choice, i) => ({ token: tokenizer.decode([subwords[t][i]]), ...choice })),
      );
    },
    dispose: () => graphs.dispose(),
  };
}
