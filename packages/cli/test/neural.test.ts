import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { cliSandbox } from '#test/cli';
import { fixturePath, readFixture } from '#test/data';

const { run, write, path } = cliSandbox();
const [glosser, tagger, byt5] = ['glosser', 'tagger', 'byt5'].map((m) =>
  fixturePath(`neural/${m}`),
);
const corpus = fixturePath('neural/glossed.txt');
const text = write('text.txt', '\\t Ali eve geldi.\n\\m Ali ev-A gel-DI\n\\l Ali came home.\n');
const GLOSS = '\\g Ali house-DAT come-PST\n';

beforeAll(() => run(['train', corpus, '-o', 'default.glosskit']));

test.each([
  ['XLM-R', ['-m', glosser]],
  ['ByT5', ['-m', byt5]],
  ['an ensemble', ['-m', glosser, '-m', 'default.glosskit', '-m', byt5]],
])('glosses with %s, and says on which device', (_, models) => {
  const { stdout, stderr } = run(['gloss', text, ...models]);
  expect(stdout).toContain(GLOSS);
  expect(stderr).toMatch(/^\S+: running on (cpu|cuda)\.\n/);
});

test('tags with mBERT, alone or beside the default tagger', () => {
  run(['codeswitch', 'train', fixturePath('neural/jopara.txt'), '-o', 'jopara.glosskit']);
  for (const others of [[], ['-m', 'jopara.glosskit']]) {
    const options = ['-m', tagger, ...others, '--device', 'cpu', '--to', 'gua-spa'];
    expect(run(['codeswitch', 'tag', '-', ...options], 'Che aha Asunción gotyo.\n')).toMatchObject({
      stdout: expect.stringContaining('2\taha\tgn\n3\tAsunción\tne-b-loc\n'),
      stderr: '',
    });
  }
});

test.each([glosser, byt5])('a dictionary corrects the new morphs of %s', (model) => {
  write('words.csv', 'form,gloss\nsepet,basket\nev,tent\n');
  const input = '\\t sepet ev\n\\m sepet ev\n';
  const { stdout } = run(['gloss', '-', '-m', model, '--dictionary', 'words.csv'], input);
  expect(stdout).toMatch(/\\g basket (?!tent)/);
});

describe('a published glosser', () => {
  const published = ['-m', fixturePath('neural/published'), '--language', 'Turkish'];
  const raw = write('raw.txt', '\\t Ali eve geldi.\n\\l Ali came home.\n');

  test.each([
    ['alone', []],
    ['after the default glosser', ['-m', 'default.glosskit']],
  ])('segments and glosses raw text %s', (_, first) => {
    const { stdout } = run(['gloss', raw, ...first, ...published, '--preset', 'polygloss']);
    expect(stdout).toContain(`\\m Ali ev-A gel-DI\n${GLOSS}`);
  });

  test('leads an ensemble, and is corrected by a dictionary', () => {
    const preset = [...published, '--preset', 'polygloss'];
    expect(run(['gloss', raw, ...preset, '-m', glosser]).stdout).toContain(GLOSS);
    write('home.csv', 'form,gloss\nev,home\n');
    const { stdout } = run(['gloss', text, ...preset, '--dictionary', 'home.csv']);
    expect(stdout).toContain('\\g Ali home-DAT come-PST\n');
  });

  test('needs its preset, and reports output that does not line up', () => {
    expect(run(['gloss', raw, ...published]).stderr).toContain('--preset: glosslm, polygloss');
    const long = 'Ali eve geldi Ali eve geldi Ali eve geldi Ali eve geldi.\n';
    expect(run(['gloss', '-', ...published, '--preset', 'glosslm'], long).stderr).toMatch(
      /^standard input:1: The model's output does not line up/m,
    );
  });
});

test("tags with a classifier in Hugging Face's layout", () => {
  const options = ['-m', fixturePath('neural/hub/ner'), '--precision', 'int8', '--to', 'gua-spa'];
  const { stdout } = run(['codeswitch', 'tag', '-', ...options], 'Che aha Asunción gotyo.\n');
  expect(stdout).toMatch(/\tne-b-(PER|LOC|MISC)\n/);
});

test('a missing file or a model of the wrong kind is one line that names the folder', () => {
  cpSync(glosser, path('partial'), { recursive: true });
  rmSync(path('partial/model.onnx'));
  expect(run(['gloss', text, '-m', 'partial'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^partial: The model folder has no model\.onnx\. .*\n$/),
  });
  expect(run(['gloss', text, '-m', tagger]).stderr).toContain('is a code-switching tagger');
  expect(run(['gloss', text, '-m', `${glosser}/model.onnx`]).stderr).toContain('Name the folder');
  expect(run(['gloss', text, '-m', byt5, '--beams', '99']).stderr).toMatch(/^\S+byt5: .*--beams/);
});

describe('without onnxruntime-node', () => {
  // A copy of the command has no packages around it.
  for (const part of ['bin', 'package.json', 'dist/run.js', 'dist/program.js'])
    cpSync(resolve(import.meta.dirname, '..', part), path(`alone/${part}`), { recursive: true });
  const executable = path('alone/bin/glosskit.js');
  const gloss = (model: string) =>
    spawnSync(process.execPath, [executable, 'gloss', path(text), '-m', model], {
      encoding: 'utf8',
    });

  test('the default glosser works', () => {
    expect(gloss(path('default.glosskit')).stdout).toContain(GLOSS);
  });

  test('a transformer says what to install', () => {
    expect(gloss(glosser)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('npm install onnxruntime-node'),
    });
  });
});

describe('encode', () => {
  test('holds out every tenth sentence when there is no dev file', () => {
    const { stdout } = run([
      'encode',
      'codeswitch',
      fixturePath('neural/jopara.txt'),
      '--tokenizer',
      tagger,
    ]);
    const { train, dev } = JSON.parse(stdout);
    expect([train.length, dev.length]).toEqual([18, 2]);
  });

  test('gives the same examples for a file with a BOM, CRLF and NFD', () => {
    const source = readFixture('neural/glossed.txt');
    write('messy.txt', `\uFEFF${source.normalize('NFD').replaceAll('\n', '\r\n')}`);
    const [clean, messy] = [corpus, 'messy.txt'].map((file) =>
      JSON.parse(run(['encode', 'byt5', `Turkish:German=${file}`]).stdout),
    );
    expect(messy.train).toEqual(clean.train);
    expect(clean.encoding.languages).toMatchObject([
      { name: 'Turkish', translationLanguage: 'German' },
    ]);
  });

  test('does not write over a corpus', () => {
    write('own.txt', readFixture('neural/glossed.txt'));
    expect(run(['encode', 'byt5', 'Turkish=own.txt', '-o', 'own.txt']).status).toBe(1);
    expect(readFileSync(path('own.txt'), 'utf8')).toBe(readFixture('neural/glossed.txt'));
  });
});
