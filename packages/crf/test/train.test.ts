import fc from 'fast-check';
import { bioTransitions, Crf, MAX_LABELS, trainCrf } from '@glosskit/crf';
import { range, sum } from './brute-force.js';
import { bruteForceLoss, obeys, problems } from './fixed-cases.js';
import { itemsOf, NAMES } from './names.js';

const failure = (code: string, message: RegExp) => ({
  code,
  message: expect.stringMatching(message),
  remedy: expect.any(String),
});

describe.each(['lbfgs', 'online'] as const)('%s', (algorithm) => {
  const options = { algorithm, l2: 0.01, epochs: 30, allowTransition: bioTransitions };

  test('fits a tiny set, the same way each time', async () => {
    const { model } = await trainCrf(NAMES, options);
    for (const { items, labels } of NAMES) expect(model.tag(items)).toEqual(labels);
    expect((await trainCrf(NAMES.values(), options)).model.toData()).toEqual(model.toData());
  });

  test('reports the objective that brute force gives its model', async () => {
    await fc.assert(
      fc.asyncProperty(problems(3, 4), fc.constantFrom(0, 0.2), async (problem, l1) => {
        const settings = { ...problem.options, algorithm, l1, l2: 0.3 };
        const { model, objective } = await trainCrf(problem.data, settings);
        const penalty = sum([...model.toData().weights].map((w) => l1 * Math.abs(w) + 0.3 * w * w));
        const loss = bruteForceLoss(model, problem.data, settings.allowTransition);
        expect(objective).toBeCloseTo(loss + penalty, 5);
      }),
      { numRuns: 30 },
    );
  });

  test('never tags invalid BIO', async () => {
    const { model } = await trainCrf(NAMES, options);
    const words = fc.array(fc.constantFrom('Roa', 'Bastos', 'del', 'Este', 'vive'));
    fc.assert(
      fc.property(words, (list) => obeys(model.tag(itemsOf(list.join(' '))), bioTransitions)),
    );
    expect(model.transitionWeight('O', 'I-per')).toBe(-Infinity);
  });

  test('infers a label from sets that overlap', async () => {
    const items = [['x']];
    const data = ['A', 'B'].map((other) => ({ items, labels: [[other, 'C']] }));
    expect((await trainCrf(data, options)).model.tag(items)).toEqual(['C']);
  });

  test('learns from large values', async () => {
    const data = [1e4, -1e4].map((x) => ({ items: [[['x', x] as const]], labels: [`${x > 0}`] }));
    const { model } = await trainCrf(data, { algorithm });
    expect(model.tag([[['x', 5e3]], [['x', -5e3]]])).toEqual(['true', 'false']);
  });

  test('reports progress and stops when aborted', async () => {
    const controller = new AbortController();
    const seen: number[] = [];
    const onProgress = ({ done }) => seen.push(done) === 3 && controller.abort(new Error('Stop'));
    const training = trainCrf(NAMES, { ...options, onProgress, signal: controller.signal });
    await expect(training).rejects.toThrow('Stop');
    expect(seen).toEqual([1, 2, 3]);
  });
});

test('a timer can abort training', async () => {
  const training = trainCrf(NAMES, {
    algorithm: 'online',
    epochs: 1e9,
    signal: AbortSignal.timeout(1),
  });
  await expect(training).rejects.toMatchObject({ name: 'TimeoutError' });
});

test.each([0, 0.1])('both trainers approach the same minimum with l1 = %d', async (l1) => {
  const batch = await trainCrf(NAMES, { l1, l2: 0.1, tolerance: 0 });
  const online = await trainCrf(NAMES, { l1, l2: 0.1, algorithm: 'online', epochs: 2000 });
  expect(batch.converged).toBe(true);
  expect(online.objective).toBeGreaterThanOrEqual(batch.objective);
  expect(online.objective / batch.objective).toBeLessThan(1.002);
});

// The figures are from python-crfsuite 0.9.12, with epsilon and delta at 1e-9.
test.each([
  [0, 1, 'seen', 57, 19.294922],
  [0.1, 0.05, 'seen', 57, 7.424152],
  [0, 0.1, 'all', 210, 4.766907],
])("reaches CRFsuite's minimum with l1 = %d, l2 = %d", async (l1, l2, pairs, features, minimum) => {
  const options = { l1, l2, states: pairs, transitions: pairs, tolerance: 1e-9 };
  const expected = { features, objective: expect.closeTo(minimum, 5) };
  expect(await trainCrf(NAMES, options)).toMatchObject(expected);
});

test('L1 and minCount make smaller models', async () => {
  const { model, features } = await trainCrf(NAMES, { l1: 0.3, l2: 0 });
  expect(model.toData().weights.length).toBeLessThan(features / 3);
  const { attributes } = (await trainCrf(NAMES, { minCount: 2 })).model.toData();
  expect(attributes).toContain('w=vive');
  expect(attributes).not.toContain('w=Bastos');
});

test('empty and unlabelled sequences change nothing', async () => {
  const extra = [
    { items: [], labels: [] },
    { items: itemsOf('Ana canta'), labels: [null, null] },
  ];
  const plain = await trainCrf(NAMES, { tolerance: 0 });
  const padded = await trainCrf([...NAMES, ...extra], { tolerance: 0 });
  expect(padded.objective).toBeCloseTo(plain.objective, 8);
  expect(plain.model.tag([])).toEqual([]);
});

test('a model survives export as typed arrays and as JSON', async () => {
  const { model } = await trainCrf(NAMES, { allowTransition: bioTransitions });
  for (const data of [model.toData(), JSON.parse(JSON.stringify(model))]) {
    expect(Crf.fromData(data).toData()).toEqual(model.toData());
  }
});

test.each([
  [[], /no labels/],
  [[{ items: [['a']], labels: [0] }], /not a string/],
  [[{ items: [['a']], labels: [null] }], /no labels/],
  [[{ items: [['a']], labels: ['O', 'O'] }], /Sequence 1 has 1 items but 2 labels/],
  [[{ items: [[['a', NaN]]], labels: ['O'] }], /"a" has the value NaN/],
  [[NAMES[0], { items: [[], []], labels: ['O', 'I-per'] }], /Item 2 of sequence 2/],
  [[{ items: [[], []], labels: ['O', []] }], /Item 2 of sequence 1/],
])('refuses bad data %#', async (data, message) => {
  const training = trainCrf(data, { allowTransition: bioTransitions });
  await expect(training).rejects.toMatchObject(failure('crf-invalid-input', message));
});

test.each([
  { l1: -1 },
  { l2: NaN },
  { maxIterations: 0 },
  { algorithm: 'sgd' },
  { algorithm: 'online', epochs: 1.5 },
])('refuses the options %o', async (options) => {
  await expect(trainCrf(NAMES, options)).rejects.toMatchObject({ code: 'crf-invalid-option' });
});

test('refuses too many labels', async () => {
  const training = trainCrf(NAMES, { labels: range(MAX_LABELS).map(String) });
  await expect(training).rejects.toMatchObject(failure('crf-too-large', /limit is 2048/));
});

test('refuses bad queries', async () => {
  const { model } = await trainCrf(NAMES);
  const items = itemsOf('Ana vive');
  expect(() => model.tag(items, ['O'])).toThrow('2 items but 1');
  expect(() => model.tag(items, ['O', 'constructor'])).toThrow('no label "constructor"');
  expect(() => model.infer(items).spanProbability(1, ['O', 'O'])).toThrow('outside');
  expect(() => model.infer(items).marginals(-1)).toThrow('outside');
});
