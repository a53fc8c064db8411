import { readFileSync } from 'node:fs';
import * as codeswitch from '@glosskit/codeswitch';
import { packModel } from '@glosskit/crf/model-file';
import { fixturePath, readFixture } from '#test/data';

const { evaluate, loadTagger, readLabelledCorpus, tokenize, trainTagger, withoutLabels } =
  codeswitch;
const read = (name: string) => readLabelledCorpus(readFixture(`codeswitch/${name}.txt`)).sentences;
const [train, dev] = [read('train'), read('dev-gold')];
const tagger = await trainTagger(train);
const PRESETS = ['default', 'paper-crf', 'baseline'] as const;

test.each(PRESETS)(
  '%s fits a tiny corpus, and is the same once saved and loaded',
  async (preset) => {
    const trained = await trainTagger(train, { preset });
    const scores = evaluate(await trained.tag(train.map(withoutLabels)), train);
    expect(scores.languageId.f1).toBeGreaterThan(0.95);
    expect(scores.namedEntities.f1).toBeGreaterThan(0.8);
    expect(scores.codeClass.f1).toBeGreaterThan(0.8);
    expect(await loadTagger(trained.save()).score(dev)).toEqual(await trained.score(dev));
  },
);

test.each(PRESETS)('%s learns any labels, from as little as one word', async (preset) => {
  const { sentences } = readLabelledCorpus('1\t__proto__\tconstructor\n');
  const trained = loadTagger((await trainTagger(sentences, { preset })).save());
  const [tagged, empty] = await trained.tag([tokenize('toString'), tokenize('')]);
  expect(tagged.tokens).toMatchObject([{ language: 'constructor', entity: 'O', codeClass: 'O' }]);
  expect(empty.spans).toEqual([]);
});

test('raw text gets spans with offsets and confidence', async () => {
  const [{ spans }] = await tagger.tag([tokenize('😍 Che aha  Luque-pe, no tengo tiempo.')]);
  const classed = spans.filter(({ layer }) => layer !== 'language');
  expect(classed).toMatchObject([
    { label: 'loc', text: 'Luque-pe', start: 12, end: 20 },
    { label: 'cc', text: 'no tengo tiempo', start: 22, end: 37 },
  ]);
  for (const { confidence } of classed) expect(confidence).toBeGreaterThan(0.3);
});

test("each layer's probabilities add up to one", async () => {
  const rows = (await tagger.score(dev)).flatMap((scores) =>
    codeswitch.LAYERS.flatMap((layer) => scores[layer]),
  );
  for (const row of rows) expect(Array.from(row).reduce((a, b) => a + b)).toBeCloseTo(1, 6);
});

test('apostrophes, NFD, handles and addresses do not change the scores', async () => {
  const [plain, typed] = await tagger.score([
    tokenize("@USER Mba'éichapa ko'ẽrõ URL"),
    tokenize('@ana Mba’éichapa koꞌẽrõ https://example.org'.normalize('NFD')),
  ]);
  expect(typed).toEqual(plain);
});

test('a word list teaches words that the labelled text lacks', async () => {
  const spanish = train.flatMap(({ tokens }) => tokens.filter(({ language }) => language === 'es'));
  const list = [...spanish.map(({ form }) => form), 'karaoke'].join('\n');
  const informed = await trainTagger(train, { unlabelled: [list] });
  const es = informed.scheme.labels.language.indexOf('es');
  const [listed, unlisted] = await informed.score([
    tokenize('Che karaoke'),
    tokenize('Che karaoki'),
  ]);
  expect(listed.language[1][es]).toBeGreaterThan(2 * unlisted.language[1][es]);
});

test('unlabelled text teaches the class of a name from the company that it keeps', async () => {
  const names = (initial: string) => Array.from('abcdefghij', (letter) => `${initial}${letter}xo`);
  const [people, places] = [
    [...names('P').slice(0, 5), ...names('L').slice(5)],
    [...names('L').slice(0, 5), ...names('P').slice(5)],
  ];
  const labelled = [
    ...people.map((name) => `1\tche\tgn\n2\t${name}\tne-b-per\n`),
    ...places.map((name) => `1\tche\tgn\n2\t${name}\tne-b-loc\n`),
  ];
  const text = [
    ...[...people, 'Mzxo'].map((name) => `karai ${name} he'i`),
    ...[...places, 'Nzxo'].map((name) => `táva ${name} gotyo`),
  ];
  const informed = await trainTagger(readLabelledCorpus(labelled.join('\n')).sentences, {
    unlabelled: [`${text.join('\n')}\n`.repeat(5)],
  });
  const tagged = await loadTagger(informed.save()).tag(
    ['che Mzxo', 'che Nzxo'].map((line) => tokenize(line)),
  );
  expect(tagged.map(({ tokens }) => tokens[1].entity)).toEqual(['B-per', 'B-loc']);
});

