import { withoutGuesses, type Morph, type Sentence, type Word } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/node';
import fc from 'fast-check';
import { approveAll, mapWords, rewrite, summary, summaryOf } from './support.js';

const FORMATS = ['flextext', 'toolbox', 'eaf', 'cldf', 'csv', 'conllu'];

const text = (alphabet: string) => fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 4 });
const form = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .tuple(fc.constantFrom(...'aktŋӄ𐌰'), text("aeoçı\u0301'&%\\t"))
      .map((parts) => parts.join('')),
  },
  { weight: 1, arbitrary: fc.constantFrom('__proto__', 'constructor') },
);
const gloss = fc
  .tuple(fc.constantFrom('go', 'PL', '3', 'дом', '+a'), text('.:;,&%\\t"<'))
  .map((parts) => parts.join(''));

const analysis = fc
  .tuple(
    fc.array(
      fc.record({
        form,
        gloss: fc.option(gloss, { nil: undefined }),
        boundary: fc.constantFrom('-' as const, '=' as const),
        isGuess: fc.boolean(),
      }),
      { minLength: 1, maxLength: 4 },
    ),
    fc.boolean(),
  )
  .map(([parts, isGuessed]): Omit<Word, 'form'> => ({
    ...(isGuessed ? { origin: 'model' } : {}),
    morphs: parts.map(({ isGuess, ...morph }, i): Morph => ({
      ...morph,
      ...(i === 0 ? { boundary: '' } : {}),
      ...(isGuess && morph.gloss ? { origin: 'model' } : {}),
    })),
  }));

const sentence = fc
  .tuple(
    fc.array(analysis, { minLength: 1, maxLength: 14 }),
    fc.constantFrom('=1+1', 'a <b> & "c"', '\\ft 50%', "'@"),
  )
  .map(([analyses, translation]): Sentence => {
    const words = analyses.map((word) => ({
      ...word,
      form: word.morphs.map((morph) => morph.form).join(''),
    }));
    return { text: words.map((word) => word.form).join(' '), words, translation };
  });
const corpus = fc.array(sentence, { minLength: 1, maxLength: 3 });

const origins = (sentences: Sentence[]) =>
  sentences.map(({ words }) => words.map((word) => word.origin));
const boundaries = (sentences: Sentence[]) =>
  sentences.map(({ words }) => words.map(({ morphs }) => morphs.map((morph) => morph.boundary)));

describe.each(FORMATS)('%s', (format) => {
  test('what is written is recognised and read back, with its guesses', () => {
    fc.assert(
      fc.property(corpus, (sentences) => {
        const source = writeSentences(sentences, format);
        const document = readDocument(source);
        expect(document.format).toBe(format);
        expect(summary(document.sentences)).toEqual(summary(sentences));
        expect(origins(document.sentences)).toEqual(origins(sentences));
        expect(boundaries(document.sentences)).toEqual(boundaries(sentences));
        expect(document.sentences.map((read) => read.translation)).toEqual(
          sentences.map((given) => given.translation),
        );
        expect(rewrite(source, (same) => same)).toBe(source);
      }),
      { numRuns: 40 },
    );
  });

  test('any word can be analysed anew, and then approved', () => {
    fc.assert(
      fc.property(corpus, fc.array(fc.option(analysis), { minLength: 1 }), (sentences, changes) => {
        const change = (read: Sentence[]) =>
          mapWords(read, (word, i) => {
            const replacement = changes[i % changes.length];
            return replacement ? { form: word.form, ...replacement } : word;
          });
        const changed = rewrite(writeSentences(sentences, format), change);
        expect(summaryOf(changed)).toEqual(summary(change(sentences)));
        expect(origins(readDocument(changed).sentences)).toEqual(origins(change(sentences)));
        const approved = readDocument(rewrite(changed, approveAll)).sentences;
        expect(summary(approved.map(withoutGuesses))).toEqual(
          summary(approveAll(change(sentences))),
        );
      }),
      { numRuns: 40 },
    );
  });
});
