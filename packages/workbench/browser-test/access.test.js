/* global axe, document, innerWidth */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import axeCore from 'axe-core';
import { launchChromium } from './browsers.js';
import { tour } from './screens.js';
import { openWorkbench } from './workbench-page.js';

/** A folder for a picture of each screen, if any is wanted. */
const PICTURES = process.env.GLOSSKIT_PICTURES;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

async function faultsOnScreen() {
  const { violations } = await axe.run({ resultTypes: ['violations'] });
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  const cutOff = [...document.querySelectorAll('button, input')].filter((control) => {
    const { left, right } = control.getBoundingClientRect();
    return left < 0 || right > innerWidth;
  });
  return [
    ...serious.map(({ id, nodes: [node] }) => `${id}: ${node.html} ${node.failureSummary}`),
    ...cutOff.map((control) => `cut off: ${control.textContent}`),
  ];
}

for (const [colorScheme, width] of [
  ['light', 1360],
  ['dark', 800],
]) {
  test(`every screen, ${colorScheme} and ${width} px wide, passes axe and shows its controls`, async () => {
    const bench = await openWorkbench(browser, { colorScheme, viewport: { width, height: 760 } });
    await bench.page.evaluate(axeCore.source);
    const faults = [];
    await tour(bench, async (name) => {
      if (PICTURES)
        await bench.page.screenshot({ path: join(PICTURES, `${colorScheme}-${name}.png`) });
      faults.push(
        ...(await bench.page.evaluate(faultsOnScreen)).map((fault) => `${name}: ${fault}`),
      );
    });
    assert.deepEqual(faults, []);
    await bench.close();
  });
}
