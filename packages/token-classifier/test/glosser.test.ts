import {
  covered,
  formatSegmentation,
  formatTiers,
  parseTiers,
  withoutGuesses,
} from '@glosskit/igt-format';
import type { Glosser, Sentence, Word } from '@glosskit/igt-format';
import { trainGlosser, type CrfGlosser } from '@glosskit/glosser';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { readTokenizer } from '@glosskit/onnx';
import { encodeGlossing, ensembleGlossers, openGlosser } from '@glosskit/token-classifier';
import { expectStreamsAndCopies } from '#test/glossers';
import { fixturePath, readFixture } from '#test/data';

const folder = fixturePath('neural/glosser');
const gold = sigmorphon.read(readFixture('neural/glossed.txt')).sentences;
const unglossed = gold.map((sentence) => covered(sentence));
const pytorch: { ids: number[]; output: number[][] }[] = JSON.parse(
  readFixture('neural/glosser-pytorch.json'),
);
const glosser = await openGlosser(folder, { device: 'cpu', threads: 1 });
const tokenizer = await readTokenizer(folder);
afterAll(() => glosser.dispose());

const morphsOf = ({ words }: Sentence) => words.flatMap((word) => word.morphs);
const glossLine = (sentence: Sentence) => formatTiers(sentence).gloss;
const glossOne = async (tiers: Parameters<typeof parseTiers>[0], by: Glosser = glosser) =>
  (await by.gloss([parseTiers(tiers)], { alternatives: 3, minConfidence: 0 }))[0];

describe('encoding', () => {
  const dataset = encodeGlossing({ train: gold, dev: gold }, tokenizer, { maxTokens: 64 });
  const { labels } = dataset.encoding.heads[0];

  test('is what the saved model was trained on', () => {
    expect(dataset.dev.map(({ ids }) => ids)).toEqual(pytorch.map(({ ids }) => ids));
  });

  test('gives a morph that is its own gloss the COPY label', () => {
    const names = dataset.train[1].labels[0].map((label) => labels[label]);
    expect(names).toEqual([null, 'house', 'DAT', 'come', 'PST']);
  });

  test("does not learn from a model's guesses", async () => {
    const train = await glosser.gloss(unglossed);
    expect(() => encodeGlossing({ train, dev: [] }, tokenizer)).toThrow('no glossed morphs');
  });

  test("Node's labels are PyTorch's", async () => {
    const glossed = await glosser.gloss(unglossed);
    glossed.map(morphsOf).forEach((morphs, s) => {
      const expected = pytorch[s].output[0].map((label, m) => labels[label] ?? morphs[m].form);
      expect(morphs.map(({ gloss }) => gloss)).toEqual(expected);
    });
    expect(glossed.map(glossLine)).toEqual(gold.map(glossLine));
  });
});

test("keeps a person's glosses, marks its own, and leaves its input alone", async () => {
  const given = parseTiers({ text: 'eve', segmentation: 'ev-A', gloss: 'dwelling-***' });
  const before = structuredClone(given);
  const [glossed] = await glosser.gloss([given], { alternatives: 3 });
  const [own, guess] = glossed.words[0].morphs;
  expect(own).toEqual({ form: 'ev', boundary: '', gloss: 'dwelling' });
  expect(guess).toMatchObject({
    gloss: 'DAT',
    origin: 'model',
    confidence: glossed.words[0].confidence,
  });
  expect(guess.alternatives).toHaveLength(3);
  expect(glossed.words[0].alternatives?.[0].morphs[1].gloss).toBe('DAT');
  expect(withoutGuesses(glossed)).toEqual(before);
  expect(given).toEqual(before);
});

test('leaves misaligned glosses as they are', async () => {
  const tiers = { text: 'eve geldi', segmentation: 'ev-A gel-DI' };
  expect(glossLine(await glossOne({ ...tiers, gloss: 'one two three' }))).toBe('one two three');
  expect(glossLine(await glossOne({ ...tiers, gloss: 'home ***' }))).toBe('home come-PST');
});

