import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = join(import.meta.dirname, '../..');

export const PACKAGES = readdirSync(join(ROOT, 'packages')).map((name) => {
  const folder = join(ROOT, 'packages', name);
  return { folder, ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) };
});

const scratch = mkdtempSync(join(tmpdir(), 'glosskit-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** An empty project outside the checkout, where nothing resolves by accident. */
export function newProject() {
  const folder = mkdtempSync(join(scratch, 'project-'));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }\n');
  return folder;
}

/** Without what would tie a child process to this checkout or to the test runner. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_config_(local_prefix|allow_scripts)|NODE_TEST_CONTEXT)$/i.test(name),
  ),
);

/** Runs Node and returns its standard output. */
export function node(args, cwd = ROOT) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  assert.equal(status, 0, `${args.join(' ')}\n${stdout}\n${stderr}`);
  return stdout;
}

export const evaluate = (source, cwd) => node(['--input-type=module', '--eval', source], cwd);

export function npm(args, cwd) {
  assert.ok(process.env.npm_execpath, 'Run this through "npm run test:packaging".');
  return node([process.env.npm_execpath, '--prefer-offline', '--no-audit', ...args], cwd);
}

/** Trains, glosses and scores with the command that was installed in a project. */
export function assertCommandWorks(project) {
  const glosskit = (...args) => npm(['exec', '--no', '--', 'glosskit', ...args], project);
  const sample = (name) => join(ROOT, 'fixtures/sample', name);

  glosskit('train', sample('train.txt'), '-o', 'model.glosskit');
  glosskit('gloss', sample('new.txt'), '-m', 'model.glosskit', '-o', 'glossed.txt');
  const scores = glosskit('evaluate', 'glossed.txt', '--gold', sample('gold.txt'), '--json');
  assert.ok(JSON.parse(scores).wordAccuracy > 0.8, scores);

  const page = fileURLToPath(glosskit('workbench', '--no-open').trim());
  assert.ok(!page.startsWith(ROOT), `${page} is in the checkout`);
  assert.match(readFileSync(page, 'utf8'), /^<!doctype html>/i);
}
