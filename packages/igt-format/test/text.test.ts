import { formatTiers, isGuessed, parseTiers, parseWord, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { alignSentence, displayWidth, text } from '@glosskit/igt-format/text';
import fc from 'fast-check';
import { guess } from './formats/support.js';

test('reads a sentence a line, with its translation after a tab', () => {
  expect(text.read('\uFEFFEve gel.\tCome home.\r\n\r\n  Git!\t\r\n').sentences).toMatchObject([
    { text: 'Eve gel.', translation: 'Come home.', line: 1, provisionalWords: true },
    { text: 'Git!', words: [{ form: 'Git!', morphs: [] }], line: 3 },
  ]);
});

test.each(['<?xml version="1.0"?>', '{\\rtf1 a}', 'Title\n\\tx a\n', 'a\0b\0'])(
  'does not take %j for plain text',
  (source) => expect(text.detect(source)).toBe(false),
);

test('measures combining, wide and plain letters', () => {
  expect(['g\u0332a', '日本', 'ʕat’ı', 'гъил'].map(displayWidth)).toEqual([2, 4, 5, 4]);
});

test('aligns words in columns, and wraps between them', () => {
  const sentence = parseTiers({
    text: 'g\u0332a 日本 gel',
    segmentation: 'g\u0332-a 日本 gel',
    gloss: 'go-PL Japan come',
    translation: 'Made up.',
  });
  expect(alignSentence(sentence, 14).split('\n')).toEqual([
    'g\u0332a     日本',
    'g\u0332-a    日本',
    'go-PL  Japan',
    '',
    '  gel',
    '  gel',
    '  come',
    '‘Made up.’',
    '',
  ]);
});

const lines = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const textsOf = (source: string) => text.read(source).sentences.map((sentence) => sentence.text);
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.';

describe('typed examples', () => {
  test.each([
    ['a number', "(1) tamo-ni wele-ka\n    dog-PL run-PST\n    'The dogs ran.'"],
    [
      'tabs and a letter',
      '(1)\ta.\ttamo-ni\t\twele-ka\n\t\tdog-PL\trun-PST\n\t\t“The dogs ran.” (field notes)',
    ],
    ['a heading', '1. Tamo (Isolate)\ntamo-ni wele-ka\ndog-PL run-PST\n‘The dogs\nran.’'],
    ['three rows', 'tamoni   weleka\ntamo-ni  wele-ka\ndog-PL   run-PST\nThe dogs ran.'],
    ['a column for each morph', 'tamo  -ni  wele  -ka\ndog   PL   run   PST\n‘The dogs ran.’'],
    [
      'prose that touches it',
      "Plurals take -ni, as in (4):\n(4) tamo-ni wele-ka\ndog-PL run-PST\n`The dogs ran.'\nThe suffix is never left out.",
    ],
    ['two bundles', '(1) tamo-ni\n    dog-PL\n\n    wele-ka\n    run-PST\n\n    ‘The dogs ran.’'],
    ['double spacing', '(1) tamo-ni wele-ka\n\ndog-PL run-PST\n\n‘The dogs ran.’'],
    ['a margin', '(1) tamo-ni wele-ka (Tamo)\n    dog-PL run-PST\n    ‘The dogs ran.’'],
  ])('with %s', (_, source) => {
    for (const variant of [source, `\uFEFFTitle\r\n\r\n${source.replaceAll('\n', ' \r\n')}`]) {
      const { sentences, problems, format } = readDocument(variant);
      expect([format, sentences.map(lines), problems]).toEqual(['text', [DOGS], []]);
    }
  });

  test('keep their numbers, surface lines, categories and phrases', () => {
    const { sentences } = text.read(`(3) a. Tamoni weleka.
       tamo-ni wele-ka.
       dog-PL run-PST
       n-sfx v-sfx
    b. *kiri   kos-u
       child   come back-PST`);
    expect(sentences.map(lines)).toEqual([
      'Tamoni weleka. | tamo-ni wele-ka | n-sfx v-sfx | dog-PL run-PST',
      '*kiri kosu | kiri kos-u | child come.back-PST',
    ]);
    expect(sentences).toMatchObject([
      { id: '3a', line: 1 },
      { id: '3b', ungrammatical: true },
    ]);
  });

  test('that do not align are reported', () => {
    const source =
      "(1) tamo-ni wele-ka\ndog-PL run-PST\n'x'\n\n(2) tamo-ni wele-ka\ndog-PL go run-PST\n'x'\n\ndog-PL run-PST";
    expect(text.read(source).problems).toMatchObject([
      { code: 'misaligned-sentence', line: 5 },
      { code: 'unread-glosses', line: 9 },
    ]);
  });

  test('that cannot be made out are reported at their translation', () => {
    const source =
      "(1) tamo-ni wele-ka\ndog-PL run-PST\n'x'\n\n(2) kiri\nthe small child there\n‘A child.’";
    expect(text.read(source).problems).toMatchObject([{ code: 'unread-example', line: 7 }]);
  });

  test('are filled where they stand, and the prose stays', () => {
    const source =
      'See (1).\n(1) tamo-ni wele-ka\n    dog-PL ***\n    ‘The dogs ran.’ (notes)\nMore.\n';
    const document = readDocument(source);
    const [sentence] = document.sentences;
    const words = [sentence.words[0], guess('weleka', 'wele-ka', 'run-PST')];
    expect(writeDocument(document, [{ ...sentence, words }]).split('\n')).toEqual([
      'See (1).',
      '(1) tamoni   weleka',
      '    tamo-ni  wele-ka',
      '    dog-PL   run-PST',
      '    ‘The dogs ran.’ (notes)',
      expect.stringMatching(/^ {4}\[guess: w2#\w{4}\]$/),
      'More.',
      '',
    ]);
  });
});

test('aligned output reads back with its guesses marked, at any width', () => {
  const piece = fc.stringMatching(/^[a-zéʃ]{1,5}$/);
  const word = fc
    .tuple(
      fc.array(fc.tuple(piece, fc.oneof(piece, fc.constant('PL'))), { minLength: 1, maxLength: 3 }),
      fc.boolean(),
    )
    .map(([morphs, isGuess]) => {
      const [forms, glosses] = [0, 1].map((i) => morphs.map((morph) => morph[i]));
      return (isGuess ? guess : parseWord)(forms.join(''), forms.join('-'), glosses.join('-'));
    });
  const sentence = fc
    .tuple(fc.array(word, { minLength: 2, maxLength: 8 }), fc.option(piece, { nil: undefined }))
    .map(([words, translation]) => ({
      text: words.map(({ form }) => form).join(' '),
      words,
      translation,
    }));
  const shown = (all: readonly Sentence[]) =>
    all.map((own) => [lines(own), own.words.map(isGuessed)]);
  fc.assert(
    fc.property(
      fc.array(sentence, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 20, max: 100 }),
      (sentences, width) => {
        fc.pre(sentences.some(({ words }) => words.some(isGuessed)));
        expect(shown(text.read(text.write(sentences, { width })).sentences)).toEqual(
          shown(sentences),
        );
      },
    ),
    { numRuns: 300 },
  );
});

describe('raw text', () => {
  test('a paragraph is split into sentences, and its title is not one', () => {
    const { sentences, skipped } = text.read(
      'The dogs\n\nTamoni weleka. “Kiri sopaka?” Dr. Tamo wele? ka bunu.\n',
    );
    expect(sentences.map((own) => own.text)).toEqual([
      'Tamoni weleka.',
      '“Kiri sopaka?”',
      'Dr. Tamo wele? ka bunu.',
    ]);
    expect(skipped).toEqual(['the title "The dogs" on line 1']);
  });

  test('wrapped lines are joined, and each sentence keeps its line', () => {
    const source =
      'Tamoni weleka bunuma kiri tamota sopaka\nbunuma. Kiri tamota sopaka bunuma tamoni\nweleka. Tamo wele.\n';
    expect(text.read(source).sentences.map(({ words, line }) => [words.length, line])).toEqual([
      [7, 1],
      [6, 2],
      [2, 3],
    ]);
  });

  test('a line is not split where most lines hold one sentence', () => {
    const own = [
      'Tamo wele. Kiri sopa.',
      'Tamoni weleka bunuma',
      'Kiri tamota sopaka.',
      'Tamo-ni wele-ka.',
    ];
    expect(textsOf(own.join('\n'))).toEqual(own);
  });

  test('words with tone numbers are not references', () => {
    expect(textsOf('ma1\tmother\nshu4\ttree\n')).toEqual(['ma1', 'shu4']);
  });

  test('a text past the limit of words is refused', () => {
    expect(() => text.read(`${'a '.repeat(500)}\n`.repeat(2001))).toThrow(
      'limit of 1,000,000 words',
    );
  });

  test.each([
    '# Source: notes\n# Date: May\n1\t$\n2\t$',
    '1\t$\n2\t$',
    's.01\t0:03\t$\ns.02\t0:09\t$',
    'Title\n1. $\n2. $',
    '1 $\n2 $',
  ])('numbers are not sentences in %j', (layout) => {
    const { sentences } = readDocument(layout.replaceAll('$', 'Evler geldi.\tThe houses came.'));
    expect(sentences.map(lines)).toEqual(Array(2).fill('Evler geldi. | The houses came.'));
  });
});
