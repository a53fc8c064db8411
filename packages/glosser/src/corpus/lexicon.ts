import { hashNames, mix } from '../engine/hash.js';
import { getOrCreate } from '../engine/tally.js';
import { countedContexts } from '../features/counted-contexts.js';
import { isTurn, type CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { Cooccurrence } from './cooccurrence.js';
import { Paradigms, slotOf } from './paradigms.js';
import type { Passage } from './passage.js';
import { SpellingIndex, type Lookalike } from './spelling-index.js';
import { fold } from './spelling.js';
import type { Form, Gloss, Vocabulary } from './vocabulary.js';

/** What a corpus says of a gloss, whichever morph has it. */
export interface Usage {
  gloss: Gloss;
  /** How many different morphs have it. */
  morphs: number;
}

export interface Sense {
  gloss: Gloss;
  count: number;
  /** Added to a context's key, which puts the counts of a morph's senses side by side in memory. */
  offset: number;
}

export interface MorphEntry {
  form: Form;
  count: number;
  /** Commonest first. */
  senses: Sense[];
}

const NO_PASSAGES: readonly Passage[] = [];
const NO_USAGES: readonly Usage[] = [];
/** Further senses are scattered, since a long run of keys would slow look-ups. */
const ADJACENT_SENSES = 7;
const OF_GLOSS = hashNames('morphs');

/** What a corpus says of each morph. */
export class Lexicon extends Cooccurrence {
  readonly paradigms: Paradigms;
  private readonly senses: TallyTable<string>;
  /** Each sense's offset; and by morph, a bit for each offset that is taken. */
  private readonly offsets: CountTable;
  private readonly contextTable: CountTable;
  private readonly glosses: CountTable;
  /** Every lexical gloss, under the root of each of its words, counted once for each morph. */
  private readonly glossesByRoot: TallyTable<number>;
  /** By root, those that only a held-out part has. The rows are too long to copy for each part. */
  private readonly heldOutGlosses = new Map<number, number[]>();
  private readonly index: { spellings?: SpellingIndex<string> };

  /** `whole` is the lexicon of the whole corpus, if this one has a part held out. */
  constructor(
    store: Store,
    private readonly vocabulary: Vocabulary,
    private readonly whole?: Lexicon,
    private heldOut: readonly Passage[] = NO_PASSAGES,
  ) {
    super(store);
    this.paradigms = new Paradigms(store);
    this.senses = store.tally('senses');
    this.offsets = store.counts('senseOffsets');
    this.contextTable = store.counts('contexts');
    this.glosses = store.counts('glosses');
    this.glossesByRoot = store.tally('glossesByRoot');
    this.index = store.memo('morphSpellings', () => ({}));
    for (const passage of heldOut) this.add(passage, -1);
  }

  entry({ key, id }: { key: string; id?: number }): MorphEntry | undefined {
    return this.senses.read(key, this.readEntry, id);
  }

  senseCount(morph: string, gloss: string): number {
    const { formOf, glossOf } = this.vocabulary;
    return this.senses.count(formOf(morph).key, glossOf(gloss).text);
  }

  /** In no particular order. */
  allEntries(): MorphEntry[] {
    return this.senses.keys().flatMap((key) => this.entry({ key }) ?? []);
  }

  /** The other morphs whose spelling is nearest, likest first. */
  lookalikes(form: Form, count: number): Lookalike<MorphEntry>[] {
    const isOther = (key: string): boolean => key !== form.key && !!this.senses.row(key);
    return (this.whole ?? this).spellings
      .nearest(form.folded, count, isOther)
      .map(({ item: key, likeness }) => ({ item: this.entry({ key }) as MorphEntry, likeness }));
  }

  contextTotal(context: number): number {
    return this.contexts.get(context);
  }

  /** How often each of a morph's {@link countedContexts} occurred. */
  contextTotals(contexts: readonly number[]): number[] {
    return this.contexts.getAll(contexts);
  }

  contextCount(context: number, { offset }: Sense): number {
    return this.contexts.get((context + offset) | 0);
  }

  /** How often any morph has the gloss. */
  glossCount({ id }: Gloss): number {
    return this.glosses.get(id);
  }

  /** How many different morphs have the gloss. */
  morphsWith({ id }: Gloss): number {
    return this.glosses.get(mix(OF_GLOSS.morphs, id));
  }

  /** The glosses that contain the word, those of the most morphs first. */
  glossesNaming({ root }: { root: number }): readonly Usage[] {
    const all = this.glossesByRoot.read(root, this.readUsages) ?? NO_USAGES;
    const gone = this.heldOutGlosses.get(root);
    return gone ? all.filter(({ gloss }) => !gone.includes(gloss.id)) : all;
  }

  add(passage: Passage, amount: 1 | -1): void {
    const { tokens } = passage;
    for (let at = 0; at < tokens.length; at++) {
      const { form, gloss, slot } = tokens[at];
      if (!gloss) continue;
      const offset = this.addSense(form, gloss, amount);
      const before = slot > 1 ? tokens[at - 1].gloss : undefined;
      if (before?.isLexical && !gloss.isLexical)
        this.paradigms.add(before, slotOf(gloss.id, 1), amount);
      if (gloss.isLexical && before?.isLexical === false)
        this.paradigms.add(gloss, slotOf(before.id, -1), amount);
      if (!this.whole) this.addContexts(passage, at, offset, amount);
    }
    this.addTranslation(passage, amount);
  }

  /** Only glossing reads these, so a held-out part is taken out of them when it first does. */
  private get contexts(): CountTable {
    if (this.heldOut !== NO_PASSAGES) this.holdOutContexts();
    return this.contextTable;
  }

  private holdOutContexts(): void {
    for (const passage of this.heldOut) {
      passage.tokens.forEach(({ form, gloss }, at) => {
        if (gloss) this.addContexts(passage, at, this.offsetOf(form, gloss), -1);
      });
    }
    this.heldOut = NO_PASSAGES;
  }

  private addContexts(passage: Passage, at: number, offset: number, amount: number): void {
    const contexts = countedContexts(passage, at);
    this.contextTable.addEach(0, contexts, amount);
    this.contextTable.addEach(offset, contexts, amount);
  }

  private readonly readEntry = ({ key, values, counts }: Row): MorphEntry => {
    const form = this.vocabulary.formOf(key as string);
    const senses = values.map((text, i): Sense => {
      const gloss = this.vocabulary.glossOf(text);
      return { gloss, count: counts[i], offset: this.offsetOf(form, gloss) };
    });
    senses.sort((a, b) => b.count - a.count || a.gloss.id - b.gloss.id);
    return { form, count: counts.reduce((sum, count) => sum + count), senses };
  };

  private readonly readUsages = ({ ranked }: Row): Usage[] =>
    ranked.map(([text, morphs]) => ({ gloss: this.vocabulary.glossOf(text), morphs }));

  private get spellings(): SpellingIndex<string> {
    if (this.index.spellings) return this.index.spellings;
    const spellings = (this.index.spellings = new SpellingIndex<string>());
    for (const key of this.senses.keys()) spellings.add(fold(key), key, key);
    return spellings;
  }

  private offsetOf(form: Form, gloss: Gloss): number {
    return this.offsets.get(mix(form.id, gloss.id)) || gloss.id;
  }

  /** Returns the sense's offset, unless it is only being held out. */
  private addSense(form: Form, gloss: Gloss, amount: number): number {
    const { senses, whole } = this;
    const before = whole ? undefined : senses.row(form.key, form.id);
    const isNewOrGone = isTurn(senses.add(form.key, gloss.text, amount), amount);
    this.glosses.add(gloss.id, amount);
    if (isNewOrGone) {
      this.glosses.add(mix(OF_GLOSS.morphs, gloss.id), amount);
      for (const root of new Set(gloss.terms.map((term) => term.root))) {
        if (!whole) this.glossesByRoot.add(root, gloss.text, amount);
        else if (this.morphsWith(gloss) === 0)
          getOrCreate(this.heldOutGlosses, root, () => []).push(gloss.id);
      }
    }
    if (whole) return 0;

    const after = senses.row(form.key, form.id);
    if (!before) this.index.spellings?.add(fold(form.key), form.key, form.key);
    if (!after) this.index.spellings?.remove(form.key);
    return isNewOrGone ? this.claimOffset(form, gloss, amount) : this.offsetOf(form, gloss);
  }

  /** Gives a new sense the lowest free offset, or frees that of a sense that is gone. */
  private claimOffset(form: Form, gloss: Gloss, amount: number): number {
    const taken = this.offsets.get(form.id);
    const free = 32 - Math.clz32(~taken & (taken + 1));
    const offset = amount > 0 ? free : this.offsets.get(mix(form.id, gloss.id));
    if (offset === 0 || offset > ADJACENT_SENSES) return gloss.id;
    this.offsets.add(form.id, amount << (offset - 1));
    this.offsets.add(mix(form.id, gloss.id), amount * offset);
    return offset;
  }
}
