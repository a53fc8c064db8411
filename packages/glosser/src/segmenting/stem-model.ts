import { LetterModel } from '../corpus/letter-model.js';

const LONGEST_COUNTED = 30;
/** How many stems' worth of trust the letters' own idea of length keeps. */
const SMOOTHING = 20;

/** How much a string looks like a stem, by its letters and its length. */
export class StemModel {
  private readonly letters: LetterModel;
  /** Letter pairs alone make one-letter and very long stems too likely. This lowers those lengths. */
  private readonly lengthFactors: number[];

  constructor(stems: readonly string[]) {
    this.letters = new LetterModel(stems);
    const counts = Array<number>(LONGEST_COUNTED + 1).fill(0);
    let letters = 0;
    for (const { length } of stems) {
      counts[Math.min(length, LONGEST_COUNTED)]++;
      letters += length;
    }
    const ending = (stems.length + 1) / (letters + stems.length + 5);
    this.lengthFactors = counts.map((count, length) => {
      const byLetters = ending * (1 - ending) ** length;
      return Math.min(1, (count / byLetters + SMOOTHING) / (stems.length + SMOOTHING));
    });
  }

  /** Returns a function giving the probability of any part of `word` as a stem. */
  spansOf(word: string): (start: number, end: number) => number {
    const logLetters = this.letters.spansOf(word);
    return (start, end) =>
      Math.exp(logLetters(start, end)) * this.lengthFactors[Math.min(end - start, LONGEST_COUNTED)];
  }
}
