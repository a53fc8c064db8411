import { formatTiers, isGuessed, LIMITS, parseTiers, type Sentence } from '@glosskit/igt-format';
import { openDocument, saveDocument, saveSentences } from '@glosskit/igt-format/formats';
import { createWorkbook, readSheets } from '@glosskit/igt-format/xlsx';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { dataPath, dataTest } from '#test/data';
import { guess } from './formats/support.js';
import { paragraph, tableRow, wordDocument, workbook } from './office-files.js';

const lines = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const linesIn = async (bytes: Uint8Array, options = {}) =>
  (await openDocument(bytes, options)).sentences.map(lines);
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.';
const HEADER = ['Text', 'Segmentation', 'Gloss', 'Translation'];

describe('Excel', () => {
  const book = workbook({
    Notes: [['Recorded in the dry season']],
    Story: [
      ['The dogs'],
      [],
      [...HEADER, 'Comment'],
      DOGS.split(' | '),
      [],
      ['kiri', '', '', 'A child.', '<f>1+1</f><v>2</v>'],
    ],
    Drafts: [HEADER, ['tamo', 'tamo', 'dog', 'A dog.']],
  });

  test('reads the first sheet with sentences, below a title and past blank rows', async () => {
    const { format, sentences, problems, choices } = await openDocument(book);
    expect([format, choices?.sheet]).toEqual(['xlsx', 'Story']);
    expect(sentences.map((own) => [lines(own), own.line])).toEqual([
      [DOGS, 4],
      ['kiri | A child.', 6],
    ]);
    expect(problems).toMatchObject([{ option: 'sheet', candidates: ['Drafts'] }]);
  });

  test('takes a sheet by name or number', async () => {
    for (const sheet of ['drafts', '3'])
      expect(await linesIn(book, { sheet })).toEqual(['tamo | tamo | dog | A dog.']);
    await expect(openDocument(book, { sheet: 'x' })).rejects.toMatchObject({
      candidates: ['Notes', 'Story', 'Drafts'],
    });
  });

  test('fills gaps with marked text that is no formula, and keeps everything else', async () => {
    const document = await openDocument(book);
    const [first, second] = document.sentences;
    const saved = await saveDocument(document, [
      first,
      { ...second, words: [guess('kiri', 'kiri', '+SUM(A1)&<')] },
    ]);
    expect(saved.problems).toEqual([]);
    const { sentences } = await openDocument(saved.bytes);
    expect(sentences.map(lines)).toEqual([DOGS, 'kiri | kiri | +SUM(A1)&< | A child.']);
    expect(sentences.map(({ words }) => words.some(isGuessed))).toEqual([false, true]);
    const [before, after] = [book, saved.bytes].map((bytes) => unzipSync(bytes));
    const path = 'xl/worksheets/s1.xml';
    expect({ ...after, [path]: 0 }).toEqual({ ...before, [path]: 0 });
    expect(strFromU8(after[path]).match(/<f>.*?<\/f>/g)).toEqual(['<f>1+1</f>']);
    expect(strFromU8(after[path])).toContain('<dimension ref="A1:F6"/>');
  });

  test('an unchanged workbook keeps its bytes', async () => {
    const document = await openDocument(book);
    expect((await saveDocument(document, document.sentences)).bytes).toEqual(book);
  });

  test('writes a new workbook', async () => {
    const [text, segmentation, gloss, translation] = DOGS.split(' | ');
    const saved = await saveSentences([parseTiers({ text, segmentation, gloss, translation })], {
      name: 'a.xlsx',
    });
    expect([saved.problems, await linesIn(saved.bytes)]).toEqual([[], [DOGS]]);
  });

  test('any text comes back from a cell', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: fc.constantFrom(...'=a <&\r\n\0é', '_x000D_'), minLength: 1 }), {
          minLength: 1,
        }),
        async (cells) => {
          expect((await readSheets(await createWorkbook([cells])))[0].rows).toEqual([
            { cells, line: 1 },
          ]);
        },
      ),
      { numRuns: 50 },
    ));

  test('recovers an affix that Excel took for a formula', async () => {
    const [{ rows }] = await readSheets(
      workbook({ A: [['<f>-ni</f><v>#NAME?</v>', '<f>lo</f><v>#NAME?</v>']] }),
    );
    expect(rows[0].cells).toEqual(['-ni', '=lo']);
  });

  test('names a word list as a dictionary', async () => {
    const words = workbook({
      Words: [
        ['word', 'gloss'],
        ['tamo', 'dog'],
      ],
    });
    await expect(openDocument(words)).rejects.toMatchObject({ code: 'dictionary-as-text' });
  });

  test('refuses a workbook that would unpack past the limit', async () => {
    const bytes = Buffer.from(
      zipSync({ 'xl/workbook.xml': new Uint8Array(2 ** 20) }, { level: 0 }),
    );
    bytes.writeUInt32LE(LIMITS.fileBytes + 1, bytes.lastIndexOf('xl/workbook.xml') - 22);
    await expect(openDocument(bytes)).rejects.toThrow('larger than the limit');
  });

  dataTest('ditransitives.xlsx has 2,071 examples', async () => {
    const { sentences, choices } = await openDocument(
      readFileSync(dataPath('formats/xlsx/ditransitives.xlsx')),
    );
    expect(sentences).toHaveLength(2071);
    expect(choices).toMatchObject({ glossTier: 'Gloss', morphTier: 'Analyzed_text' });
  });
});

