import type { Boundary } from '@glosskit/igt-format';
import type { Dictionary } from '../corpus/dictionary.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { fold } from '../corpus/spelling.js';
import { STEM_CLASS } from '../corpus/vocabulary.js';
import { hashText, mix, mix3 } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { SpanMap } from '../engine/span-map.js';
import { getOrCreate, Tally } from '../engine/tally.js';
import { learnAlternations, predictPieces, surfacePieces, type Alternation } from './allomorphs.js';
import { Morphotactics } from './morphotactics.js';
import type { Punctuation } from './punctuation.js';
import { StemModel } from './stem-model.js';
import { isStem, segmentationIdOf, unitOf, type Parse, type Part, type Unit } from './units.js';

interface AttestedParse extends Parse {
  isGlossed: boolean;
}

/** A unit that a piece of a word may spell. */
export interface Reading {
  unit: Unit;
  /** P(piece | morph), P(morph | class) and P(class). */
  spelt: number;
  inClass: number;
  classShare: number;
}

/** A way in which a morph is, or may be, spelt. */
interface Spelling {
  /** The morph's roles. */
  units: Unit[];
  piece: string;
  prior: number;
  countKey: number;
}

/** The spellings that differ only in diacritics, with the readings last found for one of them. */
export interface Homographs {
  spellings: Spelling[];
  cached?: { piece: string; revision: number; readings: Reading[] };
}

const MOST_READINGS = 6;
const UNCHANGED = 0.8;
const DIACRITIC_CHANGE = 0.03;
const DICTIONARY_COUNT = 0.3;
const LONGEST_ALIGNED = 80;

const pieceKey = (morphId: number, piece: string): number => mix(morphId, hashText(piece));
const weightOf = ({ unit, spelt }: Reading): number => spelt * (unit.count + DICTIONARY_COUNT);

/**
 * A generative model of words: which morphs follow which, and how each is spelt. It counts word
 * types, not tokens, since it is used on words that were never seen.
 */
export class Morphology {
  /** For each word, how often it had each parse. */
  readonly words = new Tally<string, AttestedParse>();
  readonly boundaries = new Tally<number, Boundary>();
  /** One occurrence of each infix. */
  readonly infixes = new Map<number, Part>();
  readonly order = new Morphotactics();
  /** By spelling without diacritics. */
  readonly homographs = new SpanMap<Homographs>();
  readonly newStems: StemModel;
  private readonly parses = new Map<number, AttestedParse>();
  /** By morph, and by morph with its piece. */
  private readonly counts = new IntMap();
  private readonly unitsByMorph = new Map<string, Unit[]>();
  private readonly piecesByMorph = new Tally<string, string>();
  private readonly indexed = new IntMap();
  private alternations?: Alternation[];
  private revision = 0;

  constructor(
    passages: readonly Passage[],
    private readonly punctuation: Punctuation,
    private readonly dictionary: Dictionary,
  ) {
    for (const passage of passages) this.add(passage, 1);
    this.alternations = learnAlternations(this.piecesByMorph);
    const stems = [...this.unitsByMorph.values()].flat().filter(isStem);
    this.newStems = new StemModel(stems.map(({ key }) => key));
    for (const key of this.piecesByMorph.keys()) {
      for (const [piece] of this.piecesByMorph.ranked(key)) this.index(key, piece);
    }
    for (const { form } of dictionary.all()) {
      this.register(form.key, STEM_CLASS);
      this.index(form.key, form.key);
    }
  }

  keyOf(word: PassageWord): string {
    return this.punctuation.keyOf(word.source.form);
  }

  add(passage: Passage, amount: 1 | -1): void {
    this.revision++;
    for (const word of passage.words) {
      if (word.source.morphs.length === 0) continue;
      const key = this.keyOf(word);
      const parse = this.parseIn(passage, word, key);
      const count = this.words.add(key, parse, amount);
      // Without its glosses, a word does not show which of its morphs are affixes.
      const isNewType = count === 0 || count === amount;
      if (isNewType && parse.isGlossed) this.addType(parse, amount);
    }
  }

  wordCount(word: PassageWord): number {
    return this.words.ranked(this.keyOf(word)).reduce((sum, [, count]) => sum + count, 0);
  }

  morphCount({ morphId }: Unit): number {
    return this.counts.get(morphId);
  }

  pieceCount({ unit, piece }: Part): number {
    return this.counts.get(pieceKey(unit.morphId, piece));
  }

