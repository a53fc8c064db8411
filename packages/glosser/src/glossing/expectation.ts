import { hashText } from '../engine/hash.js';
import { ANYWHERE, type Cases, type Habit, type Value } from './habit.js';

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

export interface Likely {
  value: string;
  chance: number;
}

const isAfter = (one: Likely, chance: number, value: string): boolean =>
  one.chance < chance || (one.chance === chance && one.value > value);

/** What a corpus's habit makes likely in some contexts, by naive Bayes. */
export class Expectation {
  private readonly judgedIds: number[] = [];
  private readonly judgements: Judgement[] = [];
  private readonly overall?: Cases;
  private readonly inContexts: (Cases | undefined)[] = [];

  constructor(habit: Habit, contexts: readonly number[]) {
    this.overall = habit.casesOf(ANYWHERE);
    for (const context of contexts) this.inContexts.push(habit.casesOf(context));
  }

  /** Takes the hash of a value. */
  judge(id: number): Judgement {
    const { overall, inContexts, judgedIds, judgements } = this;
    const known = judgedIds.indexOf(id);
    if (known >= 0) return judgements[known];
    const share = ((overall?.count(id) ?? 0) + 0.2) / ((overall?.total ?? 0) + 1);
    let bySpelling = 1;
    let byNeighbours = 1;
    for (let i = 0; i < inContexts.length; i++) {
      const here = inContexts[i];
      if (!here) continue;
      const lift = (here.count(id) + SMOOTHING) / (here.total * share + SMOOTHING);
      if (i < SPELLING_CONTEXTS) bySpelling *= lift;
      else byNeighbours *= lift;
    }
    const judged = {
      share,
      bySpelling: Math.log(bySpelling),
      byNeighbours: Math.log(byNeighbours),
    };
    judgedIds.push(id);
    judgements.push(judged);
    return judged;
  }

  /** The log of how much likelier the contexts make the value. */
  lift(id: number): number {
    const { bySpelling, byNeighbours } = this.judge(id);
    return bySpelling + byNeighbours;
  }

  weight(id: number): number {
    return this.judge(id).share * Math.exp(TRUST * this.lift(id));
  }

  /** The likeliest values with their probabilities, best first. `always` is among them. */
  likeliest(always: string): Likely[] {
    const ids: number[] = [];
    const likely: Likely[] = [];
    let total = 0;
    const take = ({ text, id }: Value): void => {
      if (ids.includes(id)) return;
      ids.push(id);
      const chance = this.weight(id);
      total += chance;
      let at = likely.length;
      for (; at > 0 && isAfter(likely[at - 1], chance, text); at--) likely[at] = likely[at - 1];
      likely[at] = { value: text, chance };
    };
    take({ text: always, id: hashText(always) });
    this.overall?.commonest(TRIED_OVERALL).forEach(take);
    for (const here of this.inContexts) here?.commonest(TRIED_IN_CONTEXT).forEach(take);
    for (const one of likely) one.chance /= total;
    return likely;
  }
}
