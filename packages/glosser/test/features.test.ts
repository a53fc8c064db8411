import * as today from '@glosskit/glosser';
import { covered } from '@glosskit/igt-format';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readSample, trainOnSample } from './helpers.js';

const glosser = await trainOnSample();
const input = readSample('gold.txt').map((one) => covered(one, { segmentation: true }));
const expected = await glosser.gloss(input);
const folder = mkdtempSync(join(tmpdir(), 'glosser-'));
const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
afterAll(() => rmSync(folder, { recursive: true }));

type Edit = [file: string, pattern: RegExp, replacement: string];

/** What the saved model gives under a copy of the library whose code has been edited. */
async function glossedAfter(name: string, edits: Edit[]) {
  const copy = join(folder, name);
  mkdirSync(copy);
  cpSync(pathOf('../dist'), copy, { recursive: true });
  writeFileSync(join(copy, 'package.json'), '{ "type": "module" }');
  symlinkSync(pathOf('../../../node_modules'), join(copy, 'node_modules'), 'junction');
  for (const [file, pattern, replacement] of edits) {
    const code = readFileSync(join(copy, file), 'utf8');
    expect(code).toMatch(pattern);
    writeFileSync(join(copy, file), code.replace(pattern, replacement));
  }
  const edited = (await import(join(copy, 'index.js'))) as typeof today;
  return edited.loadGlosser(glosser.save()).gloss(input);
}

test('new features, priors and hyperparameters leave a saved model as it was', async () => {
  const table = /declareFeatures\(\{/;
  const edits: Edit[] = [
    ['features/context-facts.js', table, "$& added: indicator(''),"],
    ['glossing/context.js', /mix\(FACT\.place, slot\),/, 'mix(FACT.added, slot), $&'],
    ['features/glossing.js', table, "$& added: measure(3, '', { rank: 9 }), other: indicator(''),"],
    [
      'glossing/sense-evidence.js',
      /sink\.measure\(F\.share,/,
      'sink.measure(F.added, 1, rank); $&',
    ],
    ['features/glossing.js', /measure\(-?[\d.]+,/g, 'measure(7,'],
    ['features/segmenting.js', table, "$& added: measure(3, ''),"],
    ['features/segmenting.js', /measure\(-?[\d.]+,/g, 'measure(-7,'],
    ['features/hyperparameters.js', /: \[\s*[\d.]+,/g, ': [1,'],
  ];
  expect(await glossedAfter('extended', edits)).toEqual(expected);
});

test('the comparison does fail if features are known by their place in the table', async () => {
  const edits: Edit[] = [
    ['features/declare.js', /hashText\(name\)/, 'hashText(`${weights.length}`)'],
  ];
  expect(await glossedAfter('positional', edits)).not.toEqual(expected);
});

test('a model lists its heaviest weights by name, as absolute values', () => {
  const { glossing, segmenting } = today.loadGlosser(glosser.save()).heaviestWeights(Infinity);
  const sizes = glossing.map(({ weight }) => Math.abs(weight));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  // Training without a dictionary leaves this one at its prior.
  expect(glossing.find(({ name }) => name === 'headword(exact=yes)')).toMatchObject({
    prior: 7,
    weight: 7,
    description: expect.stringContaining('headword') as string,
  });
  expect(segmenting.some(({ weight, prior }) => Math.abs(weight - prior) > 0.05)).toBe(true);
  expect(glosser.heaviestWeights(3).glossing).toEqual(glossing.slice(0, 3));
});
