import { Lattice } from '../lattice/lattice.js';
import { ScoreGradient, scoreSequence } from '../lattice/sequence.js';
import type { FeatureRows, LatticeSequence } from '../lattice/sequence.js';
import type { Objective } from './minimize.js';

function addRowGradient(rows: FeatureRows, byRow: Float64Array, gradient: Float64Array): void {
  const { starts, ids, values } = rows;
  for (let row = 0; row < starts.length - 1; row++) {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      gradient[ids[k]] += values ? byRow[row] * values[k] : byRow[row];
    }
  }
}

/** The negative log-likelihood of sequences with per-position candidates, for `minimize`. */
export function latticeObjective(sequences: readonly LatticeSequence[]): Objective {
  const lattice = new Lattice();
  const byScore = new ScoreGradient();
  return (weights, gradient) => {
    let loss = 0;
    for (const sequence of sequences) {
      loss += byScore.compute(scoreSequence(sequence, weights, lattice), sequence.allowed);
      addRowGradient(sequence.nodes, byScore.nodes, gradient);
      if (sequence.measures) addRowGradient(sequence.measures, byScore.nodes, gradient);
      addRowGradient(sequence.edges, byScore.edges, gradient);
    }
    return loss;
  };
}
