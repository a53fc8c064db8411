import { cliSandbox } from '#test/cli';
import { dataPath, dataTest, fixturePath, readFixture } from '#test/data';

const { run, write } = cliSandbox();
const gold = fixturePath('sample/gold.txt');
const mistaken = readFixture('sample/gold.txt').replaceAll('-ACC', '-3SG.POSS');

test('prints the scores and the commonest confusions', () => {
  const train = fixturePath('sample/train.txt');
  const { stdout, status } = run(['evaluate', '-', '--gold', gold, '--train', train], mistaken);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Accuracy +9\d\.\d\d% +9\d\.\d\d%$/m);
  expect(stdout).toMatch(/^ {2}out of vocabulary +[\d.]+% +[\d.]+%$/m);
  expect(stdout).toMatch(/^ACC +3SG\.POSS +I +9$/m);
});

test('scores JSON Lines, with its confidences, against another format', () => {
  const word = (form: string, gloss: string) => ({
    form,
    confidence: 0.75,
    morphs: [{ form, gloss, origin: 'model' }],
  });
  const line = JSON.stringify({ words: [word('ev', 'house'), word('yaz', 'write')] });
  const own = write('gold.txt', '\\t ev yaz\n\\m ev yaz\n\\g house summer\n');
  expect(JSON.parse(run(['evaluate', '-', '--gold', own, '--json'], line).stdout)).toMatchObject({
    wordAccuracy: 0.5,
    morphemeAccuracy: 0.5,
    calibration: { words: 2, expectedError: 0.25 },
  });
});

test.each([
  ['another text', fixturePath('sample/train.txt'), /train\.txt:1: Sentence 1 is "Dedem/],
  ['an unglossed text', fixturePath('sample/new.txt'), /new\.txt: This file has no glosses/],
  [
    'a text that stops short',
    write('short.txt', mistaken.split('\n\n').slice(0, 2).join('\n\n')),
    /^short\.txt:6: The number of sentences is 2 in the predictions but 25 in the gold/,
  ],
])('refuses %s in one line', (_, predicted, message) => {
  const { stdout, stderr, status } = run(['evaluate', predicted, '--gold', gold]);
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1]);
  expect(stderr).toMatch(message);
});

dataTest.each([
  ['Tu-CL_2', 'Tsez/ddo', '85.79', '92.01'],
  ['SigMoreFun_2', 'Gitksan/git', '31.25', '52.39'],
  ['SigMoreFun_4', 'Lezgi/lez', '63.77', '50.00'],
])('prints the official scores of %s on %s', (team, language, words, morphemes) => {
  const { stdout } = run([
    'evaluate',
    dataPath(`data/submissions/${team}/${language.slice(-3)}-test-track2-covered.txt`),
    '--gold',
    dataPath(`data/sigmorphon2023/data/${language}-test-track2-uncovered`),
  ]);
  expect(stdout).toMatch(new RegExp(`^Accuracy +${words}% +${morphemes}%$`, 'm'));
});
