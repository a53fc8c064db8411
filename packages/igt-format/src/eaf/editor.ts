import type { Problem } from '@glosskit/core';
import type { LongText, Pieces } from '../pieces.js';
import {
  childNamed,
  childrenNamed,
  node,
  parseXml,
  XmlEditor,
  type XmlElement,
  type XmlNode,
} from '../xml/index.js';
import {
  childrenOn,
  countUntil,
  descendantsOn,
  idText,
  isTimeAligned,
  sharedParent,
  timeOf,
  valueAt,
  type Annotation,
  type AnnotationId,
  type Graph,
  type Tier,
} from './graph.js';
import { NewTiers } from './new-tiers.js';
import { annotationNode, LAST_ID } from './nodes.js';
import { TimeOrder } from './time-order.js';
import { Vocabularies } from './vocabularies.js';

const isNew = ({ end }: Annotation): boolean => end === 0;

const numberIn = (id: AnnotationId): number =>
  typeof id === 'number' ? id : Number(/^[a-z]*(\d{1,15})$/i.exec(id)?.[1] ?? 0);

const inFileOrder = (annotations: Iterable<Annotation>): Annotation[] =>
  [...annotations].filter((own) => !isNew(own)).sort((a, b) => a.start - b.start);

/** Changes annotations, keeping ids unique and references whole. */
export class EafEditor {
  readonly newTiers: NewTiers;
  readonly vocabularies: Vocabularies;
  private readonly xml: XmlEditor;
  private readonly times: TimeOrder;
  private readonly lastIdProperty?: XmlElement;
  private readonly firstId: number;
  private lastId: number;
  private readonly added = new Map<Tier, Annotation[]>();
  private readonly removed = new Set<Annotation>();
  private readonly changed = new Set<Annotation>();
  private readonly reordered = new Set<Annotation>();

  constructor(
    private readonly source: LongText,
    private readonly graph: Graph,
  ) {
    this.xml = new XmlEditor(source);
    this.newTiers = new NewTiers(graph);
    this.vocabularies = new Vocabularies(graph.root);
    this.times = new TimeOrder(graph.slots);
    const properties = childrenNamed(childNamed(graph.root, 'HEADER'), 'PROPERTY');
    this.lastIdProperty = properties.find(({ attributes }) => attributes.NAME === LAST_ID);
    this.lastId = numberIn(this.lastIdProperty?.text.trim() ?? '');
    for (const { annotations } of graph.tiers)
      for (const { id } of annotations) this.lastId = Math.max(this.lastId, numberIn(id));
    for (const id of graph.missingIds) this.lastId = Math.max(this.lastId, numberIn(id));
    this.firstId = this.lastId;
  }

  setValue(annotation: Annotation, value: string): void {
    if (annotation.value === value) return;
    annotation.value = value;
    if (!isNew(annotation)) this.changed.add(annotation);
  }

  /** Makes `values` the children of `parent` on a tier. Each of `kept` takes the value at its place. */
  setChildren(
    parent: Annotation,
    tier: Tier,
    values: readonly string[],
    kept: readonly (Annotation | undefined)[] = [],
  ): Annotation[] {
    const old = tier.parent ? childrenOn(parent, tier) : descendantsOn(parent, tier);
    const isAligned = isTimeAligned(tier);
    // Aligned annotations keep their times only if they keep their number.
    const staying = !isAligned ? kept : old.length === values.length && kept.length > 0 ? old : [];
    const children = values.map((value, i) => {
      const child = staying[i] ?? this.create(tier.parent && parent, tier, value);
      this.setValue(child, value);
      return child;
    });
    if (old.length === children.length && children.every((child, i) => child === old[i]))
      return children;
    for (const child of old) if (!staying.includes(child)) this.remove(child);
    if (isAligned) this.times.divide(parent, children);
    else for (const child of children) if (!isNew(child)) this.reordered.add(child);
    if (tier.parent)
      parent.children = (parent.children ?? [])
        .filter((child) => child.tier !== tier)
        .concat(children);
    else {
      const at = countUntil(
        tier.annotations,
        (other) => timeOf(other, 0) >= timeOf(old.at(0) ?? parent, 0),
      );
      tier.annotations.splice(at, old.length, ...children);
    }
    return children;
  }

