import type { Boundary, Morph } from '@glosskit/igt-format';
import type { Dictionary } from '../corpus/dictionary.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { fold } from '../corpus/spelling.js';
import { formOf, STEM_CLASS } from '../corpus/vocabulary.js';
import { hashNames, hashText, mix, mix3 } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';
import { getOrCreate, Tally } from '../engine/tally.js';
import { learnAlternations, predictPieces, surfacePieces, type Alternation } from './allomorphs.js';
import { LetterModel } from '../corpus/letter-model.js';
import type { Punctuation } from './punctuation.js';

/** A morph in one role: a stem, or an affix with a given gloss. */
export interface Unit {
  key: string;
  morphId: number;
  classId: number;
  id: number;
}

/** A unit as it appears in one word. */
export interface Part {
  unit: Unit;
  piece: string;
  /** Missing where the search leaves it to the corpus's habit. */
  boundary?: Boundary;
  infix?: Morph['infix'];
}

export interface Parse {
  parts: Part[];
  /** The same for parses with the same morphs. */
  segmentationId: number;
}

interface AttestedParse extends Parse {
  isGlossed: boolean;
}

/** A unit that a piece of a word may spell. */
export interface Reading {
  unit: Unit;
  /** log P(piece | morph) + log P(morph | class). */
  logPiece: number;
  inClass: number;
}

interface Spelling {
  key: string;
  piece: string;
  prior: number;
}

const MOST_READINGS = 10;

const COUNT = hashNames(
  'unit',
  'class',
  'morph',
  'units',
  'unitClass',
  'classes',
  'kinds',
  'piece',
);
const WORD_EDGE = 0;
export const EDGE_UNIT: Unit = { key: '', morphId: WORD_EDGE, classId: WORD_EDGE, id: WORD_EDGE };

const CLASS_SMOOTHING = 4;
const PAIR_WEIGHT = 0.3;
const UNCHANGED = 0.8;
const DIACRITIC_CHANGE = 0.03;
const DICTIONARY_COUNT = 0.3;
const LONGEST_ALIGNED = 80;

export function unitOf(key: string, classId: number): Unit {
  const morphId = hashText(key);
  return { key, morphId, classId, id: mix(morphId, classId) };
}

