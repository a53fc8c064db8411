import { rename, type Renaming } from '@glosskit/corpus';
import { formatTiers, parseTiers, type Sentence } from '@glosskit/igt-format';
import fc from 'fast-check';
import { corpus, guessed, sentence } from './support.js';

function glossAfter(given: Sentence, from: string, to: string, more: Partial<Renaming> = {}) {
  const { texts } = rename(corpus(given), { glosses: [{ from, to }], ...more });
  return formatTiers(texts[0].sentences[0]).gloss;
}

test.each([
  ['go.PST NPST PST', 'PST', 'PAST', 'go.PAST NPST PAST'],
  ['3SG 1SG>3SG NSG', 'SG', 'S', '3S 1S>3S NSG'],
  ['3SG 3 13', '3', 'THIRD', '3SG THIRD 13'],
  ['go_out go.PST ago', 'go', 'walk', 'go_out walk.PST ago'],
  ['a.b.c a.b b', 'a.b', '$&', '$&.c $& b'],
])('in %s, %s becomes %s', (gloss, from, to, expected) => {
  expect(glossAfter(sentence('a b c', gloss), from, to)).toBe(expected);
});

test('can be limited to one morph, or to whole glosses', () => {
  const given = sentence('a-ka ka-b c-ti', 'x-PST PST-y go.PST-PST');
  expect(glossAfter(given, 'PST', 'P', { morph: 'ka' })).toBe('x-P P-y go.PST-PST');
  expect(glossAfter(given, 'PST', 'P', { morph: '-ka' })).toBe('x-P PST-y go.PST-PST');
  expect(glossAfter(given, 'PST', 'P', { whole: true })).toBe('x-P P-y go.PST-P');
});

test('reaches glosses that have no morphs, or do not align', () => {
  expect(glossAfter(parseTiers({ text: 'a', gloss: 'go-PST' }), 'PST', 'P')).toBe('go-P');
  expect(glossAfter(sentence('a b', 'go-PST  x PST'), 'PST', 'P')).toBe('go-P  x P');
});

test('a new gloss is composed or decomposed as its text is', () => {
  expect(glossAfter(sentence('a', 'cafe\u0301'), 'café', 'thé')).toBe('the\u0301');
  expect(glossAfter(sentence('a', 'café'), 'cafe\u0301', 'the\u0301')).toBe('thé');
});

test('previews the changes, leaves its input alone and keeps a guess a guess', () => {
  const texts = corpus(sentence('a-b', 'A-B'), sentence('c', 'C'), guessed(sentence('d', 'A')));
  const before = structuredClone(texts);
  const glosses = [
    { from: 'A', to: 'B' },
    { from: 'B', to: 'A' },
  ];
  const result = rename(texts, { glosses });
  expect(result.count).toBe(3);
  expect(result.changes).toMatchObject([
    { from: 'A', to: 'B', forms: ['a', 'd'], places: [{ line: 1, morph: 0 }, { line: 3 }] },
    { from: 'B', to: 'A', forms: ['b'] },
  ]);
  expect(texts).toEqual(before);
  expect(result.texts[0].sentences[1]).toBe(texts[0].sentences[1]);
  expect(result.texts[0].sentences[2].words[0].morphs[0].origin).toBe('model');
});

test.each(['', ' x', 'a\nb', '***'])('refuses the new gloss %j', (to) => {
  expect(() => glossAfter(sentence('a', 'A'), 'A', to)).toThrow('cannot be renamed');
});

test('renaming to a new label and back restores any gloss', () => {
  const part = fc.constantFrom('PST', 'N', 'go', '3', 'SG', '.', '_', ':', '>');
  const gloss = fc.string({ unit: part, minLength: 1 });
  fc.assert(
    fc.property(gloss, fc.constantFrom('PST', 'go', 'SG', '3'), (text, from) => {
      const texts = corpus(sentence('a', text));
      const there = rename(texts, { glosses: [{ from, to: 'ZZ' }] });
      expect(rename(there.texts, { glosses: [{ from: 'ZZ', to: from }] }).texts).toEqual(texts);
    }),
  );
});
