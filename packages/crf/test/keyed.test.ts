import fc from 'fast-check';
import { KeyedItems, KeyedScorer, trainCrf } from '@glosskit/crf';
import { expectAllClose } from './brute-force.js';

const LABELS = ['A', 'B', 'C'];
const value = fc.constantFrom(1, 0.5, -2);
const pairs = fc.array(fc.tuple(fc.integer({ min: -4, max: 4 }), value), { maxLength: 4 });
const item = fc.record({
  own: pairs,
  groups: fc.array(fc.tuple(fc.nat(2), value), { maxLength: 2 }),
  label: fc.constantFrom(...LABELS),
});
const problems = fc.record({
  groups: fc.array(pairs, { minLength: 3, maxLength: 3 }),
  sequences: fc.array(fc.array(item, { minLength: 1, maxLength: 4 }), { minLength: 1 }),
});

function describeTo(sink, groups, sequence) {
  for (const { own, groups: used } of sequence) {
    for (const [key, amount] of own) sink.add(key, amount);
    for (const [index, amount] of used) {
      const fill = (members) => groups[index].forEach(([key, each]) => members.add(key, each));
      sink.addGroup(sink.group(fill), amount);
    }
    sink.endItem();
  }
}

const spelledOut = (groups, sequence) =>
  sequence.map(({ own, groups: used }) => [
    ...own,
    ...used.flatMap(([index, amount]) => groups[index].map(([key, each]) => [key, each * amount])),
  ]);

test('keys and groups train and score as the same attributes do when spelled out', async () => {
  const options = { labels: LABELS, states: 'all', minCount: 2, tolerance: 0 } as const;
  await fc.assert(
    fc.asyncProperty(problems, async ({ groups, sequences }) => {
      const labels = sequences.map((sequence) => sequence.map(({ label }) => label));
      const items = new KeyedItems();
      for (const sequence of sequences) describeTo(items, groups, sequence);
      const keyed = await items.train(labels, options);
      const plain = await trainCrf(
        sequences.map((each, at) => ({ items: spelledOut(groups, each), labels: labels[at] })),
        options,
      );
      expect(keyed.features).toBe(plain.features);
      expect(keyed.objective).toBeCloseTo(plain.objective, 6);

      const [sequence] = sequences;
      const scorer = new KeyedScorer([keyed.model, plain.model]);
      scorer.begin(sequence.length);
      describeTo(scorer, groups, sequence);
      const expected = plain.model.infer(spelledOut(groups, sequence)).allMarginals;
      const [first, second] = scorer.finish();
      expectAllClose(keyed.model.inferFromScores(first).allMarginals, [...expected], 4);
      expectAllClose(plain.model.inferFromScores(second).allMarginals, [...expected], 5);
    }),
    { numRuns: 25, seed: 1 },
  );
});

test('a model with names is scored by their keys, over more entries than one batch', async () => {
  const { model } = await trainCrf([{ items: [['a'], ['bb']], labels: ['A', 'B'] }]);
  const scorer = new KeyedScorer([model], (name) => name.length);
  scorer.begin(1);
  for (let i = 0; i < 2000; i++) scorer.add(2, 1);
  scorer.endItem();
  expect(scorer.finish()[0][1]).toBeCloseTo(2000 * model.stateWeight('bb', 'B'), 1);
});

test('a wrong number of items or labels is refused', async () => {
  const items = new KeyedItems();
  items.endItem();
  await expect(items.train([['A', 'B']])).rejects.toThrow('1 items but 2 labels');
  const scorer = new KeyedScorer([(await items.train([['A']])).model]);
  scorer.begin(1);
  expect(() => scorer.finish()).toThrow('to have 1 items');
  scorer.endItem();
  expect(() => scorer.endItem()).toThrow('to have 1 items');
});

test('a group keeps its sum for as long as the scorer says that it has it', async () => {
  const { model } = await trainCrf([{ items: [[1], [2]], labels: ['A', 'B'] }]);
  const scorer = new KeyedScorer([model]);
  const length = 140_000;
  scorer.begin(length);
  const first = scorer.group((members) => members.add(1, 1));
  let kept = 0;
  for (let item = 0; item < length; item++) {
    scorer.group((members) => members.add(2, 1));
    if (scorer.hasGroup(first)) {
      scorer.addGroup(first, 1);
      kept++;
    }
    scorer.endItem();
  }
  const scores = scorer.finish()[0].filter((_, cell) => cell % 2 === 0);
  expect(kept).toBeLessThan(length);
  expect(new Set(scores.slice(0, kept))).toEqual(new Set([model.stateWeight(1, 'A')]));
});
