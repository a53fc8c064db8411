import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { formatGloss, isGuessed } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { launchChromium } from './chromium.js';
import { readFixture } from './fixtures.js';
import { openWorkbench } from './workbench-page.js';

const convert = (source, format) => writeSentences(readDocument(source).sentences, format);
const CORPUS = readFixture('sample/train.txt');
const TEXT = 'tavuk bahçede uyudu\ntavuk eve geldi\nkedi atı gördü\ntavuk yok\n';

/** Each word's gloss, with a star if it is marked as a guess. */
function glossesIn(bytes, format) {
  const document = readDocument(bytes.toString());
  assert.equal(document.format, format);
  return document.sentences.map(({ words }) =>
    words.map((word) => formatGloss(word) + (isGuessed(word) ? '*' : '')),
  );
}

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

test('trains, glosses, corrects, reloads and exports, with no request', async (t) => {
  const bench = await openWorkbench(browser);
  const { page, press, settled, current, occurrences } = bench;
  // Each step builds on the last, so the first failure ends the test.
  const step = async (name, work) => {
    await work();
    t.diagnostic(name);
  };

  await step('trains on a dropped corpus, with progress', async () => {
    await bench.drop('Glossed corpus', 'corpus.eaf', convert(CORPUS, 'eaf'));
    await page.getByRole('progressbar').first().waitFor();
    await bench.drop('New text', 'story.flextext', convert(TEXT, 'flextext'));
    await settled();
    assert.deepEqual(await occurrences('bahçede'), ['bahçede, bahçe-DA, garden-LOC, guessed']);
  });

  await step('marks a doubtful word with a sign, and jumps to it', async () => {
    await press('ArrowRight', 'n');
    assert.match(await current(), /^tavuk, .*doubtful$/);
    assert.equal(await page.locator('#current-word .mark').textContent(), '?');
  });

  await step('a retyped word updates its other occurrences, until it is undone', async () => {
    const unreviewed = await occurrences('tavuk');
    await press('s');
    await page.keyboard.type('tavuk');
    await press('Tab');
    await page.keyboard.type('hen');
    await press('Enter');
    await settled();
    const words = (await occurrences('tavuk')).map((word) => word.replace('doubtful', 'guessed'));
    const expected = ['guessed', 'reviewed', 'guessed'].map((own) => `tavuk, tavuk, hen, ${own}`);
    assert.deepEqual(words, expected);
    await press('Control+z');
    await settled();
    assert.deepEqual(await occurrences('tavuk'), unreviewed);
  });

  await step('applies an analysis to every occurrence', async () => {
    await press('r', 'a');
    assert.deepEqual(await occurrences('tavuk'), Array(3).fill('tavuk, tavuk, hen, reviewed'));
  });

  let picked;
  await step('shows examples, accepts a word and picks an alternative', async () => {
    await press('ArrowRight');
    const examples = page.getByRole('region', { name: 'Supporting examples' });
    await examples.getByText('house-DAT').first().waitFor();
    await press('Enter');
    assert.deepEqual(await occurrences('eve'), ['eve, ev-A, house-DAT, reviewed']);
    await press('ArrowDown', 'ArrowRight');
    await settled();
    picked = await page.locator('.analysis .gloss').nth(1).textContent();
    await press('2');
    assert.ok((await current()).endsWith(`, ${picked}, reviewed`));
  });

  await step('keeps the work and the place over a reload', async () => {
    await settled();
    const word = await current();
    await page.reload();
    await settled();
    assert.equal(await current(), word);
  });

  await step('exports the same format, with guesses marked', async () => {
    const { name, bytes } = await bench.exported('FLEx');
    assert.equal(name, 'story-glossed.flextext');
    assert.deepEqual(glossesIn(bytes, 'flextext'), [
      ['hen', 'garden-LOC*', 'sleep-PST*'],
      ['hen', 'house-DAT', 'come-PST*'],
      ['cat*', picked, 'see-PST*'],
      ['hen', 'NEG.EXIST*'],
    ]);
    const reviewed = await bench.exported('Reviewed words only');
    assert.deepEqual(glossesIn(reviewed.bytes, 'flextext')[1], ['hen', 'house-DAT', '***']);
  });

  await step('a saved model has the corrections', async () => {
    const model = await bench.exported('The model');
    await page.getByRole('button', { name: 'Files' }).click();
    await page.getByRole('button', { name: 'Erase saved work' }).click();
    await page.getByRole('button', { name: 'Erase', exact: true }).click();
    await page.getByRole('button', { name: 'Try the sample' }).waitFor();
    await bench.choose('Load a model', model.name, model.bytes);
    await bench.choose('Choose a text', 'next.txt', Buffer.from(convert('tavuk uyudu', 'toolbox')));
    await settled();
    await press('ArrowRight', 'Enter');
    const { bytes } = await bench.exported('Toolbox');
    assert.deepEqual(glossesIn(bytes, 'toolbox'), [['hen*', 'sleep-PST']]);
  });

  await step('a second tab waits, so that the two cannot mix their work', async () => {
    const second = await page.context().newPage();
    await second.goto(page.url());
    await second.getByText('open in another tab').waitFor();
    await page.close();
    await second.getByText('next.txt').waitFor();
  });

  await bench.close();
});

