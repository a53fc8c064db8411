import { unitAt } from './keys.js';
import { PairTable } from './pair-table.js';

const USUAL_ORDER = 5;
const DISCOUNT = 0.8;
const UNSEEN_CHARACTER = 1 / 60;
/** So many probabilities can be multiplied without underflow. */
const SAFE_FACTORS = 32;
/** Stands before and after a word. */
const EDGE = 0;
/** The n-gram with no characters. */
const ROOT = 0;

const codeAt = (word: string, position: number): number =>
  position < word.length ? unitAt(word, position) : EDGE;

/** The n-grams of labelled words. */
class Ngrams {
  /** An n-gram and the character after it give a longer one. */
  readonly table = new PairTable();
  /** For each n-gram: the one without its last character, and the one without its first. */
  readonly prefixes = [ROOT];
  readonly suffixes = [ROOT];
  /** For each n-gram and label. */
  counts = new Int32Array(1024);
  readonly start = this.extend(ROOT, EDGE, ROOT);
  private readonly path: Int32Array;

  constructor(
    private readonly labelCount: number,
    private readonly order: number,
  ) {
    this.path = new Int32Array(order + 1);
  }

  add(label: number, word: string): void {
    const { path, labelCount, order } = this;
    const needed = (this.prefixes.length + order * (word.length + 1)) * labelCount;
    if (needed > this.counts.length) {
      const larger = new Int32Array(2 * needed);
      larger.set(this.counts);
      this.counts = larger;
    }
    path[1] = this.start;
    for (let position = 0; position <= word.length; position++) {
      const longest = Math.min(order, position + 2);
      for (let length = 1, context = ROOT; length <= longest; length++) {
        const gram = this.extend(context, codeAt(word, position), path[length - 1]);
        context = path[length];
        path[length] = gram;
      }
      // A shorter n-gram counts only the different longer ones that it ends.
      let length = longest;
      while (length > 0 && this.counts[path[length] * labelCount + label]++ === 0) length--;
    }
  }

  private extend(context: number, code: number, suffix: number): number {
    const gram = this.table.add(context, code);
    if (gram === this.prefixes.length) {
      this.prefixes.push(context);
      this.suffixes.push(suffix);
    }
    return gram;
  }
}

/**
 * How the words of each label are spelt: character n-grams with interpolated Kneser-Ney smoothing.
 * The labels share one table, so that a word is looked up once for them all.
 */
export class LetterModel {
  private readonly labelCount: number;
  private readonly table: PairTable;
  private readonly suffixes: Int32Array;
  private readonly start: number;
  /** For each n-gram: each label's probability of its last character, then what each leaves over. */
  private readonly rows: Float32Array;
  /** For the word that was last read: the rows whose product it scores, and where each position's start. */
  private readonly factors: number[] = [];
  private readonly starts: number[] = [0];
  private positions = 0;

  /** `order` is the length of the longest n-grams. */
  constructor(wordsByLabel: readonly Iterable<string>[], order = USUAL_ORDER) {
    const labels = (this.labelCount = wordsByLabel.length);
    const ngrams = new Ngrams(labels, order);
    wordsByLabel.forEach((words, label) => {
      for (const word of words) ngrams.add(label, word);
    });
    this.table = ngrams.table;
    this.start = ngrams.start;
    this.suffixes = Int32Array.from(ngrams.suffixes);
    this.rows = smooth(ngrams, labels);
  }

  /** Scores each character of a word, and then its end. The other methods tell of this word. */
  read(word: string): void {
    const { table, suffixes, factors, starts, labelCount: labels } = this;
    const { length } = word;
    this.positions = length + 1;
    for (let position = 0, context = this.start, count = 0; position <= length; position++) {
      const code = position < length ? unitAt(word, position) : EDGE;
      let gram: number;
      while ((gram = table.find(context, code)) === ROOT) {
        factors[count++] = (2 * context + 1) * labels;
        if (context === ROOT) break;
        context = suffixes[context];
      }
      factors[count++] = 2 * gram * labels;
      starts[position + 1] = count;
      context = gram;
    }
  }

  probabilityAt(position: number, label: number): number {
    return this.product(this.starts[position], this.starts[position + 1], label);
  }

  logProbability(label: number): number {
    const count = this.starts[this.positions];
    let sum = 0;
    for (let from = 0; from < count; from += SAFE_FACTORS)
      sum += Math.log(this.product(from, Math.min(count, from + SAFE_FACTORS), label));
    return sum;
  }

  /** For each position: the log of how much likelier it is under `first` than under `second`. */
  gaps(first: number, second: number): number[] {
    const gaps = new Array<number>(this.positions);
    for (let at = 0; at < this.positions; at++)
      gaps[at] = Math.log(this.probabilityAt(at, first) / this.probabilityAt(at, second));
    return gaps;
  }

  private product(from: number, to: number, label: number): number {
    const { rows, factors } = this;
    let product = 1;
    for (let at = from; at < to; at++) product *= rows[factors[at] + label];
    return product;
  }
}

function smooth({ prefixes, suffixes, counts }: Ngrams, labels: number): Float32Array {
  // For each context and label: how many characters followed it, and how many different ones.
  const totals = new Int32Array(prefixes.length * labels);
  const kinds = new Int32Array(totals.length);
  for (let gram = 1; gram < prefixes.length; gram++) {
    for (let label = 0; label < labels; label++) {
      const count = counts[gram * labels + label];
      totals[prefixes[gram] * labels + label] += count;
      if (count > 0) kinds[prefixes[gram] * labels + label]++;
    }
  }
  const rows = new Float32Array(2 * totals.length).fill(UNSEEN_CHARACTER, 0, labels);
  for (let gram = 0; gram < prefixes.length; gram++) {
    for (let label = 0; label < labels; label++) {
      const cell = gram * labels + label;
      rows[(2 * gram + 1) * labels + label] =
        totals[cell] > 0 ? (DISCOUNT * kinds[cell]) / totals[cell] : 1;
      if (gram === ROOT) continue;
      const context = prefixes[gram];
      const own =
        counts[cell] > 0 ? (counts[cell] - DISCOUNT) / totals[context * labels + label] : 0;
      const shorter = rows[2 * suffixes[gram] * labels + label];
      rows[2 * gram * labels + label] = own + rows[(2 * context + 1) * labels + label] * shorter;
    }
  }
  return rows;
}
