import { checkCounts, crfError } from '../errors.js';
import { Lattice } from '../lattice/lattice.js';
import { nBest } from '../lattice/paths.js';
import type { LabelSet } from './labels.js';
import type { TransitionMatrix } from './transitions.js';
import type { LabelChoice, ScoredLabels } from './types.js';
import { bestPath } from './viterbi.js';

/** Beyond these, a sum of exponentials may have lost terms, and is redone in log space. */
const SAFE_SUMS = { least: 1e-100, most: 1e100 };

export const noPathError = (): Error =>
  crfError(
    'crf-invalid-input',
    'No labelling of the sequence is allowed.',
    'Allow more labels, or more transitions.',
  );

function logSumExp(terms: ArrayLike<number>): number {
  let largest = -Infinity;
  for (let i = 0; i < terms.length; i++) if (terms[i] > largest) largest = terms[i];
  if (largest === -Infinity) return largest;
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += Math.exp(terms[i] - largest);
  return largest + Math.log(sum);
}

/** The log total score of reaching each label of each position from one end of the sequence. */
function sweep(scores: Float64Array, incoming: TransitionMatrix, step: 1 | -1): Float64Array {
  const { size } = incoming;
  const totals = new Float64Array(scores.length);
  const sources = new Float64Array(size);
  const weights = new Float64Array(size);
  let from = step > 0 ? 0 : scores.length - size;
  for (let to = from + step * size; to >= 0 && to < scores.length; from = to, to += step * size) {
    let shift = -Infinity;
    for (let i = 0; i < size; i++) {
      sources[i] = totals[from + i] + scores[from + i];
      if (sources[i] > shift) shift = sources[i];
    }
    for (let i = 0; i < size; i++) weights[i] = Math.exp(sources[i] - shift);
    const sums = incoming.multiplyFactors(weights);
    for (let j = 0; j < size; j++) {
      const sum = sums[j];
      totals[to + j] =
        sum > SAFE_SUMS.least && sum < SAFE_SUMS.most
          ? shift + Math.log(sum)
          : sumExactly(sources, incoming, j);
    }
  }
  return totals;
}

function sumExactly(sources: Float64Array, { size, scores }: TransitionMatrix, target: number) {
  return logSumExp(sources.map((source, i) => source + scores[target * size + i]));
}

/** A model's distribution over the labellings of one sequence. */
export class Posterior {
  readonly length: number;
  readonly logPartition: number;
  /** These two leave out the position's own score. */
  private readonly before: Float64Array;
  private readonly after: Float64Array;

  constructor(
    private readonly scores: Float64Array,
    private readonly labels: LabelSet,
    private readonly transitions: TransitionMatrix,
  ) {
    this.length = scores.length / labels.count;
    this.before = sweep(scores, transitions.reversed, 1);
    this.after = sweep(scores, transitions, -1);
    const first = scores.slice(0, labels.count).map((score, label) => score + this.after[label]);
    this.logPartition = this.length === 0 ? 0 : logSumExp(first);
    if (this.logPartition === -Infinity) throw noPathError();
  }

  /** The likeliest labelling, as from `Crf.tag`. */
  best(): string[] {
    const path = bestPath(this.scores.slice(), this.length, this.transitions) ?? [];
    return path.map((label) => this.labels.names[label]);
  }

  /** The `n` likeliest labellings, best first; fewer if there are no more. */
  nBest(n: number): ScoredLabels[] {
    checkCounts({ n });
    const lattice = new Lattice().reset(new Int32Array(this.length).fill(this.labels.count));
    lattice.nodeScores.set(this.scores);
    for (let t = 1; t < this.length; t++) {
      lattice.edgeScores.set(this.transitions.scores, lattice.edgeStarts[t]);
    }
    return nBest(lattice, n).map(({ candidates, score }) => ({
      labels: candidates.map((label) => this.labels.names[label]),
      probability: this.probabilityOf(score),
    }));
  }

  /** The probability of each label at a position, in the order of `Crf.labels`. */
  marginals(position: number): Float64Array {
    this.checkSpan(position, 1);
    const { before, scores, after } = this;
    const marginals = new Float64Array(this.labels.count);
    for (let label = 0, cell = position * marginals.length; label < marginals.length; cell++) {
      marginals[label++] = this.probabilityOf(before[cell] + scores[cell] + after[cell]);
    }
    return marginals;
  }

  /** The probability that a position has this label, or one of these. */
  marginal(position: number, label: LabelChoice): number {
    return this.spanProbability(position, [label]);
  }

  /** The probability that the positions from `start` on have these labels, whatever the rest have. */
  spanProbability(start: number, labels: readonly LabelChoice[]): number {
    this.checkSpan(start, labels.length);
    if (labels.length === 0) return 1;
    const { size, scores: matrix } = this.transitions;
    let sources: readonly number[] = [];
    let totals: number[] = [];
    labels.forEach((choice, offset) => {
      const row = (start + offset) * size;
      const targets = this.labels.idsOf(choice);
      const reach = (to: number) =>
        offset === 0
          ? this.before[row + to]
          : logSumExp(sources.map((from, index) => totals[index] + matrix[from * size + to]));
      totals = targets.map((to) => reach(to) + this.scores[row + to]);
      sources = targets;
    });
    const lastRow = (start + labels.length - 1) * size;
    const complete = sources.map((last, index) => totals[index] + this.after[lastRow + last]);
    return this.probabilityOf(logSumExp(complete));
  }

  private probabilityOf(score: number): number {
    return Math.min(1, Math.exp(score - this.logPartition));
  }

  private checkSpan(start: number, length: number): void {
    if (Number.isInteger(start) && start >= 0 && start + length <= this.length) return;
    throw crfError(
      'crf-invalid-input',
      `A span of ${length} at position ${start} is outside the sequence's ${this.length} items.`,
      'Count positions from 0.',
    );
  }
}
