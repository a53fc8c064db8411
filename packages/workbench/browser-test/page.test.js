import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { FIREFOX, launchChromium, launchFirefox } from './browsers.js';
import { CORPUS, dataFile, glossesIn, readFixture, WITH_DATA } from './fixtures.js';
import { FROM_DISK, openWorkbench, serve } from './workbench-page.js';

const convert = (source, format) => writeSentences(readDocument(source).sentences, format);
const STORY = {
  name: 'story.flextext',
  content: convert('tavuk bahçede uyudu\ntavuk evde\nküçük köy\ntavuk yok\n', 'flextext'),
};

let site;
before(async () => (site = await serve()));
after(() => site.close());

async function reviewByKeyboard(browser, address, downloads) {
  const bench = await openWorkbench(browser, { address, downloads });
  const { page, press, type, settled, current, occurrences } = bench;
  await bench.start({ name: 'corpus.eaf', content: convert(CORPUS.content, 'eaf') }, STORY);
  assert.match(await current(), /^tavuk, .*doubtful$/);
  const unreviewed = await occurrences('tavuk');

  await press('s');
  await type('tavuk');
  await press('Tab');
  await type('hen');
  await press('Enter');
  await settled();
  const glosses = (await occurrences('tavuk')).map((word) => word.replace('doubtful', 'guessed'));
  assert.deepEqual(
    glosses,
    ['reviewed', 'guessed', 'guessed'].map((own) => `tavuk, tavuk, hen, ${own}`),
  );
  await press('Control+z');
  await settled();
  assert.deepEqual(await occurrences('tavuk'), unreviewed);
  await press('r', 'a');
  assert.deepEqual(await occurrences('tavuk'), Array(3).fill('tavuk, tavuk, hen, reviewed'));

  await press('ArrowDown', 'ArrowRight', 'g');
  await type('ho');
  await page.getByRole('option', { name: 'house' }).waitFor();
  await press('ArrowDown', 'Tab', 'Enter', 't');
  await page.getByLabel('Transcription').and(page.locator(':focus')).waitFor();
  await press('Tab');
  await type('A small village');
  await press('Enter');
  await settled();
  await page.reload();
  await settled();
  assert.match(await current(), /^küçük,/);

  const file = await bench.exported();
  assert.equal(file.name, 'story-glossed.flextext');
  assert.deepEqual((await glossesIn(file)).slice(1, 3), [
    ['hen', 'house-LOC'],
    ['small*', 'village*'],
  ]);
  assert.match(file.content.toString(), /A small village/);
  await bench.close();
}