test('abstains below the least confidence', async () => {
  const [glossed] = await glosser.gloss([unglossed[0]], { minConfidence: 1 });
  expect(glossLine(glossed)).toBe('???-??? ???');
});

test('matches NFD, and takes __proto__ for an ordinary morph', async () => {
  const text = 'büyük'.normalize('NFD');
  const [big, odd] = morphsOf(await glossOne({ text: 'a b', segmentation: `${text} __proto__` }));
  expect(big).toMatchObject({ form: text, gloss: 'big' });
  expect(typeof odd.gloss).toBe('string');
  expect([text, '__proto__'].map((form) => glosser.knowsMorph(form))).toEqual([true, false]);
});

test('glosses every morph of a sentence far longer than its window', async () => {
  const segmentation = 'ev-A gel-DI '.repeat(150);
  const translation = 'Ali came home. '.repeat(100);
  const glossed = await glossOne({ text: 'eve geldi '.repeat(150), segmentation, translation });
  const glosses = morphsOf(glossed).map(({ gloss }) => gloss);
  // The tiny model errs at a few positions; labels that had shifted would be wrong at most.
  const right = glosses.filter((gloss, i) => gloss === ['house', 'DAT', 'come', 'PST'][i % 4]);
  expect(glosses.filter(Boolean)).toHaveLength(600);
  expect(right.length).toBeGreaterThan(540);
});

test('segments the raw words that it saw in training', async () => {
  const glossed = await glossOne({ text: 'Ali eve geldi !', translation: 'Ali came home.' });
  expect(glossLine(glossed)).toBe('Ali house-DAT come-PST');
  expect(glossed.words[0].origin).toBe('model');
});