test('training is repeatable, reports progress and can be aborted', async () => {
  const shares: number[] = [];
  const again = await trainTagger(train, {
    onProgress: ({ done, total }) => shares.push(done / total),
  });
  expect(again.save()).toEqual(tagger.save());
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);

  const controller = new AbortController();
  const onProgress = () => controller.abort();
  await expect(trainTagger(train, { signal: controller.signal, onProgress })).rejects.toMatchObject(
    { name: 'AbortError' },
  );
});

test('an ensemble averages by label, and ignores a member in a layer that it never learnt', async () => {
  const other = await trainTagger(readLabelledCorpus('1\ta\ten\n').sentences, {
    preset: 'baseline',
  });
  const ensemble = codeswitch.ensembleTaggers([tagger, other], [3, 1]);
  const [[own], [mixed]] = [await tagger.score(dev), await ensemble.score(dev)];
  expect(ensemble.scheme.labels.language).toEqual(['en', ...tagger.scheme.labels.language]);
  expect(mixed.language[0]).toEqual([0.25, ...Array.from(own.language[0], (p) => 0.75 * p)]);
  expect(mixed.entity[0]).toEqual(Array.from(own.entity[0]));
});

test.each([
  [1, 0.7455],
  [2, 0.7167],
])(
  'a model saved in version %i still opens and gives the same answer',
  async (version, confidence) => {
    const saved = loadTagger(readFileSync(fixturePath(`codeswitch/version-${version}.model`)));
    const [tagged] = await saved.tag([tokenize('Ana Duarte oanuncia créditos Luque-pe.')]);
    expect(codeswitch.formatBrackets(tagged)).toBe(
      '[ne:per Ana Duarte] [mix oanuncia] [es:ul créditos] [ne:loc Luque-pe][other .]',
    );
    expect(tagged.tokens[3].confidence?.codeClass).toBeCloseTo(confidence, 3);
  },
);

test.each([
  ['damaged-model', tagger.save().subarray(0, 200)],
  ['damaged-model', packModel({ kind: 'codeswitch', version: 1 }, { preset: 'default' })],
  ['newer-model', packModel({ kind: 'codeswitch', version: 99 }, {})],
])('a %s is refused', (code, file) => {
  expect(() => loadTagger(file)).toThrow(expect.objectContaining({ code }));
});

test('evaluation refuses other text, and text without labels', () => {
  expect(() => evaluate(train, dev)).toThrow('Sentence 1 has 6 tokens, but 7 in the gold.');
  expect(() => evaluate(dev.slice(0, 2), dev)).toThrow('2 sentences, but 8 in the gold');
  expect(() => evaluate(dev.map(withoutLabels), dev)).toThrow('no labels');
});

test('a stream yields each sentence before it reads the next', async () => {
  let read = 0;
  async function* endless() {
    for (;;) yield tokenize(`Che aha ${++read}`);
  }
  let yielded = 0;
  for await (const { tokens } of tagger.stream(endless())) {
    expect([tokens[0].language, read]).toEqual(['gn', ++yielded]);
    if (yielded === 3) break;
  }
  const batched = [];
  for await (const each of codeswitch.tagStream(tagger, dev, { batchSize: 3 })) batched.push(each);
  expect(batched).toEqual(await tagger.tag(dev));
});

test('a loop of short calls lets a timer stop it', async () => {
  const signal = AbortSignal.timeout(1);
  const loop = async () => {
    for (let call = 0; call < 1e6; call++) await tagger.tag([tokenize('Che aha')], { signal });
  };
  await expect(loop()).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('results share no objects with the input', async () => {
  const [once] = await tagger.tag([{ ...tokenize('Che aha'), fields: { speaker: 'ana' } }]);
  const [twice] = await tagger.tag([once]);
  const objectsIn = (value: unknown): unknown[] =>
    typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
  expect(twice).toEqual(once);
  expect(objectsIn(twice).filter((each) => objectsIn(once).includes(each))).toEqual([]);
});

test("a person's label is evidence for the word beside it", async () => {
  const confidence = async (language: string) => {
    const { sentences } = codeswitch.readCorpus(`1\txq\t${language}\n2\taha\n`);
    return (await tagger.tag(sentences))[0].tokens[1].confidence?.language ?? 0;
  };
  expect(await confidence('gn')).toBeGreaterThan(await confidence('es'));
});

test('scores stay the same once the cache of words has turned over', async () => {
  const before = await tagger.score(dev);
  const words = Array.from({ length: 13_000 }, (_, at) => `k${at.toString(36)}`);
  await tagger.score(
    [0, 1, 2].map((part) => tokenize(words.slice(part * 4500, (part + 1) * 4500).join(' '))),
  );
  expect(await tagger.score(dev)).toEqual(before);
});
