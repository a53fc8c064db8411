import { readFileSync } from 'node:fs';
import { mayFollow, readLabelledCorpus, tokenize, withoutLabels } from '@glosskit/codeswitch';
import { readCorpus, withoutGuesses, writeCorpus, type Sentence } from '@glosskit/codeswitch';
import type { Problem } from '@glosskit/core';
import { combineTaggers, openGlosser, openTagger } from '@glosskit/token-classifier';
import { openTokenClassifier } from '@glosskit/token-classifier';
import { fixturePath, readFixture } from '#test/data';
import { exportPath, exportTest, transformersJs } from '#test/hub';
import { readingOf } from '../src/hub/tagger.js';

const onCpu = { device: 'cpu', threads: 1 } as const;
const folder = fixturePath('neural/hub/ner');
const pytorch: { text: string; labels: string[]; confidences: number[]; words: number[] }[] =
  JSON.parse(readFixture('neural/hub/pytorch.json')).ner;
const texts = pytorch.map(({ text }) => text);

const read = (name: string) => readFileSync(`${folder}/${name}`);
const filesWith = (graphs: Record<string, Uint8Array>, config: object = {}) => ({
  'config.json': Buffer.from(
    JSON.stringify({ ...JSON.parse(String(read('config.json'))), ...config }),
  ),
  'tokenizer.json': read('tokenizer.json'),
  'tokenizer_config.json': new Blob([read('tokenizer_config.json')]),
  ...graphs,
});
const fp32 = { 'model.onnx': read('onnx/model.onnx') };

async function expectSameAsTransformersJs(path: string, own: string[]) {
  const theirs = transformersJs<{ word: string; entity: string; score: number }[]>(
    'token-classification',
    path,
    { texts: own, options: { ignore_labels: [] } },
  );
  const classifier = await openTokenClassifier(path, onCpu);
  const ours = await classifier.classify(own);
  await classifier.dispose();
  // Its pipeline leaves out the unknown token, with the other special ones.
  expect(ours.map((tokens) => tokens.filter(({ token }) => token !== ''))).toEqual(
    theirs.map((tokens) =>
      tokens.map(({ word, entity, score }) => ({
        token: word,
        label: entity,
        confidence: expect.closeTo(score, 3),
      })),
    ),
  );
}

test.each([
  ['onnx/', folder],
  ["Optimum's layout, from memory", filesWith(fp32)],
])('a classifier in %s labels subwords as PyTorch does', async (_, source) => {
  const classifier = await openTokenClassifier(source, onCpu);
  expect(classifier.precision).toBe('fp32');
  const classified = await classifier.classify([...texts, '']);
  expect(classified.map((tokens) => tokens.map(({ label }) => label))).toEqual([
    ...pytorch.map(({ labels }) => labels),
    [],
  ]);
  expect(classified[0].map(({ confidence }) => confidence)).toEqual(
    pytorch[0].confidences.map((p) => expect.closeTo(p, 3)),
  );
});

test('it labels as Transformers.js does', () => expectSameAsTransformersJs(folder, texts));

test.each(['onnx/model_quantized.onnx', 'model_int8.onnx'])(
  '%s is found, and its labels do not depend on the other texts',
  async (name) => {
    const files = filesWith({ [name]: read('onnx/model_quantized.onnx') });
    const classifier = await openTokenClassifier(files, onCpu);
    expect(classifier.precision).toBe('int8');
    const [alone] = await classifier.classify([texts[1]]);
    expect((await classifier.classify(texts))[1]).toEqual(alone);
  },
);

test('a text longer than the model has positions gets a label for every subword', async () => {
  const classifier = await openTokenClassifier(folder, onCpu);
  const [long] = await classifier.classify([`${texts[0]} `.repeat(40)]);
  expect(long).toHaveLength(40 * pytorch[0].labels.length);
});