describe('in Chromium', () => {
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());

  test('from disk, a text is reviewed by keyboard', () => reviewByKeyboard(browser, FROM_DISK));

  test('served, a project is edited by mouse, tidied, saved and opened elsewhere', async () => {
    const bench = await openWorkbench(browser, {
      address: site.address,
      viewport: { width: 800, height: 700 },
    });
    const { page, button, inDialog, word, menu, settled } = bench;
    const slip = {
      name: 'slip.txt',
      content: '\\t evde uyudu\n\\m ev-DA uyu-DI\n\\g at house-LCO sleep-PST\n\\l\n',
    };
    await bench.choose(CORPUS, slip);
    await button('slip.txt').click();
    await button(/^Repair/).click();
    await page.getByLabel('Glosses').fill('house-LCO sleep-PST');
    await inDialog('Change').click();

    await bench.screen('Check');
    await button('Change to house-LOC in 1 place').or(button('Change to LOC in 1 place')).click();
    await bench.screen('Lexicon');
    await button('Rename a gloss').click();
    await page.getByLabel('Gloss or label').fill('LOC');
    await page.getByLabel('New name').fill('INESS');
    await page.getByRole('region', { name: 'Preview' }).getByText('INESS').first().waitFor();
    await inDialog(/^Rename in/).click();
    await bench.screen('Search');
    await page.getByLabel('Word').fill('evde');
    await page.getByLabel('Gloss').fill('INESS');
    await button('slip.txt, sentence 1').click();
    assert.equal(await bench.current(), 'evde, ev-DA, house-INESS, reviewed');

    await bench.screen('Project');
    await button('Paste a text').click();
    await page.getByLabel('Text', { exact: true }).fill('küçükköy ev de\nevi');
    await inDialog('Add').click();
    await settled();
    await menu('Word', 'Respell or split');
    await page.getByLabel('Word', { exact: true }).and(page.locator('input')).fill('küçük köy');
    await inDialog('Change').click();
    await word('ev').click();
    await menu('Word', 'Join with the next');
    await menu('Sentence', 'Start a new sentence');
    await menu('Sentence', 'Join with the next');
    await menu('Sentence', 'Add a sentence');
    await page.getByLabel('Transcription').fill('köyde');
    await inDialog('Add').click();
    await menu('View', 'Category');
    await settled();
    await word('köyde').locator('[data-line=gloss]').first().click();
    await page.getByLabel('Category of köy').click();
    await bench.type('n');
    await button('Accept').click();
    await word('evi').click();
    const second = page.locator('.choice').nth(1);
    await second.waitFor();
    const picked = (await second.locator('[data-line=gloss]').allTextContents()).join('-');
    await second.click();
    await word('küçük').click();
    await menu('Sentence', 'Remove');
    await button('Undo').click();
    await settled();

    await page.getByText('3 texts in no file yet').waitFor();
    const project = await bench.downloaded(() => button(/^Save project/).click());
    await page.getByText('All work is in files').waitFor();
    await bench.close();

    const other = await openWorkbench(browser);
    await other.start(project);
    await other.screen('Text');
    const file = await other.exported();
    assert.deepEqual(await glossesIn(file), [
      ['small*', 'village*'],
      ['house-INESS*', picked],
      ['village-INESS'],
    ]);
    assert.equal(
      readDocument(file.content.toString()).sentences[2].words[0].morphs[0].partOfSpeech,
      'n',
    );
    await other.close();
  });

  test('text from an input method is stored whole, and its Enter approves nothing', async () => {
    const bench = await openWorkbench(browser);
    await bench.start(CORPUS, { name: 'text.txt', content: 'küçük köy' });
    const input = await bench.context.newCDPSession(bench.page);
    await bench.press('g');
    for (const text of ['x', 'xi', 'xiao']) {
      await input.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
      await bench.page.waitForTimeout(100);
    }
    await input.send('Input.dispatchKeyEvent', {
      type: 'rawKeyDown',
      key: 'Enter',
      code: 'Enter',
      windowsVirtualKeyCode: 229,
    });
    await input.send('Input.insertText', { text: '小' });
    assert.equal(await bench.page.getByLabel('Gloss of küçük').inputValue(), '小');
    await bench.press('Enter');
    assert.deepEqual(await bench.occurrences('küçük'), ['küçük, küçük, 小, reviewed']);
    await bench.close();
  });

  test('markup shows as text, and a long text is reviewed while it is glossed', async () => {
    const bench = await openWorkbench(browser);
    const { page } = bench;
    const [word, translation] = ['<i>ev</i>&amp;', '<img src=picture.png> & <b>bold</b>'];
    await bench.start(CORPUS, { name: '<u>text.txt', content: `var ${word}\t${translation}\n` });
    const sentence = await page.locator('.sentence').textContent();
    assert.ok(sentence.includes(word) && sentence.includes(translation), sentence);
    assert.equal(await page.locator('.interlinear :is(i, img, b), u').count(), 0);

    await bench.drop({
      name: 'long.txt',
      content: `küçük köy\n${readFixture('sample/raw.txt').repeat(200)}`,
    });
    await page
      .getByRole('group', { name: /^küçük, küçük, small, guessed/ })
      .first()
      .waitFor();
    await bench.press('Enter');
    await page.getByRole('group', { name: 'küçük, küçük, small, reviewed' }).waitFor();
    assert.match(await page.locator('.activity').textContent(), /^Glossing/);
    await bench.press('p');
    await page
      .getByRole('group', { name: /^Sentence (49\d\d|500[01])$/ })
      .locator('#current-word')
      .waitFor();
    assert.ok((await page.locator('.sentence').count()) < 50);
    await bench.close();
  });

  test('a model and a text alone, or a dictionary and a text, are enough', async () => {
    const bench = await openWorkbench(browser);
    await bench.start({ name: 'words.csv', content: 'headword,gloss\ntavuk,hen\n' }, STORY);
    assert.match(await bench.current(), /^tavuk, tavuk, hen,/);
    await bench.screen('Project');
    const model = await bench.downloaded(() => bench.button('Export the model').click());
    await bench.button('Close the project').click();
    await bench.inDialog('Close the project').click();
    await bench.start(model, STORY);
    assert.match(await bench.current(), /^tavuk, tavuk, hen,/);
    await bench.close();
  });

  test('real files are corrected and go back into their own formats', WITH_DATA, async () => {
    const paths = [
      'flextext/tuwari.xml',
      'eaf/komnzo.eaf',
      'toolbox/nafsan.txt',
      'conllu/bej-shelter.conllu',
    ];
    const files = paths.map((path) => dataFile(`formats/${path}`));
    const bench = await openWorkbench(browser);
    await bench.start(...files, dataFile('formats/lift/tuwari.lift'));
    for (const file of files) {
      await bench.screen('Project');
      await bench.button(file.name).click();
      await bench.press('g');
      await bench.type('corrected');
      await bench.button('Accept').click();
      await bench.button('Export').click();
      await bench.page.getByLabel('Include the model').uncheck();
      const exported = await bench.downloaded(() => bench.inDialog('Export').click());
      const [was, is] = (await Promise.all([file, exported].map(glossesIn))).map((own) =>
        own.flat(),
      );
      const changed = is.filter((gloss, i) => gloss !== was[i] && !was[i].endsWith('*'));
      assert.deepEqual(
        changed.map((gloss) => gloss.slice(0, 9)),
        ['corrected'],
        file.name,
      );
    }
    await bench.close();
  });
});

describe('in Firefox', { skip: !FIREFOX && 'Firefox is not installed' }, () => {
  let browser, downloads;
  before(async () => {
    downloads = mkdtempSync(join(tmpdir(), 'glosskit-'));
    browser = await launchFirefox(downloads);
  });
  after(async () => {
    await browser?.close();
    rmSync(downloads, { recursive: true, force: true });
  });

  test('from disk, a text is reviewed by keyboard', () =>
    reviewByKeyboard(browser, FROM_DISK, downloads));
  test('served, a text is reviewed by keyboard', () =>
    reviewByKeyboard(browser, site.address, downloads));
});
