import { slotOf } from '../corpus/paradigms.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { fold, similarityAbove } from '../corpus/spelling.js';
import type { Translation } from '../corpus/translation.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashOfEnd, hashOfStart, hashText, mix, mix3 } from '../engine/hash.js';
import { FACT } from '../features/context-facts.js';
import { SEGMENTING } from '../features/segmenting.js';
import type { Knowledge } from '../glossing/in-context.js';
import type { Morphology } from './morphology.js';
import { FAMILIAR, type Proposal } from './proposals.js';
import type { TextStems } from './text-stems.js';
import { edgeUnit, isStem, type Part, type Unit } from './units.js';

const F = SEGMENTING.features;
const UNCHANGED = 1;
const MOST_SENSES = 4;
/** Words no more alike than this are no sign of a loan. */
const UNLIKE = 0.4;
const EDGE_PART: Part = { unit: edgeUnit(), piece: '', boundary: undefined, infix: undefined };

/** An affix with its spelling here; for a stem, only how its end has changed. */
function spellingOf({ unit, piece }: Part): number {
  if (!isStem(unit)) return mix(unit.id, hashText(piece));
  return piece === unit.key ? UNCHANGED : hashText(`${unit.key.slice(-1)}>${piece.slice(-1)}`);
}

function contextOf({ words, finalMarks }: Passage, word: PassageWord): number[] {
  const before = word.index > 0 ? words[word.index - 1].bare : undefined;
  const after = words.at(word.index + 1)?.bare;
  return [
    FACT.always,
    mix(FACT.wordBefore, before?.id ?? 0),
    mix(FACT.wordAfter, after?.id ?? 0),
    mix(FACT.endingBefore, before?.lastTwoLetters ?? 0),
    mix(FACT.endingAfter, after?.lastTwoLetters ?? 0),
    mix(FACT.openingAfter, after?.firstLetter ?? 0),
    mix3(FACT.capitals, word.surface.shape, word.index === 0 ? 1 : 0),
    mix3(FACT.finalMarks, countBucket(words.length - 1 - word.index), finalMarks),
  ];
}

/** A word in its sentence. */
export interface WordInContext {
  passage: Passage;
  word: PassageWord;
  translation: Translation;
  text: TextStems;
}

/** Describes the segmentations of one word, with the glosses that each would allow. */
export class SegmentationEvidence {
  private readonly seen: number;
  private readonly context?: number[];
  private lazyNamedStems?: string[];

  constructor(
    private readonly knowledge: Knowledge,
    private readonly morphology: Morphology,
    private readonly inContext: WordInContext,
    private readonly proposals: readonly Proposal[],
    private readonly sink: FeatureSink,
  ) {
    this.seen = proposals.reduce((sum, { count }) => sum + count, 0);
    const isInDoubt = proposals.length > 1 || this.seen === 0;
    this.context = isInDoubt ? contextOf(inContext.passage, inContext.word) : undefined;
  }

  describe(proposal: Proposal): void {
    const { seen, context } = this;
    this.describeCounts(proposal, seen);
    if (!context) return;
    const isKnown = ({ unit }: Part): boolean => isStem(unit) && this.morphology.inClass(unit) > 0;
    for (const part of proposal.parts) {
      if (part.isCopy) this.sink.measure(F.copied, 1, proposal.parts.some(isKnown) ? 1 : 0);
      else if (isStem(part.unit)) this.describeStem(part);
    }
    if (seen < FAMILIAR) this.describeJoins(proposal.parts);
    this.describeContext(proposal, context);
  }

  /** The features of "none of these". */
  describeNone(): void {
    const { sink, seen } = this;
    sink.measure(F.none, 1);
    sink.measure(F.noneByCount, 1, countBucket(seen));
    sink.measure(F.noneByLogCount, Math.log(1 + seen));
    if (seen === 0) sink.measure(F.noneByLength, Math.log(this.inContext.word.bare.key.length + 1));
  }

  /** The known stems of any proposal whose glosses the translation has, as the word spells them. */
  private get namedStems(): string[] {
    const isNamed = ({ unit, piece }: Part): boolean =>
      isStem(unit) &&
      piece.length > 1 &&
      !!this.knowledge.lexicon
        .entryOf(unit.key, unit.morphId)
        ?.senses.some(({ gloss }) => this.inContext.translation.confirms(gloss));
    return (this.lazyNamedStems ??= this.proposals.flatMap(({ parts }) =>
      parts.filter(isNamed).map(({ piece }) => piece),
    ));
  }

  private describeCounts({ count, shortfall, parts }: Proposal, seen: number): void {
    const { sink } = this;
    const isSeen = seen === 0 ? 0 : 1;
    if (count > 0) sink.measure(F.share, Math.log(count / seen));
    else if (seen > 0) sink.measure(F.unseen, 1);
    if (shortfall === 0) sink.measure(F.searchBest, 1, isSeen);
    else if (shortfall) sink.measure(F.shortfall, shortfall / 4, isSeen);
    else if (seen < FAMILIAR) sink.measure(F.unfound, 1);
    if (!isSeen && parts.length === 1) sink.measure(F.whole, 1);
    sink.measure(F.parts, 1, isSeen, parts.length);
    const stems = parts.filter(({ unit }) => isStem(unit)).length;
    sink.measure(isSeen ? F.stemsInKnownWord : F.stemsInNewWord, 1, stems);
  }

