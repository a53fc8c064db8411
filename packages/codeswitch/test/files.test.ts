import { readFileSync } from 'node:fs';
import * as codeswitch from '@glosskit/codeswitch';
import type { CorpusFormat, Sentence, WriteOptions } from '@glosskit/codeswitch';
import { createWorkbook, readSheets } from '@glosskit/igt-format/xlsx';
import fc from 'fast-check';
import { fixturePath, readFixture } from '#test/data';

const { isGuess, openCorpus, readCorpus, saveCorpus, tokenize } = codeswitch;
const tagger = codeswitch.loadTagger(readFileSync(fixturePath('codeswitch/version-2.model')));
const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

async function tagBytes(bytes: Uint8Array, output: WriteOptions = {}) {
  const corpus = await openCorpus(bytes);
  const saved = await saveCorpus(corpus, await tagger.tag(corpus.sentences), output);
  expect(saved.problems).toEqual([]);
  return saved.bytes;
}
const tagText = async (text: string, output?: WriteOptions) =>
  decode(await tagBytes(encode(text), output));

/** A guess ends in `?`. */
const shown = (sentences: readonly Sentence[]) =>
  sentences.map(({ tokens }) =>
    tokens
      .map((token) => `${token.form}/${token.language ?? ''}${isGuess(token) ? '?' : ''}`)
      .join(' '),
  );

const TARGETS: [CorpusFormat, WriteOptions['rows']?][] = [
  ['gua-spa'],
  ['conllu'],
  ['columns'],
  ['jsonl'],
  ['eaf'],
  ['csv', 'sentences'],
  ['csv', 'tokens'],
  ['xlsx', 'sentences'],
  ['xlsx', 'tokens'],
];
const create = (sentences: Sentence[], to: CorpusFormat, rows?: WriteOptions['rows']) =>
  saveCorpus({ format: 'text', sentences, problems: [] }, sentences, { to, rows });

describe.each(TARGETS)('%s %s', (to, rows) => {
  test('keeps every label and who gave it', async () => {
    const token = fc.record({
      form: fc.constantFrom(
        'che',
        'che',
        'la',
        '@ana',
        '#ta',
        '=',
        '-',
        ',',
        '"',
        '/',
        '1',
        '😂',
        'ẽ',
      ),
      language: fc.constantFrom('gn', 'es', 'fy-nl'),
      isGuessed: fc.boolean(),
    });
    const drawn = fc.array(fc.array(token, { minLength: 1, maxLength: 6 }), {
      minLength: 1,
      maxLength: 3,
    });
    await fc.assert(
      fc.asyncProperty(drawn, async (lists) => {
        const sentences = lists.map((list) => {
          const { text, tokens } = tokenize(list.map(({ form }) => form).join(' '));
          const labels = list.map(({ language, isGuessed }) => ({
            language,
            ...(isGuessed && { guess: { language } }),
          }));
          return { text, tokens: tokens.map((own, at) => ({ ...own, ...labels[at] })) };
        });
        const { bytes, problems } = await create(sentences, to, rows);
        expect(problems).toEqual([]);
        expect(shown((await openCorpus(bytes, { from: to })).sentences)).toEqual(shown(sentences));
      }),
      { numRuns: 15, seed: 1 },
    );
  });

  test('is recognised, is not learnt from unless approved, and is the same when tagged again', async () => {
    const { bytes } = await create(
      await tagger.tag([tokenize('Che aha Luque-pe, no tengo tiempo.')]),
      to,
      rows,
    );
    const { format, sentences } = await openCorpus(bytes);
    expect(format).toBe(to);
    expect(sentences[0].tokens[2]).toMatchObject({ entity: 'B-loc', guess: { entity: 'B-loc' } });
    const train = (approve: boolean) =>
      codeswitch.trainTagger(sentences, { preset: 'baseline', approve });
    await expect(train(false)).rejects.toMatchObject({ code: 'only-guesses', option: 'approve' });
    expect((await train(true)).scheme.labels.language).toEqual(['es', 'gn', 'ne', 'other']);
    if (to !== 'xlsx') expect(decode(await tagBytes(bytes))).toBe(decode(bytes));
  });
});

