import { crfError } from '../errors.js';
import { Heap } from '../kernel/heap.js';
import { restoreData, type CrfData, type StoredCrfData } from './data.js';
import { LabelSet } from './labels.js';
import { noPathError, Posterior } from './posterior.js';
import { StateScorer } from './states.js';
import { TransitionMatrix } from './transitions.js';
import type { Attribute, Item, LabelChoice } from './types.js';

/** A model's own data, not a copy, for other parts of this package. */
export const dataOf = (crf: Crf): CrfData => crf['data'];

/**
 * A trained CRF over a fixed set of labels. Attributes that it has not seen are ignored.
 * Where a method takes `allowed`, it considers only labellings that agree with it.
 */
export class Crf {
  readonly labels: readonly string[];
  private readonly labelSet: LabelSet;
  private readonly heap = new Heap();
  private readonly transitions: TransitionMatrix;
  private loadedStates?: StateScorer;

  /** Trusts `data`. For stored data, use {@link Crf.fromData}. */
  constructor(private readonly data: CrfData) {
    this.labels = data.labels;
    this.labelSet = new LabelSet(data.labels, data.forbidden);
    this.transitions = TransitionMatrix.of(this.heap, this.labelSet, data);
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
    const scores = this.constrain(this.states.score(items), allowed);
    const path = this.transitions.bestPath(scores, this.labels);
    if (!path) throw noPathError();
    return path;
  }

  /** Runs forward-backward, for marginals, span probabilities and n-best lists. */
  infer(items: readonly Item[], allowed?: readonly LabelChoice[]): Posterior {
    return this.inferFromScores(this.states.score(items), allowed);
  }

  /** {@link infer}, given each label's score at each position in turn. It takes `scores` over. */
  inferFromScores(scores: Float64Array, allowed?: readonly LabelChoice[]): Posterior {
    if (scores.length % this.labelSet.count !== 0) {
      const message = `${scores.length} scores do not make rows of ${this.labelSet.count} labels.`;
      throw crfError('crf-invalid-input', message, 'Give one for each label at each position.');
    }
    return new Posterior(this.constrain(scores, allowed), this.labelSet, this.transitions);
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

  /** Built on first use, since a model that is only saved or scored by keys never needs it. */
  private get states(): StateScorer {
    return (this.loadedStates ??= new StateScorer(this.heap, this.data));
  }

  private constrain(scores: Float64Array, allowed?: readonly LabelChoice[]): Float64Array {
    const { labelSet } = this;
    const { count } = labelSet;
    const length = scores.length / count;
    for (let label = 0; label < count && length > 0; label++) {
      if (!labelSet.allows(count, label)) scores[label] = -Infinity;
      if (!labelSet.allows(label, count)) scores[(length - 1) * count + label] = -Infinity;
    }
    if (allowed && allowed.length !== length) {
      throw crfError(
        'crf-invalid-input',
        `The sequence has ${length} items but ${allowed.length} sets of allowed labels.`,
        'Give one for each item, or null to allow any label.',
      );
    }
    allowed?.forEach((choice, t) => {
      if (choice == null) return;
      const ids = labelSet.idsOf(choice);
      for (let label = 0, next = 0; label < count; label++) {
        if (ids[next] === label) next++;
        else scores[t * count + label] = -Infinity;
      }
    });
    return scores;
  }
}
