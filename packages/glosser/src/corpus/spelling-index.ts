import { getOrCreate } from '../engine/tally.js';
import { sharedPrefixLength, similarity } from './spelling.js';

export interface Lookalike<Item> {
  item: Item;
  /** From 0 to 1. */
  likeness: number;
}

/** A trigram in more spellings than this says little, and would make look-ups slow. */
const COMMON_TRIGRAM = 400;
const SHORTLIST = 30;
const LEAST_LIKENESS = 0.4;

function trigramsOf(spelling: string): Set<string> {
  const padded = `^^${spelling}$`;
  return new Set(Array.from({ length: spelling.length + 1 }, (_, i) => padded.slice(i, i + 3)));
}

/** Finds items by approximate spelling. */
export class SpellingIndex<Item> {
  private readonly items: { spelling: string; item: Item }[] = [];
  private readonly byTrigram = new Map<string, number[]>();

  add(spelling: string, item: Item): void {
    const index = this.items.push({ spelling, item }) - 1;
    for (const trigram of trigramsOf(spelling)) {
      getOrCreate(this.byTrigram, trigram, () => []).push(index);
    }
  }

  nearest(spelling: string, count: number, accept: (item: Item) => boolean): Lookalike<Item>[] {
    const shared = new Map<number, number>();
    for (const trigram of trigramsOf(spelling)) {
      const indices = this.byTrigram.get(trigram) ?? [];
      if (indices.length > COMMON_TRIGRAM) continue;
      for (const index of indices) shared.set(index, (shared.get(index) ?? 0) + 1);
    }
    const shortlist: { spelling: string; item: Item; overlap: number }[] = [];
    shared.forEach((trigrams, index) => {
      const other = this.items[index];
      const overlap = trigrams / (spelling.length + other.spelling.length + 2);
      if (overlap > 0.12 && accept(other.item)) shortlist.push({ ...other, overlap });
    });
    return shortlist
      .sort((a, b) => b.overlap - a.overlap)
      .slice(0, SHORTLIST)
      .map(({ spelling: other, item }) => {
        const prefix = (2 * sharedPrefixLength(spelling, other)) / (spelling.length + other.length);
        return { item, likeness: 0.7 * similarity(spelling, other) + 0.3 * prefix };
      })
      .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, count);
  }
}
