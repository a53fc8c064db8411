import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';
import { countedContexts } from '../features/counted-contexts.js';
import { Paradigms, slotOf } from './paradigms.js';
import type { Passage } from './passage.js';
import { SpellingIndex } from './spelling-index.js';
import { formOf, glossOf, type Form, type Gloss, type Term } from './vocabulary.js';

/** What a corpus says of a gloss, whichever morph has it. */
export interface Usage {
  gloss: Gloss;
  count: number;
  /** How many different morphs have it. */
  morphs: number;
  /** By root: how many of its sentences have the word in their translation. */
  terms: IntMap;
}

export interface Sense {
  gloss: Gloss;
  usage: Usage;
  count: number;
  /** Added to a context's key, which puts the counts of a morph's senses side by side in memory. */
  offset: number;
}

export interface MorphEntry {
  form: Form;
  count: number;
  /** Commonest first. Those taken back to a count of 0 stay at the end. */
  senses: Sense[];
}

const NO_USAGES: readonly Usage[] = [];
/** Further senses are scattered, since a long run of keys would slow look-ups. */
const ADJACENT_SENSES = 7;

const isBefore = (a: Sense, b: Sense): boolean =>
  a.count > b.count || (a.count === b.count && a.gloss.id < b.gloss.id);

/** Moves a sense whose count has changed to its place. */
function resort(senses: Sense[], from: number): void {
  const sense = senses[from];
  let at = from;
  for (; at > 0 && isBefore(sense, senses[at - 1]); at--) senses[at] = senses[at - 1];
  for (; at + 1 < senses.length && isBefore(senses[at + 1], sense); at++)
    senses[at] = senses[at + 1];
  senses[at] = sense;
}

/** What a corpus says of each morph. A sentence's counts can be taken back and added again. */
export class Lexicon {
  private readonly entries = new Map<string, MorphEntry>();
  private readonly usages = new Map<number, Usage>();
  private readonly contexts: IntMap;
  /** By root: in how many translations a word occurs, and in how many of those a gloss has it too. */
  private readonly terms = new IntMap();
  private readonly glossedTerms = new IntMap();
  readonly spellings = new SpellingIndex<MorphEntry>();
  /** Every lexical gloss, under the root of each of its words. */
  private readonly usagesByRoot = new Map<number, Usage[]>();
  readonly paradigms = new Paradigms();
  sentenceCount = 0;

  constructor(expectedTokens: number) {
    this.contexts = new IntMap(4 * expectedTokens);
  }

  entry({ key }: Pick<Form, 'key'>): MorphEntry | undefined {
    const entry = this.entries.get(key);
    return entry && entry.count > 0 ? entry : undefined;
  }

  senseCount(morph: string, gloss: string): number {
    const { id } = glossOf(gloss);
    return this.entry(formOf(morph))?.senses.find((sense) => sense.gloss.id === id)?.count ?? 0;
  }

  allEntries(): Iterable<MorphEntry> {
    return this.entries.values();
  }

  /** How often each of a morph's {@link countedContexts} occurred. */
  contextTotals(contexts: readonly number[]): number[] {
    this.contexts.warm(0, contexts);
    const totals: number[] = [];
    for (const context of contexts) totals.push(this.contexts.get(context));
    return totals;
  }

  contextCount(context: number, { offset }: Sense): number {
    return this.contexts.get((context + offset) | 0);
  }

  usage(gloss: Gloss): Usage | undefined {
    return this.usages.get(gloss.id);
  }

  /** In how many translations the word's root occurs. */
  termCount(term: Term): number {
    return this.terms.get(term.root);
  }

  /** In what share of those a gloss has it too. */
  glossedRate(term: Term): number {
    return (this.glossedTerms.get(term.root) + 0.7) / (this.termCount(term) + 1);
  }

  /** The glosses that contain the word, those of the most morphs first. */
  glossesNaming(term: Term): readonly Usage[] {
    const used = this.usagesByRoot.get(term.root)?.filter(({ morphs }) => morphs > 0) ?? NO_USAGES;
    return used.length > 1 ? used.toSorted((a, b) => b.morphs - a.morphs) : used;
  }

  add(passage: Passage, amount: 1 | -1): void {
    const { tokens } = passage;
    const used: Usage[] = [];
    for (let at = 0; at < tokens.length; at++) {
      const { form, gloss, slot } = tokens[at];
      if (!gloss) continue;
      const sense = this.addSense(form, gloss, amount);
      if (!used.includes(sense.usage)) used.push(sense.usage);
      const before = slot > 1 ? tokens[at - 1].gloss : undefined;
      if (before?.isLexical && !gloss.isLexical)
        this.paradigms.add(before, slotOf(gloss.id, 1), amount);
      if (gloss.isLexical && before?.isLexical === false)
        this.paradigms.add(gloss, slotOf(before.id, -1), amount);
      this.addContexts(countedContexts(passage, at), sense, amount);
    }
    if (used.length === 0) return;
    this.sentenceCount += amount;
    this.addTranslation(passage.translation, used, amount);
  }

  /** Drops the passage's morphs that have no count left, which would crowd out real lookalikes. */
  dropUnused({ tokens }: Passage): void {
    for (const { form } of tokens) {
      const entry = this.entries.get(form.key);
      if (entry?.count !== 0) continue;
      this.entries.delete(form.key);
      this.spellings.remove(entry.form.folded, entry);
    }
  }

  private addContexts(contexts: readonly number[], { offset }: Sense, amount: number): void {
    this.contexts.warm(0, contexts);
    for (const context of contexts) {
      this.contexts.add(context, amount);
      this.contexts.add((context + offset) | 0, amount);
    }
  }

  private addSense(form: Form, gloss: Gloss, amount: number): Sense {
    const entry = this.entries.get(form.key) ?? this.createEntry(form);
    const { senses } = entry;
    let at = 0;
    while (at < senses.length && senses[at].gloss.text !== gloss.text) at++;
    if (at === senses.length) {
      const usage = this.usage(gloss) ?? this.createUsage(gloss);
      senses.push({ gloss, usage, count: 0, offset: at < ADJACENT_SENSES ? at + 1 : gloss.id });
    }
    const sense = senses[at];
    if (sense.count === 0 || sense.count + amount === 0) sense.usage.morphs += amount;
    sense.usage.count += amount;
    sense.count += amount;
    entry.count += amount;
    resort(senses, at);
    return sense;
  }

  private createEntry(form: Form): MorphEntry {
    const entry: MorphEntry = { form, count: 0, senses: [] };
    this.entries.set(form.key, entry);
    this.spellings.add(form.folded, entry);
    return entry;
  }

  private createUsage(gloss: Gloss): Usage {
    const usage: Usage = { gloss, count: 0, morphs: 0, terms: new IntMap(8) };
    this.usages.set(gloss.id, usage);
    for (const root of new Set(gloss.terms.map((term) => term.root))) {
      getOrCreate(this.usagesByRoot, root, () => []).push(usage);
    }
    return usage;
  }

  private addTranslation(translation: readonly Term[], used: Usage[], amount: number): void {
    const roots = [...new Set(translation.map((term) => term.root))];
    const glossed = new Set<number>();
    for (const { gloss, terms } of used) {
      for (const { root } of gloss.terms) glossed.add(root);
      for (const root of roots) terms.add(root, amount);
    }
    for (const root of roots) {
      this.terms.add(root, amount);
      if (glossed.has(root)) this.glossedTerms.add(root, amount);
    }
  }
}
