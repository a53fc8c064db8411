import { mix, mix3 } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';

const EDGE = -1;
const ANY = -2;
const ALPHABET_SIZE = 40;
const SMOOTHING = 8;

/** How much a string looks like the given ones: smoothed letter bigrams. */
export class LetterModel {
  private readonly counts = new IntMap();

  constructor(examples: Iterable<string>) {
    for (const example of examples) {
      for (let i = 0; i <= example.length; i++) {
        const [before, letter] = [codeAt(example, i - 1), codeAt(example, i)];
        for (const context of [before, ANY]) {
          this.counts.add(mix3(0, context, letter), 1);
          this.counts.add(mix(1, context), 1);
        }
      }
    }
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
    const smoothed = (context: number, fallback: number): number =>
      (this.counts.get(mix3(0, context, letter)) + SMOOTHING * fallback) /
      (this.counts.get(mix(1, context)) + SMOOTHING);
    return Math.log(smoothed(before, smoothed(ANY, 1 / ALPHABET_SIZE)));
  }
}

function codeAt(text: string, index: number): number {
  return index < 0 || index >= text.length ? EDGE : text.charCodeAt(index);
}
