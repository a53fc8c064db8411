import { hashText } from '../engine/hash.js';
import { getOrCreate } from '../engine/tally.js';
import { sharedPrefixLength, similarity } from './spelling.js';

export interface Lookalike<Item> {
  item: Item;
  /** From 0 to 1. */
  likeness: number;
}

/** A trigram in more spellings than this says little, and would make look-ups slow. */
const COMMON_TRIGRAM = 400;
const SHORTLIST = 10;
const LEAST_OVERLAP = 0.12;
const LEAST_LIKENESS = 0.4;

/** Hashes of the different runs of three letters, with two edges before the word and one after. */
function trigramsOf(spelling: string): number[] {
  const trigrams: number[] = [];
  let [twoBefore, before] = [0, 0];
  for (let i = 0; i <= spelling.length; i++) {
    const letter = i < spelling.length ? spelling.charCodeAt(i) : 0;
    const trigram = (Math.imul(twoBefore, 0x9e3779b1) + (before << 16) + letter) | 0;
    if (!trigrams.includes(trigram)) trigrams.push(trigram);
    twoBefore = before;
    before = letter;
  }
  return trigrams;
}

/** Finds items by approximate spelling. What it finds does not depend on the order of adding. */
export class SpellingIndex<Item> {
  private readonly items: Item[] = [];
  private readonly spellings: string[] = [];
  /** With a trace of a hash, which breaks ties. */
  private readonly lengths: number[] = [];
  private readonly byTrigram = new Map<number, number[]>();
  /** Scratch space: how many trigrams each item shares with the spelling sought, and which do. */
  private shared = new Uint16Array(0);
  private touched = new Int32Array(0);

  /** `name` tells apart items with one spelling. */
  add(spelling: string, item: Item, name = spelling): void {
    const index = this.items.push(item) - 1;
    this.spellings.push(spelling);
    this.lengths.push(spelling.length + hashText(name) / 2 ** 44);
    for (const trigram of trigramsOf(spelling)) {
      getOrCreate(this.byTrigram, trigram, () => []).push(index);
    }
  }

  remove(item: Item): void {
    const index = this.items.lastIndexOf(item);
    const last = this.items.length - 1;
    if (index < 0) return;
    const listsOf = (at: number): number[][] =>
      trigramsOf(this.spellings[at]).map((trigram) => this.byTrigram.get(trigram) ?? []);
    for (const trigram of trigramsOf(this.spellings[index])) {
      const indices = this.byTrigram.get(trigram) ?? [];
      indices.splice(indices.lastIndexOf(index), 1);
      if (indices.length === 0) this.byTrigram.delete(trigram);
    }
    if (index < last) for (const list of listsOf(last)) list[list.lastIndexOf(last)] = index;
    for (const list of [this.items, this.spellings, this.lengths]) {
      list.copyWithin(index, last).pop();
    }
  }

  /** Likest first. */
  nearest(spelling: string, count: number, accept: (item: Item) => boolean): Lookalike<Item>[] {
    const found: Lookalike<Item>[] = [];
    for (const index of this.shortlist(spelling, this.countShared(spelling))) {
      const other = this.spellings[index];
      const prefix = (2 * sharedPrefixLength(spelling, other)) / (spelling.length + other.length);
      const likeness = 0.7 * similarity(spelling, other) + 0.3 * prefix;
      if (!(likeness >= LEAST_LIKENESS)) continue;
      if (found.length === count && likeness <= found[count - 1].likeness) continue;
      if (!accept(this.items[index])) continue;
      let at = Math.min(found.length, count - 1);
      for (; at > 0 && found[at - 1].likeness < likeness; at--) found[at] = found[at - 1];
      found[at] = { item: this.items[index], likeness };
    }
    return found;
  }

  /** Fills the scratch space, and returns how many items it touched. */
  private countShared(spelling: string): number {
    if (this.shared.length <= this.items.length) {
      this.shared = new Uint16Array(2 * this.items.length + 1);
      this.touched = new Int32Array(this.shared.length);
    }
    const { shared, touched } = this;
    let size = 0;
    for (const trigram of trigramsOf(spelling)) {
      const indices = this.byTrigram.get(trigram);
      if (!indices || indices.length > COMMON_TRIGRAM) continue;
      for (let i = 0; i < indices.length; i++) {
        touched[size] = indices[i];
        // 1 at an item's first trigram, without a branch that could not be predicted.
        size += (shared[indices[i]]++ - 1) >>> 31;
      }
    }
    return size;
  }

  /** The items that share the most trigrams for their length. Clears the scratch space. */
  private shortlist(spelling: string, size: number): number[] {
    const { shared, touched, lengths } = this;
    const indices: number[] = [];
    const overlaps: number[] = [];
    let floor = LEAST_OVERLAP;
    for (let i = 0; i < size; i++) {
      const index = touched[i];
      const overlap = shared[index] / (spelling.length + lengths[index] + 2);
      shared[index] = 0;
      if (overlap <= floor) continue;
      let at = Math.min(indices.length, SHORTLIST - 1);
      for (; at > 0 && overlaps[at - 1] < overlap; at--) {
        indices[at] = indices[at - 1];
        overlaps[at] = overlaps[at - 1];
      }
      indices[at] = index;
      overlaps[at] = overlap;
      if (indices.length === SHORTLIST) floor = overlaps[SHORTLIST - 1];
    }
    return indices;
  }
}
