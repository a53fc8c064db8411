import * as codeswitch from '@glosskit/codeswitch';
import { readFixture } from '#test/data';

const { formatSentences, goldLayers, readCorpus, readLabelledCorpus, writeCorpus } = codeswitch;
const TRAIN = readFixture('codeswitch/train.txt');
const row = (id: string, form: string, misc = '_') => `${id}\t${form}${'\t_'.repeat(7)}\t${misc}\n`;
const table = (...sentences: string[]) =>
  sentences
    .map((tags) =>
      tags
        .split(' ')
        .map((tag, i) => `${i + 1}\tx\t${tag}\n`)
        .join(''),
    )
    .join('\n');
const goldOf = (source: string) => goldLayers(readLabelledCorpus(source).sentences);

test('a bare es is a missing code class, and a bare gn is outside', () => {
  expect(goldOf(table('gn es-b-cc es-i-cc', 'gn es ne-b-per', 'gn'))).toEqual([
    { language: ['gn', 'es', 'es'], entity: ['O', 'O', 'O'], codeClass: ['O', 'B-cc', 'I-cc'] },
    { language: ['gn', 'es', 'ne'], entity: ['O', 'O', 'B-per'] },
    { language: ['gn'], entity: ['O'], codeClass: ['O'] },
  ]);
});

test('a stray span does not make the other sentences unannotated, and is made valid BIO', () => {
  const gold = goldOf(table('gn gn-i-ul gn', 'gn'));
  expect(gold.map(({ codeClass }) => codeClass)).toEqual([['O', 'B-ul', 'O'], ['O']]);
});

test.each([
  ['CRLF and a byte order mark', `\uFEFF${TRAIN.replaceAll('\n', '\r\n')}`],
  ['upper-case tags', TRAIN.replace(/\t[^\t\n]+$/gm, (tag) => tag.toUpperCase())],
  ['CoNLL-U', formatSentences(readCorpus(TRAIN).sentences, 'conllu')],
  ['JSON Lines', formatSentences(readCorpus(TRAIN).sentences, 'jsonl')],
])('the labels are the same in %s', (_, source) => {
  expect(goldOf(source)).toEqual(goldOf(TRAIN));
});

test.each([
  ['a title', `My corpus\n${TRAIN}`, 1],
  ['spaces for tabs', TRAIN.replaceAll('\t', ' '), 2],
  ['commas for tabs', TRAIN.replaceAll('\t', ','), 2],
])('a table with %s is refused, not taken for prose', (_, source, line) => {
  expect(() => readCorpus(source)).toThrow(
    expect.objectContaining({ code: 'wrong-column-count', line }),
  );
});

test('where only foreign words have Lang=, the rest are the main language', () => {
  const source = `${row('1', 'me') + row('2', 'da', 'Lang=ru')}\n${row('1', 'te')}`;
  expect(goldOf(source).map(({ language }) => language)).toEqual([['_', 'ru'], ['_']]);
});

test('where every word has Lang=, a sentence without it is reported and left out', () => {
  const source = `${row('1', 'hûs', 'Lang=fy') + row('2', '.')}\n${row('1', 'huis')}`;
  expect(goldOf(source).map(({ language }) => language)).toEqual([['fy', '_'], undefined]);
  expect(readLabelledCorpus(source).problems).toMatchObject([
    { code: 'missing-language', line: 4 },
  ]);
});

test('Lang= goes into MISC, and nothing else changes', () => {
  const file = (first: string, second: string) =>
    `# c\n${row('1-2', 'del') + row('1', 'de', first) + row('2', 'el', second) + row('2.1', '_')}\n`;
  const corpus = readCorpus(file('Gloss==of|Bare', '_'));
  const [sentence] = corpus.sentences;
  expect(sentence).toMatchObject({ text: 'del', tokens: [{ start: 0 }, { start: 0, end: 3 }] });
  const tokens = sentence.tokens.map((token) => ({ ...token, language: 'es', entity: 'O' }));
  expect(writeCorpus(corpus, [{ ...sentence, tokens }])).toBe(
    file('Gloss==of|Bare|Lang=es', 'Lang=es'),
  );
});

test('brackets show each span, and no control characters', () => {
  const { sentences } = readCorpus(
    '1\tha\u001b\tgn\n2\tA\tne-b-per\n3\tB\tne-i-per\n4\tC\tne-b-per',
  );
  expect(formatSentences(sentences, 'text')).toBe('[gn ha\uFFFD] [ne:per A B] [ne:per C]\n');
});

test.each([
  ['no-labels', () => readLabelledCorpus(readFixture('codeswitch/dev.txt'))],
  ['invalid-label', () => readCorpus(row('1', 'a', 'NamedEntity=per'))],
  ['rows-not-tokens', () => readCorpus('1\tChe aha\n2\tNde reho\n')],
  ['invalid-jsonl', () => readCorpus('[{"text": "", "tokens": []}]')],
  ['invalid-jsonl', () => readCorpus('{"text": 1}')],
  ['missing-column', () => readCorpus('# global.columns = ID MISC\n1\t_\n')],
])('%s is refused', (code, read) => {
  expect(read).toThrow(expect.objectContaining({ code }));
});
