import { slotOf } from '../corpus/paradigms.js';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { similarity } from '../corpus/spelling.js';
import type { Translation } from '../corpus/translation.js';
import { formOf } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashNames, hashText, mix, mix3 } from '../engine/hash.js';
import type { Knowledge } from '../glossing/site.js';
import type { Morphology } from './morphology.js';
import { FAMILIAR, type Proposal } from './proposals.js';
import { edgeUnit, isStem, type Part, type Unit } from './units.js';

const COUNTS = hashNames('share', 'unseen', 'shortfall', 'searchBest', 'unfound', 'parts', 'stems');
const NEW_STEM = hashNames('length', 'name', 'loan', 'lastLetter', 'lastTwo', 'firstLetter');
const STEM = hashNames(
  'listed',
  'affix',
  'stemCount',
  'named',
  'unnamed',
  'associated',
  'unchanged',
);
const JOIN = hashNames('classes', 'threeClasses', 'morphs', 'afterPiece', 'afterMorph', 'before');
const PART = hashNames('spelt', 'silent', 'newPiece', 'newPair', 'newOrder', 'affinity');
const WHOLE = hashNames('pattern', 'last', 'choice');
const NONE = hashNames('none', 'noneByCount', 'noneByLogCount', 'noneByLength');

const EDGE_PART: Part = { unit: edgeUnit(), piece: '', boundary: undefined, infix: undefined };

/** An affix with its spelling here; for a stem, only how its end has changed. */
function spellingOf({ unit, piece }: Part): number {
  if (!isStem(unit)) return mix(unit.id, hashText(piece));
  return piece === unit.key ? STEM.unchanged : hashText(`${unit.key.slice(-1)}>${piece.slice(-1)}`);
}

function contextOf({ words, finalMarks }: Passage, word: PassageWord): number[] {
  const before = word.index > 0 ? words[word.index - 1].bare : undefined;
  const after = words.at(word.index + 1)?.bare;
  return [
    0,
    before?.id ?? 0,
    after?.id ?? 0,
    before?.lastTwoLetters ?? 0,
    after?.lastTwoLetters ?? 0,
    after?.firstLetter ?? 0,
    mix(word.surface.shape, word.index === 0 ? 1 : 0),
    mix(countBucket(words.length - 1 - word.index), finalMarks),
  ].map((value, index) => mix(index + 1, value));
}

/** A word in its sentence. */
export interface Place {
  passage: Passage;
  word: PassageWord;
  translation: Translation;
}

/** Describes the segmentations of one word, with the glosses that each would allow. */
export class SegmentationEvidence {
  private readonly seen: number;
  private readonly context?: number[];

  constructor(
    private readonly knowledge: Knowledge,
    private readonly morphology: Morphology,
    private readonly place: Place,
    proposals: readonly Proposal[],
    private readonly sink: FeatureSink,
  ) {
    this.seen = proposals.reduce((sum, { count }) => sum + count, 0);
    const isInDoubt = proposals.length > 1 || this.seen === 0;
    this.context = isInDoubt ? contextOf(place.passage, place.word) : undefined;
  }

  describe(proposal: Proposal): void {
    const { seen, context } = this;
    this.describeCounts(proposal, seen);
    if (!context) return;
    for (const part of proposal.parts) if (isStem(part.unit)) this.describeStem(part);
    if (seen < FAMILIAR) this.describeJoins(proposal.parts);
    this.describeContext(proposal, context);
  }

  /** The features of "none of these". */
  describeNone(): void {
    const { sink, seen } = this;
    sink.measure(NONE.none, 1, -0.5);
    sink.measure(mix(NONE.noneByCount, countBucket(seen)), 1);
    sink.measure(NONE.noneByLogCount, Math.log(1 + seen), -1.5);
    if (seen === 0) sink.measure(NONE.noneByLength, Math.log(this.place.word.bare.key.length + 1));
  }

  private describeCounts({ count, shortfall, parts }: Proposal, seen: number): void {
    const { sink } = this;
    const isSeen = seen === 0 ? 0 : 1;
    if (count > 0) sink.measure(COUNTS.share, Math.log(count / seen), 0.8);
    else if (seen > 0) sink.measure(COUNTS.unseen, 1, -4);
    if (shortfall === 0) sink.measure(mix(COUNTS.searchBest, isSeen), 1);
    else if (shortfall) sink.measure(mix(COUNTS.shortfall, isSeen), shortfall / 4, -1.7);
    else if (seen < FAMILIAR) sink.measure(COUNTS.unfound, 1);
    sink.measure(mix3(COUNTS.parts, isSeen, Math.min(parts.length, 6)), 1);
    const stems = parts.filter(({ unit }) => isStem(unit)).length;
    sink.measure(mix3(COUNTS.stems, isSeen, stems), 1, stems === 0 && !isSeen ? -1.5 : 0);
  }

