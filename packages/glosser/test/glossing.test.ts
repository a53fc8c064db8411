import { loadGlosser, mostFrequentGlosser, trainGlosser } from '@glosskit/glosser';
import { covered, formatGloss, withoutGuesses } from '@glosskit/igt-format';
import { jsonl } from '@glosskit/igt-format/jsonl';
import { glossAccuracy } from '@glosskit/metrics';
import { readFileSync } from 'node:fs';
import { fixturePath, readFixture } from '#test/data';
import { glossOne, readSample, sentence, trainOnSample } from './helpers.js';

const glosser = await trainOnSample();
const gold = readSample('gold.txt');

test.each([
  ['segmented', false, 0.92],
  ['raw', true, 0.85],
])('it beats the baseline on %s text', async (_, segmentation, least) => {
  const input = gold.map((one) => covered(one, { segmentation }));
  const baseline = await mostFrequentGlosser(readSample('train.txt')).gloss(input);
  const { wordAccuracy } = glossAccuracy(await glosser.gloss(input, { minConfidence: 0 }), gold);
  expect(wordAccuracy).toBeGreaterThan(least);
  expect(wordAccuracy).toBeGreaterThan(glossAccuracy(baseline, gold).wordAccuracy + 0.1);
});

test('context chooses between the glosses of one affix', async () => {
  const owned = await glossOne(glosser, 'Komşunun evi büyük | komşu-In ev-I büyük');
  expect(owned.gloss).toContain('house-3SG.POSS');
  const seen = await glossOne(glosser, 'Evi gördüm | ev-I gör-DI-m || I saw the house.');
  expect(seen.gloss).toBe('house-ACC see-PST-1SG');
});

test('a new stem takes its gloss from the translation, and a name is copied', async () => {
  const { gloss } = await glossOne(
    glosser,
    'Dün Zorbek zürafalar gördü | dün Zorbek zürafa-lAr gör-DI || Yesterday Zorbek saw giraffes.',
  );
  expect(gloss).toBe('yesterday Zorbek giraffe-PL see-PST');
});

test('a doubtful gloss is ??? by default, with the guess among its alternatives', async () => {
  const [{ words }] = await glosser.gloss([sentence('qwxdan | qwx-DAn')]);
  const [stem, suffix] = words[0].morphs;
  expect([stem.gloss, suffix.gloss]).toEqual(['???', 'ABL']);
  const guess = await glossOne(glosser, 'qwxdan | qwx-DAn');
  expect(stem.alternatives?.[0].gloss).toBe(guess.words[0].morphs[0].gloss);
});

test("a person's glosses are kept, even wrong, unknown or misaligned ones", async () => {
  const given = sentence('evde atı okul geldi | ev-DA at-I okul gel-DI | tent-*** ???-ACC a-b ***');
  const before = structuredClone(given);
  const glossed = await glossOne(glosser, given);
  expect(glossed.gloss).toBe('tent-LOC ???-ACC a-b come-PST');
  expect(glossed.words[0].morphs.map((morph) => morph.origin)).toEqual([undefined, 'model']);
  expect(given).toEqual(before);
});

test('a sentence whose gloss line does not align is left alone', async () => {
  const given = sentence('evde geldi | ev-DA gel-DI | one two three');
  expect(await glosser.gloss([given])).toEqual([given]);
});

test('NFD input gets the same glosses and keeps its characters', async () => {
  const line = 'çocuk gördü Zürih | çocuk gör-DI Zürih';
  const [composed, decomposed] = [
    await glossOne(glosser, line),
    await glossOne(glosser, line.normalize('NFD')),
  ];
  expect(decomposed.gloss?.normalize('NFC')).toBe(composed.gloss);
  expect(decomposed.segmentation).toBe('çocuk gör-DI Zürih'.normalize('NFD'));
});

test('a corpus in NFD gets its own spelling of glosses back', async () => {
  const trained = await trainGlosser([sentence('ab | ab | día'.normalize('NFD'))]);
  expect((await glossOne(trained, 'ab | ab')).gloss).toBe('día'.normalize('NFD'));
});

test('names of JavaScript properties are ordinary words', async () => {
  const line = '__proto__ constructor | __proto__ constructor';
  const trained = await trainGlosser([sentence(`${line} | toString __proto__ | constructor`)]);
  expect((await glossOne(loadGlosser(trained.save()), line)).gloss).toBe('toString __proto__');
});

test('a misaligned word does not keep the rest of its sentence from being learnt', async () => {
  const trained = await trainGlosser([sentence('ab cd | a-b c-d | one-2-3 cat-PL')]);
  expect([trained.knowsMorph('c'), trained.knowsMorph('a')]).toEqual([true, false]);
});

