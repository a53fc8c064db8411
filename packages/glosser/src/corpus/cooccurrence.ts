import { hashText, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { Passage } from './passage.js';
import type { Gloss, Term } from './vocabulary.js';

const SENTENCES = hashText('\0sentences');

/** Which translation words go with which glosses. Words are known by their roots. */
export class Cooccurrence {
  /** In how many translations a word occurs, and in how many of those a gloss has it too. */
  private readonly terms: CountTable;
  private readonly glossedTerms: CountTable;
  private readonly pairs: CountTable;

  constructor(store: Store) {
    this.terms = store.counts('terms');
    this.glossedTerms = store.counts('glossedTerms');
    this.pairs = store.counts('glossesWithTerms');
  }

  /** How many sentences have a gloss. */
  get sentenceCount(): number {
    return this.terms.get(SENTENCES);
  }

  /** In how many translations the word's root occurs. */
  termCount(term: Term): number {
    return this.terms.get(term.root);
  }

  /** In what share of those a gloss has it too. */
  glossedRate(term: Term): number {
    return (this.glossedTerms.get(term.root) + 0.7) / (this.termCount(term) + 1);
  }

  /** How many of the gloss's sentences have the root in their translation. */
  together(gloss: Gloss, root: number): number {
    return this.pairs.get((mix(gloss.id, 1) + root) | 0);
  }

  protected addTranslation({ tokens, translation }: Passage, amount: number): void {
    const roots = [...new Set(translation.map((term) => term.root))];
    const used = new Set<number>();
    const glossed = new Set<number>();
    for (const { gloss } of tokens) {
      if (!gloss || used.has(gloss.id)) continue;
      used.add(gloss.id);
      for (const { root } of gloss.terms) glossed.add(root);
      this.pairs.addEach(mix(gloss.id, 1), roots, amount);
    }
    if (used.size === 0) return;
    this.terms.add(SENTENCES, amount);
    for (const root of roots) {
      this.terms.add(root, amount);
      if (glossed.has(root)) this.glossedTerms.add(root, amount);
    }
  }
}
