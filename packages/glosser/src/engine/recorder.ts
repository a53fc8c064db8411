import type { FeatureRows, LatticeSequence } from '@glosskit/crf';
import { placeOf, type FeatureTable, type Measure } from '../features/declare.js';
import type { FeatureSink } from './features.js';
import { IntMap } from './int-map.js';

const CHUNK = 2 ** 18;

/** Writes lattice after lattice into a few large buffers, since small ones are slow to make. */
class RowWriter {
  private starts = [0];
  private ids = new Int32Array(0);
  private values = new Float32Array(0);
  private first = 0;
  private end = 0;

  constructor(private readonly hasValues: boolean) {}

  push(id: number): void {
    if (this.end === this.ids.length) this.moveToNewChunk();
    this.ids[this.end++] = id;
  }

  pushValue(id: number, value: number): void {
    this.push(id);
    this.values[this.end - 1] = value;
  }

  endRow(): void {
    this.starts.push(this.end - this.first);
  }

  take(): FeatureRows {
    const { first, end } = this;
    const rows = {
      starts: new Int32Array(this.starts),
      ids: this.ids.subarray(first, end),
      values: this.hasValues ? this.values.subarray(first, end) : undefined,
    };
    this.starts = [0];
    this.first = end;
    return rows;
  }

  discard(): void {
    this.starts = [0];
    this.end = this.first;
  }

  private moveToNewChunk(): void {
    const { ids, values, first } = this;
    this.end -= first;
    this.first = 0;
    const size = Math.max(CHUNK, 2 * this.end);
    (this.ids = new Int32Array(size)).set(ids.subarray(first));
    if (this.hasValues) (this.values = new Float32Array(size)).set(values.subarray(first));
  }
}

/** Numbers features and records lattices, for training. Nodes come first, in order, then edges. */
export class FeatureRecorder implements FeatureSink {
  readonly sequences: LatticeSequence[] = [];
  /** The flags' keys. Their ids follow those of the table's measures. */
  readonly keys: number[] = [];
  private readonly flagIds: IntMap;
  private readonly nodes = new RowWriter(false);
  private readonly measures = new RowWriter(true);
  private readonly edges = new RowWriter(false);
  private flags = this.nodes;

  constructor(
    readonly table: FeatureTable,
    expectedFeatures: number,
  ) {
    this.flagIds = new IntMap(expectedFeatures);
  }

  add(key: number): void {
    this.flags.push((this.flagIds.get(key) || this.number(key)) - 1);
  }

  cross(owner: number, facts: readonly number[]): void {
    this.flagIds.warm(owner, facts);
    for (let i = 0; i < facts.length; i++) this.add((owner + facts[i]) | 0);
  }

  measure(measure: Measure, value: number, row = 0, column = 0): void {
    if (this.flags === this.edges) this.edges.push(placeOf(measure, row, column));
    else if (value !== 0) this.measures.pushValue(placeOf(measure, row, column), value);
  }

  endNode(): void {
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
    this.sequences.push({
      widths: new Int32Array(widths),
      nodes: this.nodes.take(),
      measures: this.measures.take(),
      edges: this.edges.take(),
      allowed: new Uint8Array(allowed),
    });
    this.flags = this.nodes;
  }

  /** Drops the lattice so far, which has nothing to teach. */
  discard(): void {
    this.nodes.discard();
    this.measures.discard();
  }

  /** Returns the new feature's id plus one, since a map reads 0 as missing. */
  private number(key: number): number {
    const next = this.table.weights.length + this.keys.push(key);
    this.flagIds.add(key, next);
    return next;
  }
}
