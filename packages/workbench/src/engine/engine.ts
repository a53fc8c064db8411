import type { Progress } from '@glosskit/core';
import { loadGlosser, trainGlosser, type CrfGlosser } from '@glosskit/glosser';
import { countCorpus } from '@glosskit/igt-format';
import type { Analysis, Sentence } from '@glosskit/igt-format';
import { encodeText } from '@glosskit/igt-format/encoding';
import { writeDocument, type Document, type FormatOptions } from '@glosskit/igt-format/formats';
import { plural } from '../plural.js';
import { bytesOf, inFile, notesOn, readFile } from './files.js';

const ALTERNATIVES = 5;
/** One more than is shown, since a reviewed word is among its own examples. */
const EXAMPLES = 4;

export interface Model {
  name: string;
  summary: string;
  notes: string[];
  bytes: Uint8Array;
}

export interface Text {
  name: string;
  notes: string[];
  document: Document;
}

/** Everything slow: reading, training, glossing and writing. It runs in the worker. */
export class Engine {
  #glosser?: CrfGlosser;
  #training?: AbortController;
  #lastTurn: Promise<unknown> = Promise.resolve();

  /** Glossing pauses now and then, and nothing else may use the model meanwhile. */
  #inTurn<T>(work: (glosser: CrfGlosser) => T | Promise<T>): Promise<T> {
    const result = this.#lastTurn.then(() => {
      if (!this.#glosser) throw new Error('Train or load a model first.');
      return work(this.#glosser);
    });
    this.#lastTurn = result.catch(() => undefined);
    return result;
  }

  async train(
    files: File[],
    options: FormatOptions,
    onProgress?: (progress: Progress) => void,
  ): Promise<Model> {
    const { signal } = (this.#training = new AbortController());
    const documents = await Promise.all(files.map((file) => readFile(file, options)));
    const sentences = documents.flatMap((document) => document.sentences);
    const name = files.map((file) => file.name).join(', ');
    const glosser = await inFile(name, () => trainGlosser(sentences, { onProgress, signal }));
    this.#glosser = glosser;
    const counts = countCorpus(sentences);
    return {
      name,
      summary: `Trained on ${plural(counts.sentences, 'sentence')}, ${plural(counts.words, 'word')}`,
      notes: documents.flatMap((document, i) => notesOn(document, files[i].name)),
      bytes: glosser.save(),
    };
  }

  cancelTraining(): void {
    this.#training?.abort();
  }

  load(file: Blob, name: string): Promise<Model> {
    return inFile(name, async () => {
      const bytes = await bytesOf(file);
      this.#glosser = loadGlosser(bytes);
      return { name, summary: 'A saved model', notes: [], bytes };
    });
  }

  save(): Promise<Uint8Array> {
    return this.#inTurn((glosser) => glosser.save());
  }

  async read(file: File, options: FormatOptions): Promise<Text> {
    const document = await readFile(file, options);
    return { name: file.name, notes: notesOn(document, file.name), document };
  }

  /** Learns what people glossed in each sentence, in place of what it held before. */
  teach(sentences: Sentence[]): Promise<void> {
    return this.#inTurn((glosser) => {
      for (const sentence of sentences) {
        const isGlossed = countCorpus([sentence]).glossedMorphs > 0;
        if (isGlossed || sentence.words.some((word) => word.gloss)) glosser.learn(sentence);
        else glosser.forget(sentence);
      }
    });
  }

  gloss(sentences: Sentence[]): Promise<Sentence[]> {
    return this.#inTurn((glosser) => glosser.gloss(sentences, { alternatives: ALTERNATIVES }));
  }

  /** The analyses of one unglossed word, each with the examples that support it. */
  explain(sentence: Sentence, word: number): Promise<Analysis[]> {
    return this.#inTurn(async (glosser) => {
      const options = { alternatives: 2 * ALTERNATIVES, examples: EXAMPLES };
      const [{ words }] = await glosser.gloss([sentence], options);
      return words[word].alternatives ?? [];
    });
  }

  write({ name, document }: Text, sentences: Sentence[], to: string): Promise<Uint8Array> {
    return inFile(name, () => {
      const content = writeDocument(document, sentences, { to });
      // An updated file keeps its encoding, and a new one is UTF-8.
      const isUpdate = to === document.format && to !== 'text';
      return encodeText(content, isUpdate ? document.options?.encoding : undefined);
    });
  }
}
