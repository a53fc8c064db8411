import {
  batchByLength,
  logSumExp,
  openSession,
  padded,
  tokenInputs,
  topIndices,
} from '@glosskit/onnx';
import fc from 'fast-check';
import { fixturePath } from '#test/data';

const graph = fixturePath('neural/tagger/model.onnx');
const inputs = {
  ...tokenInputs([[2, 9, 10, 3]]),
  roles: padded([[0, 0, 0, 0]]),
  starts: padded([[1, 2]]),
  ends: padded([[2, 3]]),
};

test('runs a graph with telemetry off, until it is disposed of', async () => {
  const session = await openSession(graph, { device: 'cpu', threads: 1 });
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe('1');
  expect((await session.run(inputs))['scores.0'].dims).toEqual([1, 2, 6]);
  await session.dispose();
  await session.dispose();
  await expect(session.run(inputs)).rejects.toMatchObject({ code: 'disposed' });
});

test('"auto" uses CUDA exactly where "cuda" works, and "cuda" says what to install', async () => {
  const auto = await openSession(graph);
  const cuda = await openSession(graph, { device: 'cuda' }).catch((error: unknown) => error);
  const refusal = { code: 'device-unavailable', remedy: expect.stringMatching(/install/i) };
  expect(cuda).toMatchObject(auto.device === 'cpu' ? refusal : { device: 'cuda' });
  if (process.platform === 'linux' && auto.device === 'cpu') {
    expect(auto.fallbacks).toMatchObject([{ device: 'cuda' }]);
    expect((cuda as Error).message).toContain(auto.fallbacks[0].reason);
  }
  expect(Object.keys(await auto.run(inputs))).toHaveLength(3);
});

test('refuses an unknown device, and a file that is no graph', async () => {
  await expect(openSession(graph, { device: 'tpu' as 'cpu' })).rejects.toMatchObject({
    code: 'unknown-device',
  });
  await expect(openSession(fixturePath('neural/jopara.txt'))).rejects.toMatchObject({
    code: 'invalid-graph',
    remedy: expect.stringContaining('git lfs pull'),
  });
});

test('batches hold each item once and keep to their limits', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 80 }), { maxLength: 60 });
  fc.assert(
    fc.property(lengths, (items) => {
      const batches = batchByLength(items, (length) => length, { tokens: 64, rows: 5 });
      expect(batches.flat().sort()).toEqual(items.toSorted());
      for (const batch of batches.filter(({ length }) => length > 1)) {
        expect(batch.length * Math.max(...batch)).toBeLessThanOrEqual(64);
        expect(batch.length).toBeLessThanOrEqual(5);
      }
    }),
  );
});

test('logSumExp agrees with the plain formula', () => {
  const scores = fc.float32Array({ min: -30, max: 5, noNaN: true, minLength: 1, maxLength: 200 });
  fc.assert(
    fc.property(scores, (values) => {
      const sum = values.reduce((total, value) => total + Math.exp(value), 0);
      expect(logSumExp(values)).toBeCloseTo(Math.log(sum), 4);
    }),
  );
  expect(logSumExp(Float32Array.of(1, NaN))).toBeNaN();
});

test('topIndices agrees with sorting', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -5, max: 5 })),
      fc.integer({ min: 1, max: 6 }),
      (scores, count) => {
        const accept = (i: number) => i % 3 !== 0;
        const sorted = [...scores.keys()].filter(accept).sort((a, b) => scores[b] - scores[a]);
        expect(topIndices(scores, count, accept)).toEqual(sorted.slice(0, count));
      },
    ),
  );
});
