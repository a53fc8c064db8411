import { hashNames, mix } from '../engine/hash.js';
import { sortDown } from '../engine/sort.js';
import { getOrCreate } from '../engine/tally.js';
import { countedContexts } from '../features/counted-contexts.js';
import { isTurn, type CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { Cooccurrence } from './cooccurrence.js';
import { Paradigms, slotOf } from './paradigms.js';
import type { Passage, PassageWord } from './passage.js';
import { SpellingIndex, type Lookalike } from './spelling-index.js';
import { fold } from './spelling.js';
import type { Form } from './form.js';
import type { Gloss } from './gloss.js';
import type { Vocabulary } from './vocabulary.js';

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
    for (const passage of heldOut) {
      for (const word of passage.words) this.addWord(passage, word, -1);
      this.addTranslation(passage, -1);
    }
  }

  entry({ key, id }: Form): MorphEntry | undefined {
    return this.entryOf(key, id);
  }

  /** `hash` spares hashing the key again. */
  entryOf(key: string, hash?: number): MorphEntry | undefined {
    return this.senses.read(key, this.readEntry, hash);
  }

  senseCount(morph: string, gloss: string): number {
    const { formOf, glossOf } = this.vocabulary;
    return this.senses.count(formOf(morph).key, glossOf(gloss).text);
  }

  /** In no particular order. */
  allEntries(): MorphEntry[] {
    return this.senses.keys().flatMap((key) => this.entryOf(key) ?? []);
  }

  /** The other morphs whose spelling is nearest, likest first. */
  lookalikes(form: Form, count: number): Lookalike<MorphEntry>[] {
    const isOther = (key: string): boolean => key !== form.key && !!this.senses.row(key);
    return (this.whole ?? this).spellings
      .nearest(form.folded, count, isOther)
      .map(({ item: key, likeness }) => ({ item: this.entryOf(key) as MorphEntry, likeness }));
  }

  contextTotal(context: number): number {
    return this.contexts.get(context);
  }

  /** How often each of a morph's {@link countedContexts} occurred. */
  contextTotals(contexts: readonly number[]): number[] {
    return this.contexts.getEach(0, contexts);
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

  addWord({ tokens }: Passage, { start, end }: PassageWord, times: number): void {
    for (let at = start; at < end; at++) {
      const { form, gloss } = tokens[at];
      if (!gloss) continue;
      this.addSense(form, gloss, times);
      const before = at > start ? tokens[at - 1].gloss : undefined;
      if (before?.isLexical && !gloss.isLexical)
        this.paradigms.add(before, slotOf(gloss.id, 1), times);
      if (gloss.isLexical && before?.isLexical === false)
        this.paradigms.add(gloss, slotOf(before.id, -1), times);
    }
  }

  /** Only while the passage's words are counted, which gives their senses offsets. */
  add(passage: Passage, amount: 1 | -1): void {
    this.addContexts(passage, amount);
    this.addTranslation(passage, amount);
  }

  /** Only glossing reads these, so a held-out part is taken out of them when it first does. */
  private get contexts(): CountTable {
    if (this.heldOut !== NO_PASSAGES) this.holdOutContexts();
    return this.contextTable;
  }

  private holdOutContexts(): void {
    for (const passage of this.heldOut) this.addContexts(passage, -1);
    this.heldOut = NO_PASSAGES;
  }

  private addContexts(passage: Passage, amount: number): void {
    const { tokens } = passage;
    for (let at = 0; at < tokens.length; at++) {
      const { form, gloss } = tokens[at];
      if (!gloss) continue;
      const contexts = countedContexts(passage, at);
      this.contextTable.addEach(0, contexts, amount);
      this.contextTable.addEach(this.offsetOf(form, gloss), contexts, amount);
    }
  }

  private readonly readEntry = ({ key, values, counts, total }: Row): MorphEntry => {
    const form = this.vocabulary.formOf(key as string);
    const senses = Array<Sense>(values.length);
    for (let i = 0; i < values.length; i++) {
      const gloss = this.vocabulary.glossOf(values[i]);
      senses[i] = { gloss, count: counts[i], offset: this.offsetOf(form, gloss) };
    }
    sortDown(senses, ({ count, gloss }) => count - gloss.id / 2 ** 33);
    return { form, count: total, senses };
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

  private addSense(form: Form, gloss: Gloss, times: number): void {
    const { senses, whole } = this;
    this.glosses.add(gloss.id, times);
    if (!isTurn(senses.add(form.key, gloss.text, times), times)) return;
    const amount = Math.sign(times);
    this.glosses.add(mix(OF_GLOSS.morphs, gloss.id), amount);
    for (const root of new Set(gloss.terms.map((term) => term.root))) {
      if (!whole) this.glossesByRoot.add(root, gloss.text, amount);
      else if (this.morphsWith(gloss) === 0)
        getOrCreate(this.heldOutGlosses, root, () => []).push(gloss.id);
    }
    if (whole) return;

    this.claimOffset(form, gloss, amount);
    const total = senses.row(form.key, form.id)?.total ?? 0;
    if (total === times) this.index.spellings?.add(fold(form.key), form.key, form.key);
    if (total === 0) this.index.spellings?.remove(form.key);
  }

  /** Gives a new sense the lowest free offset, or frees that of a sense that is gone. */
  private claimOffset(form: Form, gloss: Gloss, amount: number): void {
    const taken = this.offsets.get(form.id);
    const free = 32 - Math.clz32(~taken & (taken + 1));
    const offset = amount > 0 ? free : this.offsets.get(mix(form.id, gloss.id));
    if (offset === 0 || offset > ADJACENT_SENSES) return;
    this.offsets.add(form.id, amount << (offset - 1));
    this.offsets.add(mix(form.id, gloss.id), amount * offset);
  }
}