test.each([
  ['gua-spa', undefined, 'tengo\tes-i-cc', 'tengo\tgn'],
  ['conllu', undefined, /(tengo.*Lang=)es/, '$1gn'],
  ['columns', undefined, 'tengo\tes-i-cc', 'tengo\tgn'],
  ['jsonl', undefined, /("tengo".*?"language":)"es"/, '$1"gn"'],
  ['csv', 'sentences', 'tengo/es', 'tengo/gn'],
  ['csv', 'tokens', 'tengo,es', 'tengo,gn'],
] as const)("a label edited in %s %s is the person's", async (to, rows, before, after) => {
  const edited = (await tagText('no tengo tiempo', { to, rows })).replace(before, after);
  expect(readCorpus(edited).sentences[0].tokens[1].codeClass).toBeUndefined();
  expect(shown(readCorpus(await tagText(edited)).sentences)).toEqual([
    'no/es? tengo/gn tiempo/es?',
  ]);
});

test('adding a token moves no mark', async () => {
  const tagged = await tagText('# sent_enum = 1\nChe\tgn\naha\nno\n');
  const edited = tagged.replace('Che\tgn\n', 'Ha\tgn\nChe\tgn\n');
  expect(shown(readCorpus(edited).sentences)).toEqual([
    expect.stringMatching(/^Ha\/gn Che\/gn aha\/gn\? no\/\w+\?$/),
  ]);
});

test('a post that was edited keeps the labels of the words that are left', () => {
  const table = 'text,token_languages,token_guesses\nHa che no,che/gn aha/gn no/es,no=es@0.9\n';
  expect(shown(readCorpus(table).sentences)).toEqual(['Ha/ che/gn no/es?']);
});

test('in JSON Lines from before marks, a label with a confidence is a guess', () => {
  const tokens = [
    { form: 'a', start: 0, end: 1, language: 'gn', confidence: { language: 0.9 } },
    { form: 'b', start: 2, end: 3, language: 'es', confidence: { entity: 1 }, entity: 'O' },
  ];
  expect(shown(readCorpus(JSON.stringify({ text: 'a b', tokens })).sentences)).toEqual([
    'a/gn? b/es',
  ]);
});

test.each([
  ['commas', 'id,user,text\n1,ana,Che aha\n\n2,beto,\n,,\n3,"a ""b""",no tengo\n'],
  [
    'a title and semicolons',
    '\uFEFFMy posts;;\r\n;;\r\nid;user;Full Text\r\n1;ana;Che aha\r\n3;b;no tengo\r\n',
  ],
  ['tabs, under unknown headings', 'nr\twie\tbericht\n1\tana\tChe aha\n3\tb\tno tengo\n'],
  ['a column that numbers the posts', 'post,said\n1,Che aha\n2,no tengo\n'],
])('a table with %s comes back whole', async (_, table) => {
  const tagged = await tagText(table);
  expect(shown(readCorpus(tagged).sentences)).toEqual(['Che/gn? aha/gn?', 'no/es? tengo/es?']);
  const lines = tagged.split(/\r?\n/);
  expect(table.split(/\r?\n/).map((line, at) => lines[at].slice(0, line.length))).toEqual(
    table.split(/\r?\n/),
  );
});

test('a table of tokens may have blank rows between sentences, and a label that was capitalised', () => {
  const { sentences } = readCorpus('word;lang\nno;es\ntengo;Es\n;\naha;GN\n');
  expect(shown(sentences)).toEqual(['no/es tengo/es', 'aha/GN']);
});

test('a workbook gains columns', async () => {
  const rows = [['user', 'tweet'], ['ana', '@beto Che aha'], [], ['beto', 'no tengo']];
  const [sheet] = await readSheets(await tagBytes(await createWorkbook(rows)));
  expect(sheet.rows.map(({ cells }) => cells.slice(0, 2)).filter(({ length }) => length)).toEqual(
    rows.filter(({ length }) => length),
  );
  expect(sheet.rows.at(-1)?.cells[2]).toBe('no/es tengo/es');
});

test('ELAN gains tiers, and keeps its times and everything else', async () => {
  const source = readFixture('codeswitch/posts.eaf');
  const tagged = await tagText(source);
  const lines = new Set(tagged.split('\n'));
  expect(source.split('\n').filter((line) => !lines.has(line))).toEqual([
    expect.stringContaining('lastUsedAnnotationId'),
  ]);
  const [before, after] = await Promise.all(
    [source, tagged].map((text) => openCorpus(encode(text))),
  );
  expect(after.sentences.map(({ fields }) => fields)).toEqual(
    before.sentences.map(({ fields }) => fields),
  );
  expect(shown(after.sentences)[0]).toMatch(/^Che\/gn\? aha\/gn\? Luque-pe\/ne\? ,\/other\? /);
});

