import { openDictionary } from '@glosskit/dict-postcorrect';
import { trainGlosser } from '@glosskit/glosser';
import { covered, formatTiers, type Sentence } from '@glosskit/igt-format';
import { openFile } from '@glosskit/igt-format/node';
import { glossAccuracy } from '@glosskit/metrics';
import { readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { dataPath, dataTest, fixturePath, readFixture } from '#test/data';

const cli = cliSandbox();
const casePath = (name: string) => fixturePath(`cases/reading/${name}`);
const lines = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const DOGS = 'tamo-ni wele-ka | dog-PL run-PST | The dogs ran.';

test.each([
  ['leipzig-en-dash.csv', ['tavomi kelu | tavo-mi kel-u | dog-PL run-PST | x']],
  ['leipzig-spaced-hyphen.csv', ['tavomi kelu | tavo-mi kel-u | dog-PL run-PST | x']],
  ['leipzig-brackets.csv', ['tavo niralo kelu | tavo nira=lo kel-u | dog bird=ADD run-PST | x']],
  ['leipzig-braces.csv', ['tavomi kosu | tavo-mi kos-u | dog-PL come.back-PST | x']],
  ['numbered.txt', ['Evler geldi. | The houses came.', 'Kediler geldi. | The cats came.']],
  ['manuscript/ex.tex', [`tamoni weleka | ${DOGS}`]],
  ['manuscript/expex.tex', [`tamoni weleka | ${DOGS}`]],
  ['manuscript/m.docx', [`tamoni weleka | ${DOGS}`]],
  ['manuscript/s.xlsx', [`Tamoni weleka. | ${DOGS}`]],
  ['manuscript/para.txt', ['Tamoni weleka.', 'Kiri tamota sopaka bunuma.', 'Tamo wele.']],
  [
    'manuscript/three.txt',
    [
      `tamoni weleka | ${DOGS}`,
      'kiri tamota sopaka | kiri tamo-ta sopa-ka | child dog-ACC see-PST | The child saw the dog.',
    ],
  ],
])('%s is read with no options', async (name, expected) => {
  const { sentences, problems } = await openFile(casePath(name));
  expect([sentences.map(lines), problems]).toEqual([expected, []]);
});

test('a starred example is reported', async () => {
  const { sentences, problems } = await openFile(casePath('leipzig-star.csv'));
  expect(sentences[0].words[0].morphs[0].form).toBe('tavo');
  expect(problems).toMatchObject([{ code: 'ungrammatical', line: 2 }]);
});

test('a TextGrid is refused by name', async () => {
  await expect(openFile(casePath('other-praat.TextGrid'))).rejects.toThrow('a Praat TextGrid');
});

test('a dictionary with markers of its own is read as one, and not as a text', async () => {
  const path = casePath('dict-own-markers.sfm');
  expect(
    (await openDictionary(readFileSync(path))).entries.map(({ headword }) => headword),
  ).toEqual(['zoru', 'bale']);
  await expect(openFile(path)).rejects.toMatchObject({ code: 'dictionary-as-text' });
});

test('a dictionary leaves an earlier guess alone, unless guesses are made again', () => {
  const { run } = cli;
  run(['train', casePath('manuscript/three.txt'), '-o', 'model']);
  const [text, dictionary] = ['marked-guess', 'dict'].map((name) =>
    fixturePath(`cases/writing/${name}.csv`),
  );
  const gloss = ['gloss', text, '-m', 'model', '--dictionary', dictionary];
  expect(run(gloss).stdout).toBe(readFixture('cases/writing/marked-guess.csv'));
  expect(run([...gloss, '--refresh']).stdout).toContain('giraffe-PL');
});

dataTest('a real dictionary is not taken for a corpus', async () => {
  await expect(openFile(dataPath('formats/mdf/daakaka.sfm'))).rejects.toThrow(
    'dictionary, not a text',
  );
});

dataTest.each([
  ['ulwa-nouns', 0.5],
  ['fwe-5', 0.5],
  ['paunaka-expex', 0.5],
])('a model trained on %s glosses its held-out examples', async (name, least) => {
  const { sentences } = await openFile(dataPath(`formats/latex/${name}.tex`));
  const heldOut = sentences.filter((_, i) => i % 5 === 0);
  const glosser = await trainGlosser(sentences.filter((_, i) => i % 5 !== 0));
  const glossed = await glosser.gloss(
    heldOut.map((own) => covered(own)),
    { minConfidence: 0 },
  );
  expect(glossAccuracy(glossed, heldOut).morphemeAccuracy).toBeGreaterThan(least);
});