describe('Word', () => {
  const small = (text: string) =>
    `</w:t></w:r><w:r><w:rPr><w:smallCaps/></w:rPr><w:t>${text}</w:t></w:r><w:r><w:t>`;
  const prose = paragraph('Plurals take a suffix, as the next example shows.');

  test.each([
    [
      'tabs',
      ['(1)\ttamo-ni\twele-ka', '\tdog-PL\trun-PST', '\t‘The dogs ran.’'].map((text) =>
        paragraph(text),
      ),
    ],
    [
      'an automatic number, small capitals and a deletion',
      [
        paragraph('tamo-ni wele-ka', '<w:numPr><w:numId w:val="1"/></w:numPr>'),
        paragraph(
          `dog-${small('pl')}</w:t></w:r><w:del><w:r><w:tab/><w:delText>go</w:delText></w:r></w:del><w:r><w:t> run-${small('pst')}`,
        ),
        paragraph('The dogs ran.'),
      ],
    ],
    [
      'a table',
      [
        '<w:tbl>',
        tableRow('(1)', 'tamo-ni', 'wele-ka'),
        tableRow('', 'dog-PL', 'run-PST'),
        tableRow('', '‘The dogs ran.’'),
        '</w:tbl>',
      ],
    ],
    [
      'a cell for each word',
      [
        '<w:tbl>',
        tableRow('tamo-ni\ndog-PL', 'wele-ka\nrun-PST'),
        '</w:tbl>',
        paragraph('‘The dogs ran.’'),
      ],
    ],
  ])('reads an example in %s', async (_, body) => {
    expect(await linesIn(wordDocument([prose, ...body, prose].join('')))).toEqual([DOGS]);
  });

  test('reads a table with a header as a spreadsheet', async () => {
    const body = `<w:tbl>${tableRow(...HEADER)}${tableRow(...DOGS.split(' | '))}</w:tbl>`;
    expect(await linesIn(wordDocument(prose + body))).toEqual([DOGS]);
  });

  test('splits running text into sentences, and passes over headings', async () => {
    const body =
      paragraph('Tamo wele!', '<w:pStyle w:val="H"/>') + paragraph('Tamoni weleka. Kiri sopaka.');
    expect(await linesIn(wordDocument(body))).toEqual(['Tamoni weleka.', 'Kiri sopaka.']);
  });
});
