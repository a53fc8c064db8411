import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { cliSandbox, executable } from '#test/cli';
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

test('from a spreadsheet of posts and two word lists to a table of indices', () => {
  sandbox.write('gn.txt', 'che\naha\nndaipóri\nkamby\n');
  sandbox.write('es.txt', 'pero\nno\ntengo\ntiempo\nhoy\nvamos\nal\nmercado\nporque\n');
  const posts = sample('posts.csv');
  const train = (...more: string[]) =>
    run([
      'train',
      posts,
      ...more,
      '--language',
      'gn=gn.txt',
      '--language',
      'es=es.txt',
      '-o',
      'start.model',
    ]).stderr;
  expect(train()).toContain('(es, gn, mix, ne, other) from 2 texts and 0 labelled sentences');
  run(['review', posts, '-m', 'start.model', '-n', '1', '-o', 'checked.xlsx']);
  expect(train('checked.xlsx')).toMatch(
    /1 of 1 sentences still have guesses.*--approve[^]* 0 labelled/,
  );
  expect(train('checked.xlsx', '--approve')).toContain(' 1 labelled');

  expect(run(['tag', posts, sample('posts.eaf'), '-m', 'start.model', '-o', 'tagged']).status).toBe(
    0,
  );
  const stats = JSON.parse(run(['stats', 'tagged/posts.csv', '--by', 'user', '--json']).stdout);
  expect(stats).toMatchObject({ languages: { es: 9, gn: 4 }, switchPoints: 2, guessedShare: 1 });
  expect(stats.groups[1]).toMatchObject({ group: 'beto', iIndex: 1 / 6 });
  expect(run(['report', 'tagged']).stdout).toContain('9 sentences');
});

test('gloss takes a tagger, and keeps each language on a line of its own', () => {
  sandbox.write('glossed.txt', '\\t che aha\n\\m che a-ha\n\\g I 1SG-go\n\\l I go\n');
  sandbox.run(['train', 'glossed.txt', '-o', 'glosser']);
  const gloss = [
    'gloss',
    '-',
    '-m',
    'glosser',
    '--tagger',
    MODEL,
    '--embedded',
    'SPAN',
    '--to',
    'jsonl',
  ];
  const { words } = JSON.parse(sandbox.run(gloss, 'che aha no tengo tiempo\n').stdout);
  expect(words[1]).toMatchObject({
    morphs: [{}, { gloss: 'go' }],
    lines: { language: { value: 'gn' } },
  });
  expect(words[3]).toMatchObject({
    morphs: [{ gloss: 'SPAN' }],
    lines: { language: { value: 'es' } },
  });
});

test('review replaces its own guesses, but never a file that a person corrected', () => {
  const review = () => run(['review', sample('posts.csv'), '-m', MODEL, '-o', 'round.csv']);
  expect([review().status, review().status]).toEqual([0, 0]);
  const corrected = readFileSync(sandbox.path('round.csv'), 'utf8').replace(',Che,gn,', ',Che,es,');
  sandbox.write('round.csv', corrected);
  expect(review().stderr).toContain("a person's labels");
  expect(readFileSync(sandbox.path('round.csv'), 'utf8')).toBe(corrected);
});

test('review does not offer a sentence that the model learnt from', () => {
  const posts = sandbox.write('two.txt', 'Che aha Luque-pe.\nNde reho la escuela.\n');
  run(['review', posts, '-m', MODEL, '-n', '1', '-o', 'first.csv']);
  run(['train', 'first.csv', '--approve', '-o', 'second.model']);
  const offered = (...options: string[]) =>
    run(['review', posts, ...options]).stdout.match(/^two\.txt:\d/gm) ?? [];
  const all = [...offered('-m', MODEL, '-n', '1'), ...offered('-m', 'second.model')];
  expect(all.sort()).toEqual(['two.txt:1', 'two.txt:2']);
});

test('Ctrl-C leaves the earlier file, and no part of the new one', async () => {
  mkdirSync(sandbox.path('stopped'));
  const output = sandbox.path(sandbox.write('stopped/out.txt', 'earlier'));
  const args = [executable, 'codeswitch', 'tag', '-', '-m', MODEL, '-o', output];
  const child = spawn(process.execPath, args);
  const files = () => readdirSync(sandbox.path('stopped'));
  while (files().length < 2 && child.exitCode === null) await setTimeout(10);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect([files(), readFileSync(output, 'utf8')]).toEqual([['out.txt'], 'earlier']);
});
