import { childrenNamed, type XmlEditor, type XmlNode } from '../xml/index.js';
import type { Graph, Tier } from './graph.js';
import type { Layout } from './layout.js';
import { baseName, newName, newType, type Key } from './names.js';
import {
  constraintNode,
  languageId,
  languageNode,
  tierNode,
  typeNode,
  type Stereotype,
} from './nodes.js';
import { isOfMorphs } from './read-word.js';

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
const OF_SENTENCES: readonly Key[] = ['text', 'translation', 'status', 'unaligned', 'word'];

/** What follows `@` is no part of the name under which a tier is read. */
function unusedName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = `${wanted}${wanted.includes('@') ? '-' : '@'}${n}`;
  return name;
}

/** Adds the tiers that a layout lacks, with their types and languages. */
export class NewTiers {
  private readonly tiers: Tier[] = [];
  private readonly types = new Map<string, Stereotype>();

  constructor(private readonly graph: Graph) {}

  /** The layout's tier for `key`. A new one is named like another speaker's, if there is one. */
  tierFor(
    key: Key,
    layout: Layout,
    layouts: readonly Layout[],
    languages: (key: Key) => string | undefined,
  ): Tier {
    const { tiers, shape, sentence } = layout;
    const existing = tiers.get(key);
    if (existing) return existing;
    const isOfSentence = shape === 'lines' || OF_SENTENCES.includes(key);
    const above = shape === 'morphs' && isOfMorphs(key) ? 'morph' : 'word';
    const parent = isOfSentence
      ? (tiers.get('text') ?? sentence)
      : this.tierFor(above, layout, layouts, languages);
    const divides = shape !== 'lines' && (key === 'word' || key === 'morph');
    const constraint = divides ? 'Symbolic_Subdivision' : 'Symbolic_Association';
    const model = layouts
      .map((other) => other.tiers.get(key))
      .find((own) => own?.id.includes('@') && own.constraint === constraint);
    const { participant } = parent;
    const speaker =
      /.@(.+)/.exec(sentence.id)?.[1] ?? (layouts.length > 1 ? (participant ?? sentence.id) : '');
    const name = (model ? baseName(model) : newName(key)) + (speaker && `@${speaker}`);
    const id = unusedName(name, (own) =>
      [...this.graph.tiers, ...this.tiers].some((tier) => tier.id === own),
    );
    const type = model?.type ?? this.typeFor(newType(key), constraint);
    const language = this.usableLanguage(languages(key));
    const tier: Tier = {
      id,
      type,
      constraint,
      participant,
      language,
      parent,
      children: [],
      annotations: [],
    };
    this.tiers.push(tier);
    tiers.set(key, tier);
    return tier;
  }

  write(xml: XmlEditor, annotationsOn: (tier: Tier) => Iterable<XmlNode>): void {
    const { root } = this.graph;
    const isMissing = (name: string, attribute: string, value: string): boolean =>
      !childrenNamed(root, name).some(({ attributes }) => attributes[attribute] === value);
    const languages = new Set(this.tiers.flatMap(({ language }) => language ?? []));
    const nodes = [
      ...this.tiers.map((tier) => tierNode(tier, annotationsOn(tier))),
      ...[...this.types].map(([id, constraint]) => typeNode(id, constraint)),
      ...[...languages].filter((id) => isMissing('LANGUAGE', 'LANG_ID', id)).map(languageNode),
      ...[...new Set(this.types.values())]
        .filter((own) => isMissing('CONSTRAINT', 'STEREOTYPE', own))
        .map(constraintNode),
    ];
    for (const added of nodes) {
      const earlier = ORDER.slice(0, ORDER.indexOf(added.name) + 1);
      const anchor = root.children.findLast(({ name }) => earlier.includes(name));
      if (anchor) xml.insertAfter(anchor, [added]);
    }
  }

  /** Tiers have languages from format 2.8, and a language may not have the id of a locale. */
  private usableLanguage(code: string | undefined): string | undefined {
    const { root } = this.graph;
    const isTaken = childrenNamed(root, 'LOCALE').some(
      ({ attributes }) => attributes.LANGUAGE_CODE === code,
    );
    return Number(root.attributes.FORMAT) >= 2.8 && !isTaken ? languageId(code) : undefined;
  }

  /** Reuses a type of this name if it has the same constraint. */
  private typeFor(name: string, constraint: Stereotype): string {
    const types = childrenNamed(this.graph.root, 'LINGUISTIC_TYPE').map(
      ({ attributes }) => attributes,
    );
    const constraintOf = (id: string): string | undefined => {
      const type = types.find(({ LINGUISTIC_TYPE_ID }) => LINGUISTIC_TYPE_ID === id);
      return type ? (type.CONSTRAINTS ?? '') : this.types.get(id);
    };
    const id = unusedName(name, (own) => (constraintOf(own) ?? constraint) !== constraint);
    if (constraintOf(id) === undefined) this.types.set(id, constraint);
    return id;
  }
}
