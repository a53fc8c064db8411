import type { Morph } from '@glosskit/igt-format';
import type { Diacritics } from '../corpus/diacritics.js';
import type { Dictionary } from '../corpus/dictionary.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { STEM_CLASS } from '../corpus/gloss.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { mix } from '../engine/hash.js';
import { sortDown } from '../engine/sort.js';
import type { Knowledge } from '../glossing/in-context.js';
import { isTurn, type CountTable } from '../storage/count-table.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { decodeParse, encodeParse, type AttestedParse } from './attested.js';
import { listedMorphs, type ListedMorph } from './listed.js';
import { Morphotactics } from './morphotactics.js';
import type { Punctuation } from './punctuation.js';
import { DICTIONARY_COUNT, Readings } from './readings.js';
import { Reduplication } from './reduplication.js';
import { WordSearch } from './search.js';
import { pieceKey, Spellings, type Spelling } from './spellings.js';
import { StemModel } from './stem-model.js';
import { isStem, unitOf, type Parse, type Part, type Unit } from './units.js';

/** The key under which all boundaries are counted. */
export const ANY_BOUNDARY = 0;

/** It has neither form nor gloss, so its word's segmentation is unfinished. */
const isPlaceholder = ({ form, gloss }: Morph): boolean => form === '' && gloss === undefined;

const readParses = ({ key, values, counts }: Row): AttestedParse[] =>
  sortDown(
    values.map((text, i) => decodeParse(key as string, text, counts[i])),
    ({ count }) => count,
  );

const readUnits = ({ key, values }: Row): Unit[] =>
  values.map((classId) => unitOf(key as string, Number(classId)));

/** The commonest spelling and place of each infix. */
function readInfixes({ ranked }: Row): Part[] {
  const parts = ranked.map(([json]) => JSON.parse(json) as Part);
  return parts.filter((part, i) => parts.findIndex(({ unit }) => unit.id === part.unit.id) === i);
}

/**
 * A generative model of words: which morphs follow which, and how each is spelt. It counts word
 * types, not tokens, since it is used on words that were never seen.
 */
export class Morphology {
  readonly vocabulary: Vocabulary;
  readonly boundaries: TallyTable<number>;
  readonly order: Morphotactics;
  readonly spellings: Spellings;
  readonly newStems: StemModel;
  readonly reduplication: Reduplication;
  private readonly dictionary: Dictionary;
  private readonly diacritics: Diacritics;
  /** For each word, how often it had each parse. */
  private readonly words: TallyTable<string>;
  /** By morph, and by morph with its piece. */
  private readonly counts: CountTable;
  private readonly classesByMorph: TallyTable<string>;
  private readonly infixTally: TallyTable<0>;
  private lazySearch?: WordSearch;

  /** `whole` is the morphology of the whole corpus, if this one has a part held out. */
  constructor(
    store: Store,
    {
      vocabulary,
      dictionary,
      diacritics,
    }: Pick<Knowledge, 'vocabulary' | 'dictionary' | 'diacritics'>,
    private readonly punctuation: Punctuation,
    private readonly whole?: Morphology,
  ) {
    this.vocabulary = vocabulary;
    this.dictionary = dictionary;
    this.order = new Morphotactics(store);
    this.spellings = whole?.spellings ?? new Spellings(store, diacritics);
    this.diacritics = diacritics;
    this.reduplication = whole?.reduplication ?? new Reduplication(store);
    this.newStems = whole?.newStems ?? new StemModel(store);
    this.words = store.tally('words');
    this.counts = store.counts('morphsInTypes');
    this.boundaries = store.tally('boundaries');
    this.classesByMorph = store.tally('classesByMorph');
    this.infixTally = store.tally('infixes');
  }

  keyOf(word: PassageWord): string {
    return this.punctuation.keyOf(word.source.form);
  }

  /** `key` is the word's key when it was counted, if punctuation may have changed since. */
  addWord(passage: Passage, word: PassageWord, times: number, key = this.keyOf(word)): void {
    if (word.source.morphs.length === 0 || word.source.morphs.some(isPlaceholder)) return;
    const text = encodeParse(passage, word);
    if (!isTurn(this.words.add(key, text, times), times)) return;
    const parse = decodeParse(key, text, times);
    // Without its glosses, a word does not show which of its morphs are affixes.
    if (parse.isGlossed) this.addType(parse, Math.sign(times));
  }

