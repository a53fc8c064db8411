import * as conllu from '@glosskit/conllu';
import fc from 'fast-check';

const { formatConllu, getMisc, parseConllu, setMisc } = conllu;
const row = (id: string, form = 'x', misc = '_') => `${id}\t${form}${'\t_'.repeat(7)}\t${misc}\n`;
const SAMPLE = [
  '# text = vámonos = ya\n',
  row('1-2', 'vámonos'),
  row('1', 'vamos', 'Gloss=,|Bare'),
  row('2', 'nos', 'Gloss==POSS'),
  row('2.1', '_'),
  row('3', '#ya'),
  '\n',
].join('');

async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

test('comments, ranges, empty nodes and odd MISC items survive', () => {
  const document = parseConllu(SAMPLE);
  const [sentence] = document.sentences;
  expect(conllu.wordsOf(sentence).map((word) => getMisc(word, 'Gloss'))).toEqual([
    ',',
    '=POSS',
    undefined,
  ]);
  expect(conllu.getComment(sentence, 'text')).toBe('vámonos = ya');
  expect(formatConllu(document)).toBe(SAMPLE);
});

test.each([
  ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
  ['CR', SAMPLE.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${SAMPLE}`],
  ['no last line break', SAMPLE.trimEnd()],
])('a file with %s just reads', (_, source) => {
  const document = parseConllu(source);
  expect(document.sentences).toEqual(parseConllu(SAMPLE).sentences);
  expect(document.problems).toEqual([]);
  expect(formatConllu(document).trimEnd()).toBe(source.trimEnd());
});

test.each([
  ['wrong-column-count', 2, `${row('1')}2\tx\t_\n`],
  ['invalid-id', 1, row('01')],
  ['id-out-of-order', 3, `# c\n${row('1')}${row('1')}`],
  ['misplaced-comment', 2, `${row('1')}# c\n`],
  ['misplaced-range', 2, row('1') + row('2-3') + row('2')],
  ['misplaced-empty-node', 2, row('1') + row('1.2')],
  ['invalid-columns', 1, '# global.columns = ID ID\n'],
  ['too-large', 2, row('1') + 'x'.repeat(conllu.LIMITS.lineCharacters + 1)],
])('%s is thrown with its line', (code, line, source) => {
  expect(() => parseConllu(source)).toThrow(expect.objectContaining({ code, line }));
});

test('faults that leave the structure clear are listed', () => {
  const { sentences, problems } = parseConllu(`${row('1', '')} \n\n${row('1', 'x', '_\t')}`);
  expect(sentences).toHaveLength(2);
  expect(problems.map(({ code, line }) => `${line} ${code}`)).toEqual([
    '1 empty-cell',
    '2 blank-line-not-empty',
    '3 extra-blank-line',
    '4 trailing-tab',
  ]);
});

test.each([
  ['gua-spa', '#s1: Che #casa\n1\tChe\tgn\n2\t#casa\n\n'],
  ['conllu-plus', '# global.columns = FORM __proto__\n#tag\tx\n\n'],
  ['conllu', SAMPLE],
])('%s is recognised and written back', (dialect, source) => {
  expect(conllu.detectDialect(source)).toBe(dialect);
  expect(parseConllu(source)).toMatchObject({ dialect, problems: [] });
  expect(formatConllu(parseConllu(source))).toBe(source);
});

test('prose is no dialect', () => {
  expect(conllu.detectDialect('#hashtag\n1 de mayo\n')).toBeUndefined();
});

test('setMisc changes one item and keeps the rest', () => {
  const word = { MISC: 'Gloss==POSS|SpaceAfter=No|Bare' };
  expect(setMisc(word, 'Lang', 'fy').MISC).toBe('Gloss==POSS|Lang=fy|SpaceAfter=No|Bare');
  expect(setMisc(word, 'Gloss', undefined).MISC).toBe('SpaceAfter=No|Bare');
  expect(setMisc({ MISC: 'Lang=nl' }, 'Lang', undefined).MISC).toBe('_');
  expect(() => setMisc(word, 'Gloss', 'a|b')).toThrow('one MISC item');
});

test('text cannot add rows or columns', () => {
  const write = (comment: string, FORM: string) =>
    formatConllu({ sentences: [{ comments: [comment], rows: [{ ID: '1', FORM }] }] });
  expect(write('a\nb', 'x')).toBe(`# a b\n${row('1')}\n`);
  expect(() => write('', 'a\tb')).toThrow('tab or line break');
});

test.each([
  ['ne-b-per', 'ne', 'B-per', 'O'],
  ['es-i-ul', 'es', 'O', 'I-ul'],
  ['fy-nl', 'fy-nl', 'O', 'O'],
])('%s splits and joins', (tag, language, entity, codeClass) => {
  expect(conllu.splitTag(tag)).toEqual({ language, entity, codeClass });
  expect(conllu.joinTag({ language, entity, codeClass })).toBe(tag);
});

test('what is written reads back, wherever the stream is cut', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a#=|_ ñ😀'), minLength: 1 });
  const sentence = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 }).map((words) => ({
    rows: words.map(([FORM, NE], index) => ({ ID: `${index + 1}`, FORM, NE })),
    comments: [],
  }));
  const lineBreaks = fc.constantFrom('\n', '\r\n');
  const sizes = fc.integer({ min: 1, max: 9 });
  await fc.assert(
    fc.asyncProperty(fc.array(sentence), lineBreaks, sizes, async (sentences, lineBreak, size) => {
      const options = { columns: ['ID', 'FORM', 'NE'], lineBreak };
      const text = (await collect(conllu.writeSentences(sentences, options))).join('');
      const pieces = text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      const read = await collect(conllu.readSentences(pieces));
      expect(read.map(({ rows }) => rows)).toEqual(sentences.map(({ rows }) => rows));
    }),
  );
});

test('any text reads or throws a ConlluError with a line', () => {
  const unit = fc.constantFrom('1', '2', '-', '.', '\t', '\n', '\r', '#', 'a', row('1'));
  fc.assert(
    fc.property(fc.string({ unit }), (source) => {
      try {
        parseConllu(source);
        return true;
      } catch (error) {
        return error instanceof conllu.ConlluError && error.line !== undefined;
      }
    }),
  );
});
