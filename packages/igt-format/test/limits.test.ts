import { CorpusSize, LIMITS, type Sentence } from '@glosskit/igt-format';
import { readDocument } from '@glosskit/igt-format/formats';
import { parseXml } from '@glosskit/igt-format/xml';

test.each(
  [
    ['tokens', 'a '.repeat(LIMITS.fileTokens + 1), /12,000,000 words, morphs and glosses/],
    ['lines', '\n'.repeat(LIMITS.fileLines + 1), /3,000,000 lines/],
    ['words', `\\t ${'a '.repeat(1001)}\n\n`.repeat(LIMITS.fileWords / 1000), /1,000,000 words\./],
  ].map(([what, source, message]) => ({ what, source, message })),
)('a file of too many $what is refused', ({ source, message }) => {
  expect(() => readDocument(source as string)).toThrow(message);
});

test.each([
  ['morphs', { words: Array(1000).fill({ form: 'a', morphs: Array(100).fill({ form: 'a' }) }) }],
  ['characters', { words: [], translation: 'a'.repeat(LIMITS.translationCharacters) }],
])('sentences are refused as soon as they have too many %s', (what, own) => {
  const size = new CorpusSize();
  expect(() => {
    for (let i = 0; i < 3000; i++) size.add({ text: 'a', ...own } as Sentence);
  }).toThrow(new RegExp(`limit of [\\d,]+ ${what}`));
});

test('XML that goes on without a tag is refused before it is held', () => {
  const pieces = ['<a>', ...Array<string>(1000).fill('a'.repeat(100_000))];
  expect(() => parseXml(pieces)).toThrow('without a tag');
});
