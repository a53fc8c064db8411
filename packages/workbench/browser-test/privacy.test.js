/* global indexedDB, history */
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './browsers.js';
import { readFixture } from './fixtures.js';
import { openWorkbench, PASSPHRASE } from './workbench-page.js';

const folder = mkdtempSync(join(tmpdir(), 'glosskit-'));
const NEIGHBOUR = pathToFileURL(join(folder, 'neighbour.html')).href;
const SECRET = {
  name: 'ceremony.txt',
  content: '\\t evde\n\\m ev-DA\n\\g house-LOC\n\\l restricted\n',
};

let browser;
before(async () => {
  writeFileSync(new URL(NEIGHBOUR), '<!doctype html><title>Another page</title>');
  browser = await launchChromium();
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** All that another page from disk finds stored, in the tab that had the workbench. */
async function seenByNeighbour(page) {
  await page.goto(NEIGHBOUR);
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const { localStorage, sessionStorage, navigation, name } = globalThis;
    const entries = navigation.entries().map((entry) => entry.getState());
    const elsewhere = [{ ...localStorage }, { ...sessionStorage }, history.state, entries, name];
    const records = [];
    for (const info of await indexedDB.databases()) {
      const database = await result(indexedDB.open(info.name));
      for (const table of database.objectStoreNames) {
        const read = (method) => result(database.transaction(table).objectStore(table)[method]());
        records.push(...(await read('getAllKeys')), ...(await read('getAll')));
      }
    }
    const show = (value) =>
      JSON.stringify(value, (_, own) =>
        own instanceof Uint8Array ? new TextDecoder().decode(own) : own,
      );
    return { records: show(records), elsewhere: show(elsewhere) };
  });
}

test('another page finds only ciphertext, and a new tab needs the passphrase', async () => {
  const bench = await openWorkbench(browser);
  await bench.drop(SECRET);
  await bench.setPassphrase();
  await bench.settled();
  const second = await bench.newTab();
  await second.page.getByText('open in another tab').waitFor();

  const { records, elsewhere } = await seenByNeighbour(bench.page);
  assert.match(records, /sentences-0/, 'the neighbour should share the storage');
  assert.doesNotMatch(records, /ceremony|restricted|house|GLOSSKIT/);
  assert.doesNotMatch(elsewhere, /key/);

  await second.page.getByLabel('Passphrase', { exact: true }).fill('three small cats');
  await second.press('Enter');
  await second.page.getByText('does not open').waitFor();
  await second.page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  await second.press('Enter');
  await second.button('ceremony.txt').waitFor();
  await bench.close();
});

test('work with no passphrase is encrypted too, and only its owner erases it', async () => {
  const bench = await openWorkbench(browser);
  await bench.start(SECRET);
  assert.doesNotMatch((await seenByNeighbour(bench.page)).records, /ceremony|restricted|house/);
  await bench.page.goBack();
  await bench.button('ceremony.txt').waitFor();
  await bench.page.close();
  const second = await bench.newTab();
  await second.page.getByLabel('Erase the work').check();
  await second.button('Erase and start afresh').click();
  await second.button('Try the sample').waitFor();
  await bench.close();
});

test('storage 1 opens whole, and its readable copy is removed', async () => {
  async function storeOldWork(context) {
    const page = await context.newPage();
    await page.goto(NEIGHBOUR);
    await page.evaluate((json) => {
      const entries = JSON.parse(json, (_, value) =>
        value?.base64 ? Uint8Array.from(atob(value.base64), (c) => c.charCodeAt(0)) : value,
      );
      const opening = indexedDB.open('glosskit-workbench');
      opening.onupgradeneeded = () => {
        const table = opening.result.createObjectStore('work');
        for (const [key, value] of entries) table.put(value, key);
      };
      return new Promise((resolve) => (opening.onsuccess = () => resolve()));
    }, readFixture('workbench/storage-1.json'));
    assert.match((await seenByNeighbour(page)).records, /dwelling/);
    await page.close();
  }
  const bench = await openWorkbench(browser, { before: storeOldWork });
  await bench.setPassphrase('Open');
  await bench.settled();
  assert.equal(await bench.current(), 'evler, ev-ler, dwelling-PL, reviewed');
  await bench.screen('Project');
  await bench.page.getByText('JSON Lines · 40 sentences').waitFor();
  assert.doesNotMatch((await seenByNeighbour(bench.page)).records, /dwelling|GLOSSKIT/);
  await bench.close();
});
