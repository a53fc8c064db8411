import type { Lattice } from './lattice.js';

export interface Path {
  /** The index of the chosen candidate at each position. */
  candidates: number[];
  score: number;
}

interface Step {
  score: number;
  candidate: number;
  previous?: Step;
}

/** Keeps `best` sorted and at most `n` long. Returns whether the score was good enough. */
function offer(
  best: Step[],
  n: number,
  score: number,
  candidate: number,
  previous?: Step,
): boolean {
  if (!(score > (best.length < n ? -Infinity : best[n - 1].score))) return false;
  let i = Math.min(best.length, n - 1);
  for (; i > 0 && best[i - 1].score < score; i--) best[i] = best[i - 1];
  best[i] = { score, candidate, previous };
  return true;
}

function search(
  lattice: Lattice,
  [from, to]: [number, number],
  n: number,
  startScore: (node: number) => number,
  stepScore: (edge: number, source: number, target: number) => number,
): Path[] {
  if (n < 1) return [];
  if (from === to) return [{ candidates: [], score: 0 }];
  const { nodeStarts, edgeStarts } = lattice;
  let column: Step[][] = [];
  for (let t = from; t < to; t++) {
    const width = lattice.width(t);
    const next: Step[][] = [];
    for (let j = 0; j < width; j++) {
      const best: Step[] = [];
      if (t === from) offer(best, n, startScore(nodeStarts[t] + j), j);
      for (let i = 0; i < column.length; i++) {
        if (column[i].length === 0) continue;
        const gain = stepScore(
          edgeStarts[t] + i * width + j,
          nodeStarts[t - 1] + i,
          nodeStarts[t] + j,
        );
        for (const step of column[i]) if (!offer(best, n, step.score + gain, j, step)) break;
      }
      next.push(best);
    }
    column = next;
  }
  const ends: Step[] = [];
  for (const steps of column) {
    for (const step of steps) if (!offer(ends, n, step.score, step.candidate, step.previous)) break;
  }
  return ends.map((end) => {
    const candidates: number[] = [];
    for (let step: Step | undefined = end; step; step = step.previous) {
      candidates.push(step.candidate);
    }
    return { candidates: candidates.reverse(), score: end.score };
  });
}

/** The `n` paths with the highest total score, best first. */
export function nBest(lattice: Lattice, n: number): Path[] {
  const { nodeScores, edgeScores } = lattice;
  return search(
    lattice,
    [0, lattice.length],
    n,
    (node) => nodeScores[node],
    (edge, _, target) => edgeScores[edge] + nodeScores[target],
  );
}

/** The best path, or `undefined` if every path is forbidden. */
export function viterbi(lattice: Lattice): Path | undefined {
  return nBest(lattice, 1)[0];
}

/**
 * The `n` likeliest labellings of the positions from `from` up to `to`, summed over the rest of
 * the chain. Scores are log probabilities. Call {@link Lattice.infer} first.
 */
export function likeliestSpans(lattice: Lattice, from: number, to: number, n: number): Path[] {
  const { nodeMarginals, edgeMarginals } = lattice;
  return search(
    lattice,
    [from, to],
    n,
    (node) => Math.log(nodeMarginals[node]),
    (edge, source) => Math.log(edgeMarginals[edge] / nodeMarginals[source]),
  );
}
