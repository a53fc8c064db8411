import type { TransitionMatrix } from './transitions.js';

export function logSumExp(terms: ArrayLike<number>): number {
  if (terms.length === 1) return terms[0];
  let largest = -Infinity;
  for (let i = 0; i < terms.length; i++) if (terms[i] > largest) largest = terms[i];
  if (largest === -Infinity) return largest;
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += Math.exp(terms[i] - largest);
  return largest + Math.log(sum);
}

/** The log scores of a sequence, with a cell for each label at each position. */
export interface Sweeps {
  readonly scores: Float64Array;
  /** Of all the ways to reach a cell from the start, and from the end, without its own score. */
  readonly before: Float64Array;
  readonly after: Float64Array;
  readonly logPartition: number;
}

/** A span that grows one position at a time, at a cost that does not depend on its length. */
export class SpanWalk {
  private sources?: readonly number[];
  private totals: number[] = [];
  /** The first cell of its last position. */
  private row: number;

  constructor(
    private readonly sweeps: Sweeps,
    private readonly transitions: TransitionMatrix,
    start: number,
  ) {
    this.row = (start - 1) * transitions.size;
  }

  /** Adds a position that has one of these labels, given as places in `Crf.labels`. */
  extend(targets: readonly number[]): this {
    const { size, scores: matrix } = this.transitions;
    const { sources, totals, sweeps } = this;
    const row = (this.row += size);
    // One total can replace another where it lies.
    const next =
      targets.length === 1 && totals.length === 1 ? totals : new Array<number>(targets.length);
    for (let i = 0; i < targets.length; i++) {
      const to = targets[i];
      let reach = 0;
      if (!sources) reach = row > 0 ? sweeps.before[row + to] : 0;
      else if (sources.length === 1) reach = totals[0] + matrix[sources[0] * size + to];
      else reach = logSumExp(sources.map((from, at) => totals[at] + matrix[from * size + to]));
      next[i] = reach + sweeps.scores[row + to];
    }
    this.totals = next;
    this.sources = targets;
    return this;
  }

  /** The probability of the span so far, whatever surrounds it. 0 if it runs past the end. */
  get probability(): number {
    const { sources, totals, sweeps, row } = this;
    if (!sources) return 1;
    const cellsLeft = sweeps.scores.length - row - this.transitions.size;
    if (cellsLeft < 0) return 0;
    let sum = 0;
    for (let i = 0; i < sources.length; i++) {
      const rest = cellsLeft > 0 ? sweeps.after[row + sources[i]] : 0;
      sum += Math.exp(totals[i] + rest - sweeps.logPartition);
    }
    return Math.min(1, sum);
  }
}
