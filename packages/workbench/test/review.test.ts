import { formatGloss, isGuessed, parseTiers, parseWord } from '@glosskit/igt-format';
import type { Sentence } from '@glosskit/igt-format';
import { readFixture } from '#test/data';
import { Engine } from '../src/engine/engine.js';
import { retype } from '../src/review/retype.js';
import { Review } from '../src/review/review.js';

let model: Blob;

beforeAll(async () => {
  const corpus = new File([readFixture('sample/train.txt')], 'train.txt');
  model = new Blob([(await new Engine().train([corpus], {})).bytes]);
});

async function reviewOf(...lines: (string | Sentence)[]) {
  const engine = new Engine();
  await engine.load(model, 'model');
  const sentences = lines.map((own) => (typeof own === 'string' ? parseTiers({ text: own }) : own));
  const review = new Review(sentences, engine);
  await review.draft.settled();
  /** Each sentence's first word, with a star if it is a guess. */
  const firstWords = async () => {
    await review.draft.settled();
    return review.draft.state.shown.map(
      ({ words: [word] }) => formatGloss(word) + (isGuessed(word) ? '*' : ''),
    );
  };
  return { review, firstWords };
}

const morphsOf = (segmentation: string, gloss?: string) =>
  parseWord('', segmentation, gloss).morphs;

test('a correction reaches other occurrences and other forms of its stem, until it is undone', async () => {
  const { review, firstWords } = await reviewOf('Tavuk geldi.', 'tavuk yok', 'Tavuklar uyudu.');
  const before = await firstWords();
  review.analyse(morphsOf('tavuk', 'hen'));
  expect(await firstWords()).toEqual(['hen', 'hen*', 'hen-PL*']);
  review.undo();
  expect(await firstWords()).toEqual(before);
  review.redo();
  expect(await firstWords()).toEqual(['hen', 'hen*', 'hen-PL*']);
});

test('applying everywhere leaves what a person gave, and is one step to undo', async () => {
  const { review, firstWords } = await reviewOf(
    'Yazı sevdi.',
    'yazı, bekledi',
    parseTiers({ text: 'yazı okudu', segmentation: 'yazı oku-DI', gloss: 'text read-PST' }),
    parseTiers({ text: 'yazı gördü', segmentation: 'yazı gör-DI' }),
  );
  review.analyse(morphsOf('yaz-I', 'summer-ACC'), { everywhere: true });
  expect(await firstWords()).toEqual(['summer-ACC', 'summer-ACC', 'text', 'text*']);
  review.undo();
  expect((await firstWords()).map((gloss) => gloss.endsWith('*'))).toEqual([
    true,
    true,
    false,
    true,
  ]);
});

test('a segmentation alone is kept, and the model glosses it', async () => {
  const { review, firstWords } = await reviewOf('Evde ekmek var.');
  review.analyse(morphsOf('ev-DAn'));
  expect(await firstWords()).toEqual(['house-ABL*']);
});

test('a guess that is on its way does not overwrite a newer correction', async () => {
  const { review, firstWords } = await reviewOf('Tavuk geldi.');
  for (const gloss of ['hen', 'chicken', 'fowl']) {
    review.analyse(morphsOf('tavuk', gloss));
    for (let turn = 0; turn < 8; turn++) {
      await Promise.resolve();
      expect(review.word && formatGloss(review.word)).toBe(gloss);
    }
  }
  expect(await firstWords()).toEqual(['fowl']);
});

test("a person's gloss of the whole word survives a correction", async () => {
  const words = [{ form: 'evde', morphs: [], meaning: 'at home' }];
  const { review } = await reviewOf({ text: 'evde', words });
  review.analyse(morphsOf('ev-DA', 'home-LOC'));
  expect(review.draft.given[0].words[0].meaning).toBe('at home');
});

test('moving skips punctuation, and the search for doubt goes round the text', async () => {
  const { review } = await reviewOf('Xqz geldi .', '« Ali geldi »');
  const forms = [
    () => review.moveWord(1),
    () => review.moveWord(1),
    () => review.moveToDoubtful(1),
  ];
  expect(forms.map((move) => (move(), review.word?.form))).toEqual(['geldi', 'Ali', 'Xqz']);
});

test('a word is explained by examples from the corpus', async () => {
  const { review } = await reviewOf('Bahçede kedi var.');
  const [best] = await review.explain();
  expect(best.examples).toContainEqual(
    expect.objectContaining({ text: 'Çocuklar bahçede oynuyorlar.', gloss: 'garden-LOC' }),
  );
});

describe('retyping', () => {
  const word = parseWord('evi', 'ev-I', 'house-ACC');

  test('keeps the details of the morphs that did not change', () => {
    const stem = { ...word.morphs[0], gloss: 'big house', lexeme: { citationForm: 'ev' } };
    expect(retype({ ...word, morphs: [stem, word.morphs[1]] }, 'ev-I', 'big.house-POSS')).toEqual({
      morphs: [stem, { form: 'I', boundary: '-', gloss: 'POSS' }],
    });
  });

  test('drops a gloss that is left over from the old segmentation', () => {
    expect(retype(word, 'evi', 'house-ACC')).toEqual({ morphs: morphsOf('evi') });
  });

  test.each([
    ['ev-I', 'house'],
    ['ev I', 'house-ACC'],
    ['', 'house'],
  ])('refuses "%s" with "%s"', (segmentation, gloss) => {
    expect(retype(word, segmentation, gloss)).toHaveProperty('error');
  });
});
