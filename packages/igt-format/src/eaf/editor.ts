import { GAP } from '../leipzig.js';
import { XmlEditor } from '../xml/editor.js';
import { childNamed, childrenNamed, type XmlElement } from '../xml/index.js';
import { node, type XmlNode } from '../xml/serialize.js';
import { childrenOn, isTimeAligned, type Annotation, type Graph, type Tier } from './graph.js';

export type Stereotype = 'Symbolic_Subdivision' | 'Symbolic_Association';

const LAST_ID = 'lastUsedAnnotationId';
/** The schema fixes the order of the root's children. */
const ORDER = [
  'HEADER',
  'TIME_ORDER',
  'TIER',
  'LINGUISTIC_TYPE',
  'LOCALE',
  'LANGUAGE',
  'CONSTRAINT',
];

function unusedName(wanted: string, taken: Set<string | undefined>): string {
  const [base, ...speaker] = wanted.split('@');
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = [`${base}-${n}`, ...speaker].join('@');
  taken.add(name);
  return name;
}

/** Changes annotations and adds tiers, keeping ids unique and references whole. */
export class EafEditor {
  private readonly xml: XmlEditor;
  private readonly lastIdProperty?: XmlElement;
  private lastId: number;
  private readonly added = new Set<Annotation>();
  private readonly newTiers: Tier[] = [];
  private readonly newTypes = new Map<string, Stereotype>();
  private slots?: Map<string | undefined, XmlElement>;

  constructor(
    source: string,
    private readonly graph: Graph,
  ) {
    this.xml = new XmlEditor(source);
    const properties = childrenNamed(childNamed(graph.root, 'HEADER'), 'PROPERTY');
    this.lastIdProperty = properties.find(({ attributes }) => attributes.NAME === LAST_ID);
    const ids = graph.tiers.flatMap((tier) => tier.annotations.map(({ id }) => id));
    this.lastId = [...ids, this.lastIdProperty?.text ?? ''].reduce(
      (most, id) => Math.max(most, Number(/^[a-z]*(\d{1,15})$/i.exec(id.trim())?.[1] ?? 0)),
      0,
    );
  }

  addTier(name: string, parent: Tier, constraint: Stereotype, typeName: string): Tier {
    const id = unusedName(
      name,
      new Set([...this.graph.tiers, ...this.newTiers].map((tier) => tier.id)),
    );
    const { participant } = parent;
    const tier: Tier = {
      id,
      type: this.typeFor(typeName, constraint),
      constraint,
      participant,
      parent,
      children: [],
      annotations: [],
    };
    this.newTiers.push(tier);
    return tier;
  }

  setValue(annotation: Annotation, value: string): void {
    if (annotation.value === value) return;
    annotation.value = value;
    const { element } = annotation;
    const holder = childNamed(element, 'ANNOTATION_VALUE');
    if (!element) return;
    if (holder) this.xml.setText(holder, value);
    else this.xml.append(element, [node('ANNOTATION_VALUE', {}, value)]);
    // The vocabulary entry was the old value's.
    this.xml.setAttribute(element, 'CVE_REF', undefined);
  }

  /**
   * Makes `values` the children of `parent` on a tier. One whose value stays keeps what hangs from
   * it; so does one that is corrected `inPlace`.
   */
  setChildren(
    parent: Annotation,
    tier: Tier,
    values: readonly string[],
    inPlace = false,
  ): Annotation[] {
    const old = childrenOn(parent, tier);
    const unused = new Set(old);
    const isAligned = isTimeAligned(tier);
    const isEven = old.length === values.length;
    const children = values.map((value, i) => {
      const kept =
        isEven && (inPlace || isAligned)
          ? old[i]
          : [...unused].find((child) => !isAligned && [value, '', GAP].includes(child.value));
      if (!kept) return this.create(parent, tier, value);
      unused.delete(kept);
      this.setValue(kept, value);
      return kept;
    });
    for (const child of unused) this.remove(child);
    parent.children.set(tier, children);
    if (isEven && children.every((child, i) => child === old[i])) return children;
    if (isAligned) this.divideTime(parent, children);
    children.forEach(({ element }, i) => {
      if (element) this.xml.setAttribute(element, 'PREVIOUS_ANNOTATION', children[i - 1]?.id);
    });
    return children;
  }