test('parts of speech, lexicon links and word meanings carry over', async () => {
  const lexeme = { citationForm: 'ev', homograph: '2' };
  const morphs = [{ form: 'ev', boundary: '' as const, gloss: 'house', partOfSpeech: 'n', lexeme }];
  const trained = await trainGlosser([
    { text: 'ev', words: [{ form: 'ev', morphs, meaning: 'a house' }] },
  ]);
  const { words } = await glossOne(loadGlosser(trained.save()), 'ev');
  expect(words[0]).toMatchObject({ meaning: 'a house', morphs: [{ partOfSpeech: 'n', lexeme }] });

  const own = { text: 'ev', words: [{ form: 'ev', morphs: [], meaning: 'home' }] };
  const glossed = await trained.gloss([own, covered(own)]);
  const reread = jsonl.read(jsonl.write(glossed)).sentences;
  expect(reread.map(({ words }) => words[0].meaning)).toEqual(['home', 'a house']);
  expect(reread.map(withoutGuesses).map(({ words }) => words[0].meaning)).toEqual([
    'home',
    undefined,
  ]);
});

test('a dictionary gives stems, and the translation picks the sense', async () => {
  const dictionary = [{ forms: ['zurnalık'], glosses: ['oboe', 'reed'] }];
  const trained = loadGlosser((await trainGlosser(readSample('train.txt'), { dictionary })).save());
  expect(await glossOne(trained, 'zurnalıktan')).toMatchObject({
    segmentation: 'zurnalık-DAn',
    gloss: 'oboe-ABL',
  });
  expect((await glossOne(trained, 'zurnalıktan ||| From the reed.')).gloss).toBe('reed-ABL');
});

describe('training', () => {
  test.each([[[]], [[sentence('a b | a b')]]])(
    'refuses a corpus without glosses',
    async (corpus) => {
      await expect(trainGlosser(corpus)).rejects.toMatchObject({ code: 'nothing-to-learn' });
    },
  );

  test("ignores a model's guesses", async () => {
    const guessed = await glosser.gloss([sentence('qwxdan | qwx-DAn')], { minConfidence: 0 });
    const trained = await trainGlosser([sentence('ev | ev | house'), ...guessed]);
    expect([trained.knowsMorph('ev'), trained.knowsMorph('qwx')]).toEqual([true, false]);
  });

  test('gives the same bytes for the same seed only', async () => {
    const train = async (seed: number) => (await trainGlosser(gold, { seed })).save();
    expect(await train(5)).toEqual(await train(5));
    expect(await train(5)).not.toEqual(await train(6));
  });

  test('reports progress and can be aborted', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await expect(trainGlosser(gold, options)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('the model file', () => {
  test('loads to the same predictions', async () => {
    const input = gold.map((one) => covered(one, { segmentation: true }));
    expect(await loadGlosser(glosser.save()).gloss(input)).toEqual(await glosser.gloss(input));
  });

  test('is refused when damaged, cut short, newer or something else', () => {
    const bytes = glosser.save();
    const codeOf = (file: Uint8Array) => {
      try {
        return loadGlosser(file);
      } catch (error) {
        return (error as { code: string }).code;
      }
    };
    expect(codeOf(bytes.with(500, bytes[500] ^ 1))).toBe('damaged-model');
    expect(codeOf(bytes.slice(0, -1))).toBe('damaged-model');
    expect(codeOf(bytes.with('GLOSSKIT glosser '.length, '9'.charCodeAt(0)))).toBe('newer-model');
    expect(codeOf(new Uint8Array())).toBe('not-a-model');
  });

  test('of format version 1 still glosses as many words rightly', async () => {
    const saved = loadGlosser(readFileSync(fixturePath('models/glosser-v1.bin')));
    const glossed = await saved.gloss(gold.map((one) => covered(one, { segmentation: true })));
    const then = readFixture('models/glosser-v1.txt')
      .trimEnd()
      .split('\n')
      .flatMap((line) => line.split(' ').slice(0, line.split(' ').length / 2));
    const right = gold.flatMap(({ words }) => words.map(formatGloss));
    const now = glossed.flatMap(({ words }) => words.map(formatGloss));
    const score = (glosses: string[]) => glosses.filter((gloss, i) => gloss === right[i]).length;
    expect([then.length, now.length]).toEqual([right.length, right.length]);
    expect(score(now)).toBeGreaterThanOrEqual(score(then));
  });
});

test('asking for more alternatives only lengthens the lists', async () => {
  const input = gold.map((one) => covered(one, { segmentation: true }));
  const wordsWith = async (alternatives: number) =>
    (await glosser.gloss(input, { alternatives })).flatMap(({ words }) => words);
  const [few, many] = [await wordsWith(3), await wordsWith(10)];
  const shortened = JSON.stringify(many, (key, value) =>
    key === 'alternatives' ? value.slice(0, 1) : value,
  );
  expect(JSON.parse(shortened)).toMatchObject(await wordsWith(1));
  expect(many.some(({ alternatives = [] }) => alternatives.length > 6)).toBe(true);
  many.forEach(({ alternatives = [] }, i) => {
    const confidences = alternatives.map(({ confidence }) => confidence);
    expect(alternatives.slice(0, few[i].alternatives?.length)).toEqual(few[i].alternatives ?? []);
    expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
    expect(confidences.reduce((sum, each) => sum + each, 0)).toBeLessThan(1.001);
  });
});

test('underscores around a new word are part of it', async () => {
  expect((await glossOne(glosser, '__proto__ geldi.')).segmentation).toMatch(/^__proto__ gel-DI/);
});
