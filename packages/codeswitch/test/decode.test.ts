import * as codeswitch from '@glosskit/codeswitch';
import fc from 'fast-check';
import { readFixture } from '#test/data';

const { decodeLayers, perLayer, tokenize } = codeswitch;
const { sentences } = codeswitch.readLabelledCorpus(readFixture('codeswitch/train.txt'));
const scheme = codeswitch.learnScheme(sentences);

test('whatever the scores, the layers are valid BIO and agree', () => {
  const probability = fc.oneof(fc.constant(0), fc.double({ min: 0, max: 1, noNaN: true }));
  const row = fc.array(probability, { minLength: 7, maxLength: 7 });
  const rows = fc.array(fc.record(perLayer(() => row)), { maxLength: 8 });
  fc.assert(
    fc.property(rows, (drawn) => {
      const scores = perLayer((layer) => drawn.map((each) => each[layer]));
      const { tokens } = decodeLayers(tokenize('a '.repeat(drawn.length)), scores, scheme);
      expect(tokens).toHaveLength(drawn.length);
      tokens.forEach((token, at) => {
        expect(token.entity !== 'O').toBe(token.language === 'ne');
        expect(token.codeClass !== 'O').toBe(token.language === 'es');
        for (const layer of codeswitch.SPAN_LAYERS) {
          if (token[layer][0] === 'I')
            expect(tokens[at - 1][layer].slice(1)).toBe(token[layer].slice(1));
        }
      });
    }),
  );
});

test("a person's labels are kept, even unknown ones, and the gaps are filled to agree", () => {
  const [sentence] = codeswitch.readCorpus('1\ta\tes\n2\tb\tes-i-ul\n3\tc\tpt\n4\td').sentences;
  const scores = perLayer((layer) =>
    sentence.tokens.map(() =>
      scheme.labels[layer].map((label) => (/^(gn|O)$/.test(label) ? 0.9 : 0.01)),
    ),
  );
  const { tokens, spans } = decodeLayers(sentence, scores, scheme);
  expect(tokens.map((token) => `${token.language} ${token.codeClass}`)).toEqual([
    'es B-ul',
    'es I-ul',
    'pt O',
    'gn O',
  ]);
  expect(tokens.map((token) => token.confidence?.language)).toEqual([
    undefined,
    undefined,
    undefined,
    0.9,
  ]);
  expect(spans.at(-1)).toEqual({
    layer: 'codeClass',
    label: 'ul',
    text: 'a b',
    start: 0,
    end: 3,
    from: 0,
    to: 2,
    confidence: 0.01,
  });
});

test('a large scheme stays valid BIO where every likely label is an I', () => {
  const rows = Array.from({ length: 40 }, (_, index) => `1\ta\tne-b-c${index}\n`);
  const large = codeswitch.learnScheme(codeswitch.readCorpus(rows.join('\n')).sentences);
  const scores = perLayer((layer) => [
    large.labels[layer].map((label) => (label[0] === 'B' ? 0 : 1)),
  ]);
  expect(decodeLayers(tokenize('a'), scores, large).tokens[0].entity).toMatch(/^B-/);
});

describe('from a model that scores whole entities', () => {
  const scores = {
    ...perLayer((layer) => [0, 1, 2].map(() => scheme.labels[layer].map(() => 0.2))),
    entities: [
      { from: 0, to: 3, label: 'org', probability: 0.45 },
      { from: 0, to: 1, label: 'per', probability: 0.35 },
      { from: 2, to: 3, label: 'loc', probability: 0.35 },
    ],
  };
  const entitiesOf = (rows: string, entities = scores.entities) =>
    decodeLayers(
      codeswitch.readCorpus(rows).sentences[0],
      { ...scores, entities },
      scheme,
    ).tokens.map(({ entity }) => entity);
  const unlabelled = '1\ta\n2\tb\n3\tc';

  test('the most promising of overlapping guesses is taken whole', () => {
    expect(entitiesOf(unlabelled)).toEqual(['B-org', 'I-org', 'I-org']);
    expect(entitiesOf(unlabelled, scores.entities.slice(1))).toEqual(['B-per', 'O', 'B-loc']);
  });

  test('a guess that is seldom right is not made', () => {
    const unlikely = [{ from: 0, to: 2, label: 'per', probability: 0.1 }];
    expect(entitiesOf(unlabelled, unlikely)).toEqual(['O', 'O', 'O']);
  });

  test.each(['1\ta\tne-b-loc\n2\tb\n3\tc', '1\ta\n2\tb\tne-i-loc\n3\tc'])(
    "a person's class for one token goes for the whole name, in %j",
    (rows) => expect(entitiesOf(rows)).toEqual(['B-loc', 'I-loc', 'I-loc']),
  );

  test("a person's label overrules a guess, and the rest stays valid BIO", () => {
    const [first, second, third] = entitiesOf('1\ta\n2\tb\tgn\n3\tc');
    expect([first, second]).toEqual(['B-org', 'O']);
    expect(third).not.toMatch(/^I/);
  });
});
