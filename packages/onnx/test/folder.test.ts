import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openModelFolder, readManifest, readTokenizer } from '@glosskit/onnx';
import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';

const sandbox = cliSandbox();
let copies = 0;

function copy(change: (file: (name: string) => string) => void): string {
  const folder = sandbox.path(`copy-${copies++}`);
  cpSync(fixturePath('neural/tagger'), folder, { recursive: true });
  change((name) => join(folder, name));
  return folder;
}

const edit = (path: string, from: string | RegExp, to: string) =>
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

const open = (folder: string) => openModelFolder(folder, 'word-tagger');

test('opens a folder of format version 1', async () => {
  const folder = await open(fixturePath('neural/tagger'));
  expect(folder.manifest).toMatchObject({ version: 1, base: 'tiny-bert', precision: 'fp32' });
  expect(folder.file('model.onnx')).toBe(fixturePath('neural/tagger/model.onnx'));
});

test.each(['manifest.json', 'SHA256SUMS', 'model.onnx', 'tokenizer.json'])(
  'names a missing %s',
  async (name) => {
    await expect(open(copy((file) => rmSync(file(name))))).rejects.toMatchObject({
      code: 'missing-model-file',
      message: expect.stringContaining(name),
    });
  },
);

test.each(['manifest.json', 'model.onnx'])('notices a change to %s', async (name) => {
  await expect(open(copy((file) => appendFileSync(file(name), ' ')))).rejects.toMatchObject({
    code: 'damaged-model',
    message: expect.stringContaining(name),
  });
});

test.each([
  ['"version": 1', '"version": 2', 'newer-model'],
  ['"glosskit-onnx"', '"web-app"', 'invalid-manifest'],
  ['"word-tagger"', '"parser"', 'invalid-manifest'],
  [/.{20}$/, '', 'damaged-model'],
])('refuses a manifest whose %s became "%s"', async (from, to, code) => {
  const folder = copy((file) => edit(file('manifest.json'), from, to));
  await expect(readManifest(folder)).rejects.toMatchObject({ code });
});

test('reads no file outside the folder, and none that has no checksum', async () => {
  const outside = copy((file) => edit(file('SHA256SUMS'), 'model.onnx', '../model.onnx'));
  await expect(open(outside)).rejects.toMatchObject({ message: 'SHA256SUMS is damaged.' });
  const unlisted = await open(copy((file) => edit(file('SHA256SUMS'), /.*model\.onnx\n/, '')));
  expect(() => unlisted.file('model.onnx')).toThrow('does not list model.onnx');
});

test('says what a model of another kind is for', async () => {
  await expect(open(fixturePath('neural/glosser'))).rejects.toMatchObject({
    message: 'This model is a transformer glosser, not a code-switching tagger.',
  });
});

test('a tokenizer with no unknown token is refused', async () => {
  const folder = copy((file) => writeFileSync(file('tokenizer_config.json'), '{}'));
  await expect(readTokenizer(folder)).rejects.toMatchObject({ code: 'unsupported-tokenizer' });
});