export function parseOf(parts: Part[]): Parse {
  return { parts, segmentationId: parts.reduce((id, { unit }) => mix(id, unit.morphId), 0) };
}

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
  private readonly parses = new Map<number, AttestedParse>();
  private readonly counts = new IntMap();
  private readonly unitsByMorph = new Map<string, Unit[]>();
  private readonly piecesByMorph = new Tally<string, string>();
  /** By spelling without diacritics: each morph that may be spelt so, and its prior probability. */
  private readonly spellings = new Map<string, Spelling[]>();
  private readonly cachedReadings = new Map<string, Reading[]>();
  private readonly indexed = new Set<string>();
  private alternations?: Alternation[];
  private singleStems = 0;
  private total = 0;
  readonly letters: LetterModel;

  constructor(
    passages: readonly Passage[],
    private readonly punctuation: Punctuation,
    private readonly dictionary: Dictionary,
  ) {
    for (const passage of passages) this.add(passage, 1);
    this.alternations = learnAlternations(this.piecesByMorph);
    const stems = [...this.unitsByMorph.values()].flat().filter(isStem);
    this.letters = new LetterModel(stems.map(({ key }) => key));
    for (const key of this.piecesByMorph.keys()) {
      for (const [piece] of this.piecesByMorph.ranked(key)) this.index(key, piece);
    }
    for (const { form } of dictionary.all()) {
      this.register(form.key, STEM_CLASS);
      this.index(form.key, form.key);
    }
  }

  keyOf(word: PassageWord): string {
    return formOf(this.punctuation.core(word.source.form)).key;
  }

  add(passage: Passage, amount: 1 | -1): void {
    if (this.cachedReadings.size > 0) this.cachedReadings.clear();
    for (const word of passage.words) {
      if (word.source.morphs.length === 0) continue;
      const key = this.keyOf(word);
      const parse = this.parseIn(passage, word, key);
      const before = this.words.count(key, parse);
      this.words.add(key, parse, amount);
      // Without its glosses, a word does not show which of its morphs are affixes.
      const isNewType = before === 0 || before + amount === 0;
      if (isNewType && parse.isGlossed) this.addType(parse, amount);
    }
  }

  wordCount(word: PassageWord): number {
    return this.words.ranked(this.keyOf(word)).reduce((sum, [, count]) => sum + count, 0);
  }

  morphCount({ morphId }: Unit): number {
    return this.counts.get(mix(COUNT.morph, morphId));
  }

  pieceCount({ unit, piece }: Part): number {
    return this.counts.get(mix3(COUNT.piece, unit.morphId, hashText(piece)));
  }

  classPairCount(before: Unit, unit: Unit): number {
    return this.counts.get(mix3(COUNT.classes, before.classId, unit.classId));
  }

  pairCount(before: Unit, unit: Unit): number {
    return this.counts.get(mix3(COUNT.units, before.id, unit.id));
  }

  /** The probability that a stem is one not seen before, by Good-Turing. */
  get newStemShare(): number {
    return (this.singleStems + 1) / (this.counts.get(mix(COUNT.class, STEM_CLASS)) + 2);
  }

  /** The likeliest units that `piece`, whose folded spelling is `folded`, may stand for. */
  readings(piece: string, folded: string): Reading[] {
    const spellings = this.spellings.get(folded);
    if (!spellings) return [];
    return getOrCreate(this.cachedReadings, piece, () => this.findReadings(piece, spellings));
  }

  private findReadings(piece: string, spellings: readonly Spelling[]): Reading[] {
    const chances = new Map<string, number>();
    for (const { key, piece: spelt, prior } of spellings) {
      const [unit] = this.unitsByMorph.get(key) ?? [];
      const seen = this.pieceCount({ unit, piece: spelt });
      const chance = (seen + UNCHANGED * prior) / (this.morphCount(unit) + 1);
      const weight = spelt === piece ? 1 : piece === '' || spelt === '' ? 0 : DIACRITIC_CHANGE;
      chances.set(key, (chances.get(key) ?? 0) + chance * weight);
    }
    const readings: Reading[] = [];
    chances.forEach((chance, key) => {
      for (const unit of chance > 0 ? (this.unitsByMorph.get(key) ?? []) : []) {
        const inClass = this.inClass(unit);
        if (inClass > 0) readings.push({ unit, logPiece: Math.log(chance), inClass });
      }
    });
    const weight = ({ unit, logPiece }: Reading): number =>
      Math.exp(logPiece) * (this.counts.get(mix(COUNT.unit, unit.id)) + DICTIONARY_COUNT);
    return readings.sort((a, b) => weight(b) - weight(a)).slice(0, MOST_READINGS);
  }

  /** P(morph | class). */
  inClass(unit: Unit): number {
    const listed = isStem(unit) && this.dictionary.get(unit.key) ? DICTIONARY_COUNT : 0;
    const count = this.counts.get(mix(COUNT.unit, unit.id)) + listed;
    return count / (this.counts.get(mix(COUNT.class, unit.classId)) + 1);
  }

  /** P(unit | the unit before), backing off to classes. */
  after(before: Unit): (unit: Unit, inClass: number) => number {
    const { counts } = this;
    const kinds = counts.get(mix(COUNT.kinds, before.classId)) / 2 + 1;
    const classCount = counts.get(mix(COUNT.class, before.classId));
    const seen = counts.get(mix(COUNT.unit, before.id));
    const [classes, unitClass] = [
      mix(COUNT.classes, before.classId),
      mix(COUNT.unitClass, before.id),
    ];
    return (unit, inClass) => {
      const prior = (counts.get(mix(COUNT.class, unit.classId)) + 0.5) / (this.total + 1);
      const byClass =
        (counts.get(mix(classes, unit.classId)) + kinds * prior) / (classCount + kinds);
      if (seen === 0) return byClass * inClass;
      const together = counts.get(mix(unitClass, unit.classId));
      const byUnit = (inClass * (together + CLASS_SMOOTHING * byClass)) / (seen + CLASS_SMOOTHING);
      const pairs = together === 0 ? 0 : this.pairCount(before, unit);
      return (1 - PAIR_WEIGHT) * byUnit + (PAIR_WEIGHT * (pairs + byUnit)) / (seen + 1);
    };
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
      return { ...parseOf(parts), isGlossed };
    });
  }

  private register(key: string, classId: number): Unit {
    const units = getOrCreate(this.unitsByMorph, key, () => []);
    let unit = units.find((known) => known.classId === classId);
    if (!unit) units.push((unit = unitOf(key, classId)));
    return unit;
  }

  private index(key: string, seenPiece: string): void {
    const list = (piece: string, prior: number): void => {
      if (this.indexed.has(`${key}\t${piece}`)) return;
      this.indexed.add(`${key}\t${piece}`);
      getOrCreate(this.spellings, fold(piece), () => []).push({ key, piece, prior });
    };
    if (!this.indexed.has(`${key}\t${key}`)) {
      predictPieces(key, this.alternations ?? []).forEach((prior, piece) => list(piece, prior));
    }
    list(seenPiece, 0);
  }

  private addType({ parts }: Parse, amount: number): void {
    const { counts } = this;
    let before = EDGE_UNIT;
    for (const part of [...parts, undefined]) {
      const unit = part?.unit ?? EDGE_UNIT;
      const count = counts.get(mix(COUNT.unit, unit.id));
      if (isStem(unit)) this.singleStems += Number(count + amount === 1) - Number(count === 1);
      const classPair = mix3(COUNT.classes, before.classId, unit.classId);
      if (counts.get(classPair) === (amount > 0 ? 0 : 1)) {
        counts.add(mix(COUNT.kinds, before.classId), amount);
      }
      counts.add(classPair, amount);
      counts.add(mix(COUNT.unit, unit.id), amount);
      counts.add(mix(COUNT.class, unit.classId), amount);
      counts.add(mix3(COUNT.units, before.id, unit.id), amount);
      counts.add(mix3(COUNT.unitClass, before.id, unit.classId), amount);
      this.total += amount;
      if (part) this.addPart(part, before, amount);
      before = unit;
    }
  }

  private addPart(part: Part, before: Unit, amount: number): void {
    const { unit, piece, boundary } = part;
    this.counts.add(mix(COUNT.morph, unit.morphId), amount);
    this.counts.add(mix3(COUNT.piece, unit.morphId, hashText(piece)), amount);
    this.piecesByMorph.add(unit.key, piece, amount);
    if (this.alternations && amount > 0) this.index(unit.key, piece);
    if (part.infix) this.infixes.set(unit.id, this.infixes.get(unit.id) ?? part);
    else if (boundary) {
      this.boundaries.add(mix(1, unit.id), boundary, amount);
      this.boundaries.add(mix(-1, before.id), boundary, amount);
    }
  }
}

export function isStem({ classId }: Unit): boolean {
  return classId === STEM_CLASS;
}
