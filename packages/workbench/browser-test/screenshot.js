// Takes the picture in the manual: node packages/workbench/browser-test/screenshot.js
import { join } from 'node:path';
import { launchChromium } from './browsers.js';
import { openWorkbench } from './workbench-page.js';

const browser = await launchChromium();
const bench = await openWorkbench(browser, { deviceScaleFactor: 1.5 });
const { page, press, button, settled } = bench;
await button('Try the sample').click();
await button('Choose a passphrase').click();
await bench.setPassphrase();
await settled();
await press(...Array(5).fill('Shift+Enter'), 'Enter', 'Enter', 'Enter', 'Enter');
await settled();
await page
  .getByRole('group', { name: 'Sentence 6', exact: true })
  .evaluate((own) => void own.closest('.interlinear').scrollTo(0, own.parentElement.offsetTop));
await press('ArrowDown', 'ArrowRight', 'g');
await bench.type('w');
await page.getByRole('option').first().waitFor();
await page.locator('.example').first().waitFor();
await page.mouse.move(0, 0);
await page.screenshot({ path: join(import.meta.dirname, '../../../docs/images/workbench.png') });
await browser.close();
