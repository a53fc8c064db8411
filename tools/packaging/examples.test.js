import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { evaluate, newProject, node, PACKAGES, ROOT } from './support.js';

test('examples/embed-glosser.js', () => {
  const output = node(['examples/embed-glosser.js']);
  assert.match(output, /gördük\S* see-PST-1PL [01]\.\d\d/);
  assert.match(output, /After the correction: basket-LOC/);
});

test('examples/compose-pipeline.js', () => {
  const output = node(['examples/compose-pipeline.js']);
  const [alone, corrected] = output.match(/[\d.]+(?=%)/g).map(Number);
  assert.ok(alone > 80 && corrected > alone, output);
  assert.match(output, /Corrected \S+ to grape/);
});

test('examples/add-a-format.js', () => {
  const output = node(['examples/add-a-format.js']);
  assert.match(output, /could not hold speakers: 1/);
  assert.match(output, /^Evlerde\|ev-lAr-DA\|house-PL-LOC\|In the houses\|w1#/m);
});

test('examples/tag-code-switching.js', () => {
  assert.match(node(['examples/tag-code-switching.js']), /\[gn Che aha\] \[ne:loc Luque-pe\]/);
});

/** Runs lines of `npx glosskit`. They write files, so they run beside a copy of the fixtures. */
function runCommands(source) {
  const { folder, bin } = PACKAGES.find((each) => each.bin);
  const project = newProject();
  cpSync(join(ROOT, 'fixtures'), join(project, 'fixtures'), { recursive: true });
  for (const line of source.trim().split(/\r?\n/)) {
    const [npx, command, ...args] = line.split(' ');
    assert.equal(npx, 'npx');
    node([join(folder, bin[command]), ...args], project);
  }
}

for (const { name, folder, bin } of PACKAGES) {
  test(`the first example in the README of ${name}`, () => {
    const readme = readFileSync(join(folder, 'README.md'), 'utf8');
    const [, source] = readme.match(/^```(?:js|sh)\r?\n(.*?)^```/ms);
    if (bin) runCommands(source);
    else assert.notEqual(evaluate(source).trim(), '');
  });
}

const RELEASED = join(ROOT, 'fixtures/released-examples');
const released = (name) => readFileSync(join(RELEASED, name), 'utf8');
const withoutConfidences = (output) => output.replace(/\b[01]\.\d+/g, 'p');

for (const name of readdirSync(RELEASED).filter((file) => file.endsWith('.js'))) {
  test(`the released example ${name} prints what it did`, () => {
    const expected = withoutConfidences(released(name.replace(/js$/, 'out')));
    const output = withoutConfidences(evaluate(released(name)));
    assert.equal(output.slice(0, expected.length), expected);
  });
}

test('the released example cli.sh runs', () => runCommands(released('cli.sh')));
