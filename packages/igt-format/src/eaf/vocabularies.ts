// From format 2.8, ELAN links a value to its controlled vocabulary only if the file says so.
import type { Problem } from '@glosskit/core';
import { matchKey } from '../labels.js';
import { childrenNamed, type XmlElement } from '../xml/index.js';
import type { Tier } from './graph.js';

const MOST_NAMED = 5;

/** The id of the entry for each value. Older files have no ids. */
type Vocabulary = Map<string, string | undefined>;

function vocabularyOf({ children }: XmlElement): Vocabulary {
  const entries = children.filter(({ name }) => name.startsWith('CV_ENTRY'));
  return new Map(
    entries.flatMap((entry) =>
      [entry, ...entry.children].flatMap(({ text }): [string, string | undefined][] =>
        text.trim() ? [[matchKey(text.trim()), entry.attributes.CVE_ID]] : [],
      ),
    ),
  );
}

export class Vocabularies {
  private readonly byType = new Map<string | undefined, Vocabulary>();
  private readonly outside = new Map<Tier, Set<string>>();

  constructor(root: XmlElement) {
    const all = new Map(
      childrenNamed(root, 'CONTROLLED_VOCABULARY').map((own) => [
        own.attributes.CV_ID,
        vocabularyOf(own),
      ]),
    );
    for (const { attributes } of childrenNamed(root, 'LINGUISTIC_TYPE')) {
      const vocabulary = all.get(attributes.CONTROLLED_VOCABULARY_REF ?? '');
      if (vocabulary?.size) this.byType.set(attributes.LINGUISTIC_TYPE_ID, vocabulary);
    }
  }

  has({ type }: Tier, value: string): boolean {
    return this.byType.get(type)?.has(matchKey(value)) ?? false;
  }

  /** The entry for a value that is being written. One that has none is remembered. */
  entryFor(tier: Tier, value: string): string | undefined {
    const vocabulary = this.byType.get(tier.type);
    if (!vocabulary || value === '') return undefined;
    if (!this.has(tier, value))
      this.outside.set(tier, (this.outside.get(tier) ?? new Set<string>()).add(value));
    return vocabulary.get(matchKey(value));
  }

  get problems(): Problem[] {
    return [...this.outside].map(([{ id, element }, values]) => ({
      code: 'outside-vocabulary',
      message: `Values written on tier "${id}" that are not in its controlled vocabulary: ${values.size} (${[...values].slice(0, MOST_NAMED).join(', ')}${values.size > MOST_NAMED ? ', …' : ''}).`,
      remedy: 'In ELAN, add them to the vocabulary or change them.',
      line: element?.line,
    }));
  }
}