test('markup in a text shows as text', async () => {
  const bench = await openWorkbench(browser);
  const { page } = bench;
  const [word, translation] = ['<i>ev</i>&amp;', '<img src=picture.png> & <b>bold</b>'];
  const corpus = `\\t ${word} var\n\\m ev var\n\\g house EXIST\n\\l ${translation}\n`;
  await bench.drop('Glossed corpus', '<u>corpus.txt', corpus);
  await page.getByText('<u>corpus.txt').waitFor();
  await bench.drop('New text', '<u>text.txt', `var ${word}\t${translation}\n`);
  await bench.settled();
  await page.locator('.example').getByText(translation).waitFor();
  const sentence = await page.locator('.sentence').textContent();
  assert.ok(sentence.includes(word) && sentence.includes(translation), sentence);
  assert.equal(await page.locator('main :is(i, img, b), u').count(), 0);
  await bench.close();
});

test('a bad file gets its cause and remedy, and changes nothing', async () => {
  const bench = await openWorkbench(browser);
  const error = (text) => bench.page.getByRole('alert').getByText(text).waitFor();
  await bench.drop('Glossed corpus', 'raw.txt', TEXT);
  await error(/^raw\.txt, line 1: No sentence has .* Choose a glossed corpus/);
  await bench.choose('Load a model', 'notes.glosskit', Buffer.from('not a model'));
  await error(/^notes\.glosskit: /);
  const old = Buffer.from('ev\ncaf\xe9\n', 'latin1');
  await bench.choose('Choose a text', 'old.txt', old);
  await error(/^old\.txt, line 2: .* Choose its encoding/);
  await bench.page.getByRole('button', { name: 'Try the sample' }).waitFor();
  await bench.page.getByText('Reading options', { exact: true }).click();
  await bench.page.getByLabel('Encoding').selectOption('windows-1252');
  await bench.choose('Choose a text', 'old.txt', old);
  await bench.page.getByText('Plain text, 2 sentences').waitFor();
  await bench.close();
});

test('a text of 5,000 sentences can be reviewed while it is glossed', async () => {
  const bench = await openWorkbench(browser);
  const { page, press } = bench;
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await bench.settled();
  await press('Enter');
  await page.getByRole('button', { name: 'Files' }).click();
  await bench.drop('New text', 'long.txt', readFixture('sample/raw.txt').repeat(200));
  await page.getByRole('button', { name: 'Replace the text' }).click();

  await page.getByRole('option', { name: 'Dün, dün, yesterday, guessed' }).waitFor();
  await press('Enter');
  await page.getByRole('option', { name: 'Dün, dün, yesterday, reviewed' }).waitFor();
  assert.match(await page.locator('.activity').textContent(), /^Glossing/);

  await page.getByText(/^Glossing/).waitFor({ state: 'detached', timeout: 120_000 });
  await press('p');
  await page
    .getByRole('group', { name: /^Sentence (49[789]\d|5000)$/ })
    .locator('#current-word')
    .waitFor();
  assert.ok((await page.locator('.sentence').count()) < 50);
  await bench.close();
});
