import type { Measure } from '../features/declare.js';

/** Receives the features of one node or edge of a lattice. */
export interface FeatureSink {
  /** A feature that is present or not. */
  add(key: number): void;
  /** One such feature for each fact. Both arguments are hashes, so their sum is one too. */
  cross(owner: number, facts: readonly number[]): void;
  /** A feature with a value, and the cases that choose its weight. On an edge, the value is 1. */
  measure(measure: Measure, value: number, row?: number, column?: number): void;
}
