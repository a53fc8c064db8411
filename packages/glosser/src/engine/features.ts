import type { FeatureRows, Lattice, LatticeSequence } from '@glosskit/crf';
import { IntMap } from './int-map.js';
import { exactTable, FlagTable, WEIGHT_STEP, type LearntWeights } from './weights.js';

/** Receives a lattice's features, one node or edge at a time, in the lattice's order. */
export interface FeatureSink {
  begin(widths: number[]): void;
  /** A feature that is present or not. */
  add(key: number): void;
  /** One such feature for each fact. Both arguments are hashes, so their sum is one too. */
  cross(owner: number, facts: readonly number[]): void;
  /** A feature with a value, whose weight starts from `prior`. */
  measure(key: number, value: number, prior?: number): void;
  endNode(): void;
  addEdge(key: number): void;
  endEdge(): void;
}

class RowWriter {
  private starts = [0];
  private ids = new Int32Array(1024);
  private values = new Float32Array(1024);
  private size = 0;

  push(id: number, value: number): void {
    if (this.size === this.ids.length) this.grow();
    this.ids[this.size] = id;
    this.values[this.size++] = value;
  }

  private grow(): void {
    const { ids, values } = this;
    (this.ids = new Int32Array(2 * this.size)).set(ids);
    (this.values = new Float32Array(2 * this.size)).set(values);
  }

  endRow(): void {
    this.starts.push(this.size);
  }

  take(withValues = false): FeatureRows {
    const rows = {
      starts: new Int32Array(this.starts),
      ids: this.ids.slice(0, this.size),
      values: withValues ? this.values.slice(0, this.size) : undefined,
    };
    this.starts = [0];
    this.size = 0;
    return rows;
  }
}

/** Numbers features and records lattices, for training. */
export class FeatureRecorder implements FeatureSink {
  readonly sequences: LatticeSequence[] = [];
  readonly keys: number[] = [];
  /** By id, for each feature that has a value. */
  readonly priors = new Map<number, number>();
  private readonly idsFromOne = new IntMap();
  private readonly nodes = new RowWriter();
  private readonly measures = new RowWriter();
  private readonly edges = new RowWriter();
  private widths: number[] = [];

  begin(widths: number[]): void {
    this.widths = widths;
  }

  add(key: number): void {
    this.nodes.push(this.idOf(key), 1);
  }

  cross(owner: number, facts: readonly number[]): void {
    for (const fact of facts) this.add((owner + fact) | 0);
  }

  measure(key: number, value: number, prior = 0): void {
    if (value !== 0) this.measures.push(this.idOf(key, prior), value);
  }

  endNode(): void {
    this.nodes.endRow();
    this.measures.endRow();
  }

  addEdge(key: number): void {
    this.edges.push(this.idOf(key), 1);
  }

  endEdge(): void {
    this.edges.endRow();
  }

  /** `allowed` has a flag for each node: whether it agrees with the corpus. */
  finish(allowed: readonly boolean[]): void {
    this.sequences.push({
      widths: new Int32Array(this.widths),
      nodes: this.nodes.take(),
      measures: this.measures.take(true),
      edges: this.edges.take(),
      allowed: new Uint8Array(allowed.map(Number)),
    });
  }

  private idOf(key: number, prior?: number): number {
    const known = this.idsFromOne.get(key);
    if (known !== 0) return known - 1;
    if (prior !== undefined) this.priors.set(this.keys.length, prior);
    this.idsFromOne.add(key, this.keys.push(key));
    return this.keys.length - 1;
  }
}

/** Adds up learnt weights straight into a lattice, for prediction. */
export class FeatureScorer implements FeatureSink {
  private readonly flags: FlagTable;
  private readonly measures: IntMap;
  private node = 0;
  private edge = 0;
  private present = 0;
  private measured = 0;

  constructor(
    weights: LearntWeights,
    readonly lattice: Lattice,
    private readonly sharpness: number,
  ) {
    this.flags = new FlagTable(weights.flags);
    this.measures = exactTable(weights.measures);
  }

  begin(widths: number[]): void {
    this.lattice.reset(widths);
    this.node = this.edge = 0;
  }

  add(key: number): void {
    this.present += this.flags.get(key);
  }

  cross(owner: number, facts: readonly number[]): void {
    const { flags } = this;
    let sum = 0;
    for (let i = 0; i < facts.length; i++) sum += flags.get((owner + facts[i]) | 0);
    this.present += sum;
  }

  measure(key: number, value: number, prior = 0): void {
    if (value !== 0) this.measured += (this.measures.get(key) * WEIGHT_STEP + prior) * value;
  }

  endNode(): void {
    const score = this.present * WEIGHT_STEP + this.measured;
    this.lattice.nodeScores[this.node++] = this.sharpness * score;
    this.present = this.measured = 0;
  }

  addEdge(key: number): void {
    this.present += this.flags.get(key);
  }

  endEdge(): void {
    this.lattice.edgeScores[this.edge++] = this.sharpness * this.present * WEIGHT_STEP;
    this.present = 0;
  }
}
