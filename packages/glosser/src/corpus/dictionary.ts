import type { LexicalEntry } from '@glosskit/igt-format';
import { getOrCreate } from '../engine/tally.js';
import { SpellingIndex } from './spelling-index.js';
import { formOf, glossOf, type Form, type Gloss } from './vocabulary.js';

export interface Headword {
  form: Form;
  glosses: Gloss[];
}

const MOST_SENSES = 8;

/** A dictionary's glosses, by form. */
export class Dictionary {
  private readonly headwords = new Map<string, Headword>();
  readonly spellings = new SpellingIndex<Headword>();

  constructor(entries: readonly LexicalEntry[]) {
    for (const { forms, glosses } of entries) {
      for (const written of forms) this.add(formOf(written.replace(/[-=~]/g, '')), glosses);
    }
  }

  get isEmpty(): boolean {
    return this.headwords.size === 0;
  }

  get(key: string): Headword | undefined {
    return this.headwords.get(key);
  }

  all(): Iterable<Headword> {
    return this.headwords.values();
  }

  private add(form: Form, glosses: readonly string[]): void {
    const senses = glosses.filter((gloss) => gloss !== '').map(glossOf);
    if (form.key === '' || senses.length === 0) return;
    const headword = getOrCreate(this.headwords, form.key, () => {
      const created: Headword = { form, glosses: [] };
      this.spellings.add(form.folded, created);
      return created;
    });
    headword.glosses = [...new Set([...headword.glosses, ...senses])].slice(0, MOST_SENSES);
  }
}
