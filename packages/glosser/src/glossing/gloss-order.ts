import type { Passage } from '../corpus/passage.js';
import type { Gloss } from '../corpus/gloss.js';
import { hashNames, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';

const COUNT = hashNames('all', 'first', 'second', 'pair');
const SMOOTHING = 0.5;

/** Which classes of gloss follow which, within a word and between words. */
export class GlossOrder {
  private readonly counts: CountTable;

  constructor(store: Store) {
    this.counts = store.counts('glossOrder');
  }

  add({ tokens }: Passage, amount: 1 | -1): void {
    for (let at = 1; at < tokens.length; at++) {
      const [a, b] = [tokens[at - 1].gloss, tokens[at].gloss];
      if (!a || !b) continue;
      const place = tokens[at].slot > 1 ? 1 : 0;
      this.counts.add(COUNT.all + place, amount);
      this.counts.add(mix(COUNT.first + place, a.classId), amount);
      this.counts.add(mix(COUNT.second + place, b.classId), amount);
      this.counts.add((mix(COUNT.pair + place, a.classId) + b.classId) | 0, amount);
    }
  }

  /** The log of how much more often than by chance the two are neighbours. `place` is 1 in a word. */
  attraction(a: Gloss, b: Gloss, place: number): number {
    const { counts } = this;
    const firsts = counts.get(mix(COUNT.first + place, a.classId));
    const seconds = firsts === 0 ? 0 : counts.get(mix(COUNT.second + place, b.classId));
    if (seconds === 0) return 0;
    const together = counts.get((mix(COUNT.pair + place, a.classId) + b.classId) | 0);
    const expected = (firsts * seconds) / counts.get(COUNT.all + place);
    return Math.log((together + SMOOTHING) / (expected + SMOOTHING));
  }
}
