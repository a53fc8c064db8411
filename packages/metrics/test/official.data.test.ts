import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { evaluateGlosses, glossAccuracy } from '@glosskit/metrics';
import { dataTest, readData } from '#test/data';

const LANGUAGES = Object.entries({
  arp: 'Arapaho',
  ddo: 'Tsez',
  git: 'Gitksan',
  lez: 'Lezgi',
  ntu: 'Natugu',
  nyb: 'Nyangbo',
  usp: 'Uspanteko',
});

const read = (path: string) => sigmorphon.read(readData(`data/${path}`)).sentences;
const task = (code: string, name: string, split: string) =>
  read(`sigmorphon2023/data/${name}/${code}-${split}-track2-uncovered`);
const submission = (team: string, code: string) =>
  read(`submissions/${team}/${code}-test-track2-covered.txt`);
const percent = (score: number) => (score * 100).toFixed(2);

/** A team's open-track rows in the task's results: word accuracy, then morpheme accuracy. */
function officialRows(team: string) {
  return readData('data/sigmorphon2023/results.md')
    .split(/^### /m)
    .filter((section) => section.startsWith('Track 2'))
    .map((section) => section.split('\n').find((row) => row.startsWith(`| ${team} |`)) ?? '')
    .map((row) => row.match(/\d+\.\d\d/g)?.slice(0, LANGUAGES.length));
}

dataTest.each([
  ['Tu-CL_2', 'Tü-CL_2'],
  ['SigMoreFun_2', 'SigMoreFun_2'],
  ['SigMoreFun_4', 'SigMoreFun_4'],
])('reproduces the official scores of %s', (folder, team) => {
  const scores = LANGUAGES.map(([code, name]) =>
    glossAccuracy(submission(folder, code), task(code, name, 'test')),
  );
  expect([
    scores.map((score) => percent(score.wordAccuracy)),
    scores.map((score) => percent(score.morphemeAccuracy)),
  ]).toEqual(officialRows(team));
});

dataTest('reproduces the vocabulary split of He et al., tables 3 to 5', () => {
  const { vocabulary } = evaluateGlosses(
    submission('SigMoreFun_2', 'lez'),
    task('lez', 'Lezgi', 'test'),
    { train: task('lez', 'Lezgi', 'train') },
  );
  const figures = [vocabulary?.morphemes, vocabulary?.words].map((split) => [
    split?.outOfVocabularyRate.toFixed(3),
    percent(split?.inVocabulary.accuracy ?? NaN),
    percent(split?.outOfVocabulary.accuracy ?? NaN),
  ]);
  expect(figures).toEqual([
    ['0.056', '87.10', '2.60'],
    ['0.169', '87.64', '29.33'],
  ]);
});
