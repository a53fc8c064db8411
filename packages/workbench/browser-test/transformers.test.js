import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { launchChromium } from './browsers.js';
import { readFixture } from './fixtures.js';
import { runModels } from './transformers-scenario.js';

const MODELS = join(import.meta.dirname, '../../../fixtures/neural');
const ORIGIN = 'https://glosskit.test';
const texts = {
  glossed: readFixture('neural/glossed.txt'),
  mixed: readFixture('neural/jopara.txt'),
};
const fromOnnx = createRequire(import.meta.resolve('@glosskit/onnx'));

let browser, page;

/** The page's every request is answered here. Like a single-page app, it has no 404. */
function answer(path, script) {
  if (path === '/library.js') return { body: script, contentType: 'text/javascript' };
  if (path.endsWith('.wasm')) return { path: fromOnnx.resolve(`onnxruntime-web${path}`) };
  const file = join(MODELS, path.replace('/models', ''));
  if (path.startsWith('/models/') && existsSync(file)) return { body: readFileSync(file) };
  return { body: '<!doctype html>', contentType: 'text/html' };
}

before(async () => {
  // esbuild adds no polyfill, and fails on an import of Node's own modules.
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'transformers-scenario.js')],
    platform: 'browser',
    format: 'esm',
    bundle: true,
    write: false,
  });
  browser = await launchChromium();
  page = await browser.newPage();
  await page.route('**/*', (route) =>
    route.fulfill(answer(new URL(route.request().url()).pathname, outputFiles[0].text)),
  );
  await page.goto(ORIGIN);
});
after(() => browser?.close());

test('each kind of transformer gives the labels in a page that it gives in Node', async () => {
  const inNode = await runModels(MODELS, texts, { device: 'cpu', threads: 1 });
  assert.ok(inNode.glosser.includes('Ali house-DAT come-PST'));
  assert.deepEqual(inNode.byt5, inNode.glosser);
  const inPage = await page.evaluate(
    async (given) => (await import('/library.js')).runModels('/models', given),
    texts,
  );
  assert.deepEqual(inPage, inNode);
});

test('a model opens from the files that a user picked, and a damaged one is refused', async () => {
  const outcomes = await page.evaluate(
    async (names) => {
      const { openTagger } = await import('/library.js');
      const files = {};
      for (const name of names) files[name] = await (await fetch(`/models/tagger/${name}`)).blob();
      const damaged = { ...files, 'model.onnx': files['model.onnx'].slice(1) };
      const outcome = (source, options) =>
        openTagger(source, options).then(
          ({ device }) => device,
          ({ code }) => code,
        );
      return [
        await outcome(files),
        await outcome(damaged),
        await outcome('/models/absent'),
        await outcome(files, { device: 'cuda' }),
      ];
    },
    readdirSync(join(MODELS, 'tagger')),
  );
  assert.deepEqual(outcomes, ['cpu', 'damaged-model', 'missing-model-file', 'device-unavailable']);
});
