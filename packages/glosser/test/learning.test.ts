import {
  crossValidate,
  loadGlosser,
  mostFrequentGlosser,
  newMorphs,
  reviewQueue,
} from '@glosskit/glosser';
import { glossOne, readSample, sentence, trainOnSample } from './helpers.js';

const saved = (await trainOnSample()).save();

test('a correction holds on the next prediction, elsewhere too, and after saving', async () => {
  const glosser = loadGlosser(saved);
  expect(glosser.learn(sentence('Evde kaldı | ev-DA kal-DI | home-INESS stay-PST'))).toBe(2);
  for (const model of [glosser, loadGlosser(glosser.save())]) {
    expect((await glossOne(model, 'Evde kaldı')).gloss).toBe('home-INESS stay-PST');
    expect((await glossOne(model, 'Çocuk evde | çocuk ev-DA')).gloss).toBe('child home-INESS');
  }
});

test('a new stem that was taught is found in other words', async () => {
  const glosser = loadGlosser(saved);
  glosser.learn(sentence('zorpa | zorpa | anvil'));
  expect((await glossOne(glosser, 'zorpalardan')).gloss).toBe('anvil-PL-ABL');
});

test('choosing a known reading in one context leaves other contexts alone', async () => {
  const glosser = loadGlosser(saved);
  glosser.learn(sentence('Evi gördüm | ev-I gör-DI-m | house-3SG.POSS see-PST-1SG'));
  glosser.learn(sentence('Dün evi sattık | dün ev-I sat-DI-k | yesterday house-ACC sell-PST-1PL'));
  expect((await glossOne(glosser, 'Evi gördüm')).gloss).toBe('house-3SG.POSS see-PST-1SG');
  expect((await glossOne(glosser, 'Dün evi sattık')).gloss).toContain('house-ACC');
});

test('learning a sentence again replaces it, and forgetting restores the predictions', async () => {
  const glosser = loadGlosser(saved);
  const before = await glossOne(glosser, 'zorpa zorpalar');
  glosser.learn(sentence('zorpa | zorpa | anvil'));
  glosser.learn(sentence('zorpa | zorpa | hammer'));
  const { words } = await glossOne(glosser, 'zorpalar');
  expect(words[0].morphs[0].gloss).toBe('hammer');
  expect(words[0].morphs[0].alternatives?.map(({ gloss }) => gloss)).not.toContain('anvil');
  glosser.forget(sentence('zorpa'));
  expect(await glossOne(glosser, 'zorpa zorpalar')).toEqual(before);
});

test('guesses are not learnt, and a gloss without segmentation is', async () => {
  const glosser = loadGlosser(saved);
  expect(glosser.learn(await glossOne(glosser, 'zorpalar'))).toBe(0);
  glosser.learn(sentence('zorpalar || anvil-PL'));
  expect((await glossOne(glosser, 'zorpa')).gloss).toBe('anvil');
});

test('the review queue puts frequent, doubtful words first, and new morphs are listed', async () => {
  const glosser = loadGlosser(saved);
  const glossed = await glosser.gloss(
    ['Qwx, geldi | qwx gel-DI', 'wub qwx | wub qwx'].map(sentence),
  );
  expect(
    reviewQueue(glossed)
      .map(({ form }) => form.toLowerCase())
      .slice(0, 2),
  ).toEqual(['qwx', 'wub']);
  expect(newMorphs(glossed, glosser)).toMatchObject([
    { form: 'qwx', count: 2 },
    { form: 'wub', count: 1 },
  ]);
});

test('cross-validation scores held-out sentences beside the baseline', async () => {
  const { words, segmented, raw } = await crossValidate(readSample('train.txt'), { folds: 3 });
  expect(words).toBe(readSample('train.txt').flatMap((one) => one.words).length);
  expect(raw.glosser).toBeGreaterThan(raw.baseline + 0.2);
  expect(segmented?.glosser).toBeGreaterThan(raw.glosser);
  expect(segmented?.glosser).toBeLessThan(0.98);
});

test('the baseline heeds neighbours only if asked', async () => {
  const corpus = ['a x | a x | A one', 'a x | a x | A one', 'b x | b x | B two'].map(sentence);
  expect((await glossOne(mostFrequentGlosser(corpus), 'b x y.')).gloss).toBe('B one y');
  expect((await glossOne(mostFrequentGlosser(corpus, { neighbours: true }), 'b x')).gloss).toBe(
    'B two',
  );
});

test('forgotten morphs do not crowd out the lookalikes of a new one', async () => {
  const glosser = loadGlosser(saved);
  const before = await glossOne(glosser, 'kitabı | kitabo-I');
  const lessons = [...'abcdefghijkl'].map((end) => sentence(`kitabo${end} | kitabo${end} | thing`));
  for (const lesson of lessons) glosser.learn(lesson);
  expect(await glossOne(glosser, 'kitabı | kitabo-I')).not.toEqual(before);
  for (const lesson of lessons) glosser.forget(lesson);
  expect(await glossOne(glosser, 'kitabı | kitabo-I')).toEqual(before);
});

test.each([
  ['cat-3PL', undefined],
  ['sabre-tooths', 'sabre-tooths'],
])('of the whole-word gloss %s, it learns the meaning %s', async (meaning, learnt) => {
  const glosser = loadGlosser(saved);
  const { words, text } = sentence('kediler | kedi-lAr | tiger-PL');
  glosser.learn({ text, words: [{ ...words[0], meaning }] });
  expect((await glossOne(glosser, text)).words[0].meaning).toBe(learnt);
});
