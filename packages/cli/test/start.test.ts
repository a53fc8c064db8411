import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliSandbox, executable } from '#test/cli';

const { path } = cliSandbox();
const cache = path(`dist/cache/help-${process.version}`);

function start(argument = '--version') {
  const env = { ...process.env, NODE_V8_COVERAGE: '', NODE_DISABLE_COMPILE_CACHE: '' };
  return spawnSync(process.execPath, [path('bin/glosskit.js'), argument], {
    env,
    encoding: 'utf8',
  });
}

beforeEach(() => {
  rmSync(path('dist'), { recursive: true, force: true });
  for (const part of ['bin', 'package.json', 'dist/run.js', 'dist/program.js'])
    cpSync(join(executable, '../..', part), path(part), { recursive: true });
});

test('keeps its compiled code once, and none for a mistyped command', () => {
  const { stdout } = start();
  const { mtimeMs } = statSync(cache);
  expect(start()).toMatchObject({ status: 0, stdout });
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
  expect(start('glos').stderr).toContain('Did you mean gloss?');
  expect(readdirSync(path('dist/cache'))).toHaveLength(1);
});

test('ignores the compiled code of an earlier program of the same length', () => {
  start('--help');
  const program = readFileSync(path('dist/program.js'), 'utf8');
  writeFileSync(path('dist/program.js'), program.replace('Gloss low-res', 'GLOSS low-res'));
  expect(start('--help').stdout).toContain('GLOSS low-res');
});

test('replaces compiled code that was cut short', () => {
  start();
  writeFileSync(cache, readFileSync(cache).subarray(0, 1000));
  expect(start()).toMatchObject({ status: 0, stderr: '' });
  expect(statSync(cache).size).toBeGreaterThan(1000);
});

test('works where compiled code cannot be kept', () => {
  writeFileSync(path('dist/cache'), '');
  expect(start()).toMatchObject({ status: 0, stderr: '' });
});
