import type { Gloss } from '../corpus/gloss.js';
import type { FeatureRecorder } from '../engine/recorder.js';
import { proposeGlosses } from './candidates.js';
import { Surroundings } from './context.js';
import { areLinked, describeCandidate, describeInContext, describePair } from './evidence.js';
import { mayBeNone, onlyGloss } from './evidence.js';
import { describeNone } from './sense-evidence.js';
import { COMMON, MorphInContext, type SentenceToGloss } from './in-context.js';

/** Records one sentence's lattice of glosses. */
class LatticeRecorder {
  private readonly widths: number[] = [];
  /** For each morph: how many options it had before sampling. */
  private readonly breadths: number[] = [];
  /** For each node: its gloss, or nothing for "none of these"; and 1 if the corpus allows it. */
  private readonly glosses: (Gloss | undefined)[] = [];
  private readonly allowed: number[] = [];
  private surroundings?: Surroundings;

  constructor(
    private readonly sentence: SentenceToGloss,
    private readonly recorder: FeatureRecorder,
  ) {}

  addColumn(at: number, guesses: boolean): void {
    const { sentence } = this;
    const { draft } = this.recorder;
    const { morph: isMorph, gloss } = sentence.passage.tokens[at];
    if (!isMorph) return this.addOnly(undefined, 1);
    const only = onlyGloss(sentence, at);
    if (only) return this.addOnly(only, 1);
    const familiarity = sentence.familiarityAt(at);
    if (!guesses && familiarity !== COMMON) return this.addOnly(gloss, 1);
    const morph = new MorphInContext(sentence, at, familiarity);
    const candidates = proposeGlosses(morph);
    const breadth = candidates.length + (mayBeNone(morph) ? 1 : 0);
    if (breadth === 1) return this.addOnly(candidates.at(0)?.gloss, 1);

    // The corpus's gloss if it is an option, or else "none of these", or else any.
    let right = gloss && breadth > candidates.length ? candidates.length : -1;
    draft.clear();
    for (let i = 0; i < breadth; i++) {
      if (i === candidates.length) describeNone(draft, morph, candidates);
      else {
        describeCandidate(draft, morph, candidates[i]);
        if (candidates[i].gloss.id === gloss?.id) right = i;
      }
      draft.endNode();
    }
    const weights = draft.sample(right);
    let width = 0;
    for (const weight of weights) if (weight > 0) width++;
    if (width <= 1) return this.addOnly(candidates.at(weights.findIndex(Boolean))?.gloss, breadth);

    this.surroundings ??= new Surroundings(sentence, []);
    const context = candidates.length > 1 ? this.surroundings.contextOf(at) : undefined;
    for (let i = 0; i < breadth; i++) {
      if (weights[i] === 0) continue;
      const candidate = candidates.at(i);
      draft.copy(i, this.recorder);
      if (context && candidate) describeInContext(this.recorder, morph, candidate, context);
      this.endNode(candidate?.gloss, right < 0 || i === right, weights[i]);
    }
    this.widths.push(width);
    this.breadths.push(breadth);
  }

  finish(): void {
    const { recorder, widths, breadths, glosses } = this;
    const { passage, knowledge } = this.sentence;
    if (glosses.length === widths.length) return recorder.discard();
    recorder.startEdges();
    for (let at = 1, start = widths[0]; at < widths.length; start += widths[at++]) {
      const isLinked = areLinked(breadths[at - 1], breadths[at]) && widths[at - 1] * widths[at] > 1;
      const isInWord = passage.tokens[at].word === passage.tokens[at - 1].word;
      for (let from = start - widths[at - 1]; from < start; from++) {
        for (let to = start; to < start + widths[at]; to++) {
          const a = glosses[from];
          const b = glosses[to];
          if (isLinked && a && b) describePair(recorder, knowledge, a, b, isInWord);
          recorder.endEdge();
        }
      }
    }
    recorder.finish(widths, this.allowed);
  }

  /** A morph with no choice has one node, without features. */
  private addOnly(gloss: Gloss | undefined, breadth: number): void {
    this.endNode(gloss, true, 1);
    this.widths.push(1);
    this.breadths.push(breadth);
  }

  private endNode(gloss: Gloss | undefined, isAllowed: boolean, weight: number): void {
    this.recorder.endNode(weight);
    this.glosses.push(gloss);
    this.allowed.push(isAllowed ? 1 : 0);
  }
}

/** Records a glossed sentence as a training example. Without `guesses`, only common morphs are open. */
export function recordGlossLattice(
  sentence: SentenceToGloss,
  recorder: FeatureRecorder,
  guesses: boolean,
): void {
  const recording = new LatticeRecorder(sentence, recorder);
  for (let at = 0; at < sentence.passage.tokens.length; at++) recording.addColumn(at, guesses);
  recording.finish();
}
