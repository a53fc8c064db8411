import { bioSpans, evaluateTagging, scoreLabels, scoreSpans } from '@glosskit/metrics';
import fc from 'fast-check';

const tags = (text: string) => text.split(' ');

test('label scores match a worked example', () => {
  const scores = scoreLabels(tags('gn gn es es mix'), tags('gn gn gn es es'));
  expect(scores.classes).toEqual([
    { label: 'gn', precision: 1, recall: 2 / 3, f1: 0.8, support: 3 },
    { label: 'es', precision: 0.5, recall: 0.5, f1: 0.5, support: 2 },
    { label: 'mix', precision: 0, recall: 0, f1: 0, support: 0 },
  ]);
  expect(scores.f1).toBeCloseTo(0.68);
  expect(scores.precision).toBeCloseTo(0.8);
  expect(scores.macro.f1).toBeCloseTo(1.3 / 3);
  expect(scores.accuracy).toBe(0.6);
  expect(scores.confusion.counts).toEqual([
    [2, 1, 0],
    [0, 1, 1],
    [0, 0, 0],
  ]);
});

test('an I that continues nothing starts a span', () => {
  expect(bioSpans(tags('I-a I-a B-a I-b O I-b'))).toEqual([
    { label: 'a', from: 0, to: 2 },
    { label: 'a', from: 2, to: 3 },
    { label: 'b', from: 3, to: 4 },
    { label: 'b', from: 5, to: 6 },
  ]);
});

test('a span needs the right class and both ends', () => {
  const scores = scoreSpans([tags('B-a O B-a B-b B-b')], [tags('B-a I-a B-b B-b O')]);
  expect(scores).toMatchObject({ precision: 1 / 4, recall: 1 / 3, f1: 2 / 7, support: 3 });
});

test('a layer that the gold lacks is not scored', () => {
  const predicted = { language: ['es'], codeClass: ['B-cc'] };
  const scores = evaluateTagging([predicted, predicted], [{ language: ['es'] }, predicted]);
  expect(scores.codeClass).toMatchObject({ f1: 1, sentences: 1 });
  expect(scores.languageId).toMatchObject({ f1: 1, sentences: 2 });
});

test('different lengths are refused', () => {
  expect(() => scoreLabels(['a'], [])).toThrow('1 items where the gold has 0');
  expect(() => scoreSpans([['O']], [['O', 'O']])).toThrow('1 items where the gold has 2');
});

test('weighted recall is accuracy, whatever the labels are called', () => {
  const label = fc.constantFrom('a', 'constructor', '__proto__');
  fc.assert(
    fc.property(fc.array(fc.tuple(label, label), { minLength: 1 }), (pairs) => {
      const scores = scoreLabels(
        pairs.map(([a]) => a),
        pairs.map(([, b]) => b),
      );
      expect(scores.recall).toBeCloseTo(pairs.filter(([a, b]) => a === b).length / pairs.length);
    }),
  );
});

test('a column of words taken for labels is refused before a huge matrix is made', () => {
  const words = Array.from({ length: 20_000 }, (_, i) => `w${i}`);
  expect(() => scoreLabels(words, words)).toThrow('20000 different labels');
});
