import type { Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import type { FeatureRecorder } from '../engine/recorder.js';
import type { FeatureScorer } from '../engine/scorer.js';
import type { Knowledge } from '../glossing/in-context.js';
import type { Store } from '../storage/store.js';
import { usualBoundary } from './boundaries.js';
import { Capitals } from './capitals.js';
import { Morphology } from './morphology.js';
import { Punctuation } from './punctuation.js';
import type { Proposal } from './proposals.js';
import { SegmentationEvidence, type WordInContext } from './ranking.js';
import { isStem, type Part } from './units.js';
import { WordBreaks } from './word-breaks.js';

export interface Segmentation {
  morphs: Morph[];
  probability: number;
}

/** How many segmentations are wanted, and the least probability of any but the best. */
export interface Limits {
  most: number;
  least: number;
}

/** Proposes and ranks the segmentations of raw words. */
export class Segmenter {
  readonly punctuation: Punctuation;
  readonly morphology: Morphology;
  readonly capitals: Capitals;
  readonly wordBreaks: WordBreaks;

  /** `whole` is the segmenter of the whole corpus, if this one has a part held out. */
  constructor(
    private readonly knowledge: Knowledge,
    store: Store,
    whole?: Segmenter,
  ) {
    this.punctuation = whole?.punctuation ?? new Punctuation(store, knowledge.vocabulary.cacheSize);
    this.capitals = whole?.capitals ?? new Capitals(store);
    this.morphology = new Morphology(store, knowledge, this.punctuation, whole?.morphology);
    this.wordBreaks = new WordBreaks(store, this.morphology, knowledge.dictionary);
  }

  /**
   * The likeliest few, best first. The probabilities leave room for the others, and for a
   * segmentation that was not proposed.
   */
  segment(inContext: WordInContext, scorer: FeatureScorer, limits: Limits): Segmentation[] {
    const { passage, word } = inContext;
    const key = this.morphology.keyOf(word);
    const proposals = inContext.text.proposalsFor(key);
    const probabilities = this.isSettled(proposals)
      ? [1]
      : this.weigh(inContext, proposals, scorer);
    return proposals
      .map(({ parts }, i) => ({ parts, probability: probabilities[i] }))
      .sort((a, b) => b.probability - a.probability)
      .filter(
        ({ probability }, rank) =>
          rank === 0 || (rank < limits.most && probability >= limits.least),
      )
      .map(({ parts, probability }) => ({
        morphs: this.morphsOf(parts, passage, word, key),
        probability,
      }));
  }

  /** Records a word as a training example. */
  record(inContext: WordInContext, recorder: FeatureRecorder): void {
    const { passage, word } = inContext;
    const { knowledge, morphology } = this;
    const proposals = inContext.text.proposalsFor(morphology.keyOf(word));
    if (this.isSettled(proposals)) return;
    const gold = passage.tokens.slice(word.start, word.end);
    // A new stem's underlying form cannot be known, so any spelling of it counts as right.
    const agrees = ({ unit }: Part, i: number): boolean =>
      unit.morphId === gold[i].form.id ||
      (isStem(unit) && !morphology.morphCount(unit) && !knowledge.lexicon.entry(gold[i].form));
    const exact = proposals.map(({ segmentationId }) => segmentationId === word.segmentationId);
    const allowed = exact.includes(true)
      ? exact
      : proposals.map(({ parts }) => parts.length === gold.length && parts.every(agrees));
    const evidence = new SegmentationEvidence(
      knowledge,
      morphology,
      inContext,
      proposals,
      recorder,
    );
    for (const proposal of proposals) {
      evidence.describe(proposal);
      recorder.endNode();
    }
    evidence.describeNone();
    recorder.endNode();
    recorder.finish([proposals.length + 1], [...allowed, !allowed.includes(true)].map(Number));
  }

  private isSettled(proposals: readonly Proposal[]): boolean {
    return (
      proposals.length === 1 && proposals[0].count >= this.knowledge.hyperparameters.settledWord
    );
  }

  private weigh(
    inContext: WordInContext,
    proposals: readonly Proposal[],
    scorer: FeatureScorer,
  ): number[] {
    const { knowledge, morphology } = this;
    const evidence = new SegmentationEvidence(knowledge, morphology, inContext, proposals, scorer);
    const scores = proposals.map((proposal) => (evidence.describe(proposal), scorer.take()));
    evidence.describeNone();
    scores.push(scorer.take());
    const best = Math.max(...scores);
    const weights = scores.map((score) => Math.exp(score - best));
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  }

  private morphsOf(
    parts: readonly Part[],
    passage: Passage,
    word: PassageWord,
    key: string,
  ): Morph[] {
    const core = this.punctuation.core(word.source.form);
    const isDecomposed = word.source.form !== word.surface.text;
    const units = parts.map(({ unit }) => unit);
    return parts.map(({ unit, boundary, infix }, i) => {
      const at = core.length === key.length ? key.indexOf(unit.key) : -1;
      const asWritten = at < 0 ? unit.key : core.slice(at, at + unit.key.length);
      const form = this.capitals.spell(passage, word, unit.key, asWritten);
      const morph: Morph = {
        form: isDecomposed ? form.normalize('NFD') : form,
        boundary: i === 0 ? '' : (boundary ?? usualBoundary(this.morphology, units, i)),
      };
      return infix ? { ...morph, infix: { ...infix } } : morph;
    });
  }
}
