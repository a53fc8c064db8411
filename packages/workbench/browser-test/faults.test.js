// Ways in which a page can lose or misstate a person's work.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { launchChromium } from './browsers.js';
import { CORPUS, dataFile, fixture, glossesIn, WITH_DATA } from './fixtures.js';
import { openWorkbench } from './workbench-page.js';

const LEZGI = 'data/sigmorphon2023/data/Lezgi/lez';

/** With real data the steps run on Lezgi, and otherwise on the sample. */
const LANGUAGE = WITH_DATA.skip
  ? {
      files: () => [
        CORPUS,
        { name: 'a.txt', content: 'küçük bir köyde\nevde geldi\nköyün yolu geldi\n' },
      ],
      typed: ['evde', 'ev-DA', 'home-INESS'],
      verb: ['geldi', 'gel', 'DI'],
      resegmented: ['köyün', 'köy-DA-n', 'köy-lAr-In'],
    }
  : {
      files: () =>
        ['train-track2-uncovered', 'dev-track1-covered'].map((name) =>
          dataFile(`${LEZGI}-${name}`),
        ),
      typed: ['икьрар', 'икьр-ар', 'agreement-PL'],
      verb: ['лагьана', 'лагьа', 'на'],
      resegmented: ['инсанрин', 'инсан-ди-н', 'инсан-ар-ин'],
    };

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

describe('correcting', () => {
  let bench, page, text;
  before(async () => {
    bench = await openWorkbench(browser);
    ({ page } = bench);
    const files = LANGUAGE.files();
    text = files[1];
    await bench.start(...files);
  });
  after(() => bench?.close());

  async function goTo(form) {
    await bench.screen('Search');
    await page.getByLabel('Word').fill(form);
    const link = page.locator('.result', { has: page.locator('[data-match]', { hasText: form }) });
    const own = link.getByRole('button', { name: text.name }).first();
    // The corpus's hits come first, and only those in view are in the page.
    await link.first().waitFor();
    await page.locator('.results').evaluate((list) => void list.scrollTo(0, 1e9));
    await own.click();
    await bench.settled();
  }

  async function retype(segmentation, gloss) {
    await bench.press('s');
    await bench.type(segmentation);
    await bench.press('Tab');
    if (gloss && !(await page.locator('.editor .fault').count())) await bench.type(gloss);
  }

  /** The word that was just accepted, without its form. */
  async function stored(key = 'Control+z') {
    await bench.press(key, 'Control+y');
    return (await bench.current()).replace(/^.*?, /, '');
  }

  test('a click on Accept or Apply stores the typing', async () => {
    const [form, segmentation, gloss] = LANGUAGE.typed;
    await goTo(form);
    for (const action of ['Accept', 'Apply to others']) {
      await retype(segmentation, gloss);
      await bench.button(action).click();
      assert.equal(await stored(), `${segmentation}, ${gloss}, reviewed`);
      await bench.press('Control+z');
    }
  });

  test('boundary marks are stored as meant, or refused at their field', async () => {
    const [form, stem, suffix] = LANGUAGE.verb;
    await goTo(form);
    for (const [segmentation, gloss, field, remedy] of [
      [`${stem}-${suffix}`, 'say=AOR', `Gloss of ${stem}`, /Type say-AOR/],
      [`${stem}--${suffix}`, 'say--AOR', 'Morphs', /Remove the extra/],
    ]) {
      await retype(segmentation, gloss);
      await bench.button('Accept').click();
      assert.match(await page.locator('.editor .fault').textContent(), remedy);
      assert.equal(
        await page.locator('input[aria-invalid=true]:focus').getAttribute('aria-label'),
        field,
      );
      await bench.press('Escape');
    }
    await retype(`${stem}=${suffix}`, 'say');
    await page.locator('.editor input[data-guess]').first().waitFor();
    const guess = await page.getByLabel(`Gloss of ${suffix}`).inputValue();
    await bench.press('Enter');
    const rest =
      guess === '???'
        ? /^say=.*(guessed|doubtful|unglossed)$/
        : new RegExp(`^say=${guess}, reviewed$`);
    assert.match((await stored()).replace(`${stem}=${suffix}, `, ''), rest);
    await retype(`${stem}–${suffix}`, 'say–AOR');
    await bench.press('Enter');
    assert.equal(await stored(), `${stem}-${suffix}, say-AOR, reviewed`);
    await bench.press('Control+z', 'Control+z');
  });

  test('applying a second analysis offers to change the reviewed ones', async () => {
    const [form, stem, suffix] = LANGUAGE.verb;
    await goTo(form);
    await retype(`${stem}-${suffix}`, 'say-PST');
    await bench.press('Shift+Enter');
    await retype(`${stem}-${suffix}`, 'tell-PST');
    await bench.press('Shift+Enter');
    await page.getByLabel(/in this text, reviewed as .* say-PST/).check();
    await bench.inDialog('Change them').click();
    const glosses = (await glossesIn(await bench.exported())).flat();
    assert.ok(
      glosses.filter((gloss) => gloss === 'tell-PST').length > 1 && !glosses.includes('say-PST'),
    );
  });

  test('a new segmentation is glossed by the model, and not approved', async () => {
    const [form, old, next] = LANGUAGE.resegmented;
    await goTo(form);
    await retype(old, 'man-OLD-OLD');
    await bench.press('Enter', 'Control+z', 'Control+y', 's');
    await bench.type(next);
    await bench.press('Enter');
    await bench.settled();
    assert.match(
      await bench.current(),
      new RegExp(`, ${next}, man-\\d?PL-(?!OLD).*, (guessed|doubtful)$`),
    );
  });

  test('controls stay put, and a word’s heading stays in view', async () => {
    await page.setViewportSize({ width: 800, height: 480 });
    const box = await bench.button('Accept').boundingBox();
    for (let word = 0; word < 3; word++) {
      await page.getByRole('region', { name: 'Supporting examples' }).waitFor();
      await page
        .getByRole('group', { name: 'Details' })
        .evaluate((own) => void own.scrollTo(0, 999));
      await bench.press(word === 1 ? 'ArrowRight' : 'ArrowLeft');
      assert.deepEqual(await bench.button('Accept').boundingBox(), box);
      const heading = await page.locator('.side h2').boundingBox();
      assert.ok(heading.y > 0 && heading.y < box.y);
      assert.equal(
        await page.getByRole('group', { name: 'Details' }).evaluate((own) => own.scrollTop),
        0,
      );
    }
  });

  test('the keys work after a change of threshold, and the setting lasts', async () => {
    await bench.menu('View', '99%');
    const before = await bench.current();
    await bench.press('ArrowDown');
    assert.notEqual(await bench.current(), before);
    await bench.settled();
    await page.reload();
    await bench.button('View').click();
    assert.equal(
      await page.getByRole('menuitem', { name: '99%' }).getAttribute('aria-current'),
      'true',
    );
    await bench.press('Escape');
  });
});

