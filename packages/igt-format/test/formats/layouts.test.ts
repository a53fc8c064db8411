import { readDocument } from '@glosskit/igt-format/formats';
import { formatTiers, isGuessed, parseTiers } from '@glosskit/igt-format';
import { openDocument, saveDocument, writeSentences } from '@glosskit/igt-format/formats';
import { openFile } from '@glosskit/igt-format/node';
import { fixturePath } from '#test/data';
import { workbook } from '../office-files.js';

const open = (content: string | Uint8Array, name = 'notes.txt') =>
  openDocument(typeof content === 'string' ? new TextEncoder().encode(content) : content, { name });
const linesOf = async (opening: ReturnType<typeof open>) =>
  (await opening).sentences.map((own) => Object.values(formatTiers(own)).join(' | '));
const joined = (rows: string[][], delimiter: string) =>
  rows.map((cells) => `${cells.join(delimiter)}\n`).join('');

const ROWS = [
  ['evler geldi', 'ev-ler gel-di', 'house-PL come-PST', 'The houses came.'],
  ['kediler geldi', 'kedi-ler gel-di', 'cat-PL come-PST', 'The cats came.'],
];
const GLOSSED = ROWS.map((cells) => cells.join(' | '));
const RAW = ['Evler geldi. | The houses came.', 'Kediler geldi. | The cats came.'];

test('a table with tabs and no header has a sentence in each row', async () => {
  const source = joined([...ROWS, ['kedi geldi', '', '', 'The cat came.']], '\t');
  expect(await linesOf(open(source))).toEqual([...GLOSSED, 'kedi geldi | The cat came.']);
});

test("a workbook saved as Excel's Unicode text is read by its byte order mark", async () => {
  const opening = openFile(fixturePath('cases/reading/excel-unicode.txt'));
  expect(await linesOf(opening)).toEqual(['Evler | ev-ler | house-PL']);
});

test.each([
  ['numbers.csv', '1,Evler geldi.,The houses came.\n2,Kediler geldi.,The cats came.\n'],
  ['numbers.xlsx', workbook({ Sheet: RAW.map((line, i) => [`${i + 1}`, ...line.split(' | ')]) })],
  [
    'header.txt',
    'Turkish\tEnglish\nEvler geldi.\tThe houses came.\nKediler geldi.\tThe cats came.\n',
  ],
  ['equals.txt', 'Evler geldi. = The houses came.\nKediler geldi. = The cats came.\n'],
  ['beside.txt', 'Evler geldi. ‘The houses came.’\nKediler geldi. ‘The cats came.’\n'],
  ['below.txt', 'Evler geldi.\nThe houses came.\n\nKediler geldi.\nThe cats came.\n'],
  ['quoted.txt', 'Evler geldi.\n‘The houses came.’\nKediler geldi.\n‘The cats came.’\n'],
])('%s has only its sentences and their translations', async (name, content) => {
  expect(await linesOf(open(content, name))).toEqual(RAW);
});

test.each([
  ['couplets', 'Evler geldi.\nKediler de geldi.\n\nAtlar geldi.\nKuşlar da geldi.\n'],
  ['a dialogue', 'Kedi geldi.\n“Kedi nerede?”\nAt da geldi.\n“At nerede, kedi nerede?”\n'],
])('no line of %s is taken for a translation', async (_, source) => {
  expect(await linesOf(open(source))).toEqual(source.trim().split(/\n+/));
});

describe('a table with each gloss below its word', () => {
  const stacked = ROWS.flatMap(([, morphs, glosses, translation], i) => [
    [`${i + 1}`, ...morphs.split(' ')],
    ['', ...glosses.split(' ')],
    ['', translation, ''],
    ['', '', ''],
  ]);
  const named = ROWS.flatMap((cells, i) =>
    ['Text', 'Morphs', 'Gloss', 'Translation'].map((name, at) => [`${i + 1}`, name, cells[at]]),
  );
  const folded = ROWS.map(([, morphs, glosses, free]) => [`"${morphs}\n${glosses}"`, free]);
  const markdown = ROWS.map(([, morphs, glosses, translation]) => {
    const row = (line: string) => `| ${line.replace(' ', ' | ')} |`;
    return `${row(morphs)}\n|---|---|\n${row(glosses)}\n\n‘${translation}’\n\n`;
  }).join('');

  test.each([
    ['examples.csv', joined(stacked, ',')],
    ['examples.xlsx', workbook({ Sheet: stacked })],
    ['examples.md', markdown],
    [
      'named.txt',
      joined(
        named.map(([, name, line]) => [
          name,
          ...(name === 'Translation' ? [line] : line.split(' ')),
        ]),
        '\t',
      ),
    ],
    ['long.csv', joined([['ID', 'Tier', 'Value'], ...named], ',')],
    ['cells.csv', joined([['Example', 'Translation'], ...folded], ',')],
  ])('is read from %s, and never changed', async (name, content) => {
    expect(await linesOf(open(content, name))).toEqual(GLOSSED);
    const document = await open(content, name);
    const edited = structuredClone(document.sentences);
    edited[0].words[0].morphs[0].gloss = 'home';
    await expect(saveDocument(document, edited)).rejects.toThrow('can be read but not changed');
  });
});

