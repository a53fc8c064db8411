import { mix, mix3 } from '../engine/hash.js';
import { CountTable } from '../storage/count-table.js';

const EDGE = -1;
const ANY = -2;
const ALPHABET_SIZE = 40;
const SMOOTHING = 8;
const REMEMBERED = 1024;

/** How much a string looks like the given ones: smoothed letter bigrams. */
export class LetterModel {
  /** Pairs of letters, each beside its log probability. */
  private remembered?: Float64Array;

  constructor(private readonly counts = new CountTable()) {}

  add(example: string, amount: number): void {
    const { counts } = this;
    this.remembered = undefined;
    for (let i = 0; i <= example.length; i++) {
      const [before, letter] = [codeAt(example, i - 1), codeAt(example, i)];
      counts.add(mix3(0, before, letter), amount);
      counts.add(mix3(0, ANY, letter), amount);
      counts.add(mix(1, before), amount);
    }
    counts.add(mix(1, ANY), amount * (example.length + 1));
  }

  /** Returns a function giving the log probability of any part of `text` as a whole string. */
  spansOf(text: string): (start: number, end: number) => number {
    const running = [0];
    const opening: number[] = [];
    const closing: number[] = [];
    for (let i = 0; i < text.length; i++) {
      running.push(running[i] + this.logNext(codeAt(text, i - 1), codeAt(text, i)));
      opening.push(this.logNext(EDGE, codeAt(text, i)));
      closing.push(this.logNext(codeAt(text, i), EDGE));
    }
    return (start, end) => opening[start] + running[end] - running[start + 1] + closing[end - 1];
  }

  private logNext(before: number, letter: number): number {
    const remembered = (this.remembered ??= new Float64Array(2 * REMEMBERED).fill(NaN));
    const pair = before * 2 ** 17 + letter;
    const at = 2 * ((37 * before + letter) & (REMEMBERED - 1));
    if (remembered[at] !== pair) {
      remembered[at] = pair;
      remembered[at + 1] = this.workOut(before, letter);
    }
    return remembered[at + 1];
  }

  private workOut(before: number, letter: number): number {
    const smoothed = (context: number, fallback: number): number =>
      (this.counts.get(mix3(0, context, letter)) + SMOOTHING * fallback) /
      (this.counts.get(mix(1, context)) + SMOOTHING);
    return Math.log(smoothed(before, smoothed(ANY, 1 / ALPHABET_SIZE)));
  }
}

function codeAt(text: string, index: number): number {
  return index < 0 || index >= text.length ? EDGE : text.charCodeAt(index);
}
