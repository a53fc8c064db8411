import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkSamples } from '@glosskit/onnx/node';
import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';

const { run, path, write } = cliSandbox();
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

test('a built-in graph runs on random weights', async () => {
  cpSync(join(import.meta.dirname, '../dist/gpu-samples'), path('samples'), { recursive: true });
  const index = JSON.parse(readFileSync(path('samples/index.json'), 'utf8'));
  expect(Object.keys(index.models)).toEqual(['XLM-R', 'mBERT', 'ByT5']);
  // The others take a minute on one core.
  const smallest = [{ precision: 'fp16', names: { decoder: 'ByT5.decoder.fp16.onnx' } }];
  write('samples/index.json', JSON.stringify({ ...index, models: { ByT5: smallest } }));
  const { value } = await checkSamples(path('samples'), { device: 'cpu', threads: 1 }).next();
  expect(value).toMatchObject({ passed: true, labels: { equal: 4, total: 4 } });
});
