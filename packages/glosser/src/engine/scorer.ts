import { placeOf, type FeatureTable, type Measure } from '../features/declare.js';
import type { FeatureSink } from './features.js';
import { FlagTable, WEIGHT_STEP, type LearntWeights } from './weights.js';

/** Adds up learnt weights, for prediction. */
export class FeatureScorer implements FeatureSink {
  private readonly flags: FlagTable;
  private readonly measures: Float64Array;
  /** The flags since the last {@link take}, which are quicker to look up together. */
  private keys = new Int32Array(1024);
  private count = 0;
  private measured = 0;

  constructor(
    table: FeatureTable,
    weights: LearntWeights,
    private readonly sharpness: number,
  ) {
    this.flags = new FlagTable(weights.flags);
    this.measures = Float64Array.from(table.weights, ({ name }) => weights.measures[name] ?? 0);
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

  measure(measure: Measure, value: number, row = 0, column = 0): void {
    this.measured += this.measures[placeOf(measure, row, column)] * value;
  }

  /** The score of the features since the last call. */
  take(): number {
    const score = this.flags.sum(this.keys, this.count) * WEIGHT_STEP + this.measured;
    this.count = this.measured = 0;
    return this.sharpness * score;
  }

  private makeRoom(more: number): void {
    const { keys, count } = this;
    if (count + more > keys.length) (this.keys = new Int32Array(2 * (count + more))).set(keys);
  }
}
