import { crfError } from '../errors.js';
import type { LabelChoice, TransitionRule } from './types.js';

/** Time and memory grow with the square of the number of labels. */
export const MAX_LABELS = 2048;

/** The rule of BIO tagging: `I-x` follows only `B-x` or `I-x`. The case of the prefix is ignored. */
export const bioTransitions: TransitionRule = (from, to) =>
  to === null ||
  !/^i(-|$)/i.test(to) ||
  (from !== null && /^[bi]/i.test(from) && from.slice(1) === to.slice(1));

/** A model's labels, and which may follow which. */
export class LabelSet {
  readonly count: number;
  private readonly ids: Map<string, number>;
  private readonly all: readonly number[];
  private readonly singles: (readonly number[])[];
  private readonly isForbidden: Uint8Array;

  /** A forbidden transition is `from * (count + 1) + to`, where `count` is the start or the end. */
  constructor(
    readonly names: readonly string[],
    readonly forbidden: Int32Array,
  ) {
    this.count = names.length;
    this.ids = new Map(names.map((name, id) => [name, id]));
    this.all = names.map((_, id) => id);
    this.singles = names.map((_, id) => [id]);
    this.isForbidden = new Uint8Array((this.count + 1) ** 2);
    for (const cell of forbidden) this.isForbidden[cell] = 1;
  }

  static withRule(names: readonly string[], rule?: TransitionRule): LabelSet {
    if (names.length > MAX_LABELS) {
      throw crfError(
        'crf-too-large',
        `The data has ${names.length} labels, and the limit is ${MAX_LABELS}.`,
        'Merge rare labels, or give each position its own candidates with a Lattice.',
      );
    }
    const ends = [...names, null];
    const forbidden: number[] = [];
    ends.forEach((from, row) =>
      ends.forEach((to, column) => {
        if ((from ?? to) !== null && rule && !rule(from, to))
          forbidden.push(row * ends.length + column);
      }),
    );
    return new LabelSet(names, Int32Array.from(forbidden));
  }

  /** `count` stands for the start or the end. */
  allows(from: number, to: number): boolean {
    return this.isForbidden[from * (this.count + 1) + to] === 0;
  }

  idOf(name: string): number {
    const id = this.ids.get(name);
    if (id !== undefined) return id;
    const remedy = 'Use one of the labels that the model was trained with.';
    throw crfError('crf-invalid-input', `The model has no label "${name}".`, remedy);
  }

  /** In ascending order. */
  idsOf(choice: LabelChoice): readonly number[] {
    if (choice == null) return this.all;
    if (typeof choice === 'string') return this.singles[this.idOf(choice)];
    return [...new Set(choice)].map((name) => this.idOf(name)).sort((a, b) => a - b);
  }

  /** The first position at which no allowed path is left, or -1. */
  findDeadEnd(choices: readonly (readonly number[])[]): number {
    let reachable: readonly number[] = [this.count];
    for (const [position, choice] of choices.entries()) {
      const previous = reachable;
      reachable = choice.filter((to) => previous.some((from) => this.allows(from, to)));
      if (reachable.length === 0) return position;
    }
    return reachable.some((last) => this.allows(last, this.count)) ? -1 : choices.length - 1;
  }
}
