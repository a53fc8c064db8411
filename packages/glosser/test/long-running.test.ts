import { loadGlosser, mostFrequentGlosser, trainGlosser } from '@glosskit/glosser';
import { covered, type Sentence } from '@glosskit/igt-format';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { glossOne, readSample, sentence } from './helpers.js';

const corpus = readSample('train.txt').slice(0, 60);
const saved = (await trainGlosser(corpus)).save();
const raw = readSample('gold.txt').map((one) => covered(one, { segmentation: true }));
const lesson = () => sentence('Evde kaldı | ev-DA kal-DI | home-INESS stay-AOR');

async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

test('a call that is under way keeps the model from before a lesson', async () => {
  const glosser = loadGlosser(saved);
  const before = await glosser.gloss(raw);
  const stream = glosser.glossStream(raw);
  const first = await stream.next();
  const during = await glosser.gloss(raw, {
    onProgress: ({ stage }) => void (stage === 'Glossing' && glosser.learn(lesson())),
  });
  expect(during).toEqual(before);
  expect([first.value, ...(await collect(stream))]).toEqual(before);

  const taught = loadGlosser(saved);
  taught.learn(lesson());
  expect(await glosser.gloss(raw)).toEqual(await taught.gloss(raw));
  expect(await glosser.gloss(raw)).not.toEqual(before);
});

test.each<[string, (bad: Sentence) => unknown]>([
  ['a translation', (bad) => Object.assign(bad, { translation: 5 })],
  ['a language', (bad) => Object.assign(bad, { languages: { gloss: 1n } })],
  ['a word', (bad) => Object.assign(bad.words, { 1: null })],
  ['a meaning', (bad) => Object.assign(bad.words[1], { meaning: {} })],
  ['a gloss', (bad) => Object.assign(bad.words[1].morphs[1], { gloss: null })],
  ['a boundary', (bad) => Object.assign(bad.words[1].morphs[1], { boundary: '\t' })],
  ['an infix', (bad) => Object.assign(bad.words[1].morphs[1], { infix: { offset: NaN } })],
  ['a line', (bad) => Object.assign(bad.words[1].morphs[0], { lines: { gn: null } })],
  ['a lexeme', (bad) => Object.assign(bad.words[1].morphs[0], { lexeme: { homograph: 2n } })],
])('a lesson with %s of the wrong type is refused, and changes nothing', (_, spoil) => {
  const glosser = loadGlosser(saved);
  glosser.learn(lesson());
  const before = Buffer.from(glosser.save());
  const bad = lesson();
  spoil(bad);
  expect(() => glosser.learn(bad)).toThrow(expect.objectContaining({ code: 'invalid-sentence' }));
  expect(before.equals(glosser.save())).toBe(true);
});

function objectsIn(value: unknown, found = new Set<object>()): Set<object> {
  if (typeof value !== 'object' || value === null) return found;
  for (const inner of Object.values(value)) objectsIn(inner, found);
  return found.add(value);
}

test.each([
  ['the glosser', () => loadGlosser(saved)],
  ['the baseline', () => mostFrequentGlosser(corpus)],
])('the results of %s share no objects with the input', async (_, open) => {
  const input = [
    'evde atı geldi | ev-DA at-I gel-DI | house-LOC ***-ACC ***',
    'evde geldi | ev-DA gel-DI | one two three',
    'bumili | b<um>ili',
  ].map((line) => ({ ...sentence(line), metadata: { source: 'a' }, time: { start: 0, end: 1 } }));
  const given = objectsIn(input);
  expect([...objectsIn(await open().gloss(input))].filter((one) => given.has(one))).toEqual([]);
});

test('changing a result or a lesson afterwards does not change the model', async () => {
  const glosser = loadGlosser(saved);
  const taught = sentence('bumili | b<um>ili | <AV>buy');
  taught.words[0].morphs[0].lexeme = { citationForm: 'bili' };
  glosser.learn(taught);
  const result = await glossOne(glosser, 'bumili');
  const before = structuredClone(result);
  for (const object of objectsIn([result, taught]))
    for (const key of Object.keys(object)) Reflect.set(object, key, 0);
  expect(await glossOne(glosser, 'bumili')).toEqual(before);
});

test('a held glosser and its source do not see each other’s lessons', async () => {
  const glosser = loadGlosser(saved);
  await glosser.held(async (held) => {
    glosser.learn(sentence('zor | zor | anvil'));
    held.learn?.(sentence('wub | wub | oboe'));
    expect((await glossOne(held, 'zor | zor')).gloss).not.toBe('anvil');
  });
  expect([glosser.knowsMorph('zor'), glosser.knowsMorph('wub')]).toEqual([true, false]);
});

test.each([
  ['the glosser', () => loadGlosser(saved)],
  ['the baseline', () => mostFrequentGlosser(corpus)],
])('a loop of short calls to %s lets a timer stop it', async (_, open) => {
  const glosser = open();
  const signal = AbortSignal.timeout(20);
  const loop = async () => {
    for (let i = 0; i < 20_000; i++) await glosser.gloss(raw.slice(0, 1), { signal });
  };
  await expect(loop()).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('a stream reads one window ahead, and glosses each as a call would', async () => {
  const glosser = loadGlosser(saved);
  let read = 0;
  async function* source() {
    for (const one of raw) yield (read++, await Promise.resolve(one));
  }
  const stream = glosser.glossStream(source(), { window: 10 });
  const first = await stream.next();
  expect(read).toBe(10);
  expect([first.value, ...(await collect(stream))].slice(0, 20)).toEqual([
    ...(await glosser.gloss(raw.slice(0, 10))),
    ...(await glosser.gloss(raw.slice(10, 20))),
  ]);
});

test.each([3, 5])('writing what was analysed is glossing, with %i alternatives', async (count) => {
  const glosser = loadGlosser(saved);
  const options = { alternatives: count, examples: 1, corpus };
  const analysed = JSON.parse(JSON.stringify(await glosser.analyse(raw, options)));
  expect(glosser.write(analysed, options)).toEqual(await glosser.gloss(raw, options));
});

test('memory stops growing on new words, and goes with the model', () => {
  const script = fileURLToPath(new URL('heap.js', import.meta.url));
  // A compiler at work in the background would hold on to objects at random.
  const args = ['--expose-gc', '--no-concurrent-recompilation', script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { input: saved });
  expect(stderr.toString()).toBe('');
  const [start, warm, later, dropped] = JSON.parse(stdout.toString()) as number[];
  expect(warm - start).toBeGreaterThan(3);
  expect(later - start).toBeLessThan(30);
  // Compiled code stays.
  expect(dropped - start).toBeLessThan(6);
  expect(later - dropped).toBeGreaterThan(3);
});
