import {
  alignMorphs,
  formatGloss,
  formatSegmentation,
  isGrammatical,
  parseSegmentation,
  parseWord,
} from '@glosskit/igt-format';
import fc from 'fast-check';

const pairs = (segmentation: string, gloss: string) =>
  alignMorphs(segmentation, gloss)?.map((morph) => `${morph.boundary}${morph.form}:${morph.gloss}`);

test.each([
  ['2, affixes', 'ev-ler', 'house-PL', ['ev:house', '-ler:PL']],
  ['2, clitics', 'gel=mi', 'come=Q', ['gel:come', '=mi:Q']],
  ['9, an early infix', 'b<um>ili', '<AF>buy', ['bili:buy', '<>um:AF']],
  ['9, a late infix', 'reli<n>qu-ere', 'leave<PRS>-INF', ['reliqu:leave', '<>n:PRS', '-ere:INF']],
  ['10, reduplication', 'bi~bili', 'IPFV~buy', ['bi:IPFV', '~bili:buy']],
  ['6, a zero morph', 'nu-', 'go-PST', ['nu:go', '-:PST']],
])('rule %s', (_, segmentation, gloss, expected) => {
  expect(pairs(segmentation, gloss)).toEqual(expected);
  const word = parseWord('', segmentation, gloss);
  expect([formatSegmentation(word.morphs), formatGloss(word)]).toEqual([segmentation, gloss]);
});

test('a mark that the gloss lacks is part of the form', () => {
  expect(pairs('im~m-ƛin', 'hm-QUOT')).toEqual(['im~m:hm', '-ƛin:QUOT']);
});

test('an infix is not paired with a gloss that has no brackets', () => {
  expect(pairs('b<um>ili', 'AF-buy')).toBeUndefined();
});

test('a gloss that does not align stays whole on its word', () => {
  const word = parseWord('evler', 'ev-ler', 'house-PL-ACC');
  expect(word.gloss).toBe('house-PL-ACC');
  expect(word.morphs.map((morph) => morph.gloss)).toEqual([undefined, undefined]);
});

test('a new gloss for an early infix goes before its host', () => {
  const morphs = parseSegmentation('b<um>ili').map((morph, i) => ({ ...morph, gloss: 'ab'[i] }));
  expect(formatGloss({ morphs })).toBe('<b>a');
});

test('spaces and hyphens in a gloss do not split it', () => {
  const [stem, suffix] = parseSegmentation('elti-ler');
  const morphs = [{ ...stem, gloss: ' her sister-in-law ' }, suffix];
  expect(formatGloss({ morphs })).toBe('her.sister.in.law-***');
});

test('a gloss is grammatical if it has capitals and no small letters', () => {
  const glosses = ['3SG', 'ЕРГ', 'go.PL', '3', '???', 'Aʰ'];
  expect(glosses.filter(isGrammatical)).toEqual(['3SG', 'ЕРГ']);
});

const token = fc.string({ unit: fc.constantFrom(...'ab-=~<>'), minLength: 1, maxLength: 10 });

test('any token is written as it was read', () => {
  fc.assert(
    fc.property(token, (own) => {
      expect(formatSegmentation(parseSegmentation(own))).toBe(own);
    }),
    { numRuns: 2000, examples: [['a<b><a>']] },
  );
});

test('any token aligns with itself, each morph as its own gloss', () => {
  fc.assert(
    fc.property(token, (own) => {
      const morphs = alignMorphs(own, own);
      expect(morphs?.map(({ gloss }) => gloss)).toEqual(morphs?.map(({ form }) => form) ?? []);
    }),
    { numRuns: 1000 },
  );
});
