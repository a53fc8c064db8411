import { seededRandom } from '@glosskit/core';
import { placeOf, type FeatureTable, type Measure } from '../features/declare.js';
import { DraftNodes } from './draft-nodes.js';
import type { FeatureSink } from './features.js';

/** Row `r` has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface Rows {
  starts: Int32Array;
  /** A flag's key, or a measure's place, which no key is likely to equal. */
  entries: Int32Array;
}

/** Lattices one after another, in a few arrays, which are quick to make and to send to a thread. */
export interface Recording {
  /** How many positions each lattice has, and how many nodes each position. */
  lengths: Int32Array;
  widths: Int32Array;
  /** For each node. */
  allowed: Uint8Array;
  biases: Float32Array;
  flags: Rows;
  measures: Rows;
  /** For each entry of `measures`. */
  values: Float32Array;
  edges: Rows;
}

class RowWriter {
  readonly starts = [0];
  entries = new Int32Array(1024);
  end = 0;

  /** Returns the entries, with room for this many more. */
  makeRoom(more: number): Int32Array {
    const { entries, end } = this;
    if (end + more > entries.length) (this.entries = new Int32Array(4 * (end + more))).set(entries);
    return this.entries;
  }

  push(entry: number): void {
    this.makeRoom(1)[this.end++] = entry;
  }

  endRow(): void {
    this.starts.push(this.end);
  }

  keep(rows: number): void {
    this.end = this.starts[rows];
    this.starts.length = rows + 1;
  }

  take(): Rows {
    return { starts: new Int32Array(this.starts), entries: this.entries.slice(0, this.end) };
  }
}

/** Records lattices, for training. Nodes come first, in order, then edges. */
export class FeatureRecorder implements FeatureSink {
  readonly draft: DraftNodes;
  private readonly lengths: number[] = [];
  private readonly widths: number[] = [];
  private readonly allowed: number[] = [];
  private readonly biases: number[] = [];
  private readonly nodes = new RowWriter();
  private readonly measures = new RowWriter();
  private values = new Float32Array(0);
  private readonly edges = new RowWriter();
  private flags = this.nodes;

  /** `sure` and `seed` are for the {@link DraftNodes}, which by default keep every node. */
  constructor(table: FeatureTable, sure = 0, seed = 1) {
    this.draft = new DraftNodes(table, sure, seededRandom(seed));
  }

  add(key: number): void {
    this.flags.push(key);
  }

  cross(owner: number, facts: readonly number[]): void {
    const { flags } = this;
    const { end } = flags;
    const entries = flags.makeRoom(facts.length);
    for (let i = 0; i < facts.length; i++) entries[end + i] = (owner + facts[i]) | 0;
    flags.end += facts.length;
  }

  measure(measure: Measure, value: number, row = 0, column = 0): void {
    if (this.flags === this.edges) this.edges.push(placeOf(measure, row, column));
    else if (value !== 0) this.addMeasure(placeOf(measure, row, column), value);
  }

  addMeasure(place: number, value: number): void {
    const { measures, values } = this;
    measures.push(place);
    if (measures.end > values.length)
      (this.values = new Float32Array(measures.entries.length)).set(values);
    this.values[measures.end - 1] = value;
  }

  /** `weight` is how many candidates the node stands for. */
  endNode(weight = 1): void {
    this.biases.push(weight === 1 ? 0 : Math.log(weight));
    this.nodes.endRow();
    this.measures.endRow();
  }

  startEdges(): void {
    this.flags = this.edges;
  }

  endEdge(): void {
    this.edges.endRow();
  }

  /** `allowed` has a flag for each node: 1 if it agrees with the corpus. */
  finish(widths: readonly number[], allowed: readonly number[]): void {
    this.lengths.push(widths.length);
    for (const width of widths) this.widths.push(width);
    for (const flag of allowed) this.allowed.push(flag);
    this.flags = this.nodes;
  }

  /** Drops the nodes of the lattice so far, which has nothing to teach. */
  discard(): void {
    const kept = (this.biases.length = this.allowed.length);
    this.nodes.keep(kept);
    this.measures.keep(kept);
  }

  take(): Recording {
    return {
      lengths: new Int32Array(this.lengths),
      widths: new Int32Array(this.widths),
      allowed: new Uint8Array(this.allowed),
      biases: new Float32Array(this.biases),
      flags: this.nodes.take(),
      measures: this.measures.take(),
      values: this.values.slice(0, this.measures.end),
      edges: this.edges.take(),
    };
  }
}
