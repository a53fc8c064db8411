import { seededRandom } from '@glosskit/core';
import fc from 'fast-check';
import { latticeObjective, minimize, scoreSequence } from '@glosskit/crf';
import { trainOnline, viterbi, type FeatureRows, type LatticeSequence } from '@glosskit/crf';
import { expectAllClose, logSumExp, product, range, slopeOf, sum } from './brute-force.js';

const FEATURES = 12;

function randomSequence(random: () => number): LatticeSequence {
  const below = (limit: number) => Math.floor(random() * limit);
  const rows = (count: number): FeatureRows => {
    const sizes = range(count).map(() => below(4));
    return {
      starts: Int32Array.from(range(count + 1), (row) => sum(sizes.slice(0, row))),
      ids: Int32Array.from(range(sum(sizes)), () => below(FEATURES)),
    };
  };
  const widths = range(1 + below(4)).map(() => 1 + below(3));
  const measures = rows(sum(widths));
  const allowed = widths.flatMap((width) => {
    const sure = below(width);
    return range(width).map((j) => Number(j === sure || random() < 0.2));
  });
  return {
    widths: Int32Array.from(widths),
    nodes: rows(sum(widths)),
    measures: { ...measures, values: Float32Array.from(measures.ids, () => 2 * random() - 1) },
    edges: rows(sum(widths.slice(1).map((width, t) => width * widths[t]))),
    allowed: Uint8Array.from(allowed),
  };
}

function bruteForceLoss(sequence: LatticeSequence, weights: Float64Array) {
  const rowScore = ({ starts, ids, values }: FeatureRows, row: number) =>
    sum(
      range(starts[row + 1])
        .slice(starts[row])
        .map((k) => weights[ids[k]] * (values?.[k] ?? 1)),
    );
  const widths = [...sequence.widths];
  const paths = product(widths.map(range)).map((path) => {
    let [node, edge, score, isAllowed] = [0, 0, 0, true];
    path.forEach((j, t) => {
      score += rowScore(sequence.nodes, node + j) + rowScore(sequence.measures, node + j);
      isAllowed &&= sequence.allowed[node + j] === 1;
      node += widths[t];
      if (t === 0) return;
      score += rowScore(sequence.edges, edge + path[t - 1] * widths[t] + j);
      edge += widths[t - 1] * widths[t];
    });
    return { score, isAllowed };
  });
  const allowed = paths.filter((path) => path.isAllowed);
  return logSumExp(paths.map((p) => p.score)) - logSumExp(allowed.map((p) => p.score));
}

test('the objective is that of brute force, with the gradient of finite differences', () => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const random = seededRandom(seed);
      const sequences = range(3).map(() => randomSequence(random));
      const weights = new Float64Array(FEATURES).map(() => 4 * random() - 2);
      const loss = (point) => sum(sequences.map((sequence) => bruteForceLoss(sequence, point)));
      const gradient = new Float64Array(FEATURES);
      expect(latticeObjective(sequences)(weights, gradient)).toBeCloseTo(loss(weights), 9);
      expectAllClose(
        gradient,
        range(FEATURES).map((id) => slopeOf(loss, weights, id)),
        6,
      );
    }),
    { numRuns: 40 },
  );
});

describe('on sequences that hidden weights labelled', () => {
  const random = seededRandom(7);
  const hidden = new Float64Array(FEATURES).map(() => 4 * random() - 2);
  const decode = (sequence, weights) => viterbi(scoreSequence(sequence, weights))?.candidates ?? [];
  const sequences = range(300).map(() => {
    const sequence = randomSequence(random);
    const allowed = decode(sequence, hidden).flatMap((best, t) =>
      range(sequence.widths[t]).map((j) => Number(j === best)),
    );
    return { ...sequence, allowed: Uint8Array.from(allowed) };
  });
  const [train, heldOut] = [sequences.slice(0, 200), sequences.slice(200)];
  const correct = (weights) =>
    heldOut.filter((s) => decode(s, weights).join() === decode(s, hidden).join()).length;
  const zeros = new Float32Array(FEATURES);

  test('L-BFGS recovers the labels', async () => {
    const { point } = await minimize(latticeObjective(train), zeros, { l2: 0.01 });
    expect(correct(zeros)).toBeLessThan(50);
    expect(correct(point)).toBeGreaterThan(90);
  });

  test('so does the online trainer, and its seed fixes the result', () => {
    const weights = trainOnline(train, zeros, { rate: 0.5, seed: 3 });
    expect(correct(weights)).toBeGreaterThan(85);
    expect(trainOnline(train, zeros, { rate: 0.5, seed: 3 })).toEqual(weights);
    expect(trainOnline(train, zeros, { rate: 0.5, seed: 4 })).not.toEqual(weights);
  });

  test.each([{ l1: 0.1 }, { l2: 0.1 }])('the online penalty %o shrinks the weights', (penalty) => {
    const size = (options) => sum([...trainOnline(train, zeros, options)].map(Math.abs));
    expect(size(penalty)).toBeLessThan(0.9 * size({}));
  });
});
