// Work that is spared must not change a result.
import fc from 'fast-check';
import { formOf } from '../dist/corpus/form.js';
import { fold, lowerCase, similarity, similarityAbove } from '../dist/corpus/spelling.js';
import { Vocabulary } from '../dist/corpus/vocabulary.js';
import { cached } from '../dist/engine/cache.js';
import { decodeModel } from '../dist/model-file.js';
import { CorpusModel } from '../dist/model.js';
import type { Store } from '../dist/storage/store.js';
import { trainOnSample } from './helpers.js';

const SETTINGS = { seed: 1, numRuns: 200 };
const textOf = (letters: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength });
const mixed = textOf("aAbéÉİıßΣσ\u0301 '’-.,3٣語𐐀𐐨😀", 12);

test('plain text is told from text that has capitals or marks', () => {
  fc.assert(
    fc.property(mixed, (text) => {
      expect(lowerCase(text)).toBe(text.replaceAll('İ', 'i').toLowerCase());
      expect(fold(text)).toBe(text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, ''));
      expect(formOf(text).text).toBe(text.normalize());
    }),
    SETTINGS,
  );
});

test("a translation's words are its runs of letters and digits, with inner apostrophes", () => {
  fc.assert(
    fc.property(mixed, (text) => {
      const words = text.match(/[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu) ?? [];
      const terms = new Vocabulary().termsOf(text);
      expect(terms.map((term) => term.text)).toEqual(words.map((word) => word.normalize()));
    }),
    SETTINGS,
  );
});

test('a similarity is skipped only if it is under the floor', () => {
  const word = textOf('abcdqж', 7).map((text) => formOf(text));
  fc.assert(
    fc.property(word, word, fc.constantFrom(0, 0.3, 0.4, 0.649), (a, b, floor) => {
      expect(similarityAbove(floor, a, b)).toBe(Math.max(floor, similarity(a.folded, b.folded)));
    }),
    SETTINGS,
  );
});

test('a cache that is full, or has texts with one hash, gives each text its own result', () => {
  const upper = cached((text) => text.toUpperCase(), 256);
  const texts = [...Array(2000).keys()].map((i) => `w${i % 700}`).concat('declinate', 'macallums');
  expect(texts.map((text) => upper(text))).toEqual(texts.map((text) => text.toUpperCase()));
});

test("a word's parses do not depend on the word that was searched before it", async () => {
  const store = decodeModel((await trainOnSample()).save()) as Store;
  const searchOf = () => new CorpusModel(store).segmenter.morphology.search;
  const shared = searchOf();
  const pieces = fc.constantFrom('ev', 'kitap', 'ler', 'de', 'im', 'z', '-', '1', '\u0301', '(');
  const part = fc.array(pieces, { minLength: 1, maxLength: 3 }).map((list) => list.join(''));
  fc.assert(
    fc.property(part, part, part, (start, first, second) => {
      for (const word of [start + first, start + second, start])
        expect(shared.parsesOf(word, 10)).toEqual(searchOf().parsesOf(word, 10));
    }),
    { ...SETTINGS, numRuns: 100 },
  );
});
