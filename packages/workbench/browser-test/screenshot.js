// Takes the picture in the manual: node packages/workbench/browser-test/screenshot.js
import { join } from 'node:path';
import { launchChromium } from './chromium.js';
import { openWorkbench } from './workbench-page.js';

const browser = await launchChromium();
const { page, press, settled } = await openWorkbench(browser, { deviceScaleFactor: 1.5 });
await page.getByRole('button', { name: 'Try the sample' }).click();
await settled();
await page.mouse.move(0, 0);
await press('Shift+Enter', 'Shift+Enter', 'Shift+Enter', 'Shift+Enter', 'Enter', 'Enter', 'Enter');
await settled();
await press('n');
await page
  .getByRole('group', { name: 'Sentence 5', exact: true })
  .evaluate((own) => own.scrollIntoView());
await page.locator('.example').first().waitFor();
await page.waitForTimeout(500);
await page.screenshot({ path: join(import.meta.dirname, '../../../docs/images/workbench.png') });
await browser.close();
