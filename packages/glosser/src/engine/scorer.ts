import { placeOf, type FeatureTable, type Measure } from '../features/declare.js';
import type { FeatureSink } from './features.js';
import { IntMap } from './int-map.js';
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
    weights: Omit<LearntWeights, 'squares'>,
    private readonly sharpness: number,
    /** The steps by which lessons have moved each weight. */
    private readonly taught = new IntMap(),
  ) {
    this.flags = new FlagTable(weights.flags);
    this.measures = new Float64Array(table.weights.length);
    table.weights.forEach(({ name }, id) => {
      const moved = taught.size === 0 ? 0 : taught.get(table.keys()[id]);
      this.measures[id] = (weights.measures[name] ?? 0) + moved * WEIGHT_STEP;
    });
  }

  /** The weights of the table's measures, and then of the flags with these keys. */
  weightsOf(keys: readonly number[]): Float32Array {
    const weights = new Float32Array(this.measures.length + keys.length);
    weights.set(this.measures);
    keys.forEach((key, i) => {
      this.add(key);
      weights[this.measures.length + i] = this.takeFlags();
    });
    return weights;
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
    const score = this.takeFlags() + this.measured;
    this.measured = 0;
    return this.sharpness * score;
  }

  private takeFlags(): number {
    const { keys, count, taught } = this;
    let steps = this.flags.sum(keys, count);
    if (taught.size > 0) for (let i = 0; i < count; i++) steps += taught.get(keys[i]);
    this.count = 0;
    return steps * WEIGHT_STEP;
  }

  private makeRoom(more: number): void {
    const { keys, count } = this;
    if (count + more > keys.length) (this.keys = new Int32Array(2 * (count + more))).set(keys);
  }
}
