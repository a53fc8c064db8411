import { LetterModel } from '../corpus/letter-model.js';
import { hashNames, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';

const LONGEST_COUNTED = 30;
/** How many stems' worth of trust the letters' own idea of length keeps. */
const SMOOTHING = 20;
const COUNT = hashNames('stems', 'letters', 'ofLength');

/** How much a string looks like a stem, by its letters and its length. */
export class StemModel {
  private readonly letters: LetterModel;
  private readonly counts: CountTable;
  private lengthFactors?: number[];

  constructor(store: Store) {
    this.letters = new LetterModel(store.counts('stemLetters'));
    this.counts = store.counts('stemLengths');
  }

  add(stem: string, amount: number): void {
    this.lengthFactors = undefined;
    this.letters.add(stem, amount);
    this.counts.add(mix(COUNT.ofLength, Math.min(stem.length, LONGEST_COUNTED)), amount);
    this.counts.add(COUNT.stems, amount);
    this.counts.add(COUNT.letters, amount * stem.length);
  }

  /** Returns a function giving the probability of any part of `word` as a stem. */
  spansOf(word: string): (start: number, end: number) => number {
    const logLetters = this.letters.spansOf(word);
    const factors = (this.lengthFactors ??= this.weighLengths());
    return (start, end) =>
      Math.exp(logLetters(start, end)) * factors[Math.min(end - start, LONGEST_COUNTED)];
  }

  /** Letter pairs alone make one-letter and very long stems too likely. This lowers those lengths. */
  private weighLengths(): number[] {
    const stems = this.counts.get(COUNT.stems);
    const ending = (stems + 1) / (this.counts.get(COUNT.letters) + stems + 5);
    return Array.from({ length: LONGEST_COUNTED + 1 }, (_, length) => {
      const count = this.counts.get(mix(COUNT.ofLength, length));
      const byLetters = ending * (1 - ending) ** length;
      return Math.min(1, (count / byLetters + SMOOTHING) / (stems + SMOOTHING));
    });
  }
}
