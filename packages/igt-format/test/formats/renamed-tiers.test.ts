import type { Problem } from '@glosskit/igt-format';
import { editCsv, readCsv } from '@glosskit/igt-format/csv';
import { readDocument, type Document } from '@glosskit/igt-format/formats';
import { dataTest, readData, readFixture } from '#test/data';
import { summary } from './support.js';

/** The file with a meaningless name for every marker or column, and the new name of each. */
function renamed({ source, format }: Document) {
  const names = new Map<string, string>();
  const rename = (name: string) =>
    names.get(name) ?? String(names.set(name, `zq${names.size}`).get(name));
  if (format === 'toolbox')
    return {
      names,
      text: source.replace(/^\\([^\s_]\S*)/gm, (_, name: string) => `\\${rename(name)}`),
    };
  const table = readCsv(source);
  const row = table.rows.findIndex(({ cells }) => cells.every(Boolean));
  const edits = table.rows[row].cells.map((name, column) => ({ row, column, value: rename(name) }));
  return { names, text: editCsv(table, edits) };
}

const readingOf = ({ sentences }: Document) => ({
  analyses: summary(sentences),
  others: sentences.map(({ translation, words }) => [
    translation,
    words.map(({ form, morphs }) => [form, ...morphs.map((morph) => morph.partOfSpeech)]).join(),
  ]),
});

/** Answers each question with the tier that the file's own names gave, which it must offer. */
function expectSameReading(source: string) {
  const original = readDocument(source);
  const { names, text } = renamed(original);
  const options: Record<string, string> = {};
  for (;;) {
    let [document, questions]: [Document | undefined, Problem[]] = [undefined, []];
    try {
      document = readDocument(text, options);
      questions = document.problems.filter(({ option }) => option);
    } catch (error) {
      questions = [error as Problem];
    }
    const open = questions.filter(
      ({ option = '' }) => original.choices?.[option] && !options[option],
    );
    if (open.length === 0)
      return expect(document && readingOf(document)).toEqual(readingOf(original));
    for (const { option = '', candidates } of open) {
      options[option] = String(names.get(String(original.choices?.[option])));
      expect(candidates).toContain(options[option]);
    }
  }
}

const FIXTURES = [
  'formats/story.toolbox.txt',
  'formats/story.csv',
  'cases/reading/toolbox-line-order.txt',
  'cases/reading/toolbox-mgl.txt',
  'cases/reading/toolbox-word-tiers.txt',
  'cases/reading/csv-analyzed-column.csv',
];

test.each(FIXTURES)('%s with meaningless names reads the same, or asks', (name) => {
  expectSameReading(readFixture(name));
});

dataTest.each([
  ...['kakabe.txt', 'nafsan.txt', 'pemon-toolbox.txt', 'pemon-shoebox-8bit.db', 'tuwari.txt'].map(
    (name) => `toolbox/${name}`,
  ),
  ...['lgr/examples', 'qiang/examples', 'kalamang/examples', 'arta/utterances'].map(
    (name) => `cldf/${name}.csv`,
  ),
])('%s with meaningless names reads the same, or asks', (name) => {
  expectSameReading(readData(`formats/${name}`));
});

test.each(FIXTURES)('every tier that %s offers is accepted', (name) => {
  const source = readFixture(name);
  for (const option of ['textTier', 'morphTier', 'glossTier', 'posTier', 'translationTier']) {
    let offered: string[] = [];
    try {
      readDocument(source, { [option]: 'no such tier' });
    } catch (error) {
      offered = (error as Problem).candidates ?? [];
    }
    expect(offered.length).toBeGreaterThan(3);
    for (const tier of offered) {
      let chosen: string | undefined;
      try {
        chosen = readDocument(source, { [option]: tier }).choices?.[option];
      } catch (error) {
        // The choice may leave another one open.
        expect(error).toMatchObject({ code: 'ambiguous-choice' });
        chosen = (error as Problem).option === option ? undefined : tier;
      }
      expect([option, chosen]).toEqual([option, tier]);
    }
  }
});
