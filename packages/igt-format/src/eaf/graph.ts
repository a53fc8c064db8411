import { GlosskitError } from '@glosskit/core';
import { childNamed, childrenNamed, parseXml, type XmlElement } from '../xml/index.js';

export const MOST_TIERS = 2000;
const DEEPEST_TIER = 100;

export interface Tier {
  id: string;
  type: string;
  /** Its type's stereotype, such as `Symbolic_Subdivision`. A top tier has none. */
  constraint?: string;
  participant?: string;
  parent?: Tier;
  children: Tier[];
  annotations: Annotation[];
  /** Missing from a tier that is being added. */
  element?: XmlElement;
}

export interface Annotation {
  id: string;
  value: string;
  tier: Tier;
  parent?: Annotation;
  /** In order, on each tier that has any. */
  children: Map<Tier, Annotation[]>;
  /** The time slots of an aligned annotation. */
  slots?: [string, string];
  /** Its own element, and the `<ANNOTATION>` around that. Missing from one that is being added. */
  element?: XmlElement;
  wrapper?: XmlElement;
}

export interface Graph {
  root: XmlElement;
  tiers: Tier[];
  /** Each slot's time. One without a time lies just after the slot before it. */
  times: Map<string, number>;
}

export const isAssociation = (tier: Tier): boolean => tier.constraint === 'Symbolic_Association';
export const isSubdivision = (tier: Tier): boolean =>
  tier.parent !== undefined && !isAssociation(tier);
export const isTimeAligned = (tier: Tier): boolean => !tier.constraint?.startsWith('Symbolic');

export function childrenOn(parent: Annotation | undefined, tier: Tier | undefined): Annotation[] {
  return (tier && parent?.children.get(tier)) ?? [];
}

function broken(message: string, { line }: XmlElement): GlosskitError {
  const remedy = 'Open the file in ELAN and save it again, or restore a backup.';
  return new GlosskitError({ code: 'invalid-eaf', message, remedy, line });
}

function readTiers(root: XmlElement): Tier[] {
  const elements = childrenNamed(root, 'TIER');
  if (elements.length > MOST_TIERS) {
    const message = `The file has ${elements.length} tiers; the limit is ${MOST_TIERS}.`;
    throw new GlosskitError({ code: 'too-large', message, remedy: 'Export fewer tiers.' });
  }
  const constraints = new Map(
    childrenNamed(root, 'LINGUISTIC_TYPE').map(({ attributes }) => [
      attributes.LINGUISTIC_TYPE_ID,
      attributes.CONSTRAINTS,
    ]),
  );
  const tiers = elements.map((element): Tier => {
    const {
      TIER_ID: id = '',
      LINGUISTIC_TYPE_REF: type = '',
      PARTICIPANT: participant,
    } = element.attributes;
    const tier: Tier = {
      id,
      type,
      constraint: constraints.get(type),
      participant,
      children: [],
      annotations: [],
      element,
    };
    tier.annotations = childrenNamed(element, 'ANNOTATION').flatMap((wrapper) =>
      readAnnotation(wrapper, tier),
    );
    return tier;
  });
  const byId = new Map(tiers.map((tier) => [tier.id, tier]));
  tiers.forEach((tier, i) => {
    const name = elements[i].attributes.PARENT_REF;
    if (!name) return;
    tier.parent = byId.get(name);
    if (!tier.parent)
      throw broken(`The parent of tier "${tier.id}", "${name}", is missing.`, elements[i]);
    tier.parent.children.push(tier);
  });
  tiers.forEach((tier, i) => {
    let depth = 0;
    for (let above = tier.parent; above; above = above.parent) {
      if (++depth > DEEPEST_TIER) {
        throw broken(
          `Tier "${tier.id}" is its own parent, or over ${DEEPEST_TIER} levels deep.`,
          elements[i],
        );
      }
    }
  });
  return tiers;
}

