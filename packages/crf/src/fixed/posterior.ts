import { checkCounts, crfError } from '../errors.js';
import { Lattice } from '../lattice/lattice.js';
import { nBest } from '../lattice/paths.js';
import { newCells } from './cells.js';
import type { LabelSet } from './labels.js';
import { logSumExp, SpanWalk, type Sweeps } from './span-walk.js';
import type { TransitionMatrix } from './transitions.js';
import type { LabelChoice, ScoredLabels } from './types.js';

export const noPathError = (): Error =>
  crfError(
    'crf-invalid-input',
    'No labelling of the sequence is allowed.',
    'Allow more labels, or more transitions.',
  );

/** The backward sweep is left until something needs it. */
class LazySweeps implements Sweeps {
  readonly before: Float64Array;
  readonly logPartition: number;
  private backward?: Float64Array;

  constructor(
    readonly scores: Float64Array,
    private readonly transitions: TransitionMatrix,
  ) {
    this.before = transitions.sweep(scores, 'forward');
    const last: number[] = [];
    for (let cell = Math.max(0, scores.length - transitions.size); cell < scores.length; cell++)
      last.push(this.before[cell] + scores[cell]);
    this.logPartition = scores.length === 0 ? 0 : logSumExp(last);
  }

  get after(): Float64Array {
    return (this.backward ??= this.transitions.sweep(this.scores, 'backward'));
  }
}

/** A model's distribution over the labellings of one sequence. */
export class Posterior {
  readonly length: number;
  readonly logPartition: number;
  private readonly sweeps: Sweeps;
  private table?: Float64Array;

  constructor(
    private readonly scores: Float64Array,
    private readonly labels: LabelSet,
    private readonly transitions: TransitionMatrix,
  ) {
    this.length = scores.length / labels.count;
    this.sweeps = new LazySweeps(scores, transitions);
    this.logPartition = this.sweeps.logPartition;
    if (this.logPartition === -Infinity) throw noPathError();
  }

  /** The likeliest labelling, as from `Crf.tag`. */
  best(): string[] {
    return this.transitions.bestPath(this.scores, this.labels.names) ?? [];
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

  /** Every position's {@link marginals}, one after another. Do not change it. */
  get allMarginals(): Float64Array {
    if (this.table) return this.table;
    const { before, scores, after } = this.sweeps;
    const cells = newCells(scores.length);
    for (let cell = 0; cell < cells.length; cell++)
      cells[cell] = Math.min(this.logPartition, before[cell] + scores[cell] + after[cell]);
    return (this.table = this.transitions.exponentiate(cells, this.logPartition));
  }

  /** The probability of each label at a position, in the order of `Crf.labels`. */
  marginals(position: number): Float64Array {
    this.checkSpan(position, 1);
    const { count } = this.labels;
    return this.allMarginals.slice(position * count, (position + 1) * count);
  }

  /** The probability that a position has this label, or one of these. */
  marginal(position: number, label: LabelChoice): number {
    return this.spanProbability(position, [label]);
  }

  /** The probability that the positions from `start` on have these labels, whatever the rest have. */
  spanProbability(start: number, labels: readonly LabelChoice[]): number {
    this.checkSpan(start, labels.length);
    const walk = this.spanFrom(start);
    for (let at = 0, ids: readonly number[] = []; at < labels.length; at++) {
      // Labels come in runs, and looking one up costs as much as the step itself.
      if (at === 0 || labels[at] !== labels[at - 1]) ids = this.labels.idsOf(labels[at]);
      walk.extend(ids);
    }
    return walk.probability;
  }

  /** An empty span at `start`, to extend one position at a time. */
  spanFrom(start: number): SpanWalk {
    this.checkSpan(start, 0);
    return new SpanWalk(this.sweeps, this.transitions, start);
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
