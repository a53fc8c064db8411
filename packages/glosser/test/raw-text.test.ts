import { trainGlosser } from '@glosskit/glosser';
import { covered, formatGloss, parseTiers, type Sentence } from '@glosskit/igt-format';
import { glossAccuracy } from '@glosskit/metrics';
import fc from 'fast-check';
import { glossOne, readSample, sentence, trainOnSample } from './helpers.js';

const glosser = await trainOnSample();
const thrice = (...lines: string[]) => [...lines, ...lines, ...lines].map(sentence);

test('a new word gets underlying forms, without its capital and punctuation', async () => {
  expect(await glossOne(glosser, 'Kitaplarımızdan!')).toMatchObject({
    segmentation: 'kitap-lAr-ImIz-DAn',
    gloss: 'book-PL-1PL.POSS-ABL',
    words: [{ form: 'Kitaplarımızdan!', origin: 'model' }],
  });
});

test('an unknown stem still gets its affixes glossed', async () => {
  const [{ words }] = await glosser.gloss([sentence('zorpadan')]);
  expect(formatGloss(words[0])).toBe('???-ABL');
});

test('a new stem is not taken for the affix that is spelt like it', async () => {
  expect((await glossOne(glosser, 'atı')).segmentation).toBe('at-I');
});

test("a person's segmentation and whole-word gloss constrain the rest", async () => {
  const glossed = await glossOne(
    glosser,
    'atı evde geldi | *** evd-e *** | horse-3SG.POSS *** ***-PST',
  );
  expect(glossed.segmentation).toBe('at-I evd-e gel-DI');
  expect(glossed.gloss).toMatch(/^horse-3SG.POSS \S+ come-PST$/);
});

test.each(['home-PL-LOC', 'house-PL-INESS'])(
  'a new gloss, %s, keeps the known morphs',
  async (gloss) => {
    expect(await glossOne(glosser, `evlerde || ${gloss}`)).toMatchObject({
      segmentation: 'ev-lAr-DA',
      gloss,
    });
  },
);

test('alternatives are ranked, and cite the training sentences that support them', async () => {
  const corpus = readSample('train.txt');
  const { words } = await glossOne(glosser, 'evi', { alternatives: 4, examples: 2, corpus });
  const alternatives = words[0].alternatives ?? [];
  expect(alternatives.slice(0, 2).map(formatGloss).sort()).toEqual(['house-3SG.POSS', 'house-ACC']);
  const confidences = alternatives.map(({ confidence }) => confidence);
  expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
  expect(words[0].confidence).toBe(confidences[0]);
  const texts = corpus.map(({ text }) => text);
  for (const { examples = [] } of alternatives.slice(0, 2)) {
    expect(examples.length).toBeGreaterThan(0);
    for (const { text } of examples) expect(texts).toContain(text);
  }
});

test('punctuation is split off only where the corpus does so and the words are provisional', async () => {
  const spaced = await trainGlosser(thrice("ka'u mi , ta' . | ka'u mi , ta' . | dog go , home ."));
  const plain = { ...sentence("ka'u mi, ta'."), provisionalWords: true };
  expect((await glossOne(spaced, plain)).gloss).toBe('dog go , home .');
  expect((await glossOne(spaced, "ka'u mi, ta'.")).gloss).toBe('dog go home');
  expect((await glossOne(glosser, { ...sentence('Geldi.'), provisionalWords: true })).gloss).toBe(
    'come-PST',
  );
});

test('clitics and infixes keep their boundaries in new words', async () => {
  const trained = await trainGlosser(
    thrice(
      'bumili | b<um>ili | <AF>buy',
      'kumain | k<um>ain | <AF>eat',
      'sulat | sulat | write',
      'bahayko asoko | bahay=ko aso=ko | house=1SG dog=1SG',
    ),
  );
  expect(await glossOne(trained, 'sumulat sulatko')).toMatchObject({
    segmentation: 's<um>ulat sulat=ko',
    gloss: '<AF>write write=1SG',
  });
});

test('a corpus without segmentation has its morphs induced', async () => {
  const unsegmented = ({ text, translation, words }: Sentence) =>
    parseTiers({ text, translation, gloss: words.map(formatGloss).join(' ') });
  const trained = await trainGlosser(readSample('train.txt').map(unsegmented));
  expect(await glossOne(trained, 'kitaptan')).toMatchObject({
    segmentation: 'kitap-tan',
    gloss: 'book-ABL',
  });
  const gold = readSample('gold.txt').map(unsegmented);
  const predicted = await trained.gloss(
    gold.map((one) => covered(one)),
    { minConfidence: 0 },
  );
  expect(glossAccuracy(predicted, gold).wordAccuracy).toBeGreaterThan(0.75);
});

