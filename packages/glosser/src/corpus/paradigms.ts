import { mix } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';
import type { Gloss } from './vocabulary.js';

const SMOOTHING = 0.02;

/** An affix's gloss, and the side of the stem on which it stands. */
export function slotOf(affixId: number, side: -1 | 1): number {
  return mix(side, affixId);
}

/**
 * Which affixes stand next to which stems. It stands in for parts of speech: a stem seen with a
 * tense is likely to take other tenses, and unlikely to take a case.
 */
export class Paradigms {
  private readonly slotsByStem = new Map<number, Map<number, number>>();
  /** How many stems have a slot, or both of two slots. */
  private readonly stems = new IntMap();
  private stemCount = 0;

  add(stem: Gloss, slot: number, amount: number): void {
    const slots = getOrCreate(this.slotsByStem, stem.id, () => new Map<number, number>());
    const before = slots.get(slot) ?? 0;
    if (before + amount === 0) slots.delete(slot);
    if (before === 0 || before + amount === 0) {
      if (slots.size === 0) this.stemCount += amount;
      this.stems.add(slot, amount);
      for (const other of slots.keys()) this.stems.add((slot + other) | 0, amount);
    }
    if (before + amount > 0) slots.set(slot, before + amount);
  }

  has(stem: Gloss, slot: number): boolean {
    return this.slotsByStem.get(stem.id)?.has(slot) ?? false;
  }

  /** The log of how much likelier the slot is for stems like this one than for stems at large. */
  affinity(stem: Gloss, slot: number): number {
    const slots = this.slotsByStem.get(stem.id);
    if (!slots?.size) return 0;
    const usual = this.stems.get(slot) / (this.stemCount + 1);
    let sum = 0;
    for (const other of slots.keys()) {
      // The stem itself is one of those that have the other slot, and says nothing.
      sum += (this.stems.get((slot + other) | 0) + usual) / this.stems.get(other);
    }
    return Math.log((sum / slots.size + SMOOTHING) / (usual + SMOOTHING));
  }
}
