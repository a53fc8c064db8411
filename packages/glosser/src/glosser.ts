import { Pacer } from '@glosskit/core';
import type { Glosser, GlossOptions, Sentence } from '@glosskit/igt-format';
import { formOf } from './corpus/vocabulary.js';
import { heaviestOf, type NamedWeight } from './features/declare.js';
import { GLOSSING } from './features/glossing.js';
import { DEFAULT_HYPERPARAMETERS } from './features/hyperparameters.js';
import { SEGMENTING } from './features/segmenting.js';
import { isFullyGlossed } from './memory.js';
import { decodeModel, encodeModel } from './model-file.js';
import { CorpusModel, scorersOf, type Scorers, type Weights } from './model.js';
import { predict } from './predicting/predict.js';
import { trainWeights } from './train-weights.js';
import { essentials, segmentGlossedWords } from './training-data.js';

/** Below this probability a gloss is written as `???`. docs/benchmark.md shows how it was chosen. */
export const DEFAULT_MIN_CONFIDENCE = 0.2;
const DEFAULT_ALTERNATIVES = 3;

/** The default glosser. Get one from `trainGlosser` or {@link loadGlosser}. */
export class CrfGlosser implements Glosser {
  private readonly scorers: Scorers;

  /** @internal */
  constructor(
    private readonly model: CorpusModel,
    private readonly weights: Weights,
  ) {
    this.scorers = scorersOf(weights, model.hyperparameters);
  }

  async gloss(sentences: readonly Sentence[], options: GlossOptions = {}): Promise<Sentence[]> {
    const settings = {
      minConfidence: options.minConfidence ?? DEFAULT_MIN_CONFIDENCE,
      alternatives: options.alternatives ?? DEFAULT_ALTERNATIVES,
      examples: options.examples ?? 0,
    };
    return predict(this.model, this.scorers, sentences, settings, new Pacer(options));
  }

  knowsMorph(form: string): boolean {
    return this.model.lexicon.entry(formOf(form)) !== undefined;
  }

  /**
   * Learns the words that a person analysed or approved, at once and without retraining. A sentence
   * with the same text as one learnt earlier replaces it. Returns how many words it learnt.
   */
  learn(sentence: Sentence): number {
    const { lexicon, segmenter } = this.model;
    const copy = essentials(sentence);
    const senseCount = (morph: string, gloss: string): number => lexicon.senseCount(morph, gloss);
    Array.from(segmentGlossedWords([copy], { punctuation: segmenter.punctuation, senseCount }));
    this.model.teach(copy);
    return copy.words.filter(isFullyGlossed).length;
  }

  /** Takes back what {@link learn} took from the sentence with this text. */
  forget(sentence: Sentence): void {
    this.model.forget(sentence);
  }

  /** The named weights that count most in choosing glosses, and in choosing segmentations. */
  heaviestWeights(count = 20): Record<'glossing' | 'segmenting', NamedWeight[]> {
    return {
      glossing: heaviestOf(GLOSSING, this.weights.glossing.measures).slice(0, count),
      segmenting: heaviestOf(SEGMENTING, this.weights.segmenting.measures).slice(0, count),
    };
  }

  /** The bytes of a model file. It contains the training sentences. */
  save(): Uint8Array {
    const { passages, taught, entries } = this.model;
    return encodeModel({
      sentences: passages.map(({ source }) => source),
      taught: [...taught.values()].map(({ sentence }) => sentence),
      dictionary: entries,
      hyperparameters: this.model.hyperparameters,
      weights: this.weights,
    });
  }
}

function retrained(model: CorpusModel): Weights {
  const steps = trainWeights(model, 1);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function loadGlosser(bytes: Uint8Array): CrfGlosser {
  const { sentences, taught, dictionary, hyperparameters, ...saved } = decodeModel(bytes);
  const model = new CorpusModel(sentences, dictionary, {
    ...DEFAULT_HYPERPARAMETERS,
    ...hyperparameters,
  });
  const weights = saved.weights ?? retrained(model);
  for (const sentence of taught) model.teach(sentence);
  return new CrfGlosser(model, weights);
}
