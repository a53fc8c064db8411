import { parseTiers } from '@glosskit/igt-format';
import { alignSentence, displayWidth, text } from '@glosskit/igt-format/text';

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
    'gel',
    'gel',
    'come',
    '‘Made up.’',
    '',
  ]);
});