test('reviews outlast other texts and training, and a plain text’s export opens with them', async () => {
  const bench = await openWorkbench(browser);
  const [a, b] = [
    { name: 'a.txt', content: 'küçük köy' },
    { name: 'b.txt', content: 'كتب الولد الدرس' },
  ];
  await bench.start(CORPUS, a, b);
  await bench.button('a.txt').click();
  await bench.press('g');
  await bench.type('tiny');
  await bench.press('Enter');
  await bench.menu('a.txt', 'b.txt');
  await bench.settled();
  await bench.press('ArrowLeft', 'ArrowLeft', 'ArrowRight');
  assert.match(await bench.current(), /^الولد,/);
  const [first, second] = await Promise.all(
    ['كتب', 'الولد'].map((form) => bench.word(form).boundingBox()),
  );
  assert.ok(second.x < first.x);

  await bench.screen('Project');
  await bench.button('Train again').click();
  await bench.drop(a);
  await bench.screen('Project');
  await bench.button('a.txt').click();
  await bench.settled();
  assert.deepEqual(await bench.occurrences('küçük'), ['küçük, küçük, tiny, reviewed']);
  const file = await bench.exported();
  await bench.drop(file);
  await bench.button(file.name).click();
  await bench.settled();
  assert.deepEqual(await bench.occurrences('küçük'), ['küçük, küçük, tiny, reviewed']);
  assert.match((await bench.occurrences('köy'))[0], /guessed|doubtful/);
  await bench.close();
});

test('each file is read as what it is, with options of its own, or refused by name', async () => {
  const bench = await openWorkbench(browser);
  const { page } = bench;
  const [old, recent, lexicon] = WITH_DATA.skip
    ? [
        {
          name: 'old.db',
          content: Buffer.from('\\ref 1\n\\tx sörö\n\\mb sörö\n\\ge this\n', 'latin1'),
        },
        { name: 'new.txt', content: '\\ref 2\n\\tx sörö\n\\mb sörö\n\\ge this\n' },
        fixture('dictionaries/lexicon.sfm'),
      ]
    : ['toolbox/pemon-shoebox-8bit.db', 'toolbox/pemon-toolbox.txt', 'mdf/daakaka.sfm'].map(
        (path) => dataFile(`formats/${path}`),
      );
  await bench.drop(old, { name: 'paper.pdf', content: '%PDF-1.7\n' });
  await page
    .getByRole('alert')
    .getByText(/^paper\.pdf: This is a PDF/)
    .waitFor();
  const refusal = page.getByRole('alert').filter({ hasText: old.name });
  assert.match(await refusal.textContent(), /line \d+: .* Use “Encoding” under “Reading options”/);
  assert.doesNotMatch(await page.locator('main').textContent(), /--[a-z]/);
  await refusal.getByRole('button', { name: 'Reading options' }).click();
  await page.getByRole('combobox', { name: 'Encoding' }).fill('windows-1252');
  await page.getByRole('region', { name: 'Preview' }).getByText('örö').first().waitFor();
  await bench.inDialog('Read it this way').click();

  await bench.drop(
    recent,
    fixture('formats/story.csv'),
    fixture('dictionaries/lexicon.lift'),
    lexicon,
  );
  await page.getByText('Added 4 files.').waitFor();
  await bench.screen('Project');
  const namesIn = (region) =>
    page.getByRole('region', { name: region }).locator('.link, b').allTextContents();
  assert.deepEqual(await namesIn('Texts'), [old.name, recent.name, 'story.csv']);
  assert.deepEqual(await namesIn('Dictionaries'), ['lexicon.lift', lexicon.name]);
  await bench.button(recent.name).click();
  await page.locator('.interlinear').getByText('sörö').first().waitFor();
  await bench.close();
});
