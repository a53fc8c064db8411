import type { Reading } from './readings.js';

export const BEAM = 7;
/** A hypothesis with a smaller share of the best one's probability is dropped. */
const LEAST_SHARE = Math.exp(-7);

/**
 * The best few hypotheses that end at each letter of a word. A search makes hundreds for a word, so
 * each is a place in these lists, and no object.
 */
export class Beams {
  /** Not logarithms, which are slow to take: the longest word searched still fits in a double. */
  readonly probabilities: number[] = [];
  /** Each identifies the morphs so far and the last one's role. */
  readonly histories: number[] = [];
  readonly previous: number[] = [];
  readonly readings: Reading[] = [];
  readonly haveNewStem: boolean[] = [];
  /** For each beam, from its number times {@link BEAM}: its hypotheses, best first. */
  readonly members: number[] = [];
  readonly sizes: number[] = [];
  /** What a hypothesis must exceed to enter the open beam. */
  floor = Number.MIN_VALUE;
  /** For each closed beam: how many hypotheses had been made by then. */
  private readonly made: number[] = [];
  private count = 0;
  private current = 0;

  /** Starts this beam anew, and forgets any after it. */
  open(beam: number): void {
    this.current = beam;
    this.count = beam === 0 ? 0 : this.made[beam - 1];
    this.sizes[beam] = 0;
    this.floor = Number.MIN_VALUE;
    while (this.members.length < (beam + 1) * BEAM) this.members.push(0);
  }

  offer(
    probability: number,
    history: number,
    previous: number,
    reading: Reading,
    hasNewStem: boolean,
  ): void {
    const { members, probabilities, histories, current, sizes } = this;
    const first = current * BEAM;
    const end = first + sizes[current];
    let at = first;
    while (at < end && histories[members[at]] !== history) at++;
    if (at < end && probabilities[members[at]] >= probability) return;
    if (at === first + BEAM) at--;
    else if (at === end) sizes[current]++;
    for (; at > first && probabilities[members[at - 1]] < probability; at--)
      members[at] = members[at - 1];
    const made = (members[at] = this.count++);
    probabilities[made] = probability;
    histories[made] = history;
    this.previous[made] = previous;
    this.readings[made] = reading;
    this.haveNewStem[made] = hasNewStem;
    const last = sizes[current] < BEAM ? 0 : probabilities[members[first + BEAM - 1]];
    this.floor = Math.max(this.floor, probabilities[members[first]] * LEAST_SHARE, last);
  }

  close(): void {
    const { members, probabilities, sizes, current, floor } = this;
    const first = current * BEAM;
    while (sizes[current] > 0 && probabilities[members[first + sizes[current] - 1]] < floor)
      sizes[current]--;
    this.made[current] = this.count;
  }

  of(beam: number): number[] {
    return this.members.slice(beam * BEAM, beam * BEAM + this.sizes[beam]);
  }
}
