import { hashNames, mix, mix3 } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { getOrCreate } from '../engine/tally.js';
import { Paradigms, slotOf } from './paradigms.js';
import type { Passage } from './passage.js';
import { SpellingIndex } from './spelling-index.js';
import { formOf, glossOf, type Form, type Gloss, type Term } from './vocabulary.js';

export interface Sense {
  gloss: Gloss;
  count: number;
}

export interface MorphEntry {
  form: Form;
  count: number;
  /** Commonest first. Those taken back to a count of 0 stay at the end. */
  senses: Sense[];
}

const COUNT = hashNames('gloss', 'term', 'termGlossed', 'morphs');

const EDGE = 0;

/** A morph's place in its segmented word. */
export function inWordContext({ tokens }: Passage, at: number): number {
  const { word } = tokens[at];
  return mix3(2, word.segmentationId, at - word.start);
}

/** The contexts in which a morph's glosses are counted. Their order is part of the model format. */
export function countedContexts(passage: Passage, at: number): number[] {
  const { tokens, words } = passage;
  const { form, word, slot } = tokens[at];
  const before = at > 0 ? tokens[at - 1].form.id : EDGE;
  const after = at + 1 < tokens.length ? tokens[at + 1].form.id : EDGE;
  const wordBefore = word.index > 0 ? words[word.index - 1].segmentationId : EDGE;
  const wordAfter = word.index + 1 < words.length ? words[word.index + 1].segmentationId : EDGE;
  const placed = mix(form.id, slot);
  const inWord = inWordContext(passage, at);
  return [
    mix(1, placed),
    inWord,
    mix3(3, inWord, word.surface.exactId),
    mix3(4, placed, before),
    mix3(5, placed, after),
    mix3(6, mix(placed, before), after),
    mix3(7, inWord, wordBefore),
    mix3(8, inWord, wordAfter),
    mix3(9, placed, word.bare.lastTwoLetters),
    mix(10, form.exactId),
  ];
}

/** What a corpus says of each morph. A sentence's counts can be taken back and added again. */
export class Lexicon {
  private readonly entries = new Map<string, MorphEntry>();
  private readonly counts = new IntMap();
  /** Apart from the large table, so that they stay in the processor's cache. */
  private readonly totals = new IntMap();
  private readonly termsByGloss = new Map<number, IntMap>();
  readonly spellings = new SpellingIndex<MorphEntry>();
  /** Every lexical gloss, under the root of each of its words. */
  private readonly glossesByRoot = new Map<number, Set<Gloss>>();
  readonly paradigms = new Paradigms();
  sentenceCount = 0;

  entry({ key }: Form): MorphEntry | undefined {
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

  /** How often one of the {@link countedContexts} occurred, with the gloss if one is given. */
  contextCount(context: number, gloss?: Gloss): number {
    return this.counts.get(gloss ? mix(context, gloss.id) : context);
  }

  glossCount(gloss: Gloss): number {
    return this.totals.get(mix(COUNT.gloss, gloss.id));
  }

  /** How many different morphs have the gloss. */
  morphCount(gloss: Gloss): number {
    return this.totals.get(mix(COUNT.morphs, gloss.id));
  }

  /** In how many translations the word's root occurs. */
  termCount(term: Term): number {
    return this.totals.get(mix(COUNT.term, term.root));
  }

  /** In what share of those a gloss has it too. */
  glossedRate(term: Term): number {
    return (this.totals.get(mix(COUNT.termGlossed, term.root)) + 0.7) / (this.termCount(term) + 1);
  }

  /** The glosses that contain the word, those of the most morphs first. */
  glossesNaming(term: Term): Gloss[] {
    return [...(this.glossesByRoot.get(term.root) ?? [])]
      .filter((gloss) => this.morphCount(gloss) > 0)
      .sort((a, b) => this.morphCount(b) - this.morphCount(a));
  }

  strongestAssociation(gloss: Gloss, translation: readonly Term[]): number {
    const association = this.associationsOf(gloss);
    let strongest = 0;
    for (const term of translation) strongest = Math.max(strongest, association(term));
    return strongest;
  }

  /** How strongly the gloss goes with each translation word, from 0 to 1: Dice's coefficient. */
  associationsOf(gloss: Gloss): (term: Term) => number {
    const terms = this.termsByGloss.get(gloss.id);
    const glossCount = this.glossCount(gloss);
    return (term) => {
      const shared = terms ? terms.get(term.root) : 0;
      return shared === 0 ? 0 : (2 * shared) / (glossCount + this.termCount(term) + 1);
    };
  }

  add(passage: Passage, amount: 1 | -1): void {
    if (!passage.tokens.some(({ gloss }) => gloss)) return;
    this.sentenceCount += amount;
    passage.tokens.forEach(({ form, gloss, slot }, at) => {
      if (!gloss) return;
      this.addSense(form, gloss, amount);
      const before = slot > 1 ? passage.tokens[at - 1].gloss : undefined;
      if (before?.isLexical && !gloss.isLexical)
        this.paradigms.add(before, slotOf(gloss.id, 1), amount);
      if (gloss.isLexical && before?.isLexical === false)
        this.paradigms.add(gloss, slotOf(before.id, -1), amount);
      this.totals.add(mix(COUNT.gloss, gloss.id), amount);
      for (const context of countedContexts(passage, at)) {
        this.counts.add(context, amount);
        this.counts.add(mix(context, gloss.id), amount);
      }
    });
    this.addTranslation(passage, amount);
  }

  private addSense(form: Form, gloss: Gloss, amount: number): void {
    const entry = getOrCreate(this.entries, form.key, () => {
      const created: MorphEntry = { form, count: 0, senses: [] };
      this.spellings.add(form.folded, created);
      return created;
    });
    let sense = entry.senses.find((known) => known.gloss.text === gloss.text);
    if (!sense) {
      entry.senses.push((sense = { gloss, count: 0 }));
      for (const { root } of gloss.terms) {
        getOrCreate(this.glossesByRoot, root, () => new Set<Gloss>()).add(gloss);
      }
    }
    if (sense.count === 0 || sense.count + amount === 0) {
      this.totals.add(mix(COUNT.morphs, gloss.id), amount);
    }
    entry.count += amount;
    sense.count += amount;
    if (entry.senses.length > 1) {
      entry.senses.sort((a, b) => b.count - a.count || a.gloss.id - b.gloss.id);
    }
  }

  private addTranslation(passage: Passage, amount: number): void {
    const { tokens, translation } = passage;
    const glossed = new Set<number>();
    const seen = new Set<number>();
    const roots = [...new Set(translation.map((term) => term.root))];
    tokens.forEach(({ gloss }) => {
      if (!gloss || seen.has(gloss.id)) return;
      seen.add(gloss.id);
      for (const term of gloss.terms) glossed.add(term.root);
      const terms = getOrCreate(this.termsByGloss, gloss.id, () => new IntMap(8));
      for (const root of roots) terms.add(root, amount);
    });
    for (const root of roots) {
      this.totals.add(mix(COUNT.term, root), amount);
      if (glossed.has(root)) this.totals.add(mix(COUNT.termGlossed, root), amount);
    }
  }
}
