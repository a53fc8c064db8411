import { placeOf, type FeatureTable, type Measure } from '../features/declare.js';
import type { FeatureSink } from './features.js';
import type { FeatureRecorder } from './recorder.js';

/** However unlikely a node is, it has this chance to be kept, lest one stand for too many. */
const LEAST_CHANCE = 0.02;

/**
 * Holds the nodes of one position, and chooses which are worth training on. Most wrong candidates
 * are plainly wrong by the priors alone. Each of those is kept only by chance, and then stands for
 * all that were dropped, so that their total probability is the same on average.
 */
export class DraftNodes implements FeatureSink {
  private readonly priors: Float64Array;
  private places = new Int32Array(1024);
  private values = new Float32Array(1024);
  private readonly keys: number[] = [];
  private readonly measureEnds: number[] = [];
  private readonly keyEnds: number[] = [];
  private readonly scores: number[] = [];
  private measures = 0;
  private flags = 0;
  private nodes = 0;
  private score = 0;

  /** A node with at least the probability `sure` is always kept. */
  constructor(
    { weights }: FeatureTable,
    private readonly sure: number,
    private readonly random: () => number,
  ) {
    this.priors = new Float64Array(weights.map(({ prior }) => prior));
  }

  clear(): void {
    this.measures = this.flags = this.nodes = this.score = 0;
  }

  add(key: number): void {
    this.keys[this.flags++] = key;
  }

  cross(owner: number, facts: readonly number[]): void {
    for (const fact of facts) this.add((owner + fact) | 0);
  }

  measure(measure: Measure, value: number, row = 0, column = 0): void {
    if (value === 0) return;
    if (this.measures === this.places.length) this.grow();
    const place = placeOf(measure, row, column);
    this.places[this.measures] = place;
    this.values[this.measures++] = value;
    this.score += this.priors[place] * value;
  }

  endNode(): void {
    this.measureEnds[this.nodes] = this.measures;
    this.keyEnds[this.nodes] = this.flags;
    this.scores[this.nodes++] = this.score;
    this.score = 0;
  }

  /** For each node: how many it stands for, or 0 if it is dropped. The `right` one always stays. */
  sample(right: number): number[] {
    const { scores, nodes } = this;
    let best = -Infinity;
    for (let i = 0; i < nodes; i++) best = Math.max(best, scores[i]);
    const weights: number[] = [];
    let total = 0;
    for (let i = 0; i < nodes; i++) total += weights[i] = Math.exp(scores[i] - best);
    // One draw for all, so that their number varies as little as it can.
    let due = this.random();
    for (let i = 0; i < nodes; i++) {
      const chance = i === right ? 1 : Math.min(1, weights[i] / (total * this.sure) + LEAST_CHANCE);
      due += chance;
      weights[i] = due >= 1 ? 1 / chance : 0;
      if (due >= 1) due--;
    }
    return weights;
  }

  /** Starts the recorder's next node with this one's features. */
  copy(node: number, recorder: FeatureRecorder): void {
    const { measureEnds, keyEnds, places, values, keys } = this;
    for (let i = node === 0 ? 0 : measureEnds[node - 1]; i < measureEnds[node]; i++)
      recorder.addMeasure(places[i], values[i]);
    for (let i = node === 0 ? 0 : keyEnds[node - 1]; i < keyEnds[node]; i++) recorder.add(keys[i]);
  }

  private grow(): void {
    const { places, values } = this;
    (this.places = new Int32Array(2 * places.length)).set(places);
    (this.values = new Float32Array(2 * values.length)).set(values);
  }
}
