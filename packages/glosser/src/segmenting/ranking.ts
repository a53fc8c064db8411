import type { Passage, PassageWord } from '../corpus/passage.js';
import { translationWindow } from '../corpus/passage.js';
import { similarity } from '../corpus/spelling.js';
import { formOf, names, type Term } from '../corpus/vocabulary.js';
import type { FeatureSink } from '../engine/features.js';
import { countBucket, hashNames, hashText, mix, mix3 } from '../engine/hash.js';
import type { Knowledge } from '../glossing/candidates.js';
import { EDGE_UNIT, isStem, type Morphology, type Parse, type Part } from './morphology.js';
import type { NewStems } from './new-stems.js';
import { searchParses } from './search.js';
import { T } from '../tune.js';

/** A possible segmentation of a word. */
export interface Proposal extends Parse {
  /** How often the word had it. */
  count: number;
  /** How far its log probability falls short of the search's best, if the search found it. */
  shortfall?: number;
}

const MOST_PARSES = 8;
/** A word seen fewer times than this is also searched for new parses. */
export const FAMILIAR = 2;

export function proposeSegmentations(morphology: Morphology, key: string): Proposal[] {
  const proposals = new Map<number, Proposal>();
  let total = 0;
  for (const [parse, count] of morphology.words.ranked(key)) {
    const proposal = proposals.get(parse.segmentationId);
    if (proposal) proposal.count += count;
    else if (proposals.size < MOST_PARSES) proposals.set(parse.segmentationId, { ...parse, count });
    total += count;
  }
  const found =
    total < T('familiar', FAMILIAR) ? searchParses(morphology, key, T('parses', MOST_PARSES)) : [];
  for (const { logProbability, ...parse } of found) {
    const shortfall = found[0].logProbability - logProbability;
    const proposal = proposals.get(parse.segmentationId);
    if (proposal) proposal.shortfall = shortfall;
    else if (shortfall < 14) proposals.set(parse.segmentationId, { ...parse, count: 0, shortfall });
  }
  return [...proposals.values()];
}

const IS = hashNames(
  ...(['share', 'unseen', 'shortfall', 'unfound', 'parts', 'stems', 'newStem', 'loan'] as const),
  ...(['named', 'unnamed', 'associated', 'stemCount', 'newPiece', 'newPair', 'silent'] as const),
  ...(['none', 'spelt', 'classes', 'morphs', 'juncture', 'pattern', 'choice', 'last'] as const),
  ...(['listed', 'change', 'recurs'] as const),
);

/** Describes the segmentations of one word, with the glosses that each would allow. */
export class SegmentationEvidence {
  private readonly terms: Term[];
  private readonly context: number[];
  private readonly seen: number;

  constructor(
    private readonly knowledge: Knowledge,
    private readonly morphology: Morphology,
    passage: Passage,
    private readonly word: PassageWord,
    private readonly proposals: readonly Proposal[],
    private readonly newStems: NewStems,
    private readonly sink: FeatureSink,
  ) {
    const { words, translation } = passage;
    const position = Math.floor(((word.index + 0.5) / words.length) * passage.tokens.length);
    this.terms = translation.slice(...translationWindow(passage, position));
    this.seen = proposals.reduce((sum, { count }) => sum + count, 0);
    const [before, after] = [words[word.index - 1], words[word.index + 1]] as (
      PassageWord | undefined
    )[];
    this.context = [
      0,
      before?.bare.id ?? 0,
      after?.bare.id ?? 0,
      before?.bare.lastTwoLetters ?? 0,
      after?.bare.lastTwoLetters ?? 0,
      after?.bare.firstLetter ?? 0,
      mix(word.surface.shape, word.index === 0 ? 1 : 0),
      mix(countBucket(words.length - 1 - word.index), passage.finalMarks),
    ].map((value, index) => mix(index + 1, value));
  }

  /** One node for each proposal, then one for "none of these". */
  describe(): void {
    const { sink, proposals, seen } = this;
    sink.begin([proposals.length + 1]);
    for (const proposal of proposals) {
      this.describeCounts(proposal);
      if (proposals.length > 1) {
        this.describeStems(proposal);
        this.describeShape(proposal);
        this.describeContext(proposal);
      }
      sink.endNode();
    }
    sink.measure(mix(IS.none, countBucket(seen)), 1);
    sink.measure(IS.none, 1, -0.5);
    sink.measure(IS.none + 1, Math.log(1 + seen), -1.5);
    if (seen === 0) sink.measure(IS.none + 2, Math.log(this.word.bare.key.length + 1));
    sink.endNode();
  }

  private describeCounts({ count, shortfall, parts }: Proposal): void {
    const { sink, seen } = this;
    const regime = seen === 0 ? 0 : 1;
    if (count > 0) sink.measure(IS.share, Math.log(count / seen), 0.8);
    else if (seen > 0) sink.measure(IS.unseen, 1, -4);
    if (shortfall !== undefined) {
      sink.measure(mix(IS.shortfall, regime), shortfall / 4, -2);
      if (shortfall === 0) sink.measure(mix(IS.shortfall, regime + 2), 1);
    } else if (seen < FAMILIAR) sink.measure(IS.unfound, 1);
    sink.measure(mix3(IS.parts, regime, Math.min(parts.length, 6)), 1);
    sink.measure(mix3(IS.stems, regime, parts.filter(({ unit }) => isStem(unit)).length), 1);
  }