  private describeStem({ unit, piece }: Part): void {
    const { sink } = this;
    const { lexicon, dictionary } = this.knowledge;
    const { translation } = this.place;
    const count = this.morphology.morphCount(unit);
    const listed = dictionary.get(unit.key)?.glosses ?? [];
    if (count === 0 && listed.length === 0) return this.describeNewStem(piece);
    if (this.morphology.inClass(unit) === 0) {
      // A known affix where a stem should be: plausible for a long form, but chance for a letter.
      sink.measure(mix(STEM.affix, Math.min(piece.length, 3)), 1, piece.length === 1 ? -3 : 0);
    }
    if (count === 0) sink.measure(mix(STEM.listed, Math.min(piece.length, 4)), 1);
    else
      sink.measure(
        mix3(STEM.stemCount, Math.min(countBucket(count), 4), Math.min(piece.length, 5)),
        1,
      );
    if (translation.terms.length === 0) return;

    const senses = lexicon.entry(unit)?.senses.slice(0, 4) ?? [];
    const glosses = senses.filter((sense) => sense.count > 0).map(({ gloss }) => gloss);
    let isNamed = false;
    let strongest = 0;
    for (const gloss of glosses.concat(listed)) {
      isNamed ||= translation.confirms(gloss);
      strongest = Math.max(strongest, translation.mentionOf(gloss).strongest);
    }
    sink.measure(isNamed ? STEM.named : STEM.unnamed, 1, isNamed ? 1.5 : -1);
    sink.measure(STEM.associated, strongest, 1);
  }

  private describeNewStem(piece: string): void {
    const { sink } = this;
    const { passage, word } = this.place;
    const form = formOf(piece);
    let loan = 0;
    for (const { folded } of passage.translation)
      loan = Math.max(loan, similarity(form.folded, folded));
    sink.measure(mix(NEW_STEM.length, Math.min(piece.length, 7)), 1);
    sink.measure(mix(NEW_STEM.name, word.surface.isCapitalised && word.index > 0 ? 1 : 0), 1);
    sink.measure(NEW_STEM.loan, Math.max(0, loan - 0.4), 5);
    sink.add(mix(NEW_STEM.lastLetter, form.lastLetter));
    sink.add(mix(NEW_STEM.lastTwo, form.lastTwoLetters));
    sink.add(mix(NEW_STEM.firstLetter, form.firstLetter));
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
      const classes = mix3(JOIN.classes, before.unit.classId, unit.classId);
      sink.add(classes);
      sink.add(mix3(JOIN.threeClasses, twoBefore.unit.classId, classes));
      sink.add(mix3(JOIN.morphs, left, right));
      sink.add(mix3(JOIN.afterPiece, hashText(before.piece.slice(-1)), right));
      sink.add(mix3(JOIN.afterMorph, hashText(before.unit.key.slice(-1)), right));
      sink.add(mix3(JOIN.before, left, hashText(piece.slice(0, 1))));
      sink.add(mix(PART.spelt, right));
      if (morphology.order.classPairCount(before.unit, unit) === 0) {
        const isOpening = before === EDGE_PART;
        sink.measure(mix(PART.newOrder, isOpening ? 1 : 0), 1, isOpening ? -3 : -0.3);
      }
      if (morphology.morphCount(unit) > 0) {
        const stem = isStem(unit) ? 1 : 0;
        if (piece === '') sink.measure(PART.silent, 1, -0.7);
        if (morphology.pieceCount(part) === 0) sink.measure(mix(PART.newPiece, stem), 1);
        if (morphology.order.pairCount(before.unit, unit) === 0) {
          sink.measure(mix3(PART.newPair, isStem(before.unit) ? 1 : 0, stem), 1);
        }
      }
      if (before !== EDGE_PART && part !== EDGE_PART && isStem(before.unit) !== isStem(unit))
        this.describeFit(before.unit, unit);
      twoBefore = before;
      before = part;
      left = right;
    }
  }

  /** How well an affix goes with the others that a stem has taken. */
  private describeFit(a: Unit, b: Unit): void {
    const { lexicon } = this.knowledge;
    const stem = isStem(a) ? a : b;
    const slot = isStem(a) ? slotOf(b.classId, 1) : slotOf(a.classId, -1);
    const gloss = lexicon.entry(stem)?.senses[0].gloss;
    if (!gloss || lexicon.paradigms.has(gloss, slot)) return;
    this.sink.measure(PART.affinity, lexicon.paradigms.affinity(gloss, slot), 0.5);
  }

  private describeContext({ parts, segmentationId, count }: Proposal, context: number[]): void {
    const { sink } = this;
    sink.cross(
      parts.reduce((id, { unit }) => mix(id, unit.classId), WHOLE.pattern),
      context,
    );
    sink.cross(mix(WHOLE.last, parts[parts.length - 1].unit.classId), context);
    if (count === 0) return;
    const choice = mix(WHOLE.choice, segmentationId);
    sink.cross(choice, context);
    sink.cross(choice, this.place.translation.roots);
  }
}
