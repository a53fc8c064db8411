import { readFileSync } from 'node:fs';
import { cliSandbox } from '#test/cli';
import { fixturePath } from '#test/data';

const { run, write, path } = cliSandbox();
const holds = (file: string, text: string) => readFileSync(path(file)).includes(text);

const line = (form: string, more = {}, origin?: string) =>
  `${JSON.stringify({
    text: `${form} ${form}`,
    words: [form, form].map(() => ({ form, morphs: [{ form, boundary: '', gloss: 'x', origin }] })),
    ...more,
  })}\n`;
const lines = [
  line('ev'),
  line('zor', {}, 'model'),
  line('wub', { synthetic: true }),
  line('qux', { ungrammatical: true }),
];

test('train says what it passed over, and its options take that in', () => {
  const corpus = write('corpus.jsonl', lines.join(''));
  expect(run(['train', corpus, '-o', 'plain']).stderr.split('\n')).toEqual([
    expect.stringMatching(/^corpus.jsonl:4: .* ungrammatical/),
    'plain: trained on 2 sentences, 4 words.',
    expect.stringMatching(/^Passed over 2 guessed words; --approve/),
    expect.stringMatching(/^Passed over 1 synthetic sentence; --synthetic/),
    'Passed over 1 ungrammatical sentence.',
    '',
  ]);
  run(['train', corpus, '--approve', '--synthetic', '--keep-texts', '-o', 'all']);
  const held = (file: string) =>
    ['ev ev', 'zor zor', 'wub', 'qux'].filter((one) => holds(file, one));
  expect([held('plain'), held('all')]).toEqual([[], ['ev ev', 'zor zor', 'wub']]);
});

test('train takes a dictionary without a corpus', () => {
  const dictionary = write('words.csv', 'form,gloss\nkedi,cat\n');
  const { stderr } = run(['train', '--dictionary', dictionary, '-o', 'listed']);
  expect(stderr).toContain('listed: trained on the dictionary alone.');
  expect(run(['gloss', '-', '-m', 'listed'], '\\t kedi\n').stdout).toContain('\\g cat');
});

test('an upgraded model has lost its sentences, and lists its weights', () => {
  const old = fixturePath('models/glosser-v1-taught.bin');
  expect(run(['model', 'upgrade', old, '-o', 'new']).status).toBe(0);
  expect([holds('new', 'anvil'), holds('new', 'Evde kaldı')]).toEqual([true, false]);
  const rows = run(['model', 'weights', 'new', '--top', '2']).stdout.trimEnd().split('\n');
  const tasks = rows.map((row) => row.split('\t')[0]);
  expect(tasks).toEqual(['Task', 'glossing', 'glossing', 'segmenting', 'segmenting']);
});