function readAnnotation(wrapper: XmlElement, tier: Tier): Annotation[] {
  return wrapper.children.slice(0, 1).map((element) => {
    const { ANNOTATION_ID: id = '', TIME_SLOT_REF1: from, TIME_SLOT_REF2: to } = element.attributes;
    const value = childNamed(element, 'ANNOTATION_VALUE')?.text.trim() ?? '';
    const slots: Annotation['slots'] = from && to ? [from, to] : undefined;
    return { id, value, tier, children: new Map(), slots, element, wrapper };
  });
}

function readTimes(root: XmlElement): Map<string, number> {
  let time = 0;
  return new Map(
    childrenNamed(childNamed(root, 'TIME_ORDER'), 'TIME_SLOT').map(({ attributes }) => {
      time = attributes.TIME_VALUE ? Number(attributes.TIME_VALUE) : time + 1e-4;
      return [attributes.TIME_SLOT_ID ?? '', time];
    }),
  );
}

function adopt(parent: Annotation, child: Annotation): void {
  child.parent = parent;
  const siblings = parent.children.get(child.tier);
  if (siblings) siblings.push(child);
  else parent.children.set(child.tier, [child]);
}

/** Adopts annotations in the order of their PREVIOUS_ANNOTATION chains, whatever the file's. */
function linkByReference(tier: Tier, parents: Map<string, Annotation>): void {
  const own = tier.annotations.filter(({ slots }) => !slots);
  const ids = new Set(own.map(({ id }) => id));
  const previousOf = ({ element }: Annotation): string =>
    element?.attributes.PREVIOUS_ANNOTATION ?? '';
  const next = new Map(own.map((annotation) => [previousOf(annotation), annotation]));
  for (const first of [...own.filter((annotation) => !ids.has(previousOf(annotation))), ...own]) {
    let annotation: Annotation | undefined = first;
    while (annotation?.element && !annotation.parent) {
      const parent = parents.get(annotation.element.attributes.ANNOTATION_REF ?? '');
      if (!parent) {
        throw broken(
          `Annotation "${annotation.id}" refers to none on its parent tier.`,
          annotation.element,
        );
      }
      adopt(parent, annotation);
      annotation = next.get(annotation.id);
    }
  }
}

/** Aligned annotations share time slots with their parent and each other, or lie within it. */
function linkByTime(tier: Tier, parents: Annotation[], times: Map<string, number>): void {
  const timeOf = ({ slots }: Annotation, side: 0 | 1): number =>
    times.get(slots?.[side] ?? '') ?? 0;
  const byStart = (a: Annotation, b: Annotation): number => timeOf(a, 0) - timeOf(b, 0);
  const own = tier.annotations.filter(({ slots }) => slots).sort(byStart);
  const aligned = parents.filter(({ slots }) => slots).sort(byStart);
  if (tier.constraint === 'Time_Subdivision') {
    const starting = new Map(own.map((annotation) => [annotation.slots?.[0], annotation]));
    for (const parent of aligned) {
      let child = starting.get(parent.slots?.[0]);
      while (child && !child.parent && timeOf(child, 0) < timeOf(parent, 1)) {
        adopt(parent, child);
        child = child.slots?.[1] === parent.slots?.[1] ? undefined : starting.get(child.slots?.[1]);
      }
    }
  }
  let at = 0;
  for (const child of own) {
    while (at + 1 < aligned.length && byStart(aligned[at + 1], child) <= 0) at++;
    if (!child.parent && at < aligned.length) adopt(aligned[at], child);
  }
}

export function readGraph(source: string): Graph {
  const root = parseXml(source, { root: { name: 'ANNOTATION_DOCUMENT', kind: 'an ELAN file' } });
  const tiers = readTiers(root);
  const times = readTimes(root);
  for (const { annotations, children } of tiers.filter((tier) => tier.children.length > 0)) {
    const byId = new Map(annotations.map((annotation) => [annotation.id, annotation]));
    for (const tier of children) {
      linkByReference(tier, byId);
      if (isTimeAligned(tier)) linkByTime(tier, annotations, times);
    }
  }
  return { root, tiers, times };
}
