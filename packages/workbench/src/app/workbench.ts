import type { Progress } from '@glosskit/core';
import type { Sentence } from '@glosskit/igt-format';
import type { FormatOptions } from '@glosskit/igt-format/formats';
import { proxy, type Remote } from 'comlink';
import sampleText from '../../../../fixtures/sample/raw.txt';
import sampleCorpus from '../../../../fixtures/sample/train.txt';
import type { Engine, Model, Text } from '../engine/engine.js';
import { Observable } from '../observable.js';
import type { Place } from '../review/places.js';
import { Review } from '../review/review.js';
import { derivedName, download, EXPORT_FORMATS } from './downloads.js';
import { claimWork, eraseWork, loadWork, replaceWork, saveWork } from './storage.js';

export interface WorkbenchState {
  screen: 'opening' | 'files' | 'review';
  model?: Model;
  text?: Text;
  review?: Review;
  /** The one long job that is running. */
  task?: { label: string; share?: number; canCancel?: boolean };
  error?: string;
  hasUnexported: boolean;
  /** How many changes are on their way to the browser's storage. */
  saving: number;
  cannotSave: boolean;
  readOptions: FormatOptions;
}

/** The model, the text and their storage. */
export class Workbench extends Observable<WorkbenchState> {
  /** The text with the reviewer's changes, while no review holds it. */
  #sentences: readonly Sentence[] = [];
  #lastJob = Promise.resolve();

  constructor(private readonly engine: Remote<Engine>) {
    super({
      screen: 'opening',
      hasUnexported: false,
      saving: 0,
      cannotSave: false,
      readOptions: {},
    });
  }

  async restore(): Promise<void> {
    await claimWork();
    await this.#perform('Opening your work', async () => {
      const work = await loadWork().catch(() => this.set({ cannotSave: true }));
      if (!work) return;
      const { model, text, changed, cursor, hasUnexported = false } = work;
      this.#sentences = text?.document.sentences.map((own, i) => changed.get(i) ?? own) ?? [];
      this.set({ text, hasUnexported });
      if (model) await this.engine.load(new Blob([model.bytes.slice()]), model.name);
      this.set({ model });
      this.#beginReview(cursor);
    });
    if (this.state.screen === 'opening') this.show('files');
  }

  show(screen: 'files' | 'review'): void {
    this.set({ screen });
  }

  setReadOptions(readOptions: FormatOptions): void {
    this.set({ readOptions });
  }

  dismissError(): void {
    this.set({ error: undefined });
  }

  train(files: File[]): Promise<void> {
    return this.#changeModel('Reading the corpus', () =>
      this.#train(files, this.state.readOptions),
    );
  }

  cancelTraining(): void {
    void this.engine.cancelTraining();
  }

  loadModel(file: File): Promise<void> {
    return this.#changeModel('Loading the model', () => this.engine.load(file, file.name));
  }

  openText(file: File): Promise<void> {
    return this.#perform('Reading the text', async () => {
      const text = await this.engine.read(file, this.state.readOptions);
      await this.#endReview();
      // The model keeps what it learnt from the text before.
      const model = this.state.model && { ...this.state.model, bytes: await this.engine.save() };
      this.#replace(model, text);
    });
  }

  trySample(): Promise<void> {
    return this.#changeModel('Reading the sample', async () => {
      const text = await this.engine.read(new File([sampleText], 'turkish-story.txt'), {});
      const model = await this.#train([new File([sampleCorpus], 'turkish-corpus.txt')], {});
      this.#replace(undefined, text);
      return model;
    });
  }

  exportText(to: string, { keepGuesses = true } = {}): Promise<void> {
    return this.#perform('Exporting', async () => {
      const { text, review } = this.state;
      if (!text || !review) return;
      await review.draft.settled();
      const { shown } = review.draft.state;
      const sentences = keepGuesses ? [...shown] : review.draft.given;
      const bytes = await this.engine.write(text, sentences, to);
      const extension = to === text.document.format ? undefined : EXPORT_FORMATS.get(to)?.extension;
      download(bytes, derivedName(text.name, keepGuesses ? '-glossed' : '-reviewed', extension));
      if (shown === review.draft.state.shown) this.#record([], false);
    });
  }

  exportModel(): Promise<void> {
    return this.#perform('Saving the model', async () => {
      await this.state.review?.draft.settled();
      download(
        await this.engine.save(),
        derivedName(this.state.model?.name ?? '', '-model', '.glosskit'),
      );
    });
  }

  erase(): Promise<void> {
    return this.#perform('Erasing', async () => {
      await this.#endReview();
      await eraseWork();
      this.set({ model: undefined, text: undefined, hasUnexported: false });
    });
  }

  /** Jobs run in turn, so that a text can be dropped in while the model trains. */
  #perform(label: string, work: () => Promise<void>): Promise<void> {
    this.set({ error: undefined });
    this.#lastJob = this.#lastJob.then(async () => {
      this.set({ task: { label } });
      try {
        await work();
      } catch (error) {
        const { name, message } = error as Error;
        if (name !== 'AbortError') this.set({ error: message });
      }
      this.set({ task: undefined });
    });
    return this.#lastJob;
  }

  #train(files: File[], options: FormatOptions): Promise<Model> {
    const onProgress = ({ stage, done, total }: Progress): void => {
      // The last report can arrive after the result, as it has a channel of its own.
      if (this.state.task)
        this.set({ task: { label: stage, share: done / total, canCancel: true } });
    };
    return this.engine.train(files, options, proxy(onProgress));
  }

  #changeModel(label: string, make: () => Promise<Model>): Promise<void> {
    return this.#perform(label, async () => {
      const cursor = this.state.review?.state.cursor;
      const { text } = this.state;
      await this.#endReview();
      try {
        const model = await make();
        this.set({ model });
        this.#save(saveWork({ model }));
      } finally {
        this.#beginReview(text === this.state.text ? cursor : undefined);
      }
    });
  }

  #replace(model: Model | undefined, text: Text): void {
    this.#sentences = text.document.sentences;
    this.set({ model, text, hasUnexported: false });
    this.#save(replaceWork({ model, text }));
    this.#beginReview();
  }

  #beginReview(cursor?: Place): void {
    if (!this.state.model || !this.state.text) return;
    const onChange = (changed: [number, Sentence][]): void => this.#record(changed, true);
    const review = new Review(this.#sentences, this.engine, onChange, cursor);
    review.subscribe(() => {
      if (review.state.cursor === cursor) return;
      cursor = review.state.cursor;
      this.#save(saveWork({ cursor }));
    });
    this.set({ review, screen: 'review' });
  }

  async #endReview(): Promise<void> {
    const { review } = this.state;
    if (!review) return;
    this.set({ review: undefined, screen: 'files' });
    await review.draft.stop();
    this.#sentences = review.draft.given;
  }

  #record(changed: [number, Sentence][], hasUnexported: boolean): void {
    this.set({ hasUnexported });
    this.#save(saveWork({ hasUnexported }, changed));
  }

  #save(writing: Promise<void>): void {
    this.set({ saving: this.state.saving + 1 });
    void writing
      .catch(() => this.set({ cannotSave: true }))
      .then(() => this.set({ saving: this.state.saving - 1 }));
  }
}
