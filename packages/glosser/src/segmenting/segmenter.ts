import type { Boundary, Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { cached } from '../engine/cache.js';
import type { FeatureRecorder, FeatureScorer } from '../engine/features.js';
import { mix } from '../engine/hash.js';
import type { Knowledge } from '../glossing/site.js';
import { Capitals } from './capitals.js';
import { isStem, Morphology, type Part } from './morphology.js';
import { Punctuation } from './punctuation.js';
import { proposeSegmentations, type Proposal } from './proposals.js';
import { SegmentationEvidence } from './ranking.js';

export interface Segmentation {
  morphs: Morph[];
  probability: number;
}

export type Proposer = (key: string) => Proposal[];

/** A word that had only one segmentation this often is taken to have no other. */
const SETTLED = 12;

const isSettled = (proposals: readonly Proposal[]): boolean =>
  proposals.length === 1 && proposals[0].count >= SETTLED;

/** Proposes and ranks the segmentations of raw words. */
export class Segmenter {
  readonly punctuation: Punctuation;
  readonly morphology: Morphology;
  private readonly capitals = new Capitals();

  constructor(
    private readonly knowledge: Knowledge,
    passages: readonly Passage[],
  ) {
    this.punctuation = new Punctuation(passages.map(({ source }) => source));
    this.morphology = new Morphology(passages, this.punctuation, knowledge.dictionary);
    for (const passage of passages) this.capitals.add(passage, 1);
  }

  add(passage: Passage, amount: 1 | -1): void {
    this.morphology.add(passage, amount);
    this.capitals.add(passage, amount);
  }

  /** Remembers what it has proposed, so it is good only until the counts change. */
  proposer(): Proposer {
    return cached((key) => proposeSegmentations(this.morphology, key));
  }

  /** Best first. The probabilities leave room for a segmentation that was not proposed. */
  segment(
    passage: Passage,
    word: PassageWord,
    propose: Proposer,
    scorer: FeatureScorer,
  ): Segmentation[] {
    const key = this.morphology.keyOf(word);
    const proposals = propose(key);
    const isCertain = isSettled(proposals);
    if (!isCertain) {
      new SegmentationEvidence(this.knowledge, this.morphology, passage, word, scorer).describe(
        proposals,
      );
      scorer.lattice.infer();
    }
    return proposals
      .map(({ parts }, i) => ({
        morphs: this.morphsOf(parts, passage, word, key),
        probability: isCertain ? 1 : scorer.lattice.nodeMarginals[i],
      }))
      .sort((a, b) => b.probability - a.probability);
  }

  /** Records a word as a training example. */
  record(passage: Passage, word: PassageWord, propose: Proposer, recorder: FeatureRecorder): void {
    const { knowledge, morphology } = this;
    const proposals = propose(morphology.keyOf(word));
    if (isSettled(proposals)) return;
    const gold = passage.tokens.slice(word.start, word.end);
    // A new stem's underlying form cannot be known, so any spelling of it counts as right.
    const agrees = ({ unit }: Part, i: number): boolean =>
      unit.morphId === gold[i].form.id ||
      (isStem(unit) && !morphology.morphCount(unit) && !knowledge.lexicon.entry(gold[i].form));
    const exact = proposals.map(({ segmentationId }) => segmentationId === word.segmentationId);
    const allowed = exact.includes(true)
      ? exact
      : proposals.map(({ parts }) => parts.length === gold.length && parts.every(agrees));
    new SegmentationEvidence(knowledge, morphology, passage, word, recorder).describe(proposals);
    recorder.finish([...allowed, !allowed.includes(true)]);
  }

  private morphsOf(
    parts: readonly Part[],
    passage: Passage,
    word: PassageWord,
    key: string,
  ): Morph[] {
    const core = this.punctuation.core(word.source.form);
    const isDecomposed = word.source.form !== word.surface.text;
    return parts.map(({ unit, boundary, infix }, i) => {
      const at = core.length === key.length ? key.indexOf(unit.key) : -1;
      const asWritten = at < 0 ? unit.key : core.slice(at, at + unit.key.length);
      const form = this.capitals.spell(passage, word, unit.key, asWritten);
      const morph: Morph = {
        form: isDecomposed ? form.normalize('NFD') : form,
        boundary: i === 0 ? '' : (boundary ?? this.usualBoundary(parts[i - 1], parts[i])),
      };
      return infix ? { ...morph, infix } : morph;
    });
  }

  /** An affix or clitic decides the boundary; a stem takes what its neighbour usually has. */
  private usualBoundary(before: Part, part: Part): Boundary {
    const { boundaries } = this.morphology;
    const own = boundaries.commonest(mix(1, part.unit.id));
    const neighbours = boundaries.commonest(mix(-1, before.unit.id));
    return (isStem(part.unit) ? (neighbours ?? own) : (own ?? neighbours)) ?? '-';
  }
}
