import type { Problem } from '@glosskit/core';
import { isGuessed, matchKey, withoutGuesses } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import type { EngineCalls } from '../engine/engine.js';
import { memoised } from '../memo.js';
import { Observable } from '../observable.js';
import { problemOf } from '../problems.js';
import { isReviewed, keyOf, progressInSentence, stemOf } from '../review/words.js';
import type { Tutor } from './tutor.js';

/** Small enough that a correction never waits long behind one batch. */
const BATCH_WORDS = 400;
/** About a screenful, so that the guesses in view come first. */
const FIRST_BATCH_WORDS = 80;
/** Past this many changed words, finding the guesses that they bear on costs more than it saves. */
const MOST_TRACED = 100;

function needsGuesses(sentence: Sentence): boolean {
  const { words, reviewed } = progressInSentence(sentence);
  return reviewed < words && sentence.unalignedGloss === undefined;
}

const stemKey = (word: Word): string => matchKey(stemOf(word)?.form.toLowerCase() ?? '');

const guessedIn = memoised(({ words }: Sentence) =>
  words.filter(isGuessed).map((word) => ({ key: keyOf(word), stem: stemKey(word) })),
);

/**
 * The model's guesses for the open text, renewed in the background from the cursor outwards. They
 * hang on the words themselves, so they follow a word through any edit, and are never stored.
 */
export class Guesses extends Observable<{
  /** The open text, with guesses in its gaps. */
  shown: readonly Sentence[];
  /** How many of its sentences are waiting for new guesses. */
  waiting: number;
  problem?: Problem;
}> {
  /** The sentence around which guesses are renewed first. */
  focus = 0;
  #given: readonly Sentence[] = [];
  #guesses = new WeakMap<Word, Word>();
  #shown = new WeakMap<Sentence, Sentence>();
  #fresh = new WeakSet<Sentence>();
  readonly #divided = new WeakMap<Sentence, Sentence>();
  #running?: Promise<void>;

  constructor(
    private readonly engine: EngineCalls,
    private readonly tutor: Tutor,
  ) {
    super({ shown: [], waiting: 0 });
    let model = tutor.state.trained;
    tutor.subscribe(() => {
      if (model === tutor.state.trained) return;
      model = tutor.state.trained;
      if (!tutor.hasModel) [this.#guesses, this.#shown] = [new WeakMap(), new WeakMap()];
      this.follow(this.#given);
    });
  }

  /** The sentence with its words as they are shown: a model divides raw text as its corpus does. */
  readonly divided = (given: Sentence): Sentence => this.#divided.get(given) ?? given;

  /** Like {@link divided}, and the words will now stay as they are, so they can be edited. */
  pinned(given: Sentence): Sentence {
    const { provisionalWords, ...sentence } = this.divided(given);
    if (provisionalWords) this.#divided.set(given, sentence);
    return this.divided(given);
  }

  /** Shows `guess` for a word until the model has been asked about it. */
  assume(given: Word, guess: Word): void {
    this.#guesses.set(given, guess);
  }

  /** Follows a text. `changed` are the words that came and went; without it, all is renewed. */
  follow(given: readonly Sentence[], changed?: readonly Word[]): void {
    this.#given = given;
    if (!changed || changed.length > MOST_TRACED) this.#fresh = new WeakSet();
    else if (changed.length > 0) this.#renewLike(changed);
    this.#publish();
    this.#running ??= this.#run();
  }

  async settled(): Promise<void> {
    while (this.#running) await this.#running;
  }

  /** Any text with guesses in its gaps. The open one has those that are on the screen. */
  async fill(given: readonly Sentence[]): Promise<Sentence[]> {
    await this.tutor.settled();
    await this.settled();
    if (given !== this.#given && this.tutor.hasModel) await this.#guess(given.filter(needsGuesses));
    return given.map((sentence) => this.#show(sentence));
  }

  #show(given: Sentence): Sentence {
    let shown = this.#shown.get(given);
    if (!shown) {
      const divided = this.divided(given);
      const words = divided.words.map((word) => this.#guesses.get(word) ?? word);
      shown = needsGuesses(given) ? { ...divided, words } : given;
      this.#shown.set(given, shown);
    }
    return shown;
  }

  #isStale(sentence: Sentence): boolean {
    return this.tutor.hasModel && !this.#fresh.has(sentence) && needsGuesses(sentence);
  }

  #publish(problem?: Problem): void {
    const shown = this.#given.map((sentence) => this.#show(sentence));
    const waiting = problem ? 0 : this.#given.filter((own) => this.#isStale(own)).length;
    this.set({ shown, waiting, problem });
  }

  /** Renews the guesses at these words' other occurrences, and at words that may share a stem. */
  #renewLike(changed: readonly Word[]): void {
    const words = changed.flatMap((word) => [word, this.#guesses.get(word) ?? word]);
    const keys = new Set(words.map(keyOf));
    const stems = new Set(words.map(stemKey));
    const spelt = [...stems].filter((stem) => stem.length >= 3);
    const isAffected = ({ key, stem }: { key: string; stem: string }): boolean =>
      keys.has(key) || stems.has(stem) || spelt.some((own) => key.includes(own));
    for (const sentence of this.#given) {
      if (this.#fresh.has(sentence) && guessedIn(this.#show(sentence)).some(isAffected))
        this.#fresh.delete(sentence);
    }
  }

  /** The nearest stale sentences, in the text's order. */
  #nextBatch(mostWords: number): Sentence[] {
    const [given, chosen] = [this.#given, new Set<number>()];
    const focus = Math.min(this.focus, given.length - 1);
    let words = 0;
    for (let step = 0; step < given.length && words < mostWords; step++) {
      for (const at of new Set([focus + step, focus - step])) {
        if (!(at in given) || !this.#isStale(given[at])) continue;
        chosen.add(at);
        words += given[at].words.length;
      }
    }
    return [...chosen].sort((a, b) => a - b).map((at) => given[at]);
  }

  async #run(): Promise<void> {
    try {
      for (let mostWords = FIRST_BATCH_WORDS; ; mostWords = BATCH_WORDS) {
        await this.tutor.inStep();
        const batch = this.#nextBatch(mostWords);
        if (batch.length === 0) break;
        for (const sentence of batch) this.#fresh.add(sentence);
        await this.#guess(batch);
        this.#publish();
      }
    } catch (error) {
      this.#publish(problemOf(error));
    }
    this.#running = undefined;
  }

  async #guess(batch: readonly Sentence[]): Promise<void> {
    const sent = batch.map(this.divided);
    const glossed = await this.engine.gloss(sent);
    batch.forEach((given, i) => {
      if (this.divided(given) !== sent[i]) return void this.#fresh.delete(given);
      const { provisionalWords, ...guess } = glossed[i];
      const { words } = sent[i].provisionalWords ? withoutGuesses(guess) : sent[i];
      this.#divided.set(given, { ...guess, words });
      words.forEach((word, at) => {
        if (!isReviewed(word)) this.#guesses.set(word, guess.words[at]);
      });
      this.#shown.delete(given);
    });
  }
}
