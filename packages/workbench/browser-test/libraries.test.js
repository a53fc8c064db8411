/* global Worker */
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { launchChromium } from './browsers.js';
import { readFixture } from './fixtures.js';
import { runScenario } from './scenario.js';

const files = {
  corpus: readFixture('sample/train.txt'),
  raw: readFixture('sample/raw.txt'),
  gold: readFixture('sample/gold.txt'),
  mixed: readFixture('codeswitch/train.txt'),
};

/** esbuild adds no polyfill, and fails on an import of Node's own modules. */
async function bundle(specifier) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from '${specifier}';`, resolveDir: import.meta.dirname },
    globalName: 'library',
    platform: 'browser',
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

let browser, page, script, inNode;

before(async () => {
  [browser, script, inNode] = await Promise.all([
    launchChromium(),
    bundle('./scenario.js'),
    runScenario(files),
  ]);
  page = await browser.newPage();
});
after(() => browser?.close());

test('the predictions to compare are real ones', () => {
  const { glosser, tagger, crf } = JSON.parse(inNode.json);
  assert.ok(glosser.scores.wordAccuracy > 0.7);
  assert.ok(tagger.trained.f1 > 0.7);
  assert.deepEqual(new Set(crf.flat()), new Set(['stem', 'suffix']));
});

test('the libraries predict in a page as they do in Node', async () => {
  await page.addScriptTag({ content: script });
  const json = await page.evaluate(
    async (input) => (await globalThis.library.runScenario(...input)).json,
    [files, inNode.models],
  );
  assert.deepEqual(JSON.parse(json), JSON.parse(inNode.json));
});

test('the libraries predict in a Web Worker as they do in Node', async () => {
  const source = `${script}
    onmessage = ({ data }) => library.runScenario(...data).then(postMessage, reportError);`;
  const json = await page.evaluate(
    ([source, ...input]) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }) => resolve(data.json);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(input);
      }),
    [source, files, inNode.models],
  );
  assert.deepEqual(JSON.parse(json), JSON.parse(inNode.json));
});

test('the glosser bundles to under 100 KB gzipped', async (t) => {
  const bytes = gzipSync(await bundle('@glosskit/glosser')).length;
  t.diagnostic(`${(bytes / 1000).toFixed(1)} KB`);
  assert.ok(bytes < 100_000);
});