test("as a tagger it gives a word its first subword's label, and valid spans", async () => {
  const tagger = await openTagger(folder, onCpu);
  const sentence = tokenize(texts[0]);
  const { labels, words } = pytorch[0];
  const firsts = labels.filter((_, i) => words[i] !== words[i - 1]);
  expect(await tagger.headLabels([sentence])).toEqual([[firsts]]);
  const [{ tokens }] = await tagger.tag([sentence]);
  expect(tokens.every(({ entity }, i) => mayFollow(tokens[i - 1]?.entity, entity))).toBe(true);
  expect(tokens.some(({ entity }) => entity !== 'O')).toBe(true);
});

describe('a model of entities', () => {
  const open = () => openTagger(folder, onCpu);
  const entitiesOf = ({ tokens }: Sentence) => tokens.map(({ entity }) => entity);
  const given = (languageAt: (place: number) => string): Sentence => {
    const { text, tokens } = tokenize(texts[0]);
    return { text, tokens: tokens.map((token, at) => ({ ...token, language: languageAt(at) })) };
  };

  test.each(['gua-spa', 'columns', 'conllu', 'csv'] as const)('keeps them in %s', async (to) => {
    const tagged = await (await open()).tag(texts.map((text) => tokenize(text)));
    const problems: Problem[] = [];
    const corpus = { format: to, sentences: [], problems: [] };
    const written = writeCorpus(corpus, tagged, { onProblem: (each) => problems.push(each) });
    const shown = (sentences: Sentence[]) =>
      sentences.flatMap(({ tokens }) =>
        tokens.map(({ language, entity = 'O' }) => `${language} ${entity.toUpperCase()}`),
      );
    expect(problems).toEqual([]);
    expect(shown(readCorpus(written, { from: to }).sentences)).toEqual(shown(tagged));
    expect(new Set(shown(tagged).map((each) => each.slice(0, 3)))).toEqual(new Set(['_ O', 'ne ']));
  });

  test.each([1, 2])('adds them to words that have a language, with %i members', async (count) => {
    const one = await open();
    const tagger = count === 1 ? one : combineTaggers([one, one]);
    const [bare, labelled] = await tagger.tag([tokenize(texts[0]), given(() => 'en')]);
    expect(entitiesOf(labelled)).toEqual(entitiesOf(bare));
    expect(withoutGuesses(labelled).tokens).toEqual(given(() => 'en').tokens);
    expect(labelled.spans.filter(({ layer }) => layer === 'language')).toMatchObject([
      { label: 'en' },
    ]);
  });

  test('gives each word the label that the model likes best, where spans allow it', async () => {
    const id2label = { ...['O', 'B-A', 'B-B', 'B-C', 'B-D', 'B-E', 'B-F'] };
    const tagger = await openTagger(filesWith(fp32, { id2label }), onCpu);
    const sentences = readLabelledCorpus(readFixture('neural/jopara.txt')).sentences.map(
      withoutLabels,
    );
    const tagged = await tagger.tag(sentences);
    expect(tagged.map((sentence) => [entitiesOf(sentence)])).toEqual(
      await tagger.headLabels(sentences),
    );
    const [{ confidence }] = tagged[0].tokens;
    expect(confidence?.language).toBe(confidence?.entity);
  });

  test('follows a sentence that marks its names', async () => {
    const [{ tokens }] = await (await open()).tag([given((at) => (at === 1 ? 'ne' : 'en'))]);
    expect(tokens.flatMap(({ entity }, at) => (entity === 'O' ? [] : at))).toEqual([1]);
  });
});

test('labels that are not spans are languages', async () => {
  const id2label = { ...['gn', 'es', 'en', 'mix', 'ne', 'other', 'unk'] };
  const tagger = await openTagger(filesWith(fp32, { id2label }), onCpu);
  const sentences = [tokenize(texts[0])];
  const [[own]] = await tagger.headLabels(sentences);
  expect((await tagger.tag(sentences))[0].tokens.map(({ language }) => language)).toEqual(own);
});