  private describeStems({ parts }: Proposal): void {
    const { sink, terms, word } = this;
    const { lexicon, dictionary } = this.knowledge;
    for (const { unit, piece } of parts) {
      if (!isStem(unit)) continue;
      const form = formOf(unit.key);
      const count = this.morphology.morphCount(unit);
      const length = Math.min(piece.length, 7);
      const listed = dictionary.get(unit.key)?.glosses;
      if (count === 0 && !listed) {
        const loan = terms.reduce(
          (best, { folded }) => Math.max(best, similarity(form.folded, folded)),
          0,
        );
        const support = this.newStems.supportBesides(this.morphology.keyOf(word), unit);
        sink.measure(
          IS.recurs,
          Math.log(1 + support) * Math.min(1, piece.length / 4),
          T('sup', 2.5),
        );
        sink.measure(mix(IS.newStem, length), 1);
        sink.measure(mix(IS.newStem, word.surface.isCapitalised && word.index > 0 ? -1 : -2), 1);
        sink.measure(IS.loan, Math.max(0, loan - 0.4), 5);
        sink.add(mix(IS.newStem + 1, form.lastLetter));
        sink.add(mix(IS.newStem + 2, form.lastTwoLetters));
        sink.add(mix(IS.newStem + 3, form.firstLetter));
        continue;
      }
      if (count === 0) sink.measure(mix(IS.listed, Math.min(length, 4)), 1);
      else
        sink.measure(mix3(IS.stemCount, Math.min(countBucket(count), 4), Math.min(length, 5)), 1);
      if (terms.length === 0) continue;
      const senses = lexicon.entry(form)?.senses.filter((sense) => sense.count > 0) ?? [];
      const glosses = [...senses.slice(0, 4).map(({ gloss }) => gloss), ...(listed ?? [])];
      let isNamed = false;
      let strongest = 0;
      for (const gloss of glosses) {
        const association = lexicon.associationsOf(gloss);
        for (const term of terms) {
          isNamed ||= !term.isFunctionWord && names(gloss, term);
          strongest = Math.max(strongest, association(term));
        }
      }
      sink.measure(isNamed ? IS.named : IS.unnamed, 1, isNamed ? 1.5 : -0.5);
      sink.measure(IS.associated, strongest, 1);
    }
  }

  private describeShape({ parts, count }: Proposal): void {
    const { sink, morphology } = this;
    if (count > 0 && this.seen >= FAMILIAR) return;
    const edge: Part = { unit: EDGE_UNIT, piece: '' };
    for (let i = 0; i <= parts.length; i++) {
      const [twoBefore, before, part] = [
        parts[i - 2] ?? edge,
        parts[i - 1] ?? edge,
        parts[i] ?? edge,
      ];
      const { unit, piece } = part;
      const isKnown = morphology.morphCount(unit) > 0;
      const [left, right] = [before, part].map(spellingOf);
      sink.add(mix3(IS.classes, before.unit.classId, unit.classId));
      sink.add(
        mix3(IS.classes + 1, mix(twoBefore.unit.classId, before.unit.classId), unit.classId),
      );
      sink.add(mix3(IS.morphs, left, right));
      sink.add(mix3(IS.juncture, hashText(before.piece.slice(-1)), right));
      sink.add(mix3(IS.juncture + 1, hashText(before.unit.key.slice(-1)), right));
      sink.add(mix3(IS.juncture + 2, left, hashText(piece.slice(0, 1))));
      sink.add(mix(IS.spelt, right));
      if (!isKnown) continue;
      if (piece === '') sink.measure(IS.silent, 1);
      if (morphology.pieceCount(part) === 0)
        sink.measure(mix(IS.newPiece, isStem(unit) ? 1 : 0), 1);
      if (morphology.pairCount(before.unit, unit) === 0) {
        sink.measure(mix3(IS.newPair, isStem(before.unit) ? 1 : 0, isStem(unit) ? 1 : 0), 1);
      }
    }
  }

  private describeContext({ parts, segmentationId, count }: Proposal): void {
    const { sink, terms } = this;
    const pattern = parts.reduce((id, { unit }) => mix(id, unit.classId), IS.pattern);
    const last = mix(IS.last, parts[parts.length - 1].unit.classId);
    const choice = mix(IS.choice, segmentationId);
    sink.cross(pattern, this.context);
    sink.cross(last, this.context);
    if (count === 0) return;
    sink.cross(choice, this.context);
    sink.cross(
      choice,
      terms.map(({ root }) => root),
    );
  }
}

/** An affix with its spelling here; for a stem, only how its end has changed. */
function spellingOf({ unit, piece }: Part): number {
  if (!isStem(unit)) return mix(unit.id, hashText(piece));
  return piece === unit.key ? IS.change : hashText(`${unit.key.slice(-1)}>${piece.slice(-1)}`);
}
