import { parseTiers, type Sentence } from '@glosskit/igt-format';
import {
  evaluateGlosses,
  evaluateSegmentation,
  glossAccuracy,
  wordOutcomes,
} from '@glosskit/metrics';
import fc from 'fast-check';

const line = (segmentation: string, gloss: string) =>
  parseTiers({ text: segmentation.replaceAll('-', ''), segmentation, gloss });

describe('glosses', () => {
  const gold = [line('ev-ler-i gör-dü .', 'house-PL-ACC see-PST .'), line('gel', 'come')];
  const predicted = [line('ev-ler-i gör-dü .', 'house-PL-POSS see-PST .'), line('gel', 'come')];

  test('scores a worked example', () => {
    const scores = evaluateGlosses(predicted, gold);
    expect(scores).toMatchObject({
      wordAccuracy: 3 / 4,
      morphemeAccuracy: 6 / 7,
      counts: { sentences: 2, words: 4, morphemes: 7 },
      perSentence: { wordAccuracy: (2 / 3 + 1) / 2, morphemeAccuracy: (5 / 6 + 1) / 2 },
      withoutPunctuation: { wordAccuracy: 2 / 3, morphemeAccuracy: 5 / 6 },
      stems: { precision: 1, recall: 1, f1: 1 },
      grammatical: { precision: 2 / 3, recall: 2 / 3, f1: 2 / 3 },
      morphemeErrorRate: 1 / 7,
      confusions: [{ gold: 'ACC', predicted: 'POSS', count: 1, forms: ['i'] }],
      bleu: 0,
    });
  });

  test('BLEU has a brevity penalty', () => {
    const text = 'a b c d e f';
    const scores = evaluateGlosses([line(text, 'A B C D X')], [line(text, 'A B C D E F')]);
    const precisions = (4 / 5) * (3 / 4) * (2 / 3) * (1 / 2);
    expect(scores.bleu).toBeCloseTo(precisions ** 0.25 * Math.exp(1 - 6 / 5), 12);
  });

  test('an extra morph shifts positions, but costs one edit and is no confusion', () => {
    const scores = evaluateGlosses([line('ab c-d', 'A-X C-D')], [line('ab c-d', 'A C-D')]);
    expect(scores).toMatchObject({
      wordAccuracy: 1 / 2,
      morphemeAccuracy: 1 / 3,
      morphemeErrorRate: 1 / 3,
      confusions: [],
    });
  });

  test('[UNK] is never right, and ??? is a label', () => {
    const same = [line('a b', '[UNK] ???')];
    expect(evaluateGlosses(same, same)).toMatchObject({ wordAccuracy: 0.5, unknownWords: 0 });
    expect(evaluateGlosses(same, [line('a b', 'A B')]).unknownWords).toBe(1);
  });

  test('NFC matches NFD, and prototype names are ordinary glosses', () => {
    const wanted = line('é constructor', 'é __proto__');
    const guess = line('e\u0301 constructor', 'e\u0301 __proto__');
    expect(evaluateGlosses([guess], [wanted]).wordAccuracy).toBe(1);
  });

  test('gaps in the gold are not scored, and gaps in the prediction are wrong', () => {
    const partly = [line('a-b c d-e f', '*** C D-*** F')];
    const full = [line('a-b c d-e f', 'A-B C D-E F')];
    expect(evaluateGlosses(full, partly)).toMatchObject({
      morphemeAccuracy: 1,
      morphemeErrorRate: 0,
      counts: { words: 2, morphemes: 3 },
    });
    expect(evaluateGlosses(partly, full)).toMatchObject({
      wordAccuracy: 0.5,
      morphemeAccuracy: 0.5,
    });
  });

  test('a known form with a new gloss is out of vocabulary', () => {
    const train = [line('ev-ler-i gör-dü gel', 'house-PL-POSS see-PST come')];
    expect(evaluateGlosses(predicted, gold, { train }).vocabulary?.morphemes).toEqual({
      inVocabulary: { count: 5, accuracy: 1 },
      outOfVocabulary: { count: 2, accuracy: 0.5 },
      outOfVocabularyRate: 2 / 7,
    });
  });

  test('any text scores perfectly against itself', () => {
    const piece = fc.constantFrom('a', 'PL', 'go', 'toString', '3SG');
    const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((own) => own.join('-'));
    const words = fc.array(word, { minLength: 4, maxLength: 8 }).map((own) => own.join(' '));
    fc.assert(
      fc.property(fc.array(words, { minLength: 1, maxLength: 4 }), (lines) => {
        const text = lines.map((own) => line(own, own));
        expect(evaluateGlosses(text, text)).toMatchObject({
          wordAccuracy: 1,
          morphemeAccuracy: 1,
          bleu: 1,
          morphemeErrorRate: 0,
          segmentation: { accuracy: 1, f1: 1 },
        });
      }),
    );
  });
});

describe('files that do not correspond', () => {
  const [one, two] = [line('bir', 'one'), { ...line('iki', 'two'), line: 5 }];

  test.each([
    ['a missing sentence', [one], 'is 1 in the predictions but 2 in the gold'],
    ['an extra sentence', [one, two, two], 'is 3 in the predictions but 2 in the gold'],
    ['another order', [two, one], 'Sentence 1 is "iki", but the gold\'s is "bir"'],
  ])('refuses %s', (_, predicted, message) => {
    expect(() => evaluateGlosses(predicted, [one, two])).toThrow(message);
  });

  test('accepts other capitals and spacing', () => {
    expect(evaluateGlosses([{ ...one, text: 'Bir .' }], [one]).wordAccuracy).toBe(1);
  });

  test("refuses a gold that holds only a model's guesses", () => {
    const morphs = [{ form: 'bir', boundary: '', gloss: 'one', origin: 'model' }] as const;
    const guessed: Sentence = { text: 'bir', words: [{ form: 'bir', morphs: [...morphs] }] };
    expect(() => evaluateGlosses([one], [guessed])).toThrow('no glosses');
  });
});

describe('segmentation and confidence', () => {
  const gold = [line('ev-ler-i gel-di .', 'house-PL-ACC come-PST .')];
  const guess = line('ev-leri geld-i', 'house-POSS come-PST');
  const words = guess.words.map((word) => ({ ...word, origin: 'model' as const, confidence: 0.8 }));

  test('scores whole words and shared morphs, without punctuation', () => {
    expect(evaluateSegmentation([line('ev-leri gel-di', '')], gold)).toEqual({
      accuracy: 1 / 2,
      precision: 3 / 4,
      recall: 3 / 5,
      f1: 6 / 9,
      words: 2,
    });
  });

  test("a word's confidence covers the segmentation that the model chose", () => {
    const correct = (segmentation: boolean) =>
      wordOutcomes([{ ...guess, words }], gold, { segmentation }).map((own) => own.correct);
    expect(correct(true)).toEqual([false, false]);
    expect(correct(false)).toEqual([false, true]);
  });
});

test('confident guesses are scored for calibration, and the quick scores are the full ones', () => {
  const gold = [line('ev gel', 'house come')];
  const predicted = [line('ev gel', 'house go')];
  for (const word of predicted[0].words) {
    word.confidence = 0.75;
    Object.assign(word.morphs[0], { origin: 'model', confidence: 0.75 });
  }
  expect(evaluateGlosses(predicted, gold).calibration).toMatchObject({
    words: 2,
    expectedError: 0.25,
  });
  expect(glossAccuracy(predicted, gold)).toEqual({ wordAccuracy: 0.5, morphemeAccuracy: 0.5 });
});