test('the names of rows are no words, and are never written over', async () => {
  const names = ['Text', 'Morphs', 'Gloss', 'Free translation'];
  const source = ROWS.map((cells) =>
    cells.map((cell, i) => `${names[i]}: ${cell}\n`).join(''),
  ).join('\n');
  expect(await linesOf(open(source))).toEqual(GLOSSED);
  const document = await open(source);
  const edited = structuredClone(document.sentences);
  edited[0].words[0].morphs[0].gloss = 'home';
  const { bytes, problems } = await saveDocument(document, edited);
  expect([new TextDecoder().decode(bytes), problems.length]).toEqual([source, 1]);
});

test.each([
  ['the .eaf file', 'tx\tAna\t00:00:01.000\t1.0\t00:00:02.000\t2.0\tevler geldi\n'],
  ['FLExText', '1.1\tWord\tevler\t\n\tMorphemes\tev\t-ler\n\tLex. Gloss\thouse\tPL\n'],
])('what a program exports with tabs is refused in favour of %s', async (remedy, source) => {
  await expect(open(source)).rejects.toMatchObject({ remedy: expect.stringContaining(remedy) });
});

test('an older note of guesses in a comment is no label of its sentence', async () => {
  const [sentence] = (await openFile(fixturePath('cases/writing/marked-guess.csv'))).sentences;
  expect([sentence.id, sentence.words[0].morphs[0].origin]).toEqual([undefined, 'model']);
});

test('words above an empty row of glosses are not taken for single morphs', async () => {
  const source =
    '\\begin{exe}\n\\ex \\gll kediler geldi\\\\\n\\\\\n\\glt ‘The cats came.’\n\\end{exe}\n';
  const [{ words }] = (await open(source, 'chapter.tex')).sentences;
  expect(words.map(({ morphs }) => morphs)).toEqual([[], []]);
});

test.each([
  ['a remark above it', 'Ask her about this.\nShe was unsure.\n[guess'],
  ['a blank line above it', '\n[guess'],
  ['a capital', '[Guess'],
])('a note of guesses still counts with %s', async (_, edit) => {
  const sentences = ROWS.map(([text, segmentation, gloss, translation]) =>
    parseTiers({ text, segmentation, gloss, translation }),
  );
  for (const morph of sentences[1].words[0].morphs) morph.origin = 'model';
  const document = await open(writeSentences(sentences, 'text').replace('[guess', edit));
  const guessed = document.sentences.map(({ words }) => words.map(isGuessed));
  expect(guessed).toEqual([
    [false, false],
    [true, false],
  ]);
  const edited = structuredClone(document.sentences);
  edited[1].words[1].morphs[0].origin = 'model';
  const { bytes, problems } = await saveDocument(document, edited);
  expect(problems).toEqual([]);
  expect(new TextDecoder().decode(bytes)).toContain(`came.’\n${edit.replace('Guess', 'guess')}`);
});

describe('words that a person adds to a note of guesses', () => {
  const marked = (format: string) => {
    const [text, segmentation, gloss, translation] = ROWS[0];
    const sentence = parseTiers({ text, segmentation, gloss, translation });
    for (const morph of sentence.words[0].morphs) morph.origin = 'model';
    return writeSentences([sentence], format);
  };
  const guessedIn = ({ sentences }: Awaited<ReturnType<typeof open>>) =>
    sentences[0].words.map(isGuessed);

  test.each(['toolbox', 'csv', 'text'])('approve nothing in %s, and are kept', async (format) => {
    const document = await open(marked(format).replace(/#\w+\]?/, '$& ask her'));
    expect(guessedIn(document)).toEqual([true, false]);
    const edited = structuredClone(document.sentences);
    edited[0].words[0].morphs[0].gloss = 'home';
    const { bytes, problems } = await saveDocument(document, edited);
    expect([problems, guessedIn(await open(bytes))]).toEqual([[], [true, false]]);
    expect(new TextDecoder().decode(bytes)).toContain('ask her');
  });

  test('approve nothing in LaTeX', async () => {
    const source = marked('latex').replace('% guess', '% Ask her.\n\n  %guess');
    expect(guessedIn(await open(source))).toEqual([true, false]);
  });
});

test('in CLDF, ??? holds the place of a word that nobody could segment', () => {
  const table =
    'ID,Language_ID,Primary_Text,Analyzed_Word,Gloss\n1,und,Evler xx,ev-ler\t???,house-PL\t???\n';
  expect(readDocument(table).sentences[0].words.map(({ form }) => form)).toEqual(['Evler', 'xx']);
});
