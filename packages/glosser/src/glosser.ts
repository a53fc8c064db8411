import { Pacer } from '@glosskit/core';
import type {
  AnalysedSentence,
  Glosser,
  GlossOptions,
  ScoredGloss,
  Sentence,
} from '@glosskit/igt-format';
import { complete, type CompleteOptions } from './completing/complete.js';
import { ExampleIndex } from './examples.js';
import { heaviestOf, type NamedWeight } from './features/declare.js';
import { teach, unteach } from './learning/lessons.js';
import { isFullyGlossed } from './memory.js';
import { decodeModel, encodeModel } from './model-file.js';
import { CorpusModel } from './model.js';
import { fromPlain, toPlain } from './predicting/plain.js';
import { analyseAll } from './predicting/predict.js';
import { streamOf, type StreamOptions } from '@glosskit/igt-format/glossing';
import { writerOf, type Writer } from './predicting/write.js';
import { FEATURES, perTask, type Task } from './scorers.js';
import { Store } from './storage/store.js';
import { isTextSection, keepsTexts, textsOf } from './texts.js';
import { buildStore } from './training/build.js';
import { isAnalysed, isEligible, segmentGlossedWords } from './training/data.js';
import { essentials } from './training/essentials.js';
import { runAtOnce } from './training/steps.js';

/** The default glosser. Get one from `trainGlosser` or {@link loadGlosser}. */
export class CrfGlosser implements Glosser {
  private model: CorpusModel;
  /** How many unfinished calls read the model's store. A lesson then goes into a copy of it. */
  private readers = { count: 0 };
  private keptExamples = new WeakMap<CorpusModel, ExampleIndex>();

  /** @internal */
  constructor(source: Store | CorpusModel) {
    this.model = source instanceof Store ? new CorpusModel(source) : source;
  }

  /** Whether the model holds its sentences, and so saves them. */
  get keepsTexts(): boolean {
    return keepsTexts(this.model.store);
  }

  /** A new stem takes evidence from all the sentences of one call. */
  gloss(sentences: readonly Sentence[], options: GlossOptions = {}): Promise<Sentence[]> {
    return this.reading((model) =>
      analyseAll(model, sentences, options, new Pacer(options), this.writer(model, options)),
    );
  }

  /**
   * Glosses a text of any length in bounded memory. A new stem takes evidence from the sentences of
   * one window. The whole stream is glossed by the model as it is when the first is asked for.
   */
  async *glossStream(
    sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
    options: GlossOptions & StreamOptions = {},
  ): AsyncGenerator<Sentence, void> {
    const { model, readers } = this;
    readers.count++;
    try {
      const write = this.writer(model, options);
      const glossWindow = (window: readonly Sentence[]) =>
        analyseAll(model, window, options, new Pacer({ signal: options.signal }), write);
      yield* streamOf(glossWindow)(sentences, options);
    } finally {
      readers.count--;
    }
  }

  analyse(sentences: readonly Sentence[], options: GlossOptions = {}): Promise<AnalysedSentence[]> {
    return this.reading((model) =>
      analyseAll(model, sentences, options, new Pacer(options), toPlain),
    );
  }

  write(analysed: readonly AnalysedSentence[], options: GlossOptions = {}): Sentence[] {
    const write = this.writer(this.model, options);
    return analysed.map((one) => write(fromPlain(one, this.model.vocabulary)));
  }

  /**
   * Glosses for one morph of a segmented word that start with what has been typed, best first. They
   * come from the model, the translation, the dictionary and the corpus's other glosses.
   *
   * @example
   * await glosser.complete(sentence, { word: 0, morph: 1, prefix: 'P' });
   * // [{ gloss: 'PL', confidence: 0.93 }, { gloss: 'PST', confidence: 0.04 }]
   */
  complete(sentence: Sentence, options: CompleteOptions): Promise<ScoredGloss[]> {
    return this.reading((model) => Promise.resolve(complete(model, sentence, options)));
  }

  held<T>(work: (glosser: Glosser) => Promise<T>): Promise<T> {
    return this.reading((model) => {
      const held = new CrfGlosser(model);
      // Never released, so that a lesson given to it cannot reach the store that it shares.
      held.readers.count++;
      held.keptExamples = this.keptExamples;
      return work(held);
    });
  }

  knowsMorph(form: string): boolean {
    const { lexicon, vocabulary } = this.model;
    return lexicon.entry(vocabulary.formOf(form)) !== undefined;
  }

  /**
   * Learns the words that a person analysed or approved, at once and without retraining. A sentence
   * with the same text as one learnt earlier replaces it. Returns how many words it learnt. If it
   * throws, nothing has changed.
   */
  learn(sentence: Sentence): number {
    const copy = essentials(sentence);
    runAtOnce(segmentGlossedWords([copy], this.model));
    this.forget(copy);
    if (!isEligible(sentence) || !isAnalysed(copy)) return 0;
    this.model = teach(this.model, copy);
    return copy.words.filter(isFullyGlossed).length;
  }

  /** Takes back what {@link learn} took from the sentence with this text. */
  forget({ text }: Pick<Sentence, 'text'>): void {
    if (this.readers.count > 0) {
      this.model = new CorpusModel(this.model.store.fork(), this.model.vocabulary);
      this.readers = { count: 0 };
    }
    this.model = unteach(this.model, text);
  }

  /** The named weights that count most in choosing glosses, and in choosing segmentations. */
  heaviestWeights(count = 20): Record<Task, NamedWeight[]> {
    return perTask((task) => {
      const weights = this.model.scorers[task].weightsOf([]);
      const named = FEATURES[task].weights.map(({ name }, i) => [name, weights[i]] as const);
      return heaviestOf(FEATURES[task], Object.fromEntries(named)).slice(0, count);
    });
  }

  /** The bytes of a model file. `keepTexts: false` leaves out any sentences that the model holds. */
  save({ keepTexts = true }: { keepTexts?: boolean } = {}): Uint8Array {
    const sections = [...this.model.store.sections()];
    return encodeModel(new Map(sections.filter(([name]) => keepTexts || !isTextSection(name))));
  }

  private async reading<T>(work: (model: CorpusModel) => Promise<T>): Promise<T> {
    const { model, readers } = this;
    readers.count++;
    try {
      return await work(model);
    } finally {
      readers.count--;
    }
  }

  private writer(model: CorpusModel, options: GlossOptions): Writer {
    if (!options.examples) return writerOf(model, options);
    if (options.corpus)
      return writerOf(model, options, new ExampleIndex(options.corpus, model.vocabulary));
    let index = this.keptExamples.get(model);
    if (!index) {
      const { sentences = [], taught = [] } = textsOf(model.store) ?? {};
      index = new ExampleIndex([...sentences, ...taught], model.vocabulary);
      this.keptExamples.set(model, index);
    }
    return writerOf(model, options, index);
  }
}

export interface LoadOptions {
  /** Saves copying the file. The caller must then never change its bytes. */
  inPlace?: boolean;
}

/** Opens a model file. One of format 1 is trained again from its texts, and goes on keeping them. */
export function loadGlosser(bytes: Uint8Array, options?: LoadOptions): CrfGlosser {
  const saved = decodeModel(bytes, options);
  if (saved instanceof Store) return new CrfGlosser(saved);
  const glosser = new CrfGlosser(runAtOnce(buildStore(saved, { keepTexts: true })));
  for (const sentence of saved.taught) glosser.learn(sentence);
  return glosser;
}
