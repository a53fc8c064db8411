import { join } from 'node:path';
import { openSession } from '@glosskit/onnx';
import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';
import { readSamples } from '../../onnx/dist/node/samples.js';
import { trialInputs } from '../../onnx/dist/node/trial-inputs.js';

const { run } = cliSandbox();
const models = ['published', 'hub/ner', 'hub/t5'].map((name) => fixturePath(`neural/${name}`));

test('either the GPU is checked, or each thing that it lacks comes with a remedy', () => {
  const { stdout, status } = run(['gpu', models[0], '--json']);
  const { missing, graphs, passed } = JSON.parse(stdout);
  expect(status).toBe(passed ? 0 : 1);
  expect(graphs).toHaveLength(missing.length > 0 ? 0 : 2);
  for (const { reason, remedy } of missing) expect(reason && remedy).toBeTruthy();
  if (missing.length > 0) expect(passed).toBe(false);
});

test("the CPU can stand in, with the GPU's graphs", () => {
  const { stdout, status } = run(['gpu', ...models, '--device', 'cpu', '--threads', '1']);
  expect(status).toBe(0);
  expect(stdout.match(/ ok$/gm)).toHaveLength(5);
  expect(stdout).toMatch(/published decoder +0\.00% +4 of 4 +\d+ \(fp16\) +\d+ \(fp32\)/);
  expect(stdout).toContain('No GPU was used.');
});

test('a model with only int8 graphs cannot check a GPU', () => {
  expect(run(['gpu', fixturePath('neural/tagger-int8'), '--device', 'cpu'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/tagger-int8: .* int8/),
  });
});

// Checking them all takes half a minute on one core, so this runs the smallest once.
test('a built-in graph runs on random weights', async () => {
  const samples = await readSamples(join(import.meta.dirname, '../dist/gpu-samples'));
  expect(Object.keys(samples.models)).toEqual(['XLM-R', 'mBERT', 'ByT5']);
  const graph = await samples.load(samples.models.ByT5[1].names.decoder);
  const session = await openSession(graph, { device: 'cpu', threads: 1 });
  const { logits } = await session.run(trialInputs(session, 1), ['logits']);
  await session.dispose();
  expect(logits.dims).toEqual([1, 1, 384]);
  expect(logits.data.every(Number.isFinite)).toBe(true);
  expect(new Set(logits.data).size).toBeGreaterThan(100);
});
