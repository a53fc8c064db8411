import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { LIMITS } from '@glosskit/igt-format';
import { cliSandbox, executable } from '#test/cli';

const { run, write, path } = cliSandbox();
const CORPUS = '\\t evi\n\\m ev-i\n\\g house-ACC\n';
const corpus = write('corpus.txt', CORPUS);
const windows = write('windows.txt', Buffer.from('\\t ev\n\\l caf\xe9 \x92\n', 'latin1'));
const huge = write('huge.txt', '');
truncateSync(path(huge), LIMITS.fileBytes + 1);
linkSync(path(corpus), path('link.txt'));

test.each([
  ['a missing file', ['absent.txt'], /^absent\.txt: There is no such file.* Check the path/],
  ['a folder of texts with nowhere to go', ['.'], /Several texts need a folder/],
  ['invalid bytes', [windows], /^windows\.txt:2: This is not valid utf-8.*--encoding/],
  ['a file past the limit', [huge], /^huge\.txt: .*limit of 400 MB\. Split/],
  [
    'a word past the limit',
    [write('long.txt', `${CORPUS}\n\\t ${'a'.repeat(1000)}\n`)],
    /^long\.txt:5: .*limit of 500 characters/,
  ],
  ['its input as the output', [corpus, '-o', `./${corpus}`], /would overwrite an input/],
  ['a link to its input as the output', [corpus, '-o', 'link.txt'], /would overwrite an input/],
  ['an output in a missing folder', [corpus, '-o', 'no/out'], /^no\/out: There is no such/],
])('refuses %s in one line, and writes nothing', (_, args, message) => {
  const before = readdirSync(path('.'));
  const { status, stdout, stderr } = run(['convert', ...args, '--to', 'jsonl']);
  expect(stderr).toMatch(message);
  expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([1, '', 1]);
  expect(readdirSync(path('.'))).toEqual(before);
  expect(readFileSync(path(corpus), 'utf8')).toBe(CORPUS);
});

test.each([
  ['windows-1252', windows],
  ['utf-16le', write('wide.txt', Buffer.from('\uFEFF\\t ev\r\n\\l café ’\r\n', 'utf16le'))],
])('reads %s when it is named', (encoding, file) => {
  const { stdout } = run(['convert', file, '--to', 'jsonl', '--encoding', encoding]);
  expect(JSON.parse(stdout).translation).toBe('café ’');
});

test('a failed run leaves an existing output as it was', () => {
  const output = write('kept.txt', 'earlier');
  expect(run(['convert', windows, '--to', 'jsonl', '-o', output]).status).toBe(1);
  expect(readFileSync(path(output), 'utf8')).toBe('earlier');
});

test('each different file that an output replaces is kept', () => {
  const convert = () => run(['convert', corpus, '--to', 'sigmorphon', '-o', 'again.txt']);
  for (const correction of ['first', 'second']) {
    write('again.txt', correction);
    expect(convert().stderr).toMatch(/^The earlier again\.txt is kept as again\.txt\.\d\.bak\.$/m);
  }
  expect(convert().stderr).toBe('');
  const files = readdirSync(path('.')).filter((name) => name.startsWith('again'));
  expect(files.sort().map((name) => [name, readFileSync(path(name), 'utf8')])).toEqual([
    ['again.txt', CORPUS],
    ['again.txt.1.bak', 'first'],
    ['again.txt.2.bak', 'second'],
  ]);
});

test('a taught model that is replaced is kept, past a dangling link', () => {
  run(['train', corpus, '-o', 'first.glosskit']);
  const teach = (lesson: string) =>
    run(['learn', '-', '-m', 'first.glosskit', '-o', 'taught.glosskit'], lesson);
  teach('\\t su\n\\m su\n\\g water\n');
  const earlier = readFileSync(path('taught.glosskit'));
  symlinkSync('nowhere', path('taught.glosskit.1.bak'));
  expect(teach('\\t at\n\\m at\n\\g horse\n').status).toBe(0);
  expect(readFileSync(path('taught.glosskit.2.bak'))).toEqual(earlier);
});

test('the output is written though nobody reads the warnings', async () => {
  const misaligned = CORPUS.replace('house-ACC', 'house');
  const args = ['convert', write('odd.txt', misaligned), '--to', 'sigmorphon', '-o', 'quiet.txt'];
  const child = spawn(process.execPath, [executable, ...args], { cwd: path('.') });
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readFileSync(path('quiet.txt'), 'utf8')).toBe(misaligned);
});

test('a misaligned word is a warning without control codes, and the output is whole', () => {
  const source = `\uFEFF${CORPUS.replace('house-ACC', 'house\x1b[2J')}`;
  const { status, stdout, stderr } = run(['convert', '-', '--to', 'sigmorphon'], source);
  expect([status, stdout]).toEqual([0, source]);
  expect(stderr).toMatch(/^standard input:1: "ev-i" does not align with "house \[2J"/);
});
