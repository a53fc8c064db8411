import { mix } from '../engine/hash.js';
import type { Row } from '../storage/row.js';
import type { TallyTable } from '../storage/tally-table.js';

/** The context of all cases. A context that does not apply is left out of a list as {@link ABSENT}. */
export const ANYWHERE = 1;
export const ABSENT = 0;

/** How many of a morph's contexts, from the first, are of its spelling. */
const SPELLING_CONTEXTS = 5;
const SMOOTHING = 0.4;
/** Contexts overlap, so each counts for less than if they were independent. */
const TRUST = 0.45;
const TRIED_OVERALL = 4;
const TRIED_IN_CONTEXT = 2;

/** A value's share of all cases, and the logs of how much likelier two kinds of context make it. */
interface Judgement {
  share: number;
  bySpelling: number;
  byNeighbours: number;
}

interface Counted {
  row: Row;
  total: number;
}

const counted = (row: Row): Counted => ({
  row,
  total: row.counts.reduce((sum, count) => sum + count, 0),
});

export const contextKey = (kind: number, value: number): number => mix(kind, value) | 2;

/** What a corpus's habit makes likely in some contexts, by naive Bayes. */
export class Expectation {
  private readonly judged = new Map<string, Judgement>();
  private readonly overall?: Counted;
  private readonly inContexts: (Counted | undefined)[];

  constructor(habit: TallyTable<number>, contexts: readonly number[]) {
    this.overall = habit.read(ANYWHERE, counted);
    this.inContexts = contexts.map((key) =>
      key === ABSENT ? undefined : habit.read(key, counted),
    );
  }

  /** The value's share of all cases. */
  share(value: string): number {
    return this.judge(value).share;
  }

  /** The log of how much likelier the contexts make the value. */
  lift(value: string): number {
    const { bySpelling, byNeighbours } = this.judge(value);
    return bySpelling + byNeighbours;
  }

  judge(value: string): Judgement {
    let judged = this.judged.get(value);
    if (judged) return judged;
    const { overall, inContexts } = this;
    const share = ((overall?.row.count(value) ?? 0) + 0.2) / ((overall?.total ?? 0) + 1);
    const products = [1, 1];
    for (let i = 0; i < inContexts.length; i++) {
      const here = inContexts[i];
      if (!here) continue;
      products[i < SPELLING_CONTEXTS ? 0 : 1] *=
        (here.row.count(value) + SMOOTHING) / (here.total * share + SMOOTHING);
    }
    judged = { share, bySpelling: Math.log(products[0]), byNeighbours: Math.log(products[1]) };
    this.judged.set(value, judged);
    return judged;
  }

  weight(value: string): number {
    return this.share(value) * Math.exp(TRUST * this.lift(value));
  }

  /** The likeliest values with their probabilities, best first. `always` is among them. */
  likeliest(always: string): [value: string, probability: number][] {
    const values = new Set([always]);
    const take = (from: Counted | undefined, count: number): void => {
      const ranked = from?.row.ranked ?? [];
      for (let i = 0; i < Math.min(count, ranked.length); i++) values.add(ranked[i][0]);
    };
    take(this.overall, TRIED_OVERALL);
    for (const here of this.inContexts) take(here, TRIED_IN_CONTEXT);
    const weighed = [...values].map((value): [string, number] => [value, this.weight(value)]);
    const total = weighed.reduce((sum, [, weight]) => sum + weight, 0);
    for (const one of weighed) one[1] /= total;
    return weighed.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  }
}
