// An ELAN file as tiers of linked annotations. A large file has millions, so they keep no XML.
import { detached, type XmlElement } from '../xml/index.js';

export interface Tier {
  id: string;
  type: string;
  /** Its type's stereotype, such as `Symbolic_Subdivision`. A top tier has none. */
  constraint?: string;
  participant?: string;
  language?: string;
  parent?: Tier;
  children: Tier[];
  /** Those read from the file. On a top tier they are in order of time. */
  annotations: Annotation[];
  /** Missing from a tier that is being added. Its only child is its last annotation. */
  element?: XmlElement;
}

/** A place in the source. Both are 0 for what is being added. */
export interface Span {
  start: number;
  end: number;
}

export interface TimeSlot extends Span {
  id: string;
  /** In milliseconds. A slot without a time lies just after the slot before it. */
  time: number;
  isTimed: boolean;
}

/** ELAN's own ids, such as `a12`, are kept as numbers, which take no memory. */
export type AnnotationId = string | number;

export const idOf = (text: string): AnnotationId =>
  /^a[1-9]\d{0,8}$/.test(text) ? Number(text.slice(1)) : detached(text);

export const idText = (id: AnnotationId): string => (typeof id === 'number' ? `a${id}` : id);

export interface Annotation extends Span {
  id: AnnotationId;
  value: string;
  tier: Tier;
  parent: Annotation | undefined;
  /** On all its child tiers, in order within each. */
  children: Annotation[] | undefined;
  slots: [TimeSlot, TimeSlot] | undefined;
  line: number;
}

export interface Graph {
  /** Without annotations and time slots. */
  root: XmlElement;
  tiers: Tier[];
  slots: TimeSlot[];
  /** Referred to, though no annotation has them. No new one may take them. */
  missingIds: AnnotationId[];
}

export const isAssociation = (tier: Tier): boolean => tier.constraint === 'Symbolic_Association';
export const isTimeAligned = (tier: Tier): boolean => !tier.constraint?.startsWith('Symbolic');

export const below = (tier: Tier): Tier[] =>
  tier.children.flatMap((child) => [child, ...below(child)]);

export function isUnder(tier: Tier | undefined, above: Tier): boolean {
  return tier !== undefined && (tier === above || isUnder(tier.parent, above));
}

const MANY_CHILDREN = 64;
/** A list of children is only ever added to or replaced. */
const sorted = new WeakMap<Annotation[], { length: number; byTier: Map<Tier, Annotation[]> }>();

function onTier(children: readonly Annotation[], tier: Tier): Annotation[] {
  let count = 0;
  for (const child of children) if (child.tier === tier) count++;
  // An array that grows takes room for 17 items at once.
  const found = new Array<Annotation>(count);
  count = 0;
  for (const child of children) if (child.tier === tier) found[count++] = child;
  return found;
}

export function childrenOn({ children }: Annotation, tier: Tier): Annotation[] {
  if (!children) return [];
  if (children.length < MANY_CHILDREN) return onTier(children, tier);
  let known = sorted.get(children);
  if (known?.length !== children.length)
    sorted.set(children, (known = { length: children.length, byTier: new Map() }));
  const found = known.byTier.get(tier) ?? onTier(children, tier);
  known.byTier.set(tier, found);
  return found;
}

/** Its own time slots, or those of the nearest annotation above it that has any. */
export function slotsOf(annotation: Annotation | undefined): Annotation['slots'] {
  return annotation && (annotation.slots ?? slotsOf(annotation.parent));
}

export const timeOf = (annotation: Annotation, side: 0 | 1): number =>
  slotsOf(annotation)?.[side].time ?? 0;

/** How many items come before the first that passes, in a list where all after it pass too. */
export function countUntil<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Whether two annotations share at least this much of the time that either covers. */
export function coincide(a: Annotation, b: Annotation, share: number): boolean {
  const [starts, ends] = ([0, 1] as const).map((side) => [timeOf(a, side), timeOf(b, side)]);
  const whole = Math.max(...ends) - Math.min(...starts);
  return Math.min(...ends) - Math.max(...starts) >= share * whole;
}

/** The annotations of another top tier whose middles lie within this one. */
export function during(annotation: Annotation, top: Tier): Annotation[] {
  const [from, to] = [timeOf(annotation, 0), timeOf(annotation, 1)];
  const middleOf = (other: Annotation): number => (timeOf(other, 0) + timeOf(other, 1)) / 2;
  const found = top.annotations.slice(
    countUntil(top.annotations, (other) => middleOf(other) >= from),
    countUntil(top.annotations, (other) => middleOf(other) >= to),
  );
  // Where speakers overlap and share a tier, each has the annotation that fits their own.
  const own = found.find((other) => coincide(annotation, other, 0.9));
  return own ? [own] : found;
}

/** The annotations on `tier` that are `from`, hang from it, or share its time on another top tier. */
export function descendantsOn(from: Annotation, tier: Tier | undefined): Annotation[] {
  if (!tier) return [];
  if (tier === from.tier) return [from];
  if (tier.parent === from.tier) return childrenOn(from, tier);
  if (!tier.parent) return during(from, tier);
  return descendantsOn(from, tier.parent).flatMap((parent) => childrenOn(parent, tier));
}

/** A morph with several gloss annotations has them joined, by Leipzig rule 4. */
export function valueOn(from: Annotation, tier: Tier | undefined, joiner = '.'): string {
  const found = descendantsOn(from, tier);
  if (found.length < 2) return found.length === 0 ? '' : found[0].value;
  return found.flatMap(({ value }) => value || []).join(joiner);
}

/** The nearest annotation above `holder` from which `tier` hangs too. */
export function sharedParent(holder: Annotation, tier: Tier): Annotation {
  return isUnder(tier, holder.tier) || !holder.parent ? holder : sharedParent(holder.parent, tier);
}

/** A value on a tier beneath `holder`, or on one beside it that divides their parent as often. */
export function valueAt(holder: Annotation, tier: Tier | undefined): string {
  if (!tier) return '';
  const parent = sharedParent(holder, tier);
  if (parent === holder) return valueOn(holder, tier);
  const [peers, cells] = [descendantsOn(parent, holder.tier), descendantsOn(parent, tier)];
  return peers.length === cells.length ? cells[peers.indexOf(holder)].value : '';
}