test('IOBES and IO labels become BIO', () => {
  const iobes = readingOf(['S-X', 'O', 'E-X', 'B-X', 'I-X']);
  expect(iobes.labels).toEqual(['O', 'B-X', 'I-X']);
  expect(iobes.probabilities(Float32Array.of(1, 2, 4, 8, 16))).toEqual(Float32Array.of(2, 9, 20));
  const [, start, inside] = Array.from(
    readingOf(['O', 'I-X']).probabilities(Float32Array.of(0, 1)),
  );
  expect(start).toBeCloseTo(inside, 2);
  expect(start).toBeLessThan(inside);
});

test("in an ensemble it votes on entities, in the other's spelling, and not on language", async () => {
  const own = await openTagger(fixturePath('neural/tagger'), onCpu);
  const both = combineTaggers([own, await openTagger(folder, onCpu)]);
  expect(both.scheme.labels.language).toEqual(own.scheme.labels.language);
  expect(both.scheme.labels.entity).toEqual(expect.arrayContaining(['B-loc', 'B-MISC']));
  expect(both.scheme.labels.entity).not.toContain('B-LOC');
  expect(both.scheme.states.filter(({ entity }) => entity === 'B-MISC')).toMatchObject([
    { language: 'ne' },
  ]);
  const sentences = readLabelledCorpus(readFixture('neural/jopara.txt')).sentences.map(
    withoutLabels,
  );
  const [[alone], [together]] = [await own.score(sentences), await both.score(sentences)];
  expect(Array.from(together.language[0])).toEqual(
    Array.from(alone.language[0], (p) => expect.closeTo(p, 4)),
  );
  expect(together.entity[0][both.scheme.labels.entity.indexOf('B-MISC')]).toBeGreaterThan(0);
  expect(await both.tag(sentences)).toHaveLength(sentences.length);
});

test.each([
  ['no graph', filesWith({}), {}, 'finetune convert'],
  ['another task', filesWith(fp32, { architectures: ['BertForMaskedLM'] }), {}, 'BertForMaskedLM'],
  ['no labels', filesWith(fp32, { id2label: undefined }), {}, 'id2label'],
  ['too few labels', filesWith(fp32, { id2label: { 0: 'O' } }), {}, 'scores'],
  ['no such precision', filesWith(fp32), { precision: 'fp16' as const }, 'no fp16 graphs'],
])('a folder with %s is refused, with the cause', async (_, files, options, cause) => {
  const failure = await openTokenClassifier(files, { ...onCpu, ...options })
    .then((classifier) => classifier.classify(texts))
    .catch((error: unknown) => error);
  expect(JSON.stringify(failure)).toContain(cause);
});

test('a tagger is not taken for a glosser', async () => {
  await expect(openGlosser(folder)).rejects.toMatchObject({ code: 'wrong-model' });
});

exportTest('dslim/bert-base-NER gives the labels of Transformers.js', async () => {
  const path = exportPath('bert-base-NER');
  const sentences = [
    'My name is Wolfgang and I live in Berlin.',
    "María Fernández didn't leave Asunción until the United Nations' envoy arrived (on 3 May).",
    'Shares of Siemens AG fell in Frankfurt, while the Japanese yen rose.',
    'nothing here has a name',
    ...readLabelledCorpus(readFixture('neural/jopara.txt')).sentences.map(({ text }) => text),
  ];
  await expectSameAsTransformersJs(path, sentences);
  const tagger = await openTagger(path, onCpu);
  const [{ spans }] = await tagger.tag([tokenize(sentences[0])]);
  expect(spans.filter(({ layer }) => layer === 'entity')).toMatchObject([
    { label: 'PER', text: 'Wolfgang' },
    { label: 'LOC', text: 'Berlin' },
  ]);
  await tagger.dispose();
});
