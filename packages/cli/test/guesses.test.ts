import { readFileSync } from 'node:fs';
import { isGuessed } from '@glosskit/igt-format';
import { FORMAT_NAMES, openFile, OUTPUT_FORMAT_NAMES } from '@glosskit/igt-format/node';
import { cliSandbox } from '#test/cli';
import { fixturePath, readFixture } from '#test/data';

const { run, write, path } = cliSandbox();
const caseOf = (name: string) => fixturePath(`cases/writing/${name}`);
const train = fixturePath('sample/train.txt');
const model = ['-m', 'model'];
const learn = (file: string, ...flags: string[]) =>
  run(['learn', file, ...model, '-o', 'taught', ...flags]);

beforeAll(() => expect(run(['train', train, '-o', 'model']).status).toBe(0));

test.each([
  ['a table with no comments', ['gloss', caseOf('no-comment.csv'), ...model, '-o', 'marked.csv']],
  [
    'a shared-task file',
    ['convert', caseOf('marked.toolbox'), '--to', 'sigmorphon', '-o', 'marked.txt'],
  ],
  ['aligned text', ['gloss', fixturePath('sample/raw.txt'), ...model, '-o', 'aligned.txt']],
])('guesses in %s are learnt only when approved', (_, args) => {
  expect(run(args).status).toBe(0);
  const file = args[args.length - 1];
  expect(learn(file)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Guesses in \d+ words were passed over.*--approve/),
  });
  expect(learn(file, '--approve').stderr).toMatch(/learnt [1-9]\d* words\.$/m);
});

test('a corrected word is learnt, and the other guesses are counted', () => {
  const { stdout } = run(['convert', caseOf('marked.toolbox'), '--to', 'sigmorphon']);
  const corrected = write('corrected.txt', stdout.replace('house-PL', 'home-PL'));
  expect(learn(corrected).stderr).toContain('learnt 1 words. Guesses in 3 words were passed over.');
});

test('earlier guesses stay unless they are refreshed, and the counts are those of the file', () => {
  const stale = (name: string) => caseOf(`stale-guesses/${name}.txt`);
  run(['train', stale('train'), stale('more'), '-o', 'newer']);
  const kept = run(['gloss', stale('old'), '-m', 'newer', '--min-confidence', '0']);
  expect(kept.stdout).toContain('\\ge ???');
  expect(kept.stderr).toContain('2 morphs glossed, 1 left as ???. That includes 3 from before');
  const fresh = run(['gloss', stale('old'), '-m', 'newer', '--refresh']);
  expect(fresh.stdout).toMatch(/\\ge bird +run/);
  expect(fresh.stderr).toMatch(/3 morphs glossed, 0 left as \?\?\?\.$/m);
});

test('a dictionary leaves an earlier guess alone, unless it is refreshed', () => {
  const args = ['gloss', caseOf('marked-guess.csv'), ...model, '--dictionary', caseOf('dict.csv')];
  expect(run(args).stdout).toBe(readFixture('cases/writing/marked-guess.csv'));
  expect(run([...args, '--refresh']).stdout).toContain('giraffe-PL');
});

test('a guessed gloss keeps its hyphen in CoNLL-U', () => {
  const file = caseOf('conllu-hyphen-gloss.conllu');
  run(['train', file, '-o', 'hyphens']);
  expect(run(['gloss', file, '-m', 'hyphens']).stdout).toMatch(/Gloss=dog-PL\|GlossGuess/);
});

test.each([
  ['misaligned-word.txt', 'flextext', '\\g good-PL'],
  ['misaligned-word.txt', 'csv', '\\g good-PL'],
  ['pos.txt', 'flextext', '\\p n-sfx v-sfx'],
  ['pos.txt', 'csv', '\\p n-sfx v-sfx'],
])('%s goes to %s, by the name of its output, and back', async (name, format, line) => {
  expect(run(['convert', caseOf(name), '-o', `${name}.${format}`]).status).toBe(0);
  expect((await openFile(path(`${name}.${format}`))).format).toBe(format);
  expect(run(['convert', `${name}.${format}`, '--to', 'sigmorphon']).stdout).toContain(line);
});

describe('artificial sentences', () => {
  test.each(FORMAT_NAMES.filter((name) => OUTPUT_FORMAT_NAMES.includes(name)))(
    'are marked in %s',
    async (to) => {
      run(['augment', train, '--factor', '0.02', '--to', to, '-o', `artificial-${to}`]);
      const { sentences } = await openFile(path(`artificial-${to}`));
      expect(new Set(sentences.map(({ synthetic }) => synthetic))).toEqual(new Set([true]));
    },
  );

  test('are trained on only when asked for', () => {
    const args = ['train', 'artificial-sigmorphon', '-o', 'artificial'];
    expect([run(args).status, run([...args, '--synthetic']).status]).toEqual([1, 0]);
    expect(learn('artificial-sigmorphon', '--approve').status).toBe(1);
  });
});

test.each(['toolbox.txt', 'csv', 'cldf.csv', 'eaf', 'flextext', 'conllu', 'jsonl'])(
  'marks of version 1 in story.%s open as the same guesses',
  async (extension) => {
    const { sentences } = await openFile(fixturePath(`marks-v1/story.${extension}`));
    const guesses = sentences.flatMap(({ words }) =>
      words
        .filter(isGuessed)
        .map(({ origin, morphs }) =>
          [origin, ...morphs.map((own) => own.origin)]
            .map((own) => Number(own === 'model'))
            .join(''),
        ),
    );
    expect(guesses).toEqual(
      JSON.parse(readFileSync(fixturePath('marks-v1/guesses.json'), 'utf8'))[extension],
    );
  },
);
