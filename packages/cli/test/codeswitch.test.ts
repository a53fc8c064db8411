import { readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { fixturePath, readFixture } from '#test/data';

const sandbox = cliSandbox();
const run = (args: string[], input?: string) => sandbox.run(['codeswitch', ...args], input);
const sample = (name: string) => fixturePath(`codeswitch/${name}`);
const MODEL = sample('version-1.model');

test('train, tag and evaluate', () => {
  const trained = run([
    'train',
    sample('train.txt'),
    '-o',
    'm',
    '--unlabelled',
    sample('posts.txt'),
  ]);
  expect(trained.stderr).toContain('Learnt named entities (loc, org, per) from 40 sentences.');
  expect(run(['tag', sample('dev.txt'), '-m', 'm', '-o', 'out.txt']).status).toBe(0);
  const tagged = readFileSync(sandbox.path('out.txt'), 'utf8');
  expect(
    tagged.replace(/^# language_guesses = .*\n/gm, '').replace(/^(\d+\t[^\t]+)\t.+$/gm, '$1'),
  ).toBe(readFixture('codeswitch/dev.txt'));

  const evaluate = ['evaluate', 'out.txt', '--gold', sample('dev-gold.txt')];
  const scores = JSON.parse(run([...evaluate, '--json']).stdout);
  expect(scores.languageId.f1).toBeGreaterThan(0.85);
  expect(scores.namedEntities.f1).toBeGreaterThan(0.6);
  expect(scores.codeClass.f1).toBeGreaterThan(0.5);
  expect(run(evaluate).stdout).toContain(`F1 ${scores.languageId.f1.toFixed(4)} on 8 sentences`);
});

test('raw text is shown in brackets, or as JSON with offsets', () => {
  const text = 'Che aha Luque-pe.\n';
  expect(run(['tag', '-', '-m', MODEL], text).stdout).toBe(
    '[gn Che aha] [ne:loc Luque-pe][other .]\n',
  );
  const { spans } = JSON.parse(
    run(['tag', '-', '-m', MODEL, '-m', MODEL, '--to', 'jsonl'], text).stdout,
  );
  expect(spans.at(-1)).toMatchObject({ label: 'loc', start: 8, end: 16 });
});

test("a file's labels are kept unless --retag is given", () => {
  const file = '1\tChe\tforeign\n2\taha\n\n';
  const kept = run(['tag', '-', '-m', MODEL], file);
  expect(kept.stdout).toMatch(/^# language_guesses = aha=gn@\S+\n1\tChe\tforeign\n2\taha\tgn\n\n$/);
  expect(kept.stderr).toContain('--retag');
  expect(run(['tag', '-', '-m', MODEL, '--retag'], file).stdout).toContain(
    '\n1\tChe\tgn\n2\taha\tgn\n\n',
  );
});

test.each([
  [['train', 'bad.txt', '-o', 'x'], /^bad.txt:2: Expected 2 or 3 columns but found 1/],
  [['tag', 'bad.txt', '-m', MODEL, '-o', 'bad.txt'], /^bad.txt: The output would overwrite/],
  [['tag', sample('dev.txt'), '-m', 'bad.txt'], /^bad.txt: This is not a Glosskit model/],
])('a fault is one line that names its file (%#)', (args, message) => {
  sandbox.write('bad.txt', '1\tChe\tgn\n2 aha gn\n');
  expect(run(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
