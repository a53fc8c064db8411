import { CORPUS, fixture } from './fixtures.js';

const SLIP = {
  name: 'slip.txt',
  content:
    '\\t evde\n\\m ev-DA\n\\g house-LCO\n\\l at home\n\n\\t evde\n\\m ev-DA\n\\g at home\n\\l\n',
};

/** Goes through every screen and dialog, and calls `look` with the name of each. */
export async function tour(bench, look) {
  const { page, press, button, screen } = bench;
  const inDialog = async (name, open) => {
    await open();
    await page.getByRole('dialog').waitFor();
    await look(name);
    await press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  };
  await button('Try the sample').waitFor();
  await look('welcome');
  const files = ['sample/raw.txt', 'formats/story.flextext', 'dictionaries/lexicon.lift'].map(
    fixture,
  );
  await inDialog('passphrase', () =>
    bench.drop(CORPUS, SLIP, ...files, { name: 'paper.pdf', content: '%PDF-1.7\n' }),
  );
  await bench.settled();
  await look('project');
  await inDialog('reading', async () => {
    await button('Reading options: story.flextext').click();
    await page.getByRole('region', { name: 'Preview' }).waitFor();
  });
  await button('slip.txt').click();
  await inDialog('repair', () => button(/^Repair/).click());
  await bench.menu('slip.txt', 'raw.txt');
  await bench.settled();
  await press('Shift+Enter', 'n');
  await page.getByRole('region', { name: 'Supporting examples' }).waitFor();
  await look('text');
  await press('g', 'Backspace');
  await page.getByRole('option').first().waitFor();
  await look('editor');
  await press('Escape');
  await button('View').click();
  await look('menu');
  await press('Escape');
  await inDialog('export', () => press('e'));
  await inDialog('keys', () => press('?'));
  await screen('Search');
  await page.getByLabel('Gloss').fill('LOC');
  await page.locator('.result').first().waitFor();
  await look('search');
  await screen('Lexicon');
  await page.locator('.result').first().waitFor();
  await look('lexicon');
  await inDialog('rename', () => button('Rename a gloss').click());
  await screen('Check');
  await page.locator('.result').first().waitFor();
  await look('check');
}
