import { GlosskitError, type Problem } from '@glosskit/core';
import { tooLarge } from '../limits.js';
import { chunksOf, type Pieces } from '../pieces.js';
import {
  childNamed,
  childrenNamed,
  detached,
  ValuePool,
  XmlReader,
  type XmlElement,
} from '../xml/index.js';
import { below, idOf, type Annotation, type Graph, type Tier, type TimeSlot } from './graph.js';
import { broken, linkAnnotations, type References } from './link.js';
import { END, feed, type AnnotationSink, type AnnotationXml } from './plain-annotations.js';

export const MOST_TIERS = 2000;
/** The tiers under one top tier are compared in pairs. */
const MOST_DEPENDENTS = 200;
/** With time slots. */
const MOST_ANNOTATIONS = 8_000_000;
const DEEPEST_TIER = 100;
const UNTIMED_STEP = 1e-4;

function linkTiers(root: XmlElement, tiers: readonly Tier[]): void {
  const constraints = new Map(
    childrenNamed(root, 'LINGUISTIC_TYPE').map(({ attributes }) => [
      attributes.LINGUISTIC_TYPE_ID,
      attributes.CONSTRAINTS?.replace(' ', '_'),
    ]),
  );
  const byId = new Map(tiers.map((tier) => [tier.id, tier]));
  for (const tier of tiers) {
    const name = tier.element?.attributes.PARENT_REF;
    if (!name) continue;
    tier.constraint = constraints.get(tier.type);
    tier.parent = byId.get(name);
    if (!tier.parent)
      throw broken(`The parent of tier "${tier.id}", "${name}", is missing.`, tier.element?.line);
    tier.parent.children.push(tier);
  }
  for (const { id, parent, element } of tiers) {
    for (let [above, depth] = [parent, 1]; above; above = above.parent) {
      if (depth++ > DEEPEST_TIER)
        throw broken(
          `Tier "${id}" is its own parent, or over ${DEEPEST_TIER} levels deep.`,
          element?.line,
        );
    }
  }
  const crowded = tiers.find((tier) => !tier.parent && below(tier).length > MOST_DEPENDENTS);
  if (!crowded) return;
  const message = `Tier "${crowded.id}" has more tiers under it than the limit of ${MOST_DEPENDENTS}.`;
  throw new GlosskitError({ code: 'too-large', message, remedy: 'Export fewer tiers.' });
}

/** Takes slots and annotations out of the XML as they are parsed. */
class GraphBuilder implements AnnotationSink {
  readonly tiers: Tier[] = [];
  readonly slots = new Map<string, TimeSlot>();
  readonly references = new Map<Tier, References>();
  private readonly values = new ValuePool();
  private count = 0;
  private time = 0;
  private lastChild?: XmlElement;

  get lastEnd(): number | undefined {
    return this.tiers.at(-1)?.annotations.at(-1)?.end;
  }

  take(element: XmlElement, ancestors: readonly XmlElement[]): boolean {
    const { name } = element;
    if (name === 'TIME_SLOT') this.addSlot(element);
    else if (name === 'ANNOTATION' && ancestors.length === 2)
      this.addAnnotation(element, ancestors[1]);
    else {
      if (ancestors.length !== 1) return false;
      const last = name === 'TIER' ? this.tierOf(element).annotations.at(-1) : undefined;
      if (this.lastChild)
        element.children = [
          last ? { ...this.lastChild, start: last.start, end: last.end } : this.lastChild,
        ];
      this.lastChild = undefined;
      return false;
    }
    this.lastChild = element;
    return true;
  }

  private addSlot({ attributes, start, end }: XmlElement): void {
    const { TIME_SLOT_ID: id = '', TIME_VALUE: value = '' } = attributes;
    const isTimed = value !== '' && Number.isFinite(Number(value));
    this.time = isTimed ? Number(value) : this.time + UNTIMED_STEP;
    this.countOne();
    const own = detached(id);
    this.slots.set(own, { id: own, time: this.time, isTimed, start, end });
  }

  private countOne(): void {
    if (++this.count > MOST_ANNOTATIONS) throw tooLarge('annotations and times', MOST_ANNOTATIONS);
  }

  private tierOf(element: XmlElement): Tier {
    const last = this.tiers.at(-1);
    if (last?.element === element) return last;
    if (this.tiers.length === MOST_TIERS) {
      const message = `The file has more tiers than the limit of ${MOST_TIERS}.`;
      throw new GlosskitError({ code: 'too-large', message, remedy: 'Export fewer tiers.' });
    }
    const {
      TIER_ID = '',
      LINGUISTIC_TYPE_REF = '',
      PARTICIPANT = '',
      LANG_REF,
    } = element.attributes;
    const tier: Tier = {
      id: detached(TIER_ID),
      type: LINGUISTIC_TYPE_REF,
      participant: detached(PARTICIPANT.trim()) || undefined,
      language: LANG_REF && detached(LANG_REF),
      children: [],
      annotations: [],
      element,
    };
    this.tiers.push(tier);
    this.references.set(tier, { parents: [], previous: [] });
    return tier;
  }

  private addAnnotation({ children, start, end, line }: XmlElement, owner: XmlElement): void {
    const element = children.at(0);
    if (!element || owner.name !== 'TIER') return;
    this.tierOf(owner);
    const value = childNamed(element, 'ANNOTATION_VALUE')?.text ?? '';
    const { ANNOTATION_ID = '', ANNOTATION_REF, PREVIOUS_ANNOTATION } = element.attributes;
    const [parent, previous] = [ANNOTATION_REF, PREVIOUS_ANNOTATION].map((id) => id && idOf(id));
    const added = this.addNext({
      id: idOf(ANNOTATION_ID),
      parent,
      previous,
      value,
      start,
      end,
      line,
    });
    const { TIME_SLOT_REF1: first, TIME_SLOT_REF2: last } = element.attributes;
    const [from, to] = [first && this.slots.get(first), last && this.slots.get(last)];
    if (from && to) added.slots = [from, to];
  }

  addNext({ id, parent, previous, value, start, end, line }: AnnotationXml): Annotation {
    this.countOne();
    const tier = this.tiers[this.tiers.length - 1];
    const annotation: Annotation = {
      id,
      value: this.values.get(value.trim()),
      tier,
      parent: undefined,
      children: undefined,
      slots: undefined,
      start,
      end,
      line,
    };
    tier.annotations.push(annotation);
    const references = this.references.get(tier);
    references?.parents.push(parent);
    references?.previous.push(previous);
    return annotation;
  }
}

export function readGraph(source: Pieces): Graph & { problems: Problem[] } {
  const builder = new GraphBuilder();
  const reader = new XmlReader({
    root: { name: 'ANNOTATION_DOCUMENT', kind: 'an ELAN file' },
    take: (element, ancestors) => builder.take(element, ancestors),
  });
  let offset = 0;
  for (const chunk of chunksOf(source, END)) {
    feed(chunk, offset, reader, builder);
    offset += chunk.length;
  }
  const root = reader.close();
  const { tiers, slots, references } = builder;
  linkTiers(root, tiers);
  return { root, tiers, slots: [...slots.values()], ...linkAnnotations(tiers, references) };
}
