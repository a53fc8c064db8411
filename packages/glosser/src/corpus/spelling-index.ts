import { getOrCreate } from '../engine/tally.js';
import { sharedPrefixLength, similarity } from './spelling.js';

export interface Lookalike<Item> {
  item: Item;
  /** From 0 to 1. */
  likeness: number;
}

/** A trigram in more spellings than this says little, and would make look-ups slow. */
const COMMON_TRIGRAM = 400;
const SHORTLIST = 20;
const LEAST_OVERLAP = 0.12;
const LEAST_LIKENESS = 0.4;

function trigramsOf(spelling: string): Set<string> {
  const padded = `^^${spelling}$`;
  return new Set(Array.from({ length: spelling.length + 1 }, (_, i) => padded.slice(i, i + 3)));
}

/** Finds items by approximate spelling. */
export class SpellingIndex<Item> {
  private readonly items: { spelling: string; item: Item }[] = [];
  private readonly byTrigram = new Map<string, number[]>();
  private readonly lengths: number[] = [];
  /** Scratch space: how many trigrams each item shares with the spelling sought. */
  private shared = new Uint16Array(0);

  add(spelling: string, item: Item): void {
    const index = this.items.push({ spelling, item }) - 1;
    this.lengths.push(spelling.length);
    for (const trigram of trigramsOf(spelling)) {
      getOrCreate(this.byTrigram, trigram, () => []).push(index);
    }
  }

  nearest(spelling: string, count: number, accept: (item: Item) => boolean): Lookalike<Item>[] {
    const { items } = this;
    if (this.shared.length < items.length) this.shared = new Uint16Array(2 * items.length);
    const { shared } = this;
    const touched: number[] = [];
    for (const trigram of items.length > 0 ? trigramsOf(spelling) : []) {
      const indices = this.byTrigram.get(trigram) ?? [];
      if (indices.length > COMMON_TRIGRAM) continue;
      for (const index of indices) if (shared[index]++ === 0) touched.push(index);
    }
    const shortlist: { index: number; overlap: number }[] = [];
    let floor = LEAST_OVERLAP;
    for (const index of touched) {
      const overlap = shared[index] / (spelling.length + this.lengths[index] + 2);
      shared[index] = 0;
      if (overlap <= floor || !accept(items[index].item)) continue;
      let at = Math.min(shortlist.length, SHORTLIST - 1);
      for (; at > 0 && shortlist[at - 1].overlap < overlap; at--) shortlist[at] = shortlist[at - 1];
      shortlist[at] = { index, overlap };
      if (shortlist.length === SHORTLIST) floor = shortlist[SHORTLIST - 1].overlap;
    }
    return shortlist
      .map(({ index }) => {
        const { spelling: other, item } = items[index];
        const prefix = (2 * sharedPrefixLength(spelling, other)) / (spelling.length + other.length);
        return { item, likeness: 0.7 * similarity(spelling, other) + 0.3 * prefix };
      })
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, count);
  }
}
