import { checkCounts, checkNonNegative } from '../errors.js';
import type { Minimum } from '../optimize/minimize.js';
import { pauser, seededRandom, shuffleInPlace } from '@glosskit/core';
import type { Corpus } from './corpus.js';
import type { FeatureTable } from './features.js';
import { attributeOf } from './item-list.js';
import { createLikelihood } from './likelihood.js';
import { packCorpus } from './pack.js';
import type { CrfOptions } from './types.js';

/** Keeps a feature's first, slight gradient from taking a full step. */
const DAMPING = 0.01;

/** For each sequence, the rows of the feature table that it uses, each once. */
function rowsBySequence(corpus: Corpus): Int32Array[] {
  const { labels, sequenceStarts, itemStarts, occurrences } = corpus;
  return sequenceStarts.slice(1).map((end, sequence) => {
    const rows = new Set(labels.idsOf(null));
    for (let at = itemStarts[sequenceStarts[sequence]]; at < itemStarts[end]; at++) {
      rows.add(labels.count + attributeOf(occurrences[at]));
    }
    return Int32Array.from(rows);
  });
}

/**
 * Proximal AdaGrad. A weight's penalty is shared out among the sequences that use it, so a step
 * touches only those weights, and an epoch adds up to the objective that L-BFGS minimises.
 */
export async function trainByAdaGrad(
  corpus: Corpus,
  table: FeatureTable,
  options: CrfOptions,
): Promise<Minimum> {
  const { l1 = 0, l2 = 0, epochs = 10, learningRate = 0.2, seed = 1 } = options;
  checkNonNegative({ l1, l2, learningRate });
  checkCounts({ epochs });
  const { rowStarts } = table;
  const { weights, gradient, evaluate } = createLikelihood(packCorpus(corpus, table, false));
  const squares = new Float64Array(weights.length).fill(DAMPING);
  const usedRows = rowsBySequence(corpus);
  const uses = new Int32Array(rowStarts.length);
  for (const rows of usedRows) for (const row of rows) uses[row]++;

  function update(row: number): void {
    const [rowL1, rowL2] = [l1 / uses[row], (2 * l2) / uses[row]];
    for (let feature = rowStarts[row]; feature < rowStarts[row + 1]; feature++) {
      const slope = Number.isFinite(gradient[feature]) ? gradient[feature] : 0;
      gradient[feature] = 0;
      const rate = learningRate / Math.sqrt((squares[feature] += slope * slope));
      const moved = weights[feature] - rate * slope;
      const shrunk = Math.max(0, Math.abs(moved) - rate * rowL1) / (1 + rate * rowL2);
      weights[feature] = Math.sign(moved) * shrunk;
    }
  }
  const penalty = () => weights.reduce((sum, w) => sum + l1 * Math.abs(w) + l2 * w * w, 0);

  const pause = pauser(options.signal);
  const random = seededRandom(seed);
  const order = usedRows.map((_, sequence) => sequence);
  for (let done = 1; done <= epochs; done++) {
    let loss = 0;
    for (const sequence of shuffleInPlace(order, random)) {
      await pause();
      loss += evaluate(sequence, sequence + 1);
      usedRows[sequence].forEach(update);
    }
    options.onProgress?.({ stage: 'training', done, total: epochs, objective: loss + penalty() });
  }
  const objective = evaluate() + penalty();
  return { point: weights.slice(), objective, iterations: epochs, converged: false };
}
