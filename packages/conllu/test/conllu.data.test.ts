import { createReadStream, readdirSync } from 'node:fs';
import { ConlluError, formatConllu, getMisc, joinTag, parseConllu } from '@glosskit/conllu';
import { readSentences, rowKind, splitTag } from '@glosskit/conllu';
import { dataPath, dataTest, readData } from '#test/data';

const filesIn = (folder: string) =>
  readdirSync(dataPath(folder))
    .filter((name) => /\.(conllup?|txt)$/.test(name))
    .map((name) => `${folder}/${name}`);

dataTest.each([
  'formats/conllu',
  'formats/conllu/plus',
  'formats/conllu/validator/valid',
  'data/gua-spa-2023',
])('the files in %s write back byte for byte', (folder) => {
  expect(filesIn(folder).length).toBeGreaterThan(1);
  for (const file of filesIn(folder)) {
    const document = parseConllu(readData(file));
    expect([file, document.problems]).toEqual([file, []]);
    expect([file, formatConllu(document) === readData(file)]).toEqual([file, true]);
  }
});

dataTest("the validator's broken files are reported with a line, except harmless ones", () => {
  const unreported = filesIn('formats/conllu/validator/invalid-level1').filter((file) => {
    try {
      return parseConllu(readData(file)).problems[0]?.line === undefined;
    } catch (error) {
      return !(error instanceof ConlluError && error.line);
    }
  });
  expect(unreported.map((file) => file.split('/').at(-1))).toEqual([
    'missing-final-line.conllu',
    'non-unix-newline.conllu',
    'unicode-normalization.conllu',
  ]);
});

dataTest('a stream of Chukchi has the independently counted rows', async () => {
  const counts = { word: 0, multiword: 0, empty: 0, glosses: 0 };
  const stream = createReadStream(dataPath('formats/conllu/ckt_hse-ud-test.conllu'), 'utf8');
  for await (const { rows } of readSentences(stream)) {
    for (const row of rows) {
      counts[rowKind(row)]++;
      if (getMisc(row, 'Gloss') !== undefined) counts.glosses++;
    }
  }
  expect(counts).toEqual({ word: 6124, multiword: 653, empty: 87, glosses: 5849 });
});

dataTest('every GUA-SPA tag splits and joins again', () => {
  const { sentences } = parseConllu(readData('data/gua-spa-2023/gua_spa_train.txt'));
  const tags = [...new Set(sentences.flatMap(({ rows }) => rows.map((row) => row.TAG ?? '')))];
  expect(tags).toHaveLength(15);
  expect(tags.map((tag) => joinTag(splitTag(tag)))).toEqual(tags);
});