test('a long sentence is glossed whole, and one past the limits is refused', async () => {
  const { words } = await glossOne(glosser, 'evde geldi '.repeat(1000));
  expect(words.map(formatGloss)).toEqual(Array(1000).fill(['house-LOC', 'come-PST']).flat());
  for (const text of ['ev '.repeat(10_000), 'a'.repeat(1000)]) {
    await expect(glossOne(glosser, text)).rejects.toMatchObject({ code: 'too-large' });
  }
});

const token = fc.oneof(
  fc.constantFrom('evde', 'Atı', 'geldi.', '-', '"', '1977', 'a-b', '=', '<x>', '***'),
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 8 }).filter((text) => !/\s/.test(text)),
);

test('any raw text comes back with a gloss for every morph and probabilities in range', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(token, { minLength: 1, maxLength: 6 }), async (tokens) => {
      const glossed = await glossOne(glosser, parseTiers({ text: tokens.join(' ') }));
      expect(glossed.words.map(({ form }) => form)).toEqual(tokens);
      for (const { morphs, confidence = 0, alternatives = [] } of glossed.words) {
        for (const morph of morphs) expect(morph.gloss).toBeDefined();
        expect(confidence).toBeGreaterThanOrEqual(0);
        expect(alternatives.reduce((sum, one) => sum + one.confidence, 0)).toBeLessThan(1.001);
      }
      const reread = parseTiers(glossed);
      expect(reread.unalignedGloss).toBeUndefined();
      expect(reread.words.filter((word) => word.gloss !== undefined)).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test('any small corpus trains', async () => {
  const word = fc.tuple(token, fc.option(token), fc.option(token));
  const corpus = fc.array(fc.array(word, { minLength: 1, maxLength: 4 }), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(corpus, async (rows) => {
      const sentences = rows.map((words) => {
        const [text, segmentation, gloss] = [0, 1, 2].map((tier) =>
          words.map((tiers) => tiers[tier] ?? '***').join(' '),
        );
        return parseTiers({ text, segmentation, gloss });
      });
      const trained = await trainGlosser([...sentences, sentence('zzq | zzq | sleep')]);
      const glossed = await trained.gloss(
        sentences.map((one) => covered(one, { segmentation: true })),
      );
      for (const { confidence } of glossed.flatMap(({ words }) => words))
        expect(confidence).not.toBeNaN();
      expect(trained.knowsMorph('zzq')).toBe(true);
    }),
    { numRuns: 60 },
  );
});

test('a bracket that the corpus has only as a word is no morph of another word', async () => {
  const glosser = await trainGlosser(
    [
      '( evde ) | ( ev-de ) | ( home-LOC )',
      '( okulda ) | ( okul-da ) | ( school-LOC )',
      '(kapıda) | (kapı-da) | (door-LOC)',
      '(yolda) | (yol-da) | (road-LOC)',
    ].map(sentence),
  );
  const { words } = await glossOne(glosser, '(okulde)');
  expect(words[0].morphs.length).toBeGreaterThan(0);
  expect(words[0].morphs.filter(({ form }) => /^[()]$/.test(form))).toEqual([]);
});

test('a bracket is no new stem, in a corpus that keeps brackets on its morphs', async () => {
  const glosser = await trainGlosser(
    thrice('(kapıda) | (kapı-da) | (door-LOC)', 'evler | ev-ler | home-PL', 'okul | okul | school'),
  );
  const { words } = await glossOne(glosser, '(ev-okul)', { alternatives: 6 });
  const forms = words[0].alternatives?.flatMap(({ morphs }) => morphs.map(({ form }) => form));
  expect(forms).not.toHaveLength(0);
  expect(forms?.filter((form) => /^[()]$/.test(form))).toEqual([]);
});

test('a spelling that joins two changes of a morph is taken for that morph', async () => {
  const glosser = await trainGlosser(
    thrice(
      'okuldan | okul-DAn | school-ABL',
      'evden | ev-DAn | home-ABL',
      'köpekten | köpek-DAn | dog-ABL',
      'kitap | kitap | book',
    ),
  );
  expect(await glossOne(glosser, 'kitaptan')).toMatchObject({
    segmentation: 'kitap-DAn',
    gloss: 'book-ABL',
  });
});