test('reports progress, and stops when aborted', async () => {
  const controller = new AbortController();
  const many = Array.from({ length: 20 }, () => unglossed).flat();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(glosser.gloss(many, options)).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([
  ['alone', glosser],
  ['in an ensemble', ensembleGlossers([glosser, glosser])],
])('%s, it streams, and shares no object with its input', async (_, model) => {
  await expectStreamsAndCopies(model, [...unglossed, gold[0], parseTiers({ text: 'eve !' })]);
});

describe('an ensemble', () => {
  /** Segments every raw word as `ev-A`, and is fairly sure that everything means `X`. */
  const stubborn: Glosser = {
    knowsMorph: (form) => form === 'zzz',
    gloss: async (sentences) =>
      sentences.map((sentence) => ({
        ...sentence,
        words: sentence.words.map((word) => {
          const guess = { gloss: 'X', confidence: 0.8, origin: 'model' as const };
          const raw = word.morphs.length === 0;
          const morphs = raw ? gold[1].words[1].morphs.map(({ gloss, ...m }) => m) : word.morphs;
          return {
            ...word,
            meaning: 'an X',
            meaningOrigin: 'model' as const,
            ...(raw && { origin: 'model' as const, confidence: 0.5 * 0.8 * 0.8 }),
            morphs: morphs.map((morph) => (morph.gloss ? morph : { ...morph, ...guess })),
          };
        }),
      })),
  };

  test('averages probabilities by weight', async () => {
    const tiers = { text: 'eve', segmentation: 'ev-A', gloss: 'dwelling-***' };
    const alone = morphsOf(await glossOne(tiers))[1].confidence ?? NaN;
    const [own, guess] = morphsOf(
      await glossOne(tiers, ensembleGlossers([stubborn, glosser], [3, 1])),
    );
    expect(own).toEqual({ form: 'ev', boundary: '', gloss: 'dwelling' });
    expect(guess.alternatives?.slice(0, 2)).toEqual([
      { gloss: 'X', confidence: expect.closeTo(0.6) },
      { gloss: 'DAT', confidence: expect.closeTo(alone / 4) },
    ]);
  });

  test("glosses its first member's segmentation, and counts that member's doubt", async () => {
    const ensemble = ensembleGlossers([stubborn, glosser], [1, 3]);
    const glossed = await glossOne({ text: 'unseen' }, ensemble);
    const [{ morphs, confidence }] = glossed.words;
    expect(glossLine(glossed)).toBe('house-DAT');
    expect(confidence).toBeCloseTo(morphs.reduce((all, m) => all * (m.confidence ?? NaN), 0.5));
    expect(['zzz', 'ev', 'q'].map((form) => ensemble.knowsMorph(form))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.each([{ text: 'eve' }, { text: 'eve', segmentation: 'ev-A' }])(
    'keeps a guessed meaning only with the glosses that it was guessed for, in %j',
    async (tiers) => {
      const meaningBy = async (weights: number[]) =>
        (await glossOne(tiers, ensembleGlossers([stubborn, glosser], weights))).words[0].meaning;
      expect(await meaningBy([3, 1])).toBe('an X');
      expect(await meaningBy([1, 3])).toBeUndefined();
    },
  );

  test('segments a word that has only a gloss, and fills its gaps', async () => {
    const ensemble = ensembleGlossers([await trainGlosser(gold), glosser]);
    const [own, guess] = morphsOf(await glossOne({ text: 'eve', gloss: 'home-***' }, ensemble));
    expect(own).toEqual({ form: 'ev', boundary: '', gloss: 'home' });
    expect(guess).toMatchObject({ form: 'A', gloss: 'DAT', origin: 'model' });
  });

  describe('with the default glosser', () => {
    const corpus = sigmorphon.read(readFixture('sample/train.txt')).sentences.slice(0, 60);
    const raw = sigmorphon
      .read(readFixture('sample/gold.txt'))
      .sentences.map((sentence) => covered(sentence, { segmentation: true }));
    const segmentationsOf = ({ alternatives = [] }: Word) =>
      new Set(alternatives.map(({ morphs }) => formatSegmentation(morphs)));
    const wordsOf = (sentences: Sentence[]) => sentences.flatMap(({ words }) => words);
    let own: CrfGlosser;
    beforeAll(async () => void (own = await trainGlosser(corpus)));

    test('of one equals that glosser', async () => {
      const options = { alternatives: 8, examples: 1, corpus };
      expect(await ensembleGlossers([own]).gloss(raw, options)).toEqual(
        await own.gloss(raw, options),
      );
    });

    test('lets it segment, wherever it stands, and keeps its other segmentations', async () => {
      const alone = wordsOf(await own.gloss(raw));
      const together = wordsOf(await ensembleGlossers([glosser, own]).gloss(raw));
      const inDoubt = (words: Word[]) => words.filter((word) => segmentationsOf(word).size > 1);
      expect(inDoubt(alone).length).toBeGreaterThan(10);
      expect(inDoubt(together).length).toBeGreaterThan(inDoubt(alone).length / 2);
      const same = together.filter(
        (word, i) => formatSegmentation(word.morphs) === formatSegmentation(alone[i].morphs),
      );
      expect(same.length).toBeGreaterThan(0.9 * alone.length);
    });

    test('lets the others outvote it', async () => {
      const tiers = { text: 'eve', segmentation: 'ev-A' };
      const by = async (weights: number[]) =>
        glossLine(await glossOne(tiers, ensembleGlossers([own, stubborn], weights)));
      expect([await by([3, 1]), await by([1, 3])]).toEqual(['house-DAT', 'X-X']);
    });

    test('learns and forgets', async () => {
      const ensemble = ensembleGlossers([own, glosser]);
      const tiers = { text: 'zurnada', segmentation: 'zurna-DA' };
      const lesson = parseTiers({ ...tiers, gloss: 'shawm-LOC' });
      expect(ensemble.learn?.(lesson)).toBe(1);
      expect(glossLine(await glossOne(tiers, ensemble))).toBe('shawm-LOC');
      ensemble.forget?.(lesson);
      expect(glossLine(await glossOne(tiers, ensemble))).not.toContain('shawm');
    });
  });

  test.each([[[1]], [[1, 0]], [[1, NaN]]])('refuses the weights %j', (weights) => {
    expect(() => ensembleGlossers([stubborn, glosser], weights)).toThrow('do not match');
  });
});