  /** Sets what {@link valueAt} reads. An annotation that others hang from is emptied, not removed. */
  set(holder: Annotation, tier: Tier, value: string): void {
    if (valueAt(holder, tier) === value) return;
    if (tier === holder.tier) return this.setValue(holder, value);
    const shared = sharedParent(holder, tier);
    const parent = this.ensure(shared, tier.parent);
    const old = descendantsOn(parent, tier);
    if (shared === holder) {
      const isNeeded = value !== '' || old.some(({ children }) => children?.length);
      this.setChildren(parent, tier, isNeeded ? [value] : [], isNeeded ? old.slice(0, 1) : []);
      return;
    }
    const peers = descendantsOn(shared, holder.tier);
    // Cells that do not pair with their neighbours are not read, and so are not written over.
    if (old.length > 0 && old.length !== peers.length) return;
    this.setChildren(
      parent,
      tier,
      peers.map((peer, i) => (peer === holder ? value : (old[i]?.value ?? ''))),
      old,
    );
  }

  /** The annotation under `from` on a tier, which is added if it is missing. */
  ensure(from: Annotation, tier: Tier | undefined): Annotation {
    if (!tier) return from;
    return (
      descendantsOn(from, tier).at(0) ??
      this.setChildren(this.ensure(from, tier.parent), tier, [''])[0]
    );
  }

  finish(): { pieces: Pieces; problems: Problem[] } {
    const { xml, lastIdProperty } = this;
    // A packed source is slow to jump about in.
    for (const annotation of inFileOrder(this.removed)) xml.remove(annotation);
    for (const annotation of inFileOrder(new Set([...this.changed, ...this.reordered])))
      if (!this.removed.has(annotation)) this.rewrite(annotation);
    for (const tier of this.added.keys())
      if (tier.element) xml.append(tier.element, this.nodesOn(tier));
    this.newTiers.write(xml, (tier) => this.nodesOn(tier));
    this.times.write(xml);
    const [header, lastId] = [childNamed(this.graph.root, 'HEADER'), String(this.lastId)];
    if (this.lastId > this.firstId) {
      if (lastIdProperty) xml.setText(lastIdProperty, lastId);
      else if (header) xml.append(header, [node('PROPERTY', { NAME: LAST_ID }, lastId)]);
    }
    return { pieces: xml.finish(), problems: this.vocabularies.problems };
  }

  private create(parent: Annotation | undefined, tier: Tier, value: string): Annotation {
    const annotation = {
      id: ++this.lastId,
      value,
      tier,
      parent,
      children: undefined,
      slots: undefined,
      start: 0,
      end: 0,
      line: 0,
    };
    const list = this.added.get(tier);
    if (list) list.push(annotation);
    else this.added.set(tier, [annotation]);
    return annotation;
  }

  private remove(annotation: Annotation): void {
    this.removed.add(annotation);
    for (const child of annotation.children ?? []) this.remove(child);
  }

  private previousOf(annotation: Annotation): string | undefined {
    if (annotation.slots) return undefined;
    const siblings = annotation.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(annotation) - 1] as Annotation | undefined;
    return previous?.tier === annotation.tier ? idText(previous.id) : undefined;
  }

  private *nodesOn(tier: Tier): Generator<XmlNode> {
    for (const annotation of this.added.get(tier) ?? []) {
      if (this.removed.has(annotation)) continue;
      const CVE_REF = this.vocabularies.entryFor(tier, annotation.value);
      yield annotationNode(annotation, {
        CVE_REF,
        PREVIOUS_ANNOTATION: this.previousOf(annotation),
      });
    }
  }

  private rewrite(annotation: Annotation): void {
    const { start, end, tier, value } = annotation;
    const [element] = parseXml(this.source.slice(start, end), { offset: start }).children;
    if (this.reordered.has(annotation))
      this.xml.setAttribute(element, 'PREVIOUS_ANNOTATION', this.previousOf(annotation));
    if (!this.changed.has(annotation)) return;
    this.xml.setAttribute(element, 'CVE_REF', this.vocabularies.entryFor(tier, value));
    const holder = childNamed(element, 'ANNOTATION_VALUE');
    if (holder) this.xml.setText(holder, value);
    else this.xml.append(element, [node('ANNOTATION_VALUE', {}, value)]);
  }
}
