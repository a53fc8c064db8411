import { hashText, mix } from '../engine/hash.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { Passage } from './passage.js';
import type { Gloss } from './gloss.js';
import type { Term } from './term.js';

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

  togetherWithEach(gloss: Gloss, roots: readonly number[]): number[] {
    return this.pairs.getEach(mix(gloss.id, 1), roots);
  }

  protected addTranslation({ tokens, translation }: Passage, amount: number): void {
    const roots: number[] = [];
    for (const { root } of translation) if (!roots.includes(root)) roots.push(root);
    const used: number[] = [];
    const glossed: number[] = [];
    for (const { gloss } of tokens) {
      if (!gloss || used.includes(gloss.id)) continue;
      used.push(gloss.id);
      for (const { root } of gloss.terms) glossed.push(root);
      this.pairs.addEach(mix(gloss.id, 1), roots, amount);
    }
    if (used.length === 0) return;
    this.terms.add(SENTENCES, amount);
    for (const root of roots) {
      this.terms.add(root, amount);
      if (glossed.includes(root)) this.glossedTerms.add(root, amount);
    }
  }
}