test('JSON Lines keep their other fields, long numbers and deleted posts', async () => {
  const first = '{"id": 1234567890123456789, "spans": [1], "user": {"name": "a}"}, "text": "Che"';
  const tagged = await tagText(`${first}}\n{"id": 2, "text": null}\n`);
  expect(tagged.startsWith(`${first},"tokens":`)).toBe(true);
  expect(tagged.endsWith('}}]}\n{"id": 2, "text": null}\n')).toBe(true);
  expect(readCorpus(tagged).sentences[0].fields).toEqual({
    id: '1234567890123456789',
    'user.name': 'a}',
  });
  expect(await tagText(tagged)).toContain('"spans": [1],');
});

test('LinCE keeps its comments, hashtags, case and third column', async () => {
  const file = '# sent_enum = 1\r\n3\tOTHER\tO\r\n#ta\tLang1\tO\r\naha\t\tB-x\r\n\r\n';
  expect((await tagText(file)).replace(/# language_guesses = aha=gn@\S+\r\n/, '')).toBe(
    file.replace('aha\t', 'aha\tgn'),
  );
});

test.each([
  ['<?xml version="1.0"?>\n<document><interlinear-text/></document>', 'FLEx'],
  ['\\ref 1\n\\tx Che aha\n\\mb che a-ha\n', 'Toolbox'],
  ['\\t Che aha\n\\g 1SG 1-go\n\\l I go\n', 'shared task'],
  ['File type = "ooTextFile"\nObject class = "TextGrid"\n', 'Praat'],
  ['<html><body>Che aha</body></html>', /HTML|web page/],
  ['[\n {"text": "Che aha"}\n]', 'JSON'],
  ['// posts\n{"text": "Che aha"}\n', 'Expected an object'],
  ['[gn Che aha] [es:cc no tengo]\n', 'brackets'],
  ['1,ana,Che aha ko ára\n2,beto,no tengo tiempo hoy\n3,ana,no sé\n', 'no headings'],
  ['a,b\nChe aha,I go\nno tengo,I lack\n', 'which column'],
])('%j is refused by name', (text, name) => expect(openCorpus(encode(text))).rejects.toThrow(name));

test('prose with commas and brackets is still prose', () => {
  expect(readCorpus('Che, aha\nNde, reho\n[risas] Ha, oho\n').format).toBe('text');
});

describe('a large file, in parts', () => {
  async function tagInParts(text: string, output?: WriteOptions) {
    const bytes = encode(text);
    const chunks = Array.from({ length: Math.ceil(bytes.length / 9973) }, (_, at) =>
      bytes.subarray(at * 9973, (at + 1) * 9973),
    );
    const parts: string[] = [];
    for await (const part of codeswitch.tagFile(tagger, chunks, { output }))
      parts.push(decode(part));
    return parts;
  }
  const long = 'ñ'.repeat(200);
  const text = `${long} aha\r\n\r\n`.repeat(200);

  test.each(['jsonl', 'gua-spa'] as const)('gives the same %s as it does whole', async (to) => {
    const parts = await tagInParts(text, { to });
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.join('')).toBe(await tagText(text, { to }));
    const own = parts.join('').replaceAll('\n', '\r\n');
    expect((await tagInParts(own)).join('')).toBe(own);
  });

  test("reports a fault by the whole file's lines", () =>
    expect(tagInParts(`${`{"text": "${long}"}\n`.repeat(200)}oops\n`)).rejects.toMatchObject({
      line: 201,
    }));
});

test('a table past the limit is refused', () => {
  const table = `id,text\n${`1,${'a '.repeat(4000)}\n`.repeat(251)}`;
  expect(() => readCorpus(table)).toThrow(expect.objectContaining({ code: 'too-large' }));
});

test.each(['gua-spa', 'columns'] as const)(
  'a guessed entity that %s cannot hold costs no other label',
  async (to) => {
    const { text, tokens } = tokenize('Ana Luque');
    const guesses = [
      { language: 'es', entity: 'B-per' },
      { language: 'ne', entity: 'B-loc' },
    ];
    const sentence = {
      text,
      tokens: tokens.map((token, at) => ({ ...token, ...guesses[at], guess: guesses[at] })),
    };
    const { bytes, problems } = await saveCorpus(readCorpus(text), [sentence], { to });
    expect(decode(bytes)).toMatch(/Ana\tes\n.*Luque\tne-b-loc\n/);
    expect(shown(readCorpus(decode(bytes)).sentences)).toEqual(['Ana/es? Luque/ne?']);
    expect(problems).toMatchObject([{ message: expect.stringMatching(/guessed .*: 1\.$/) }]);
  },
);
