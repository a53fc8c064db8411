import { existsSync, readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { fixturePath, readFixture } from '#test/data';

const { run, write, path } = cliSandbox();
const [train, unglossed, gold, raw] = ['train', 'new', 'gold', 'raw'].map((name) =>
  fixturePath(`sample/${name}.txt`),
);
const model = ['-m', 'model.glosskit'];

beforeAll(() => expect(run(['train', train, '-o', 'model.glosskit']).status).toBe(0));

function expectOneLine(args: string[], pattern: RegExp) {
  const { status, stderr } = run(args);
  expect(status).toBe(1);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(pattern)]);
}

test('train, gloss and evaluate do the main job, changing only the gloss lines', () => {
  expect(run(['gloss', unglossed, ...model, '-o', 'out.txt']).status).toBe(0);
  const otherLines = (text: string) => text.replace(/^\\g.*(\n\\auto .*)?/gm, '');
  expect(otherLines(readFileSync(path('out.txt'), 'utf8'))).toBe(
    otherLines(readFixture('sample/new.txt')),
  );
  const scores = JSON.parse(run(['evaluate', 'out.txt', '--gold', gold, '--json']).stdout);
  expect(scores.wordAccuracy).toBeGreaterThan(0.9);
});

test('a raw sentence gains both tiers, with its line ends kept', () => {
  const { stdout } = run(['gloss', '-', ...model], '\\t Evlerde.\r\n\\l In houses.\r\n');
  expect(stdout).toBe(
    '\\t Evlerde.\r\n\\m ev-lAr-DA\r\n\\g house-PL-LOC\r\n\\auto w1#dzn0\r\n\\l In houses.\r\n',
  );
});

test('plain text comes out aligned, or as JSON Lines with confidences and examples', () => {
  expect(run(['gloss', '-', ...model], 'Evlerde\tIn houses').stdout).toMatch(
    /^Evlerde\nev-lAr-DA\nhouse-PL-LOC\n‘In houses’\n\[guess: w1#\w{4}\]\n$/,
  );
  const args = ['gloss', raw, ...model, '--to', 'jsonl', '--examples', '1'];
  expect(run(args).stderr).toContain('name them with --corpus');
  const [line] = run([...args, '--corpus', train]).stdout.split('\n');
  const [word] = JSON.parse(line).words;
  expect(word.confidence).toBeGreaterThan(0.5);
  expect(word.alternatives[0].examples).toHaveLength(1);
});

test('--min-confidence 0 always guesses, and --new-morphs lists what is new', () => {
  const text = '\\t qwxdan\n\\m qwx-DAn\n';
  const cautious = run(['gloss', '-', ...model, '--new-morphs'], text);
  expect(cautious.stdout).toContain('???-ABL');
  expect(cautious.stderr).toMatch(/^qwx\t1\t/m);
  expect(run(['gloss', '-', ...model, '--min-confidence', '0'], text).stdout).toMatch(
    /\\g [^?]+-ABL/,
  );
});

test('learn writes a model that has the correction, and review lists doubtful words', () => {
  write('fix.txt', '\\t zorpa\n\\m zorpa\n\\g anvil\n');
  expect(JSON.parse(run(['review', '-', ...model, '--json'], 'evde zorpa').stdout)[0].form).toBe(
    'zorpa',
  );
  expect(run(['learn', 'fix.txt', ...model, '-o', 'taught.glosskit']).status).toBe(0);
  expect(run(['gloss', '-', '-m', 'taught.glosskit'], 'zorpadan').stdout).toContain('anvil-ABL');
});

test('--cross-validate prints the glosser beside the baseline', () => {
  const { stdout } = run(['train', gold, '--cross-validate', '--folds', '2']);
  expect(stdout).toMatch(/Segmented text +\d+\.\d% +\d+\.\d%\nRaw text +\d+\.\d% +\d+\.\d%/);
});

test('a misaligned word is reported with its line, and the rest trains', () => {
  write('bad.txt', '\\t a\n\\m a\n\\g one\n\n\\t b cd\n\\m b c-d\n\\g two three\n');
  const { status, stderr } = run(['train', 'bad.txt', '-o', 'bad.glosskit']);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/bad.txt:\d: "c-d" does not align/)]);
  expect(run(['gloss', '-', '-m', 'bad.glosskit'], 'b').stdout).toContain('two');
});

test('bad input gets one line and writes nothing', () => {
  expectOneLine(['train', write('empty.txt', ''), '-o', 'none'], /^empty.txt.*no sentences/);
  expectOneLine(['train', unglossed, '-o', 'none'], /new.txt:1: No sentence has/);
  expectOneLine(['gloss', unglossed, '-m', 'missing', '-o', 'none'], /^missing: There is no such/);
  write('cut.glosskit', readFileSync(path('model.glosskit')).subarray(0, 999));
  expectOneLine(
    ['gloss', unglossed, '-m', 'cut.glosskit', '-o', 'none'],
    /^cut.glosskit: .*damaged/,
  );
  expect(existsSync(path('none'))).toBe(false);
});

test('neither an input nor the model is overwritten', () => {
  write('story.txt', 'evde');
  expectOneLine(['gloss', 'story.txt', ...model, '-o', './story.txt'], /overwrite an input/);
  expectOneLine(['gloss', 'story.txt', ...model, '-o', 'model.glosskit'], /overwrite an input/);
  expect(readFileSync(path('story.txt'), 'utf8')).toBe('evde');
});

test('a model never replaces a file that is not one', () => {
  write('precious.txt', readFixture('sample/gold.txt'));
  expectOneLine(['train', gold, '-o', 'precious.txt'], /^precious.txt: This file is not a model/);
  expect(readFileSync(path('precious.txt'), 'utf8')).toBe(readFixture('sample/gold.txt'));
  write('old.glosskit', readFileSync(path('model.glosskit')));
  expect(run(['train', gold, '-o', 'old.glosskit']).status).toBe(0);
});

test('slips are named: swapped arguments, and guesses as corrections', () => {
  expectOneLine(['gloss', 'model.glosskit', '-m', raw], /^model.glosskit: This is a model/);
  run(['gloss', raw, ...model, '-o', 'aligned.txt']);
  expectOneLine(['learn', 'aligned.txt', ...model, '-o', 'none'], /No word has an analysis/);
  run(['gloss', raw, ...model, '--to', 'jsonl', '-o', 'guesses.jsonl']);
  expectOneLine(['learn', 'guesses.jsonl', ...model, '-o', 'none'], /No word has an analysis/);
});
