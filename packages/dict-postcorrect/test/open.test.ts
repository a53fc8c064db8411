import { fitDictionary, openDictionary, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { createWorkbook } from '@glosskit/igt-format/xlsx';
import { readFileSync } from 'node:fs';
import { dataPath, dataTest } from '#test/data';

const glosses = async (bytes: Uint8Array, options?) =>
  toLexicalEntries(fitDictionary(await openDictionary(bytes, options), [])).map(
    (entry) => `${entry.forms.join()}:${entry.glosses.join()}`,
  );

test('opens a workbook with a title and blank rows', async () => {
  const book = await createWorkbook([
    ['My words'],
    [],
    ['Headword', 'Gloss'],
    ['zoru', 'goat'],
    [],
    ['=lo', 'ADD'],
  ]);
  expect(await glosses(book)).toEqual(['zoru:goat', 'lo:ADD']);
  await expect(openDictionary(book, { sheet: 'Plants' })).rejects.toMatchObject({
    candidates: ['Sheet1'],
  });
});

test('takes the encoding from a byte order mark or an option', async () => {
  const table = 'word\tgloss\nzoré\tgoat\n';
  expect(await glosses(Buffer.from(`\uFEFF${table}`, 'utf16le'))).toEqual(['zoré:goat']);
  expect(await glosses(Buffer.from(table, 'latin1'), { encoding: 'windows-1252' })).toEqual([
    'zoré:goat',
  ]);
});

test("a dictionary's own record marker holds the headwords", async () => {
  const source =
    '\\_sh v3.0  400  Lexicon\n\n\\le zoru\n\\ps n\n\\dfe goat\n\n\\le bale\n\\ps n\n\\dfe frog\n';
  expect(await glosses(Buffer.from(source))).toEqual(['zoru:goat', 'bale:frog']);
});

test('asks which marker or column is meant, and accepts the answer', async () => {
  for (const source of ['\\k zoru\n\\p1 n\n\\p2 goat\n', 'word,p1,p2\nzoru,n,goat\n']) {
    const question = { option: 'glossField', candidates: expect.arrayContaining(['p1', 'p2']) };
    await expect(openDictionary(Buffer.from(source))).rejects.toMatchObject(question);
    expect(await glosses(Buffer.from(source), { glossField: 'p2' })).toEqual(['zoru:goat']);
  }
});

test('names a file that is not read', async () => {
  await expect(openDictionary(Buffer.from('%PDF-1.4'))).rejects.toThrow('This is a PDF');
});

dataTest('the Media Lengua workbook has 3,216 entries', async () => {
  const bytes = readFileSync(dataPath('formats/xlsx/media-lengua-dictionary.xlsx'));
  const { entries } = await openDictionary(bytes, { glossLanguage: 'en' });
  expect(entries).toHaveLength(3216);
  expect(entries[1]).toMatchObject({
    headword: 'abajo',
    variants: ['abaju'],
    senses: [{ category: 'adverb', definitions: [{ text: 'below' }] }],
  });
});
