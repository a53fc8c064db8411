import type { Problem, Progress } from '@glosskit/core';
import type { EngineCalls } from '../engine/engine.js';
import { Observable } from '../observable.js';
import { problemOf } from '../problems.js';
import { EMPTY_PROJECT, type Project } from '../project.js';
import { byTranscription, lessonsIn, lessonsInText, type Lesson } from './lessons.js';

export interface TrainedModel {
  /** Missing where there was nothing to learn. */
  bytes?: Uint8Array;
  /** The dictionaries, or the starting model, that it was made from. */
  basis: string;
  /** Those of the lessons that it was trained on. */
  fingerprints: number[];
}

export interface TutorState {
  /** The model that is in use, before what it has been taught since. */
  trained?: TrainedModel;
  training?: Progress;
  problem?: Problem;
}

/** Training starts again once this share of the corpus is new to the model. */
const MOST_DRIFT = 0.2;
/** Only training takes back what training learnt, so a withdrawn sentence counts for more. */
const WITHDRAWN_WEIGHT = 4;
const MANY_LESSONS = 50;

function basisOf({ model, dictionaries }: Project): string {
  return model?.id ?? dictionaries.map(({ id }) => id).join();
}

/**
 * Keeps a model in step with what people have reviewed. It teaches each change at once, and trains
 * again in the background when much has changed.
 */
export class Tutor extends Observable<TutorState> {
  #project = EMPTY_PROJECT;
  #isBehind = false;
  #next?: TrainedModel;
  #known = new Set<number>();
  readonly #taught = new Map<string, Lesson>();
  #withdrawn = 0;
  #isTrainingWanted = false;
  #teaching?: Promise<void>;
  #training?: { files: string; done: Promise<void> };

  constructor(
    private readonly engine: EngineCalls,
    trained?: TrainedModel,
  ) {
    super({ trained });
    this.#next = trained;
  }

  get hasModel(): boolean {
    return this.state.trained?.bytes !== undefined;
  }

  follow(project = this.#project): void {
    this.#project = project;
    this.#isBehind = true;
    this.#teaching ??= this.#catchUp();
  }

  trainAgain(): void {
    this.#isTrainingWanted = true;
    this.follow();
  }

  /** Resolves when the model that is in use has been taught every change. */
  async inStep(): Promise<void> {
    await this.#teaching;
  }

  /** Resolves when any training is over too. */
  async settled(): Promise<void> {
    while (this.#teaching ?? this.#training) await (this.#teaching ?? this.#training?.done);
  }

  /** A model file, which holds nothing of a sentence that has since been changed or removed. */
  async save(): Promise<Uint8Array> {
    await this.settled();
    if (this.#withdrawn > 0) this.trainAgain();
    await this.settled();
    return this.engine.saveModel();
  }

  async #catchUp(): Promise<void> {
    await Promise.resolve();
    while (this.#isBehind) {
      this.#isBehind = false;
      await this.#step().catch((error: unknown) => this.set({ problem: problemOf(error) }));
    }
    this.#teaching = undefined;
  }

  async #step(): Promise<void> {
    const { model } = this.#project;
    if (model && model.id !== (this.#next ?? this.state.trained)?.basis) {
      this.#next = { bytes: model.source.bytes, basis: model.id, fingerprints: [] };
    }
    if (this.#next) await this.#install(this.#next);
    const lessons = lessonsIn(this.#project);
    const fresh = lessons.filter(({ fingerprint }) => !this.#known.has(fingerprint));
    this.#withdrawn = Math.max(
      0,
      (this.state.trained?.fingerprints.length ?? 0) - (lessons.length - fresh.length),
    );
    if (!model) this.#trainIfDue(lessons, fresh.length);
    if (!this.hasModel) return;
    const wanted = byTranscription(fresh);
    const changed = [...wanted.values()].filter(
      ({ sentence, fingerprint }) => this.#taught.get(sentence.text)?.fingerprint !== fingerprint,
    );
    // A whole new corpus is left to the training that it started.
    if (this.#training && changed.length > MANY_LESSONS) return;
    await this.#teach(
      changed,
      [...this.#taught.values()].filter(({ sentence }) => !wanted.has(sentence.text)),
    );
  }

  async #teach(changed: Lesson[], gone: Lesson[]): Promise<void> {
    if (changed.length + gone.length === 0) return;
    for (const { sentence } of gone) this.#taught.delete(sentence.text);
    for (const lesson of changed) this.#taught.set(lesson.sentence.text, lesson);
    const sentencesOf = (lessons: Lesson[]) => lessons.map(({ sentence }) => sentence);
    await this.engine.teach(sentencesOf(changed), sentencesOf(gone));
  }

  async #install(next: TrainedModel): Promise<void> {
    this.#next = undefined;
    // One that was stored by another version may not load, and is then trained again.
    const trained = await this.engine.useModel(next.bytes).then(
      () => next,
      () => undefined,
    );
    this.#known = new Set(trained?.fingerprints);
    this.#taught.clear();
    // Training shows as under way until its model is in use.
    this.set({ trained, training: this.#training && this.state.training });
  }

  #trainIfDue(lessons: Lesson[], freshCount: number): void {
    const project = this.#project;
    const basis = basisOf(project);
    // A large text that comes or goes makes the training that is under way pointless.
    const large = project.texts.filter((own) => lessonsInText(own.sentences).length > MANY_LESSONS);
    const files = [basis, ...large.map(({ id }) => id)].join();
    if (this.#training?.files === files) return;
    const drift = freshCount + WITHDRAWN_WEIGHT * this.#withdrawn;
    const isDue =
      this.#isTrainingWanted ||
      this.#training !== undefined ||
      basis !== (this.state.trained?.basis ?? '') ||
      drift >= Math.max(this.hasModel ? WITHDRAWN_WEIGHT : 1, MOST_DRIFT * this.#known.size);
    if (!isDue) return;
    this.#isTrainingWanted = false;
    this.#train(lessons, basis, files);
  }

  /** Takes the place of any training that is under way. */
  #train(lessons: Lesson[], basis: string, files: string): void {
    const isCurrent = (): boolean => this.#training === training;
    const finish = (bytes: Uint8Array | undefined, problem?: Problem): void => {
      if (!isCurrent()) return;
      this.#training = undefined;
      this.#next = { bytes, basis, fingerprints: lessons.map(({ fingerprint }) => fingerprint) };
      this.follow();
      this.set({ problem });
    };
    const done = this.engine
      .train(
        lessons.map(({ sentence }) => sentence),
        this.#project.dictionaries.map(({ source }) => source),
        (progress) => isCurrent() && this.set({ training: progress }),
      )
      .then(finish, (error: unknown) => finish(undefined, problemOf(error)));
    const training = (this.#training = { files, done });
    this.set({ training: { stage: 'Training', done: 0, total: 1 } });
  }
}
