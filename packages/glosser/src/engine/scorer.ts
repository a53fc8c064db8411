import type { FeatureSink } from './features.js';
import type { IntMap } from './int-map.js';
import { exactTable, FlagTable, WEIGHT_STEP, type LearntWeights } from './weights.js';

/** Scores are softened a little, since a new text differs from the corpus more than its own parts do. */
const SHARPNESS = 0.9;

/** Adds up learnt weights, for prediction. */
export class FeatureScorer implements FeatureSink {
  private readonly flags: FlagTable;
  private readonly measures: IntMap;
  /** The flags since the last {@link take}, which are quicker to look up together. */
  private keys = new Int32Array(1024);
  private count = 0;
  private measured = 0;

  constructor(weights: LearntWeights) {
    this.flags = new FlagTable(weights.flags);
    this.measures = exactTable(weights.measures);
  }

  add(key: number): void {
    this.makeRoom(1);
    this.keys[this.count++] = key;
  }

  cross(owner: number, facts: readonly number[]): void {
    this.makeRoom(facts.length);
    const { keys, count } = this;
    for (let i = 0; i < facts.length; i++) keys[count + i] = owner + facts[i];
    this.count += facts.length;
  }

  measure(key: number, value: number, prior = 0): void {
    this.measured += (this.measures.get(key) * WEIGHT_STEP + prior) * value;
  }

  /** The score of the features since the last call. */
  take(): number {
    const score = this.flags.sum(this.keys, this.count) * WEIGHT_STEP + this.measured;
    this.count = this.measured = 0;
    return SHARPNESS * score;
  }

  private makeRoom(more: number): void {
    const { keys, count } = this;
    if (count + more > keys.length) (this.keys = new Int32Array(2 * (count + more))).set(keys);
  }
}
