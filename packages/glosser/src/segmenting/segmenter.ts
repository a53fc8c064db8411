import { Lattice } from '@glosskit/crf';
import type { Boundary, Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { FeatureRecorder, FeatureScorer, type LearntWeights } from '../engine/features.js';
import { fitWeights } from '../engine/fit.js';
import { mix } from '../engine/hash.js';
import { blocksOf, visitHeldOut } from '../engine/held-out.js';
import type { Pacer } from '../engine/pacer.js';
import { getOrCreate } from '../engine/tally.js';
import type { Knowledge } from '../glossing/candidates.js';
import { Capitals } from './capitals.js';
import { isStem, Morphology, type Part } from './morphology.js';
import { Punctuation } from './punctuation.js';
import { proposeSegmentations, SegmentationEvidence, type Proposal } from './ranking.js';
import { T } from '../tune.js';

export interface Segmentation {
  morphs: Morph[];
  probability: number;
}

/** The ranker has few weights that matter, so a sample of a large corpus teaches it as well. */
const MOST_TRAINING_WORDS = 40_000;
const MOST_CACHED = 50_000;

/** Proposes and ranks the segmentations of raw words. */
export class Segmenter {
  readonly punctuation: Punctuation;
  private readonly morphology: Morphology;
  private readonly capitals = new Capitals();
  private readonly proposals = new Map<string, Proposal[]>();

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
    this.proposals.clear();
  }

  static scorer(weights: LearntWeights): FeatureScorer {
    return new FeatureScorer(weights, new Lattice(), T('ssharp', 1));
  }

  /** Best first. The probabilities leave room for a segmentation that was not proposed. */
  segment(passage: Passage, word: PassageWord, scorer: FeatureScorer): Segmentation[] {
    const { knowledge, morphology } = this;
    const key = morphology.keyOf(word);
    if (this.proposals.size > MOST_CACHED) this.proposals.clear();
    const proposals = getOrCreate(this.proposals, key, () => proposeSegmentations(morphology, key));
    new SegmentationEvidence(knowledge, morphology, passage, word, proposals, scorer).describe();
    scorer.lattice.infer();
    return proposals
      .map(({ parts }, i) => ({
        morphs: this.morphsOf(parts, passage, word, key),
        probability: scorer.lattice.nodeMarginals[i],
      }))
      .sort((a, b) => b.probability - a.probability);
  }

  async train(passages: readonly Passage[], seed: number, pacer: Pacer): Promise<LearntWeights> {
    const { knowledge, morphology } = this;
    const recorder = new FeatureRecorder();
    const counts = {
      add(passage: Passage, amount: 1 | -1): void {
        knowledge.lexicon.add(passage, amount);
        morphology.add(passage, amount);
      },
    };
    const words = passages.reduce((sum, passage) => sum + passage.words.length, 0);
    const stride = Math.ceil(words / MOST_TRAINING_WORDS);
    const blocks = blocksOf(passages, 1).filter((_, i) => i % stride === 0);
    if (passages.length < T('ssmall', 0))
      blocks.push(...blocksOf(passages, Math.ceil(passages.length / 3)));
    await visitHeldOut(counts, blocks, 'Preparing segmentations', pacer, (block) => {
      for (const passage of block)
        for (const word of passage.words) this.record(passage, word, recorder);
    });
    const settings = {
      seed,
      epochs: T('sepochs', 6),
      rate: T('srate', 0.12),
      dropout: T('sdrop', 0.2),
      damping: 0.3,
    };
    return fitWeights(recorder, settings, 'Learning segmentations', pacer);
  }

  private record(passage: Passage, word: PassageWord, recorder: FeatureRecorder): void {
    const { knowledge, morphology } = this;
    if (word.source.morphs.length === 0) return;
    const proposals = proposeSegmentations(morphology, morphology.keyOf(word));
    const gold = passage.tokens.slice(word.start, word.end);
    // A new stem's underlying form cannot be known, so any spelling of it counts as right.
    const agrees = ({ unit }: Part, i: number): boolean =>
      unit.morphId === gold[i].form.id ||
      (isStem(unit) && !morphology.morphCount(unit) && !knowledge.lexicon.entry(gold[i].form));
    const exact = proposals.map(({ segmentationId }) => segmentationId === word.segmentationId);
    const allowed = exact.includes(true)
      ? exact
      : proposals.map(({ parts }) => parts.length === gold.length && parts.every(agrees));
    new SegmentationEvidence(knowledge, morphology, passage, word, proposals, recorder).describe();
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