  /** The stem with this spelling, known or not. */
  stem(key: string): Unit {
    return this.unitsByMorph.get(key)?.find(isStem) ?? unitOf(key, STEM_CLASS);
  }

  /** P(morph | class). */
  inClass(unit: Unit): number {
    const isListed = isStem(unit) && !this.dictionary.isEmpty && this.dictionary.get(unit.key);
    return (unit.count + (isListed ? DICTIONARY_COUNT : 0)) / (this.order.classCount(unit) + 1);
  }

  /** The likeliest units that `piece`, which is one of the homographs, may stand for. */
  readings(piece: string, homographs: Homographs): Reading[] {
    const { revision } = this;
    if (homographs.cached?.revision !== revision || homographs.cached.piece !== piece)
      homographs.cached = { piece, revision, readings: this.findReadings(piece, homographs) };
    return homographs.cached.readings;
  }

  private findReadings(piece: string, { spellings }: Homographs): Reading[] {
    const readings: Reading[] = [];
    for (const { units, piece: written, prior, countKey } of spellings) {
      const weight = written === piece ? 1 : piece === '' || written === '' ? 0 : DIACRITIC_CHANGE;
      const seen = this.counts.get(countKey) + UNCHANGED * prior;
      const spelt = (weight * seen) / (this.morphCount(units[0]) + 1);
      if (spelt === 0) continue;
      for (const unit of units) {
        const inClass = this.inClass(unit);
        if (inClass === 0) continue;
        const known = readings.find((reading) => reading.unit === unit);
        if (known) known.spelt += spelt;
        else readings.push({ unit, spelt, inClass, classShare: this.order.classShare(unit) });
      }
    }
    if (readings.length < 2) return readings;
    return readings.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_READINGS);
  }

  private parseIn({ tokens }: Passage, word: PassageWord, key: string): AttestedParse {
    const own = tokens.slice(word.start, word.end);
    const classes = own.map(({ gloss }) => (!gloss || gloss.isLexical ? STEM_CLASS : gloss.id));
    const isGlossed = own.every(({ gloss }) => gloss);
    const id = classes.reduce(mix, mix3(hashText(key), word.segmentationId, isGlossed ? 1 : 0));
    return getOrCreate(this.parses, id, () => {
      const keys = own.map(({ form }) => form.key);
      const isPlain = key.length <= LONGEST_ALIGNED && own.every(({ morph }) => !morph?.infix);
      const pieces = isPlain ? surfacePieces(key, keys) : keys;
      const parts = own.map(({ morph }, i) => ({
        unit: this.register(keys[i], classes[i]),
        piece: pieces[i].replace(/^[-=]|[-=]$/g, ''),
        boundary: morph?.boundary,
        infix: morph?.infix,
      }));
      return { parts, segmentationId: segmentationIdOf(parts), isGlossed };
    });
  }

  private register(key: string, classId: number): Unit {
    const units = getOrCreate(this.unitsByMorph, key, () => []);
    let unit = units.find((known) => known.classId === classId);
    if (!unit) units.push((unit = unitOf(key, classId)));
    return unit;
  }

  private index(key: string, seenPiece: string): void {
    const units = this.unitsByMorph.get(key) ?? [];
    const list = (prior: number, piece: string): void => {
      const countKey = pieceKey(units[0].morphId, piece);
      if (this.indexed.get(countKey) > 0) return;
      this.indexed.add(countKey, 1);
      const homographs = this.homographs.getOrCreate(fold(piece), () => ({
        spellings: [],
        cached: undefined,
      }));
      homographs.spellings.push({ units, piece, prior, countKey });
    };
    if (this.indexed.get(pieceKey(units[0].morphId, key)) === 0)
      predictPieces(key, this.alternations ?? []).forEach(list);
    list(0, seenPiece);
  }

  private addType({ parts }: Parse, amount: number): void {
    this.order.add(parts, amount);
    let before = this.order.edge;
    for (const part of parts) {
      const { unit, piece, boundary } = part;
      const countKey = pieceKey(unit.morphId, piece);
      this.counts.add(unit.morphId, amount);
      this.counts.add(countKey, amount);
      if (!this.alternations) this.piecesByMorph.add(unit.key, piece, amount);
      else if (amount > 0 && this.indexed.get(countKey) === 0) this.index(unit.key, piece);
      if (part.infix) this.infixes.set(unit.id, this.infixes.get(unit.id) ?? part);
      else if (boundary) {
        this.boundaries.add(mix(1, unit.id), boundary, amount);
        this.boundaries.add(mix(-1, before.id), boundary, amount);
      }
      before = unit;
    }
  }
}
