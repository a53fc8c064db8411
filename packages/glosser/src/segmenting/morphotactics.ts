import { STEM_CLASS } from '../corpus/gloss.js';
import { hashNames, mix, mix3 } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import { edgeUnit, isStem, type Part, type Unit } from './units.js';

const CLASS_SMOOTHING = 4;
const PAIR_WEIGHT = 0.3;

const TOTAL = hashNames('units', 'singleStems');

/** A unit, with what is needed to join it to others. It is good only until the counts change. */
export interface Link {
  unit: Unit;
  /** P(unit | class) and P(class). */
  inClass: number;
  classShare: number;
  /** How much probability its class leaves to the overall share of each class that may follow. */
  kinds: number;
  classCount: number;
  count: number;
}

/** No less than {@link Morphotactics.chance}, and found without looking anything up. */
export function mostChance({ count: seen }: Link, { inClass, count }: Link): number {
  return inClass + (PAIR_WEIGHT * Math.min(seen, count)) / (seen + 1);
}

/** Which units follow which within a word, backing off to their classes. */
export class Morphotactics {
  readonly edge = edgeUnit();
  /** In how many word types each unit occurs. */
  private readonly units: CountTable;
  /** By class: how often it occurs, and how many different classes follow it. */
  private readonly classes: CountTable;
  private readonly kinds: CountTable;
  private readonly classPairs: CountTable;
  /** A unit with the class that follows, and with the unit that follows. */
  private readonly pairs: CountTable;

  constructor(store: Store) {
    this.units = store.counts('units');
    this.classes = store.counts('classes');
    this.kinds = store.counts('classFollowers');
    this.classPairs = store.counts('classPairs');
    this.pairs = store.counts('unitPairs');
  }

  add(parts: readonly Part[], amount: number): void {
    let before = this.edge;
    for (let i = 0; i <= parts.length; i++) {
      const unit = i < parts.length ? parts[i].unit : this.edge;
      if (isStem(unit)) {
        const count = this.count(unit);
        this.classes.add(TOTAL.singleStems, Number(count + amount === 1) - Number(count === 1));
      }
      if (this.classPairs.turns((mix(1, before.classId) + unit.classId) | 0, amount))
        this.kinds.add(before.classId, amount);
      this.classes.add(unit.classId, amount);
      this.pairs.add(mix3(1, before.id, unit.classId), amount);
      this.pairs.add(mix3(2, before.id, unit.id), amount);
      this.units.add(unit.id, amount);
      before = unit;
    }
    this.classes.add(TOTAL.units, amount * (parts.length + 1));
  }

  /** In how many word types the unit occurs. */
  count({ id }: Unit): number {
    return this.units.get(id);
  }

  classCount({ classId }: Unit): number {
    return this.classes.get(classId);
  }

  /** P(class). */
  classShare(unit: Unit): number {
    return (this.classCount(unit) + 0.5) / (this.classes.get(TOTAL.units) + 1);
  }

  classPairCount(before: Unit, unit: Unit): number {
    return this.classPairs.get((mix(1, before.classId) + unit.classId) | 0);
  }

  pairCount(before: Unit, unit: Unit): number {
    return this.pairs.get(mix3(2, before.id, unit.id));
  }

  isAlwaysAlone(unit: Unit): boolean {
    const count = this.count(unit);
    return this.pairCount(this.edge, unit) === count && this.pairCount(unit, this.edge) === count;
  }

  /** The probability that a stem is one not seen before, by Good-Turing. */
  get newStemShare(): number {
    return (this.classes.get(TOTAL.singleStems) + 1) / (this.classes.get(STEM_CLASS) + 2);
  }

  link(unit: Unit, inClass: number): Link {
    return {
      unit,
      inClass,
      classShare: this.classShare(unit),
      kinds: this.kinds.get(unit.classId) / 2 + 1,
      classCount: this.classCount(unit),
      count: this.count(unit),
    };
  }

  /** P(unit | the unit before). */
  chance(
    { unit: before, kinds, classCount, count: seen }: Link,
    { unit, inClass, classShare }: Link,
  ): number {
    const classPairs = this.classPairCount(before, unit);
    const byClass = (classPairs + kinds * classShare) / (classCount + kinds);
    if (seen === 0) return byClass * inClass;
    const together = classPairs > 0 ? this.pairs.get(mix3(1, before.id, unit.classId)) : 0;
    const byUnit = (inClass * (together + CLASS_SMOOTHING * byClass)) / (seen + CLASS_SMOOTHING);
    const pairs = together === 0 ? 0 : this.pairCount(before, unit);
    return (1 - PAIR_WEIGHT) * byUnit + (PAIR_WEIGHT * (pairs + byUnit)) / (seen + 1);
  }
}
