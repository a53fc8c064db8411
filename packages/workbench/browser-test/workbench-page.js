/* global DataTransfer, DragEvent, document */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export const FROM_DISK = new URL('../dist/index.html', import.meta.url).href;
export const PASSPHRASE = 'three small hens';

/** Serves the built page from this machine, until `close` is called. */
export async function serve() {
  const server = createServer((_, response) => {
    response.setHeader('content-type', 'text/html').end(readFileSync(new URL(FROM_DISK)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Firefox saves a download without telling Playwright, so it is taken from its folder. */
async function takeDownload(folder) {
  for (let tries = 0; tries < 400; tries++) {
    await setTimeout(100);
    const [name, ...partial] = readdirSync(folder);
    if (!name || partial.length > 0 || name.endsWith('.part')) continue;
    const content = readFileSync(join(folder, name));
    if (content.length === 0) continue;
    rmSync(join(folder, name));
    return { name, content };
  }
  throw new Error('Nothing was downloaded.');
}

/** Drives one tab of the workbench as a person would. */
function drive(page, downloads) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const inDialog = (name) =>
    page.getByRole('dialog').getByRole('button', { name, exact: typeof name === 'string' });
  const word = (form) => page.locator(`.word[aria-label^="${form}," i]`);
  const bench = {
    page,
    button,
    inDialog,
    word,
    screen: (name) => page.getByRole('navigation').getByRole('button', { name }).click(),
    /** Each file has a `name` and its `content`. */
    async drop(...files) {
      await button(/^Save project/).waitFor();
      const encoded = files.map(({ name, content }) => [
        name,
        Buffer.from(content).toString('base64'),
      ]);
      await page.evaluate((list) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of list) {
          dataTransfer.items.add(
            new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
          );
        }
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }, encoded);
    },
    async choose(...files) {
      const buffers = files.map(({ name, content }) => ({
        name,
        buffer: Buffer.from(content),
        mimeType: '',
      }));
      await page.locator('input[type=file]').setInputFiles(buffers);
    },
    async setPassphrase(action = 'Keep my work') {
      await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
      await page.getByLabel('The same again').fill(PASSPHRASE);
      await button(action).click();
      await button(action).waitFor({ state: 'detached' });
    },
    /** Starts a project, declines a passphrase if one is asked for, and waits for the guesses. */
    async start(...files) {
      await bench.drop(...files);
      if (page.url().startsWith('file:')) await inDialog('Not now').click();
      await bench.settled();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    type: (text) => page.keyboard.type(text),
    async menu(name, item) {
      await button(name).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    /** Waits until the model is trained, every guess is renewed and every change is stored. */
    settled: (timeout = 40_000) =>
      page
        .locator('.activity')
        .getByText(/^Kept in this/)
        .waitFor({ timeout }),
    /** A word as a screen reader has it: form, segmentation, gloss and status. */
    current: () => page.locator('#current-word').getAttribute('aria-label'),
    occurrences: (form) => word(form).evaluateAll((words) => words.map((own) => own.ariaLabel)),
    async downloaded(action) {
      if (downloads) return action().then(() => takeDownload(downloads));
      const [download] = await Promise.all([page.waitForEvent('download'), action()]);
      return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
    },
    async exported(opener = 'Export') {
      await button(opener).click();
      return bench.downloaded(() => inDialog('Export').click());
    },
  };
  return bench;
}

/** Opens the built page with empty storage. `close` fails on any request or error. */
export async function openWorkbench(
  browser,
  { address = FROM_DISK, before, downloads, ...options } = {},
) {
  const context = await browser.newContext({
    viewport: { width: 1360, height: 820 },
    reducedMotion: 'reduce',
    ...options,
  });
  const faults = [];
  context.setDefaultTimeout(40_000);
  await before?.(context);
  context.on('request', (request) => {
    const url = request.url();
    if (url !== address && !/^(blob|data):|\/neighbour\.html$/.test(url))
      faults.push(`Requested ${url}`);
  });
  // A request that the page's policy blocks shows up here.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (error) => faults.push(error.error().stack));
  const newTab = async () => {
    const page = await context.newPage();
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(address);
    return drive(page, downloads);
  };
  const close = async () => {
    await context.close();
    assert.deepEqual(faults, []);
  };
  return { ...(await newTab()), context, newTab, close };
}
