// New time slots. ELAN orders those without a time by their place in the file, and finds the parent
// of an `Included_In` annotation by its times.
import { node, type XmlEditor, type XmlNode } from '../xml/index.js';
import { countUntil, slotsOf, type Annotation, type Tier, type TimeSlot } from './graph.js';

const isTimeSubdivision = ({ constraint }: Tier): boolean => constraint === 'Time_Subdivision';
const needsTimes = (tier: Tier): boolean =>
  tier.constraint === 'Included_In' || tier.children.some(needsTimes);

export const slotNode = ({
  id,
  time,
  isTimed,
}: Pick<TimeSlot, 'id' | 'time' | 'isTimed'>): XmlNode =>
  node('TIME_SLOT', { TIME_SLOT_ID: id, TIME_VALUE: isTimed ? String(time) : undefined });

export class TimeOrder {
  private lastId: number;
  /** The new slots that come straight after a slot: those without a time first. */
  private readonly untimed = new Map<TimeSlot, TimeSlot[]>();
  private readonly timed = new Map<TimeSlot, TimeSlot[]>();

  constructor(private readonly slots: readonly TimeSlot[]) {
    this.lastId = slots.reduce(
      (most, { id }) => Math.max(most, Number(/^ts(\d{1,15})$/.exec(id)?.[1] ?? 0)),
      0,
    );
  }

  /** Shares the time of `parent` among new aligned annotations. */
  divide(parent: Annotation, children: readonly Annotation[]): void {
    const [first, last] = slotsOf(parent) ?? [];
    if (!first || !last || children.length === 0) return;
    const { tier } = children[0];
    const timeAt = (i: number): number =>
      Math.round(first.time + ((last.time - first.time) * i) / children.length);
    if (!isTimeSubdivision(tier)) {
      children.forEach(
        (child, i) => (child.slots = [this.addTimed(timeAt(i)), this.addTimed(timeAt(i + 1))]),
      );
      return;
    }
    const isTimed = needsTimes(tier);
    const between = children
      .slice(1)
      .map((_, i) => (isTimed ? this.addTimed(timeAt(i + 1)) : this.create(first.time, false)));
    // Before those that divide a tier above, which mark where this parent ends.
    if (!isTimed) this.untimed.set(first, [...between, ...(this.untimed.get(first) ?? [])]);
    const bounds = [first, ...between, last];
    children.forEach((child, i) => (child.slots = [bounds[i], bounds[i + 1]]));
  }

  write(xml: XmlEditor): void {
    const after = (slot: TimeSlot): TimeSlot[] =>
      [
        ...(this.untimed.get(slot) ?? []),
        ...(this.timed.get(slot) ?? []).sort((a, b) => a.time - b.time),
      ].flatMap((next) => [next, ...after(next)]);
    for (const slot of this.slots)
      if (this.untimed.has(slot) || this.timed.has(slot))
        xml.insertAfter(slot, after(slot).map(slotNode));
  }

  private create(time: number, isTimed: boolean): TimeSlot {
    return { id: `ts${++this.lastId}`, time, isTimed, start: 0, end: 0 };
  }

  private addTimed(time: number): TimeSlot {
    const slot = this.create(time, true);
    const before =
      this.slots[Math.max(0, countUntil(this.slots, (other) => Math.floor(other.time) > time) - 1)];
    const following = this.timed.get(before);
    if (following) following.push(slot);
    else this.timed.set(before, [slot]);
    return slot;
  }
}