  finish(): string {
    const nodes = new Map<Tier, XmlNode[]>(this.newTiers.map((tier) => [tier, []]));
    for (const annotation of this.added) {
      if (!nodes.has(annotation.tier)) nodes.set(annotation.tier, []);
      nodes.get(annotation.tier)?.push(annotationNode(annotation));
    }
    for (const [tier, annotations] of nodes) {
      if (tier.element) this.xml.append(tier.element, annotations);
      else this.insert(tierNode(tier, annotations));
    }
    for (const [id, constraint] of this.newTypes) this.insert(typeNode(id, constraint));
    const declared = childrenNamed(this.graph.root, 'CONSTRAINT').map(
      ({ attributes }) => attributes.STEREOTYPE,
    );
    for (const stereotype of new Set(this.newTypes.values())) {
      if (!declared.includes(stereotype)) this.insert(constraintNode(stereotype));
    }
    const header = childNamed(this.graph.root, 'HEADER');
    if (this.added.size > 0 && this.lastIdProperty)
      this.xml.setText(this.lastIdProperty, String(this.lastId));
    else if (this.added.size > 0 && header)
      this.xml.append(header, [node('PROPERTY', { NAME: LAST_ID }, String(this.lastId))]);
    return this.xml.finish();
  }

  private create(parent: Annotation, tier: Tier, value: string): Annotation {
    const annotation: Annotation = {
      id: `a${++this.lastId}`,
      value,
      tier,
      parent,
      children: new Map(),
    };
    this.added.add(annotation);
    return annotation;
  }

  private remove(annotation: Annotation): void {
    if (annotation.wrapper) this.xml.remove(annotation.wrapper);
    this.added.delete(annotation);
    for (const children of annotation.children.values())
      children.forEach((child) => this.remove(child));
  }

  /** Separates aligned children by slots without a time, as ELAN's tokenizer does. */
  private divideTime(parent: Annotation, children: readonly Annotation[]): void {
    const slots = (this.slots ??= new Map(
      childrenNamed(childNamed(this.graph.root, 'TIME_ORDER'), 'TIME_SLOT').map((slot) => [
        slot.attributes.TIME_SLOT_ID,
        slot,
      ]),
    ));
    const [first = '', last = ''] = parent.slots ?? [];
    const anchor = slots.get(first);
    if (!anchor) return;
    let start = first;
    let number = slots.size;
    children.forEach((child, i) => {
      let end = last;
      if (i + 1 < children.length) {
        while (slots.has((end = `ts${number}`))) number++;
        slots.set(end, anchor);
        this.xml.insertAfter(anchor, [node('TIME_SLOT', { TIME_SLOT_ID: end })]);
      }
      child.slots = [start, end];
      start = end;
    });
  }

  /** Reuses a type of this name if it fits and has no vocabulary to restrict its values. */
  private typeFor(name: string, constraint: Stereotype): string {
    const types = childrenNamed(this.graph.root, 'LINGUISTIC_TYPE').map(
      ({ attributes }) => attributes,
    );
    const fits = (type: (typeof types)[number]): boolean =>
      type.CONSTRAINTS === constraint && !type.CONTROLLED_VOCABULARY_REF;
    const id = unusedName(
      name,
      new Set(types.filter((type) => !fits(type)).map((type) => type.LINGUISTIC_TYPE_ID)),
    );
    if (!types.some((type) => type.LINGUISTIC_TYPE_ID === id)) this.newTypes.set(id, constraint);
    return id;
  }

  private insert(added: XmlNode): void {
    const earlier = ORDER.slice(0, ORDER.indexOf(added.name) + 1);
    const anchor = this.graph.root.children.findLast(({ name }) => earlier.includes(name));
    if (anchor) this.xml.insertAfter(anchor, [added]);
  }
}

function annotationNode(annotation: Annotation): XmlNode {
  const { id, value, parent, tier, slots } = annotation;
  const content = [node('ANNOTATION_VALUE', {}, value)];
  const siblings = childrenOn(parent, tier);
  const previous = siblings[siblings.indexOf(annotation) - 1] as Annotation | undefined;
  return node('ANNOTATION', {}, [
    slots
      ? node(
          'ALIGNABLE_ANNOTATION',
          { ANNOTATION_ID: id, TIME_SLOT_REF1: slots[0], TIME_SLOT_REF2: slots[1] },
          content,
        )
      : node(
          'REF_ANNOTATION',
          { ANNOTATION_ID: id, ANNOTATION_REF: parent?.id, PREVIOUS_ANNOTATION: previous?.id },
          content,
        ),
  ]);
}

function tierNode({ id, type, parent, participant }: Tier, annotations: XmlNode[]): XmlNode {
  return node(
    'TIER',
    { LINGUISTIC_TYPE_REF: type, PARENT_REF: parent?.id, PARTICIPANT: participant, TIER_ID: id },
    annotations,
  );
}

export function typeNode(id: string, constraint?: Stereotype): XmlNode {
  return node('LINGUISTIC_TYPE', {
    CONSTRAINTS: constraint,
    GRAPHIC_REFERENCES: 'false',
    LINGUISTIC_TYPE_ID: id,
    TIME_ALIGNABLE: String(!constraint),
  });
}

/** The schema lets a constraint go without a description, but pympi-ling does not. */
export function constraintNode(stereotype: Stereotype): XmlNode {
  return node('CONSTRAINT', { DESCRIPTION: stereotype.replace('_', ' '), STEREOTYPE: stereotype });
}
