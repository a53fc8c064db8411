import {
  LAYERS,
  mayFollow,
  readLabelledCorpus,
  tagStream,
  tokenize,
  withoutLabels,
} from '@glosskit/codeswitch';
import type { Sentence } from '@glosskit/codeswitch';
import { readTokenizer } from '@glosskit/onnx';
import { combineTaggers, encodeTagging, openTagger } from '@glosskit/token-classifier';
import { fixturePath, readFixture } from '#test/data';

const folder = fixturePath('neural/tagger');
const gold = readLabelledCorpus(readFixture('neural/jopara.txt')).sentences;
const plain = gold.map(withoutLabels);
const pytorch: { ids: number[]; output: number[][] }[] = JSON.parse(
  readFixture('neural/tagger-pytorch.json'),
);
const tagger = await openTagger(folder, { device: 'cpu', threads: 1 });
const tokenizer = await readTokenizer(folder);
afterAll(() => tagger.dispose());

const languages = ({ tokens }: Sentence) => tokens.map(({ language }) => language);

describe('encoding', () => {
  const encode = (options = {}) =>
    encodeTagging({ train: gold, dev: gold }, tokenizer, { maxTokens: 64, ...options });

  test('is what the saved model was trained on', () => {
    expect(encode().dev.map(({ ids }) => ids)).toEqual(pytorch.map(({ ids }) => ids));
  });

  test('takes a bare "es" for a missing code class', () => {
    const [language, , codeClass] = encode().train[12].labels;
    expect(new Set(codeClass)).toEqual(new Set([-100]));
    expect(language).not.toContain(-100);
  });

  test('of one task has one head, and no spans in the other layer', () => {
    const { heads, scheme } = encode({ tasks: ['entity'] }).encoding;
    expect(heads.map(({ name }) => name)).toEqual(['entity']);
    expect(scheme.labels.codeClass).toEqual(['O']);
  });
});

test("each head's labels are PyTorch's", async () => {
  const expected = pytorch.map(({ output }) =>
    output.map((path, head) => path.map((label) => tagger.scheme.labels[LAYERS[head]][label])),
  );
  expect(await tagger.headLabels(plain)).toEqual(expected);
});

test('tags the text that it learnt, with spans and probabilities', async () => {
  const tagged = await tagger.tag(plain);
  expect(tagged.map(languages)).toEqual(gold.map(languages));
  const entities = tagged[3].spans.filter(({ layer }) => layer === 'entity');
  expect(entities.map(({ text, label }) => [text, label])).toEqual([
    ['Pedro', 'per'],
    ['Banco Central', 'org'],
  ]);
  for (const scores of await tagger.score(plain.slice(0, 3))) {
    for (const row of Object.values(scores).flat()) {
      expect(Array.from(row).reduce((sum, each) => sum + each)).toBeCloseTo(1, 4);
    }
  }
});

test('gives valid BIO across the windows of a long text with odd tokens', async () => {
  const long = tokenize(`${gold.map(({ text }) => text).join(' ')} 😀 ${'x'.repeat(400)}`);
  const [[{ tokens }, empty], [heads]] = [
    await tagger.tag([long, tokenize('')]),
    await tagger.headLabels([long]),
  ];
  expect(tokens).toHaveLength(long.tokens.length);
  expect(empty.tokens).toEqual([]);
  for (const labels of heads.slice(1)) {
    expect(labels.filter((label, i) => !mayFollow(labels[i - 1], label))).toEqual([]);
  }
});

test('reads NFD and curly apostrophes like their plain forms', async () => {
  const [plainly, curly] = ["Pedro oñe'ẽ", 'Pedro oñe’ẽ'.normalize('NFD')].map((text) =>
    tokenize(text),
  );
  expect(await tagger.score([curly])).toEqual(await tagger.score([plainly]));
});

test('a model without the language task has no say in language', async () => {
  const spansOnly = {
    ...tagger,
    tasks: ['entity'],
    score: async (sentences: readonly Sentence[]) =>
      (await tagger.score(sentences)).map((scores) => ({
        ...scores,
        language: scores.language.map((row) => Array.from(row, () => 0)),
      })),
  };
  const [[alone], [combined]] = [
    await tagger.tag(plain),
    await combineTaggers([spansOnly, tagger]).tag(plain),
  ];
  expect(combined.tokens[0].confidence?.language).toBeCloseTo(
    alone.tokens[0].confidence?.language ?? NaN,
  );
  expect(() => combineTaggers([spansOnly])).toThrow('cannot tell languages apart');
});

test('streams, and shares no token with its input', async () => {
  const streamed: Sentence[] = [];
  for await (const sentence of tagStream(tagger, plain, { batchSize: 2 })) streamed.push(sentence);
  const labels = (sentences: Sentence[]) =>
    sentences.flatMap(({ tokens }) => tokens.map(({ language }) => language));
  expect(labels(streamed)).toEqual(labels(await tagger.tag(plain)));
  const [{ tokens }] = await tagger.tag(gold);
  expect(tokens.filter((token) => gold[0].tokens.includes(token))).toEqual([]);
});

test('encoding refuses a task that the corpus has no labels for, and too short a window', () => {
  const train = gold.map((sentence) => ({
    ...sentence,
    tokens: sentence.tokens.map(({ entity, ...token }) => token),
  }));
  const encode = (options: object) => () => encodeTagging({ train, dev: [] }, tokenizer, options);
  expect(encode({ tasks: ['entity'] })).toThrow('no labels for the task "entity"');
  expect(encode({ maxTokens: 4 })).toThrow('too short');
});
