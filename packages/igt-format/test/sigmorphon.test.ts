import { covered, formatGloss, parseWord, type Sentence } from '@glosskit/igt-format';
import { readDocument } from '@glosskit/igt-format/formats';
import { jsonl } from '@glosskit/igt-format/jsonl';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import fc from 'fast-check';

const CLEAN = [
  '\\t Evi gördü.\n\\m ev-I gör-DI\n\\g house-ACC see-PST\n\\l She saw the house.\n',
  '\\t Gel!\n\\m gel\n\\g come\n\\l Come!\n',
].join('\n');

const content = (source: string) =>
  readDocument(source).sentences.map(({ line, ...sentence }) => sentence);

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['CR alone', CLEAN.replaceAll('\n', '\r')],
  ['a title', `Field notes, 2019\n\n${CLEAN}`],
  ['no blank lines', CLEAN.replace('\n\n', '\n')],
  ['double spacing', CLEAN.replaceAll('\n', '\n\n')],
  ['capital markers and tabs', CLEAN.replace(/\\(\w) /g, (_, m) => `\\${m.toUpperCase()}\t`)],
  ['a wrapped line', CLEAN.replace('saw the', 'saw\nthe')],
  ['aligned columns', CLEAN.replace('ev-I gör', 'ev-I      gör')],
])('a file with %s reads the same and is written back unchanged', (_, source) => {
  expect(content(source)).toEqual(content(CLEAN));
  expect(sigmorphon.update(source, sigmorphon.read(source).sentences)).toBe(source);
});

test('an update adds missing tiers in order, with the same line breaks', () => {
  const raw = CLEAN.replace(/^\\[mg] .*\n/gm, '').replaceAll('\n', '\r\n');
  const { sentences } = sigmorphon.read(CLEAN);
  expect(sigmorphon.update(raw, sentences)).toBe(CLEAN.replaceAll('\n', '\r\n'));
});

test('an update touches only the words that changed', () => {
  const source = '\\t ab , c\n\\m a=b  , c\n\\g A-B    ***\n';
  const [sentence] = sigmorphon.read(source).sentences;
  const words = sentence.words.with(2, parseWord('c', 'c', 'C'));
  expect(sigmorphon.update(source, [{ ...sentence, words }])).toBe(source.replace('***', 'C'));
});

test('faults are reported with their lines', () => {
  const source = '\\t a b c\n\\m a b\n\nstray\n\n\\t a\n\\g A B\n';
  expect(sigmorphon.read(source).problems.map(({ code, line }) => `${line} ${code}`)).toEqual([
    '4 unread-line',
    '1 misaligned-segmentation',
    '6 misaligned-sentence',
  ]);
  expect(() => sigmorphon.read(`${CLEAN}\\g again\n`)).toThrow('repeats a marker');
});

test('a word that holds a space stays one word', () => {
  const words = [parseWord('hoş geldin', 'hoşgeldin', 'welcome'), parseWord('Ali', 'Ali', 'Ali')];
  const { sentences, problems } = sigmorphon.read(
    sigmorphon.write([{ text: 'hoş geldin Ali', words }]),
  );
  expect(sentences[0].words.map(({ form }) => form)).toEqual(['hoş_geldin', 'Ali']);
  expect(problems).toEqual([]);
});

describe('any text', () => {
  const morph = fc.tuple(
    fc.constantFrom('-', '=', '~'),
    fc.constantFrom('ev', "k'a3", 'e\u0301', '__proto__', 'constructor'),
    fc.constantFrom('PL', 'go.out', '???', '***', 'toString'),
  );
  const spoken = fc.array(morph, { minLength: 1, maxLength: 3 }).map((morphs) => {
    const tier = (at: 1 | 2) => morphs.map((own, i) => (i > 0 ? own[0] : '') + own[at]).join('');
    return parseWord(morphs.map((own) => own[1]).join(''), tier(1), tier(2));
  });
  const others = fc.constantFrom(
    parseWord('raw'),
    parseWord('whole', undefined, 'A-B'),
    parseWord('odd', 'o-dd', 'A'),
    parseWord('.'),
    parseWord(',', ','),
    parseWord('!', '!', '!'),
    parseWord('?', '?', 'Q'),
  );
  const sentence = fc
    .tuple(spoken, fc.array(fc.oneof(spoken, others), { maxLength: 6 }))
    .map(([first, rest]) => [first, ...rest])
    .map((words): Sentence => ({ text: words.map(({ form }) => form).join(' '), words }));
  const text = fc.array(sentence, { minLength: 1, maxLength: 3 });
  const analyses = (sentences: Sentence[]) =>
    sentences.map(({ words }) =>
      words
        .filter((word) => word.form !== '.')
        .map((word) => [word.form, word.morphs.map(({ form }) => form), formatGloss(word)]),
    );

  test.each([sigmorphon, jsonl])('survives being written and read as $name', (format) => {
    fc.assert(
      fc.property(text, (sentences) => {
        const read = format.read(format.write(sentences)).sentences;
        expect(analyses(read)).toEqual(analyses(sentences));
      }),
      { numRuns: 400 },
    );
  });

  test.each([sigmorphon, jsonl])('can be written into its unglossed $name file', (format) => {
    fc.assert(
      fc.property(text, fc.boolean(), (sentences, segmentation) => {
        const bare = format.write(sentences.map((own) => covered(own, { segmentation })));
        const read = format.read(format.update(bare, sentences)).sentences;
        expect(analyses(read)).toEqual(analyses(sentences));
      }),
      { numRuns: 400 },
    );
  });
});
