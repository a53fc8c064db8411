import { withoutGuesses, type Analysis, type Sentence } from '@glosskit/igt-format';
import { Observable } from '../observable.js';

/** The part of the engine that a review uses. */
export interface Guesser {
  teach(sentences: Sentence[]): Promise<void>;
  gloss(sentences: Sentence[]): Promise<Sentence[]>;
  explain(sentence: Sentence, word: number): Promise<Analysis[]>;
}

export interface DraftState {
  /** Each sentence with the model's guesses in its gaps. */
  shown: readonly Sentence[];
  /** How many sentences are waiting for new guesses. */
  waiting: number;
  failure?: string;
}

/** Small enough that a correction never waits long behind one batch. */
const BATCH_WORDS = 500;

/** A text as people gave it, and guesses that are kept up to date in the background. */
export class Draft extends Observable<DraftState> {
  /** Only what people supplied: the file's analyses and the reviewer's. */
  readonly given: Sentence[];
  /** The sentence around which guesses are renewed first. */
  focus = 0;
  readonly #stale = new Set<number>();
  readonly #untaught = new Set<string>();
  #running?: Promise<void>;
  #isStopped = false;

  constructor(
    sentences: readonly Sentence[],
    private readonly guesser: Guesser,
  ) {
    const given = sentences.map(withoutGuesses);
    super({ shown: [...given], waiting: given.length });
    this.given = given;
    for (const sentence of given) if (countGlossed(sentence) > 0) this.#untaught.add(sentence.text);
    this.renew(given.keys());
  }

  /** Takes a person's changes at once, and teaches them to the model. */
  change(changes: ReadonlyMap<number, { given: Sentence; shown: Sentence }>): void {
    const shown = [...this.state.shown];
    for (const [index, change] of changes) {
      this.given[index] = change.given;
      shown[index] = change.shown;
      this.#untaught.add(change.given.text);
    }
    this.set({ shown });
    this.renew(changes.keys());
  }

  renew(indices: Iterable<number>): void {
    for (const index of indices) this.#stale.add(index);
    this.set({ waiting: this.#stale.size });
    this.#running ??= this.#run();
  }

  /** Resolves when every guess is up to date. */
  async settled(): Promise<void> {
    await this.#running;
    if (this.state.failure) throw new Error(this.state.failure);
  }

  /** Stops guessing, once the model has learnt every change. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#running;
  }

  async #run(): Promise<void> {
    // Lets the caller finish naming stale sentences, so that they share a batch.
    await Promise.resolve();
    try {
      while (this.#untaught.size > 0 || (this.#stale.size > 0 && !this.#isStopped)) {
        await (this.#untaught.size > 0 ? this.#teach() : this.#guessBatch());
      }
      this.set({ failure: undefined });
    } catch (error) {
      this.set({ failure: error instanceof Error ? error.message : String(error) });
    }
    this.#running = undefined;
  }

  /** The model keeps one version of each text, so a repeated sentence gives its most glossed. */
  #teach(): Promise<void> {
    const lessons = new Map<string, Sentence>();
    for (const sentence of this.given.filter(({ text }) => this.#untaught.has(text))) {
      const rival = lessons.get(sentence.text);
      if (!rival || countGlossed(sentence) > countGlossed(rival))
        lessons.set(sentence.text, sentence);
    }
    this.#untaught.clear();
    return this.guesser.teach([...lessons.values()]);
  }

  /** The nearest stale sentences, then their neighbours, whose translations help with new stems. */
  #nextBatch(): number[] {
    const byDistance = (a: number, b: number): number =>
      Math.abs(a - this.focus) - Math.abs(b - this.focus);
    const stale = [...this.#stale].sort(byDistance);
    const others = [...this.given.keys()].filter((index) => !this.#stale.has(index));
    let words = 0;
    const batch: number[] = [];
    for (const index of stale.concat(others.sort(byDistance))) {
      if (words >= BATCH_WORDS) break;
      batch.push(index);
      words += this.given[index].words.length;
    }
    return batch.sort((a, b) => a - b);
  }

  async #guessBatch(): Promise<void> {
    const batch = this.#nextBatch();
    const sent = batch.map((index) => this.given[index]);
    const wanted = new Set(batch.filter((index) => this.#stale.delete(index)));
    const glossed = await this.guesser.gloss(sent).catch((error: unknown) => {
      for (const index of wanted) this.#stale.add(index);
      throw error;
    });
    const shown = [...this.state.shown];
    batch.forEach((index, i) => {
      if (!wanted.has(index) || this.given[index] !== sent[i]) return;
      shown[index] = glossed[i];
      // The model has now divided the text into words, as its corpus does.
      if (sent[i].provisionalWords) this.given[index] = withoutGuesses(glossed[i]);
    });
    this.set({ shown, waiting: this.#stale.size });
  }
}

function countGlossed({ words }: Sentence): number {
  return words.filter((word) => word.gloss ?? word.morphs.some((morph) => morph.gloss)).length;
}