  private describeStem({ unit, piece }: Part): void {
    const { sink } = this;
    const { lexicon, dictionary } = this.knowledge;
    const { translation } = this.inContext;
    const count = this.morphology.morphCount(unit);
    const listed = dictionary.get(unit.key)?.senses.flatMap(({ variants }) => variants) ?? [];
    if (count === 0 && listed.length === 0) return this.describeNewStem(piece);
    if (this.morphology.inClass(unit) === 0) {
      // A known affix where a stem should be: plausible for a long form, but chance for a letter.
      sink.measure(F.affixAsStem, 1, piece.length);
    }
    if (count === 0) sink.measure(F.listed, 1, piece.length);
    else sink.measure(F.stemCount, 1, countBucket(count), piece.length);
    if (translation.terms.length === 0) return;

    const senses = lexicon.entryOf(unit.key, unit.morphId)?.senses ?? [];
    let isNamed = false;
    let strongest = 0;
    for (let i = 0, own = Math.min(MOST_SENSES, senses.length); i < own + listed.length; i++) {
      const gloss = i < own ? senses[i].gloss : listed[i - own];
      isNamed ||= translation.confirms(gloss);
      strongest = Math.max(strongest, translation.mentionOf(gloss).strongest);
    }
    sink.measure(F.named, 1, isNamed ? 1 : 0);
    sink.measure(F.associated, strongest);
  }

  private describeNewStem(piece: string): void {
    const { sink } = this;
    const { passage, word, text, translation } = this.inContext;
    const form = this.knowledge.vocabulary.formOf(piece);
    let loan = UNLIKE;
    for (const term of passage.translation) loan = similarityAbove(loan, form, term);
    sink.measure(F.newStemLength, 1, piece.length);
    sink.measure(F.newStemName, 1, word.surface.isCapitalised && word.index > 0 ? 1 : 0);
    sink.measure(F.newStemLoan, loan - UNLIKE);
    const { lexicon } = this.knowledge;
    const support = text.supportFor(
      this.morphology.keyOf(word),
      piece,
      translation,
      lexicon.sentenceCount,
    );
    if (support.standsAlone) sink.measure(F.newStemAlone, 1, piece.length);
    sink.measure(F.newStemShared, Math.log1p(support.words), piece.length);
    sink.measure(F.newStemShown, Math.log1p(support.translated));
    if (this.namedStems.some((stem) => piece.includes(stem))) sink.measure(F.hidesStem, 1);
    sink.add(mix(F.newStemLastLetter, form.lastLetter));
    sink.add(mix(F.newStemLastTwo, form.lastTwoLetters));
    sink.add(mix(F.newStemFirstLetter, form.firstLetter));
  }

  private describeJoins(parts: readonly Part[]): void {
    const { sink, morphology } = this;
    let twoBefore = EDGE_PART;
    let before = EDGE_PART;
    let left = spellingOf(EDGE_PART);
    for (let i = 0; i <= parts.length; i++) {
      const part = i < parts.length ? parts[i] : EDGE_PART;
      const { unit, piece } = part;
      const right = spellingOf(part);
      const classes = mix3(F.classPair, before.unit.classId, unit.classId);
      sink.add(classes);
      sink.add(mix3(F.threeClasses, twoBefore.unit.classId, classes));
      sink.add(mix3(F.morphPair, left, right));
      sink.add(mix3(F.afterLetter, hashOfEnd(before.piece, 1), right));
      sink.add(mix3(F.afterUnderlying, hashOfEnd(before.unit.key, 1), right));
      sink.add(mix3(F.beforeLetter, left, hashOfStart(piece, 1)));
      sink.add(mix(F.spelt, right));
      if (morphology.order.classPairCount(before.unit, unit) === 0) {
        sink.measure(F.newOrder, 1, before === EDGE_PART ? 1 : part === EDGE_PART ? 2 : 0);
      }
      // Changes at a morph's start are learnt mostly from joins, which a word's start is not.
      if (i === 0 && this.hasNewStart(part)) sink.measure(F.newStart, 1);
      if (morphology.morphCount(unit) > 0) {
        const stem = isStem(unit) ? 1 : 0;
        if (piece === '') sink.measure(F.silent, 1);
        if (morphology.pieceCount(part) === 0) sink.measure(F.newSpelling, 1, stem);
        if (morphology.order.pairCount(before.unit, unit) === 0) {
          sink.measure(F.newPair, 1, isStem(before.unit) ? 1 : 0, stem);
        }
      }
      if (before !== EDGE_PART && part !== EDGE_PART && isStem(before.unit) !== isStem(unit))
        this.describeFit(before.unit, unit);
      twoBefore = before;
      before = part;
      left = right;
    }
  }

  private hasNewStart(part: Part): boolean {
    const { unit, piece } = part;
    if (!isStem(unit) || piece === unit.key || fold(piece)[0] === fold(unit.key)[0]) return false;
    return this.morphology.pieceCount(part) === 0 && !this.knowledge.dictionary.get(piece);
  }

  /** How well an affix goes with the others that a stem has taken. */
  private describeFit(a: Unit, b: Unit): void {
    const { lexicon } = this.knowledge;
    const stem = isStem(a) ? a : b;
    const slot = isStem(a) ? slotOf(b.classId, 1) : slotOf(a.classId, -1);
    const gloss = lexicon.entryOf(stem.key, stem.morphId)?.senses[0].gloss;
    if (!gloss || lexicon.paradigms.has(gloss, slot)) return;
    this.sink.measure(F.affinity, lexicon.paradigms.affinity(gloss, slot));
  }

  private describeContext({ parts, segmentationId, count }: Proposal, context: number[]): void {
    const { sink } = this;
    sink.cross(
      parts.reduce((id, { unit }) => mix(id, unit.classId), F.pattern),
      context,
    );
    sink.cross(mix(F.lastClass, parts[parts.length - 1].unit.classId), context);
    if (count === 0) return;
    const choice = mix(F.choice, segmentationId);
    sink.cross(choice, context);
    sink.cross(choice, this.inContext.translation.roots);
  }
}
