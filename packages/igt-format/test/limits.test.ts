import { LIMITS } from '@glosskit/igt-format';
import { readDocument } from '@glosskit/igt-format/formats';

test.each(
  [
    ['tokens', 'a '.repeat(LIMITS.fileTokens + 1), /12,000,000 words, morphs and glosses/],
    ['lines', '\n'.repeat(LIMITS.fileLines + 1), /3,000,000 lines/],
    ['words', `\\t ${'a '.repeat(1001)}\n\n`.repeat(LIMITS.fileWords / 1000), /1,000,000 words\./],
  ].map(([what, source, message]) => ({ what, source, message })),
)('a file of too many $what is refused', ({ source, message }) => {
  expect(() => readDocument(source as string)).toThrow(message);
});
