import { loadGlosser, readModelTexts, trainGlosser } from '@glosskit/glosser';
import { readFileSync } from 'node:fs';
import { fixturePath } from '#test/data';
import { glossOne, readSample, sentence } from './helpers.js';

const corpus = readSample('train.txt').slice(0, 40);
const lesson = sentence('Evde uyudu | ev-DA uyu-DI | home-INESS sleep-PST | She slept at home.');
const saved = (await trainGlosser(corpus)).save();
const holds = (bytes: Uint8Array, text = '') => Buffer.from(bytes).includes(text);
const isSame = (a: Uint8Array, b: Uint8Array) => Buffer.from(a).equals(b);
const citations = async (bytes: Uint8Array, options = {}) => {
  const { words } = await glossOne(loadGlosser(bytes), 'Evde', { examples: 2, ...options });
  return words[0].alternatives?.[0].examples?.map(({ text }) => text);
};

test('a model holds no sentence or translation, trained or taught', async () => {
  const glosser = loadGlosser(saved);
  glosser.learn(lesson);
  const bytes = glosser.save();
  const lines = [...corpus, lesson].flatMap(({ text, translation }) => [text, translation]);
  expect(lines.filter((line) => holds(bytes, line))).toEqual([]);
  expect(readModelTexts(bytes)).toBeUndefined();
  expect(await citations(bytes)).toEqual([]);
  expect(await citations(bytes, { corpus: [lesson] })).toEqual([lesson.text]);
});

test('it keeps them on request, and can be saved without them after all', async () => {
  const glosser = await trainGlosser(corpus, { keepTexts: true });
  glosser.learn(lesson);
  const bytes = glosser.save();
  expect([holds(bytes, corpus[0].text), holds(bytes, lesson.translation)]).toEqual([true, true]);
  expect(await citations(bytes)).toEqual([lesson.text]);

  const plain = loadGlosser(saved);
  plain.learn(lesson);
  expect(isSame(glosser.save({ keepTexts: false }), plain.save())).toBe(true);
});

test('lessons that are forgotten, in any order and after saving, leave the file as it was', () => {
  const lessons = readSample('train.txt').slice(40, 70);
  const taught = loadGlosser(saved);
  for (const one of lessons.slice(0, 5)) taught.learn(one);
  const afterFive = taught.save();
  for (const one of lessons.slice(5)) taught.learn(one);

  const glosser = loadGlosser(taught.save());
  for (const one of lessons.slice(5).reverse()) glosser.forget(one);
  const tables = (bytes: Uint8Array) => Buffer.from(bytes).toString().split('\n')[1];
  expect(tables(glosser.save())).toBe(tables(afterFive));
  for (const one of lessons.slice(0, 5)) glosser.forget(one);
  expect(isSame(glosser.save(), saved)).toBe(true);
});

test('a loaded model does not depend on the bytes that it was given', async () => {
  const bytes = new Uint8Array(saved.length + 1).subarray(1);
  bytes.set(saved);
  const glosser = loadGlosser(bytes);
  bytes.fill(0);
  expect(await glossOne(glosser, 'evlerde')).toEqual(await glossOne(loadGlosser(saved), 'evlerde'));
});

test('format 1 opens whole: its sentences, dictionary and lessons', async () => {
  const old = readFileSync(fixturePath('models/glosser-v1-taught.bin'));
  const upgraded = loadGlosser(old).save();
  expect(readModelTexts(upgraded)).toEqual(readModelTexts(old));
  expect(readModelTexts(old)?.sentences.map(({ text }) => text)).toEqual(
    corpus.map(({ text }) => text),
  );

  const glosser = loadGlosser(upgraded);
  const texts = ['Evde kaldı', 'örs', 'zurnalıktan', 'tokmak'];
  const glossed = await Promise.all(texts.map((text) => glossOne(glosser, text)));
  expect(glossed.map(({ gloss }) => gloss)).toEqual([
    'home-INESS stay-PST',
    'anvil',
    'oboe-ABL',
    'mallet',
  ]);
  glosser.forget(sentence('örs'));
  expect(glosser.knowsMorph('örs')).toBe(false);
});
