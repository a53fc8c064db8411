import { hashText, mix } from '../engine/hash.js';
import { type CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import type { Gloss } from './gloss.js';

const SMOOTHING = 0.02;
const ALL_STEMS = hashText('stems');
const NO_SLOTS: readonly number[] = [];

const readSlots = ({ values }: Row): number[] => values.map(Number);

/** An affix's gloss, and the side of the stem on which it stands. */
export function slotOf(affixId: number, side: -1 | 1): number {
  return mix(side, affixId);
}

/**
 * Which affixes stand next to which stems. It stands in for parts of speech: a stem seen with a
 * tense is likely to take other tenses, and unlikely to take a case.
 */
export class Paradigms {
  private readonly slotsByStem: TallyTable<number>;
  /** How often a stem had a slot. */
  private readonly pairs: CountTable;
  /** How many stems have a slot, or both of two slots. */
  private readonly stems: CountTable;

  constructor(store: Store) {
    this.slotsByStem = store.tally('slotsByStem');
    this.pairs = store.counts('stemSlots');
    this.stems = store.counts('slotStems');
  }

  add(stem: Gloss, slot: number, times: number): void {
    if (!this.pairs.turns(mix(stem.id, slot), times)) return;
    const amount = Math.sign(times);
    const others = this.slotsOf(stem).filter((other) => other !== slot);
    this.slotsByStem.add(stem.id, String(slot), amount);
    if (others.length === 0) this.stems.add(ALL_STEMS, amount);
    this.stems.add(slot, amount);
    for (const other of others) this.stems.add((slot + other) | 0, amount);
  }

  has(stem: Gloss, slot: number): boolean {
    return this.pairs.get(mix(stem.id, slot)) > 0;
  }

  /** The log of how much likelier the slot is for stems like this one than for stems at large. */
  affinity(stem: Gloss, slot: number): number {
    const slots = this.slotsOf(stem);
    if (slots.length === 0) return 0;
    const usual = this.stems.get(slot) / (this.stems.get(ALL_STEMS) + 1);
    let sum = 0;
    for (const other of slots) {
      // The stem itself is one of those that have the other slot, and says nothing.
      sum += (this.stems.get((slot + other) | 0) + usual) / this.stems.get(other);
    }
    return Math.log((sum / slots.length + SMOOTHING) / (usual + SMOOTHING));
  }

  private slotsOf(stem: Gloss): readonly number[] {
    return this.slotsByStem.read(stem.id, readSlots) ?? NO_SLOTS;
  }
}
