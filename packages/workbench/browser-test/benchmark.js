/* global addEventListener, requestAnimationFrame */
// Times the page on a project of 50 texts and 100,000 words, cut from one glossed corpus:
// node packages/workbench/browser-test/benchmark.js CORPUS
import { readFileSync } from 'node:fs';
import { covered } from '@glosskit/igt-format';
import { openDocument, writeSentences } from '@glosskit/igt-format/formats';
import { launchChromium } from './browsers.js';
import { openWorkbench, PASSPHRASE } from './workbench-page.js';

const [TEXTS, WORDS_EACH, CORRECTIONS] = [50, 2000, 20];
const LONGEST_WAIT = 900_000;

/** The last text is raw, and is the one that is reviewed. */
async function textsIn(path) {
  const { sentences } = await openDocument(readFileSync(path));
  let next = 0;
  return Array.from({ length: TEXTS }, (_, i) => {
    const own = [];
    for (let words = 0; words < WORDS_EACH; words += own.at(-1).words.length) {
      if (next === sentences.length) throw new Error('The corpus has too few words.');
      const sentence = sentences[next++];
      own.push(i < TEXTS - 1 ? sentence : covered(sentence, { segmentation: true }));
    }
    return { name: `text-${i + 1}.txt`, content: writeSentences(own, 'sigmorphon') };
  });
}

/** Notes, for each key, the time from its press to the end of the frame that follows. */
function watchKeys() {
  globalThis.delays = [];
  const note = ({ key, timeStamp }) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => globalThis.delays.push([key, performance.now() - timeStamp]);
      port2.postMessage(null);
    });
  addEventListener('keydown', note, { capture: true });
}

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const cells = [sorted[sorted.length >> 1], sorted.at(-1)].map((time) =>
    Math.round(time).toLocaleString('en'),
  );
  console.log(`| ${what} | ${times.length} | ${cells.join(' | ')} |`);
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const texts = await textsIn(process.argv[2]);
const browser = await launchChromium();
const first = await openWorkbench(browser);
console.log('| Step | Times | Median, ms | Slowest, ms |\n| --- | --: | --: | --: |');
report('Add the texts, train and gloss', [
  await timed(async () => {
    await first.drop(...texts);
    await first.page.getByRole('dialog').waitFor({ timeout: LONGEST_WAIT });
    await first.setPassphrase();
    await first.settled(LONGEST_WAIT);
  }),
]);

await first.screen('Project');
await first.button(texts.at(-1).name).click();
await first.settled(LONGEST_WAIT);
await first.page.close();
const bench = await first.newTab();
const { page } = bench;
const guessesShown = () =>
  page.locator('.word:is([data-status=guessed], [data-status=doubtful])').first().waitFor();
await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
report('From the passphrase to the text, with guesses', [
  await timed(() => bench.press('Enter').then(guessesShown)),
]);
const reloads = [];
for (let i = 0; i < 3; i++) {
  await bench.settled(LONGEST_WAIT);
  reloads.push(await timed(() => page.reload().then(guessesShown)));
}
report('From a reload to the text, with guesses', reloads);

await bench.settled(LONGEST_WAIT);
await page.evaluate(watchKeys);
for (let i = 0; i < CORRECTIONS; i++) {
  for (const key of ['g', 'n', 'e', 'w', 'Enter', 'Escape', 'ArrowRight']) {
    await page.keyboard.press(key);
    await page.waitForTimeout(80);
  }
}
const delays = await page.evaluate(() => globalThis.delays);
const delaysOf = (...keys) => delays.flatMap(([key, delay]) => (keys.includes(key) ? delay : []));
report('Move to the next word', delaysOf('ArrowRight'));
report('Open the editor', delaysOf('g'));
report('Type a letter', delaysOf('n', 'e', 'w'));
report('Store a correction', delaysOf('Enter'));
await first.close();
await browser.close();
