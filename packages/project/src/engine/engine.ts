import { GlosskitError, type Progress } from '@glosskit/core';
import { buildLexicon, check, type Finding, type LexiconEntry, type Text } from '@glosskit/corpus';
import { loadGlosser, secondOpinion, trainGlosser, type CrfGlosser } from '@glosskit/glosser';
import { englishWords } from '@glosskit/glosser/english-words';
import { wordWithoutGuesses, type Sentence, type Word } from '@glosskit/igt-format';
import type { ProjectItem, Source } from '../project.js';
import { exportText, type Exported } from './exporting.js';
import { entriesIn, openSource, previewSource, type Preview } from './opening.js';

const MOST_CHOICES = 5;
/** Past the first few, a choice must have some chance of being right. */
const [LEAST_CHOICES, LEAST_CONFIDENCE] = [3, 0.01];
const MOST_COMPLETIONS = 6;

/** What a workspace needs of an {@link Engine}, which may be in a worker. */
export type EngineCalls = Pick<Engine, keyof Engine>;

/** Everything slow. It takes and gives plain data, so it can run in a worker. */
export class Engine {
  #glosser?: CrfGlosser;
  #training?: AbortController;

  get #model(): CrfGlosser {
    if (this.#glosser) return this.#glosser;
    throw new GlosskitError({
      code: 'no-model',
      message: 'There is no model yet.',
      remedy: 'Gloss some words, or add a glossed text or a dictionary.',
    });
  }

  open(source: Source): Promise<ProjectItem[]> {
    return openSource(source);
  }

  preview(source: Source): Promise<Preview> {
    return previewSource(source);
  }

  export(source: Source, sentences: readonly Sentence[], to?: string): Promise<Exported> {
    return exportText(source, sentences, to);
  }

  /** Gives a model file, unless there is nothing to learn. It stops any earlier training. */
  async train(
    sentences: readonly Sentence[],
    dictionaries: readonly Source[],
    onProgress?: (progress: Progress) => unknown,
  ): Promise<Uint8Array | undefined> {
    this.#training?.abort();
    const { signal } = (this.#training = new AbortController());
    try {
      const dictionary = await entriesIn(dictionaries, sentences);
      return (
        await trainGlosser(sentences, { dictionary, englishWords, onProgress, signal })
      ).save();
    } catch (error) {
      if (error instanceof GlosskitError && error.code === 'nothing-to-learn') return undefined;
      throw error;
    }
  }

  async useModel(bytes: Uint8Array | undefined): Promise<void> {
    this.#glosser = undefined;
    if (bytes) this.#glosser = await Promise.resolve(loadGlosser(bytes));
  }

  async saveModel(): Promise<Uint8Array> {
    return Promise.resolve(this.#model.save());
  }

  async teach(learnt: readonly Sentence[], forgotten: readonly Sentence[]): Promise<void> {
    for (const sentence of forgotten) this.#model.forget(sentence);
    for (const sentence of learnt) this.#model.learn(sentence);
    return Promise.resolve();
  }

  async gloss(sentences: readonly Sentence[]): Promise<Sentence[]> {
    return this.#glosser?.gloss(sentences, { alternatives: 0 }) ?? [...sentences];
  }

  /** The likeliest analyses of one word, each with a guess on every line. */
  async choices(sentence: Sentence, at: number): Promise<Word[]> {
    const glosser = this.#model;
    const [{ words }] = await glosser.gloss([sentence], { alternatives: MOST_CHOICES });
    const analyses = (words[at].alternatives ?? []).filter(
      ({ confidence }, rank) => rank < LEAST_CHOICES || confidence >= LEAST_CONFIDENCE,
    );
    const own = sentence.words[at];
    const asGiven = analyses.map(({ morphs }) => {
      const glossed = morphs.map(({ origin, confidence, alternatives, ...morph }, i) => ({
        ...morph,
        ...own.morphs[i],
      }));
      const word = wordWithoutGuesses({ form: own.form, morphs: glossed });
      const { gloss, origin, ...rest } = own;
      return { ...sentence, words: sentence.words.with(at, { ...rest, ...word }) };
    });
    const filled = await glosser.gloss(asGiven, { alternatives: 0 });
    return filled.map((choice, i) => ({ ...choice.words[at], confidence: analyses[i].confidence }));
  }

  async complete(
    sentence: Sentence,
    word: number,
    morph: number,
    prefix: string,
  ): Promise<string[]> {
    const glosses = await this.#model.complete(sentence, {
      word,
      morph,
      prefix,
      limit: MOST_COMPLETIONS,
    });
    return glosses.map(({ gloss }) => gloss);
  }

  lexicon(texts: readonly Text[]): Promise<LexiconEntry[]> {
    return Promise.resolve(buildLexicon(texts));
  }

  async check(texts: readonly Text[], dictionaries: readonly Source[]): Promise<Finding[]> {
    const corpus = texts.flatMap(({ sentences }) => sentences);
    return check(texts, { secondOpinion, dictionary: await entriesIn(dictionaries, corpus) });
  }
}
