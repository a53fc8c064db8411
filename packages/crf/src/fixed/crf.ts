import { crfError } from '../errors.js';
import { Heap } from '../kernel/heap.js';
import { restoreData, type CrfData, type StoredCrfData } from './data.js';
import { LabelSet } from './labels.js';
import { noPathError, Posterior } from './posterior.js';
import { StateScorer } from './states.js';
import { TransitionMatrix } from './transitions.js';
import type { Attribute, Item, LabelChoice } from './types.js';
import { bestPath } from './viterbi.js';

/**
 * A trained CRF over a fixed set of labels. Attributes that it has not seen are ignored.
 * Where a method takes `allowed`, it considers only labellings that agree with it.
 */
export class Crf {
  readonly labels: readonly string[];
  private readonly labelSet: LabelSet;
  private readonly transitions: TransitionMatrix;
  private readonly states: StateScorer;

  /** Trusts `data`. For stored data, use {@link Crf.fromData}. */
  constructor(private readonly data: CrfData) {
    this.labels = data.labels;
    this.labelSet = new LabelSet(data.labels, data.forbidden);
    const heap = new Heap();
    this.transitions = TransitionMatrix.of(heap, this.labelSet, data);
    this.states = new StateScorer(heap, data);
  }

  static fromData(data: StoredCrfData): Crf {
    return new Crf(restoreData(data));
  }

  toData(): CrfData {
    return structuredClone(this.data);
  }

  /** What `JSON.stringify` writes; {@link Crf.fromData} reads it back. */
  toJSON(): StoredCrfData {
    const { rowStarts, featureLabels, weights, forbidden } = this.data;
    return {
      ...this.data,
      rowStarts: [...rowStarts],
      featureLabels: [...featureLabels],
      weights: [...weights],
      forbidden: [...forbidden],
    };
  }

  /** The likeliest labelling. */
  tag(items: readonly Item[], allowed?: readonly LabelChoice[]): string[] {
    const path = bestPath(this.score(items, allowed), items.length, this.transitions);
    if (!path) throw noPathError();
    return path.map((label) => this.labels[label]);
  }

  /** Runs forward-backward, for marginals, span probabilities and n-best lists. */
  infer(items: readonly Item[], allowed?: readonly LabelChoice[]): Posterior {
    return new Posterior(this.score(items, allowed).slice(), this.labelSet, this.transitions);
  }

  /** The weight that an attribute gives to a label. */
  stateWeight(attribute: Attribute, label: string): number {
    return this.states.score([[attribute]])[this.labelSet.idOf(label)];
  }

  /** -Infinity where the transition is forbidden. */
  transitionWeight(from: string, to: string): number {
    const { labelSet, transitions } = this;
    return transitions.scores[labelSet.idOf(from) * labelSet.count + labelSet.idOf(to)];
  }

  private score(items: readonly Item[], allowed?: readonly LabelChoice[]): Float64Array {
    const { labelSet } = this;
    const { count } = labelSet;
    const scores = this.states.score(items);
    for (let label = 0; label < count && items.length > 0; label++) {
      if (!labelSet.allows(count, label)) scores[label] = -Infinity;
      if (!labelSet.allows(label, count)) scores[(items.length - 1) * count + label] = -Infinity;
    }
    if (allowed && allowed.length !== items.length) {
      throw crfError(
        'crf-invalid-input',
        `The sequence has ${items.length} items but ${allowed.length} sets of allowed labels.`,
        'Give one for each item, or null to allow any label.',
      );
    }
    allowed?.forEach((choice, t) => {
      if (choice == null) return;
      const row = scores.slice(t * count, (t + 1) * count);
      scores.fill(-Infinity, t * count, (t + 1) * count);
      for (const label of labelSet.idsOf(choice)) scores[t * count + label] = row[label];
    });
    return scores;
  }
}
