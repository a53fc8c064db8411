import type { LexicalEntry } from '@glosskit/igt-format';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { SpellingIndex } from './spelling-index.js';
import { fold } from './spelling.js';
import type { Form, Gloss, Vocabulary } from './vocabulary.js';

export interface Headword {
  form: Form;
  glosses: Gloss[];
  /** The entries that have this form, whole. */
  entries: LexicalEntry[];
}

const MOST_SENSES = 8;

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
      const { key } = this.vocabulary.formOf(written.replace(/[-=~]/g, ''));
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
    const written = entries.flatMap(({ glosses }) => glosses).filter((gloss) => gloss !== '');
    const glosses = [...new Set(written)].slice(0, MOST_SENSES).map((text) => glossOf(text));
    return { form: formOf(key as string), glosses, entries };
  };
}
