import { Lattice } from './lattice.js';

/** Row `r` has the features `ids[starts[r]]` up to `ids[starts[r + 1]]`. */
export interface FeatureRows {
  starts: Int32Array;
  ids: Int32Array;
  /** One for each id. Without it every value is 1. */
  values?: Float32Array;
}

/** A lattice described by features, with a row for each node and edge in {@link Lattice}'s order. */
export interface LatticeSequence {
  widths: Int32Array;
  nodes: FeatureRows;
  /** More node features, apart so that only these need to store values. */
  measures?: FeatureRows;
  edges: FeatureRows;
  /** For each node, a part of its score that no weight changes. */
  biases?: Float32Array;
  /** For training: 1 for each node that agrees with the labels. Unlabelled positions allow all. */
  allowed?: Uint8Array;
}

export type Weights = Float32Array | Float64Array;

/** Adds each row's weighted sum to its score. */
export function addRowScores(rows: FeatureRows, weights: Weights, scores: Float64Array): void {
  const { starts, ids, values } = rows;
  for (let row = 0; row < starts.length - 1; row++) {
    const end = starts[row + 1];
    let sum = 0;
    if (values) for (let k = starts[row]; k < end; k++) sum += weights[ids[k]] * values[k];
    else for (let k = starts[row]; k < end; k++) sum += weights[ids[k]];
    scores[row] += sum;
  }
}

export function scoreSequence(
  sequence: LatticeSequence,
  weights: Weights,
  lattice = new Lattice(),
): Lattice {
  lattice.reset(sequence.widths);
  if (sequence.biases) lattice.nodeScores.set(sequence.biases);
  addRowScores(sequence.nodes, weights, lattice.nodeScores);
  if (sequence.measures) addRowScores(sequence.measures, weights, lattice.nodeScores);
  addRowScores(sequence.edges, weights, lattice.edgeScores);
  return lattice;
}

/** The loss of a scored lattice, and its derivative by each node's and edge's score. */
export class ScoreGradient {
  nodes = new Float64Array(0);
  edges = new Float64Array(0);

  /** Returns the negative log probability of the allowed paths. */
  compute(lattice: Lattice, allowed?: Uint8Array): number {
    const { nodeCount, edgeCount, nodeMarginals, edgeMarginals } = lattice;
    if (this.nodes.length < nodeCount) this.nodes = new Float64Array(2 * nodeCount);
    if (this.edges.length < edgeCount) this.edges = new Float64Array(2 * edgeCount);
    const { nodes, edges } = this;
    const logAllowed = lattice.infer(allowed);
    if (logAllowed === -Infinity) throw new RangeError('A sequence has no allowed path.');
    for (let i = 0; i < nodeCount; i++) nodes[i] = -nodeMarginals[i];
    for (let i = 0; i < edgeCount; i++) edges[i] = -edgeMarginals[i];
    const logAll = lattice.infer();
    for (let i = 0; i < nodeCount; i++) nodes[i] += nodeMarginals[i];
    for (let i = 0; i < edgeCount; i++) edges[i] += edgeMarginals[i];
    return logAll - logAllowed;
  }
}
