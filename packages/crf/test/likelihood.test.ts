import { seededRandom } from '@glosskit/core';
import fc from 'fast-check';
import { CorpusBuilder } from '../dist/fixed/corpus.js';
import { selectFeatures } from '../dist/fixed/features.js';
import { corpusObjective } from '../dist/fixed/likelihood.js';
import { packCorpus } from '../dist/fixed/pack.js';
import { expectAllClose, range, slopeOf } from './brute-force.js';
import { bruteForceLoss, problems } from './fixed-cases.js';

function prepare(data, options, useDense) {
  const builder = new CorpusBuilder();
  for (const sequence of data) builder.add(sequence);
  const corpus = builder.finish(options);
  const table = selectFeatures(corpus, options);
  const packed = packCorpus(corpus, table, useDense);
  const objective = corpusObjective(packed);
  const { names } = corpus.labels;
  const modelAt = (point) => {
    const weight = (row, label) => {
      const features = table.featureLabels.subarray(table.rowStarts[row], table.rowStarts[row + 1]);
      const index = features.indexOf(names.indexOf(label));
      return index < 0 ? 0 : point[table.rowStarts[row] + index];
    };
    return {
      labels: names,
      stateWeight: (name, label) => weight(names.length + corpus.attributes.indexOf(name), label),
      transitionWeight: (from, to) => weight(names.indexOf(from), to),
    };
  };
  const loss = (point) => objective(point, new Float64Array(point.length));
  return { size: table.featureLabels.length, packed, objective, loss, modelAt };
}

function expectExact(data, options, useDense, nextWeight) {
  const { size, objective, loss, modelAt } = prepare(data, options, useDense);
  const point = new Float64Array(size).map(nextWeight);
  const gradient = new Float64Array(size);
  const expected = bruteForceLoss(modelAt(point), data, options.allowTransition);
  expect(objective(point, gradient)).toBeCloseTo(expected, 9);
  expectAllClose(
    gradient,
    range(size).map((index) => slopeOf(loss, point, index)),
    6,
  );
}

// The label counts fall below, on and past the kernel's blocks of eight columns.
describe.each([
  [1, 4, 10],
  [3, 5, 80],
  [8, 3, 20],
  [11, 3, 10],
  [35, 2, 6],
])('the kernel, with %i labels', (labelCount, maxLength, numRuns) => {
  test('has the loss of brute force and the gradient of finite differences', () => {
    fc.assert(
      fc.property(
        problems(labelCount, maxLength),
        fc.boolean(),
        fc.integer(),
        ({ data, options }, useDense, seed) => {
          const random = seededRandom(seed);
          expectExact(data, options, useDense, () => 4 * random() - 2);
        },
      ),
      { numRuns },
    );
  });
});

// At the larger scale, some factors are too small for the list of pairs.
test.each([2, 40])('few transitions, with weights up to %i, are as exact', (scale) => {
  const options = { labels: [...'ABCDEFGHIJ'], transitions: 'seen', allowTransition: () => true };
  const data = [
    { items: [['a'], ['b'], ['a', 'b'], []], labels: ['A', 'B', 'B', 'J'] },
    { items: [['b'], ['a'], ['b']], labels: ['C', ['A', 'B'], 'A'] },
  ];
  expect(prepare(data, options, true).packed.pairs).not.toHaveLength(0);
  const random = seededRandom(scale);
  for (let run = 0; run < 4; run++)
    expectExact(data, options, true, () => scale * (2 * random() - 1));
});

test('a long sequence with large weights neither overflows nor underflows', () => {
  const length = 20_000;
  const data = [{ items: Array(length).fill(['x']), labels: Array(length).fill('A') }];
  const { size, loss } = prepare(data, { labels: ['A', 'B'], states: 'all' }, true);
  // Equal weights make every path equally likely.
  for (const weight of [-200, 0, 200]) {
    expect(loss(new Float64Array(size).fill(weight))).toBeCloseTo(length * Math.LN2, 3);
  }
});