  /** Once the corpus is counted: learns its alternations, and lists the dictionary's morphs. */
  finishCounting(isLinked: boolean): void {
    this.spellings.useRules(this.spellings.learnRules());
    const isAttested = (key: string): boolean => this.morphCount(this.stem(key)) > 0;
    for (const listed of listedMorphs(this.dictionary, this.vocabulary, isAttested, isLinked)) {
      if (listed.headword !== undefined) this.spellings.addAllomorph(listed.headword, listed.key);
      else this.addListed(listed);
    }
  }

  private addListed({ key, isStem, affixes }: ListedMorph): void {
    this.spellings.addPredicted(key, 1);
    if (isStem) this.classesByMorph.add(key, String(STEM_CLASS));
    const stem: Part = { unit: this.stem('\0'), piece: '' };
    for (const { unit, side, boundary } of affixes) {
      if (this.order.count(unit) > 0) continue;
      // One made-up word shows on which side the affix stands, and another that it is optional.
      const affix: Part = { unit, piece: key };
      this.order.add(side < 0 ? [affix, stem] : [stem, affix], 1);
      this.order.add([stem], 1);
      this.classesByMorph.add(key, String(unit.classId));
      this.boundaries.add(mix(side, unit.id), boundary);
      this.boundaries.add(ANY_BOUNDARY, boundary);
    }
  }

  /** The parses that a word had, commonest first. */
  parsesOf(key: string): readonly AttestedParse[] {
    return this.words.read(key, readParses) ?? [];
  }

  get infixes(): readonly Part[] {
    return this.infixTally.read(0, readInfixes) ?? [];
  }

  wordCount(word: PassageWord): number {
    return this.words.row(this.keyOf(word))?.total ?? 0;
  }

  morphCount({ morphId }: Pick<Unit, 'morphId'>): number {
    return this.counts.get(morphId);
  }

  /** Whether only the dictionary has the affix, and has it after a stem. */
  isListedSuffix(unit: Unit): boolean {
    if (isStem(unit) || this.dictionary.isEmpty || this.morphCount(unit) > 0) return false;
    return this.order.pairCount(this.order.edge, unit) === 0;
  }

  pieceCount({ unit, piece }: Part): number {
    return this.counts.get(pieceKey(unit.morphId, piece));
  }

  /** The stem with this spelling, known or not. */
  stem(key: string): Unit {
    return unitOf(key, STEM_CLASS);
  }

  /** P(morph | class). */
  inClass(unit: Unit): number {
    const isListed =
      isStem(unit) &&
      !this.dictionary.isEmpty &&
      this.dictionary.get(unit.key)?.senses.some(({ side }) => side === 0);
    const count = this.order.count(unit) + (isListed ? DICTIONARY_COUNT : 0);
    return count === 0 ? 0 : count / (this.order.classCount(unit) + 1);
  }

  spellingCount({ countKey }: Spelling): number {
    return this.counts.get(countKey);
  }

  /** The morph in each role that it has had. */
  unitsOf({ morph, morphId }: Spelling): readonly Unit[] {
    return this.classesByMorph.read(morph, readUnits, morphId) ?? [];
  }

  get search(): WordSearch {
    return (this.lazySearch ??= new WordSearch(
      this,
      new Readings(this, this.diacritics),
      !!this.whole,
    ));
  }

  private addType({ parts }: Parse, amount: number): void {
    this.lazySearch = undefined;
    this.order.add(parts, amount);
    if (!this.whole) this.reduplication.add(parts, amount);
    let before = this.order.edge;
    for (const part of parts) {
      this.counts.add(part.unit.morphId, amount);
      this.counts.add(pieceKey(part.unit.morphId, part.piece), amount);
      // What only proposes or spells a morph need not be held out: its counts are.
      if (!this.whole) this.list(part, before, amount);
      before = part.unit;
    }
  }

  private list(part: Part, before: Unit, amount: number): void {
    const { unit, piece, boundary } = part;
    const types = this.classesByMorph.add(unit.key, String(unit.classId), amount);
    if (isStem(unit) && isTurn(types, amount)) this.newStems.add(unit.key, amount);
    this.spellings.add(unit.key, piece, amount);
    if (part.infix) this.infixTally.add(0, JSON.stringify(part), amount);
    else if (boundary) {
      this.boundaries.add(ANY_BOUNDARY, boundary, amount);
      this.boundaries.add(mix(1, unit.id), boundary, amount);
      this.boundaries.add(mix(-1, before.id), boundary, amount);
    }
  }
}
