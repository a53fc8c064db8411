import { matchKey, type LexicalEntry, type LexicalSense, type Morph } from '@glosskit/igt-format';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { SpellingIndex } from './spelling-index.js';
import { fold } from './spelling.js';
import type { Form } from './form.js';
import type { Gloss } from './gloss.js';
import type { Vocabulary } from './vocabulary.js';

/** A sense as glosses: as the dictionary has it, and each of its synonyms in the corpus's style. */
export interface GlossedSense {
  exact?: Gloss;
  variants: Gloss[];
  side: Side;
}

/** Where a morph stands to its stem: before it, as the stem, or after it. */
export type Side = -1 | 0 | 1;

export interface ListedSense {
  entry: LexicalEntry;
  sense: LexicalSense;
}

export interface Headword {
  form: Form;
  senses: GlossedSense[];
  /** The entries that have this form, whole. */
  entries: LexicalEntry[];
}

const MOST_SENSES = 8;

export const keyOfListed = (written: string, { formOf }: Vocabulary): string =>
  formOf(written.replace(/[-=~]/g, '')).key;

export function sideOf({ morphType = '' }: LexicalEntry): Side {
  if (/^(prefix|proclitic)/.test(morphType)) return -1;
  return /^(suffix|enclitic)/.test(morphType) ? 1 : 0;
}

/** An entry's senses, led by any glosses that the corpus gave it. */
function sensesOf({ glosses, senses = [] }: LexicalEntry): LexicalSense[] {
  const own = glosses.filter((gloss) => !senses.some((sense) => sense.glosses.includes(gloss)));
  return [...own.map((gloss) => ({ glosses: [gloss] })), ...senses];
}

/** A dictionary's entries, by form. */
export class Dictionary {
  private readonly entries: TallyTable<string>;

  constructor(
    private readonly store: Store,
    private readonly vocabulary: Vocabulary,
  ) {
    this.entries = store.tally('dictionary');
  }

  /** Only in training. */
  add(entry: LexicalEntry): void {
    if (entry.glosses.every((gloss) => gloss === '')) return;
    const json = JSON.stringify(entry);
    for (const written of entry.forms) {
      const key = keyOfListed(written, this.vocabulary);
      if (key !== '') this.entries.add(key, json);
    }
  }

  get isEmpty(): boolean {
    return this.entries.isEmpty;
  }

  get(key: string): Headword | undefined {
    return this.entries.read(key, this.readHeadword);
  }

  keys(): string[] {
    return this.entries.keys();
  }

  /** Every gloss, once. */
  get glosses(): string[] {
    return this.store.memo('dictionaryGlosses', () => {
      const entries = this.keys().flatMap((key) => this.entries.row(key)?.values ?? []);
      const senses = entries.flatMap((json) => sensesOf(JSON.parse(json) as LexicalEntry));
      const glosses = senses.flatMap(({ gloss, glosses }) => [gloss ?? '', ...glosses]);
      return [...new Set(glosses.filter(Boolean).map(matchKey))].sort();
    });
  }

  /** The entry and sense that a glossed morph stands for. */
  senseOf({ form, gloss = '' }: Pick<Morph, 'form' | 'gloss'>): ListedSense | undefined {
    if (this.isEmpty) return undefined;
    const isGloss = (text?: string): boolean => !!text && matchKey(text) === matchKey(gloss);
    const listed = (this.get(this.vocabulary.formOf(form).key)?.entries ?? []).flatMap((entry) =>
      sensesOf(entry).map((sense) => ({ entry, sense })),
    );
    return (
      listed.find(({ sense }) => isGloss(sense.gloss)) ??
      listed.find(({ sense }) => sense.glosses.some(isGloss))
    );
  }

  /** The headwords whose spelling is nearest, likest first. */
  lookalikes({ folded }: Form, count: number): { item: Headword; likeness: number }[] {
    const index = this.store.memo('headwordSpellings', () => {
      const spellings = new SpellingIndex<string>();
      for (const key of this.keys()) spellings.add(fold(key), key, key);
      return spellings;
    });
    return index
      .nearest(folded, count, () => true)
      .map(({ item, likeness }) => ({ item: this.get(item) as Headword, likeness }));
  }

  private readonly readHeadword = ({ key, values }: Row): Headword => {
    const { formOf, glossOf } = this.vocabulary;
    const entries = values.map((json) => JSON.parse(json) as LexicalEntry);
    const senses = entries.flatMap((entry) =>
      sensesOf(entry).map(({ gloss, glosses }) => ({
        exact: gloss ? glossOf(gloss) : undefined,
        variants: glosses.filter(Boolean).map((text) => glossOf(text)),
        side: sideOf(entry),
      })),
    );
    const glossed = senses.filter(({ variants }) => variants.length > 0).slice(0, MOST_SENSES);
    return { form: formOf(key as string), senses: glossed, entries };
  };
}
