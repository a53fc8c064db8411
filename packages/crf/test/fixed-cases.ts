import fc from 'fast-check';
import type { Crf, Item, LabelChoice, LabelledItems, TransitionRule } from '@glosskit/crf';
import { logSumExp, product, range, sum } from './brute-force.js';

export const ATTRIBUTES = ['a', 'b', '__proto__', '1', 1, 2];

export const real = (limit: number) =>
  fc.integer({ min: -1000, max: 1000 }).map((n) => (n * limit) / 1000);

export const items = (maxLength: number): fc.Arbitrary<Item[]> => {
  const attribute = fc.constantFrom(...ATTRIBUTES);
  return fc.array(fc.array(fc.oneof(attribute, fc.tuple(attribute, real(2))), { maxLength: 4 }), {
    maxLength,
  });
};

export const choice = (labels: string[]): fc.Arbitrary<LabelChoice> =>
  fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...labels) },
    fc.subarray(labels, { minLength: 1 }),
    fc.constant(null),
  );

export const agrees = (path: readonly string[], choices: readonly LabelChoice[], start = 0) =>
  choices.every((known, t) => known == null || [known].flat().includes(path[start + t]));

export const obeys = (path: readonly string[], rule: TransitionRule) =>
  path.length === 0 ||
  range(path.length + 1).every((t) => rule(path[t - 1] ?? null, path[t] ?? null));

export type Weights = Pick<Crf, 'labels' | 'stateWeight' | 'transitionWeight'>;

/** Every labelling that the rule allows, with its score. */
export function enumerate(model: Weights, sequence: readonly Item[], rule: TransitionRule) {
  const stateScore = (item: Item, label: string) =>
    sum(
      item.map((entry) => {
        const [attribute, value] = typeof entry === 'object' ? entry : [entry, 1];
        return value * model.stateWeight(attribute, label);
      }),
    );
  const states = sequence.map(
    (item) => new Map(model.labels.map((label) => [label, stateScore(item, label)])),
  );
  return product(sequence.map(() => model.labels))
    .filter((path) => obeys(path, rule))
    .map((path) => ({
      path,
      score:
        sum(path.map((label, t) => states[t].get(label) ?? NaN)) +
        sum(path.slice(1).map((label, t) => model.transitionWeight(path[t], label))),
    }));
}

export function bruteForceLoss(model: Weights, data: LabelledItems[], rule: TransitionRule) {
  return sum(
    data.map(({ items, labels }) => {
      const paths = enumerate(model, items, rule);
      const allowed = paths.filter(({ path }) => agrees(path, labels));
      return logSumExp(paths.map((p) => p.score)) - logSumExp(allowed.map((p) => p.score));
    }),
  );
}

/** A small training problem, with valued attributes, partial labels and forbidden transitions. */
export const problems = (labelCount: number, maxLength: number) => {
  const labels = range(labelCount).map((id) => `L${id}`);
  const end = fc.constantFrom(null, ...labels);
  const sequence = items(maxLength).chain((items) =>
    fc.record({
      items: fc.constant(items),
      labels: fc.array(choice(labels), { minLength: items.length, maxLength: items.length }),
    }),
  );
  return fc
    .record({
      sequences: fc.array(sequence, { minLength: 2, maxLength: 5 }),
      forbidden: fc.array(fc.tuple(end, end), { maxLength: 3 }),
      states: fc.constantFrom('seen' as const, 'all' as const),
      transitions: fc.constantFrom('seen' as const, 'all' as const),
    })
    .map(({ sequences, forbidden, ...options }) => {
      const allowTransition: TransitionRule = (from, to) =>
        !forbidden.some((pair) => pair[0] === from && pair[1] === to);
      const data = sequences.filter((s) =>
        product(s.labels.map((known) => [known ?? labels].flat())).some((path) =>
          obeys(path, allowTransition),
        ),
      );
      return { data, options: { ...options, labels, allowTransition } };
    })
    .filter(({ data }) => data.some((s) => s.labels.some((known) => known !== null)));
};
