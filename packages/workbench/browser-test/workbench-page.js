/* global DataTransfer */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const ADDRESS = new URL('../dist/index.html', import.meta.url).href;

/** Opens the built page from disk, with empty storage, and drives it as a person would. */
export async function openWorkbench(browser, options) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 820 }, ...options });
  const faults = [];
  context.on('request', (request) => {
    const url = request.url();
    if (url !== ADDRESS && !/^(blob|data):/.test(url)) faults.push(`Requested ${url}`);
  });
  // A request that the page's policy blocks shows up here.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (error) => faults.push(error.error().message));
  const page = await context.newPage();
  await page.goto(ADDRESS);

  return {
    page,
    async drop(card, name, content) {
      const dataTransfer = await page.evaluateHandle(
        ([name, content]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([content], name));
          return transfer;
        },
        [name, content],
      );
      const region = page.getByRole('region', { name: card });
      await region.dispatchEvent('drop', { dataTransfer });
    },
    async choose(button, name, buffer) {
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: button }).click(),
      ]);
      await chooser.setFiles({ name, buffer, mimeType: 'application/octet-stream' });
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Waits until every guess is renewed and every change is stored. */
    settled: () => page.getByText('Saved in this browser').waitFor(),
    /** A word as a screen reader has it: form, segmentation, gloss and status. */
    current: () => page.locator('#current-word').getAttribute('aria-label'),
    occurrences: (form) =>
      page
        .locator(`.word[aria-label^="${form}," i]`)
        .evaluateAll((words) => words.map((word) => word.ariaLabel)),
    async exported(item) {
      await page.getByRole('button', { name: 'Export' }).click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: item }).click(),
      ]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    async close() {
      await context.close();
      assert.deepEqual(faults, []);
    },
  };
}
