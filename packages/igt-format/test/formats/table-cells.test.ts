// The tables are invented and model-labelled.
import { formatTiers } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { guess } from './support.js';

const tiersOf = (source: string) =>
  formatTiers(readDocument(source, { name: 'a.csv' }).sentences[0]);

test.each([
  ['LaTeX', 'tamo-\\textbf{ni} wele-ka;dog-\\textsc{pl} run-{\\sc pst}'],
  ['HTML and Markdown', '<b>tamo-ni</b> **wele-ka**;dog-PL run-PST'],
  ['lists', `['tamo-ni', 'wele-ka'];["dog-PL","run-PST"]`],
  ['bars', 'tamo-ni|wele-ka;dog-PL|run-PST'],
])('reads cells with %s', (_, cells) => {
  expect(tiersOf(`text;morphs;gloss\ntamoni weleka;${cells}\n`)).toMatchObject({
    segmentation: 'tamo-ni wele-ka',
    gloss: 'dog-PL run-PST',
  });
});

test('a cell with markup is not written over', () => {
  const source = 'text;morphs;gloss\ntamoni weleka;<b>tamo-ni</b> ***;dog-PL ***\n';
  const document = readDocument(source);
  const [sentence] = document.sentences;
  const words = sentence.words.with(1, guess('weleka', 'wele-ka', 'run-PST'));
  const codes: string[] = [];
  const onProblem = ({ code }: { code: string }) => void codes.push(code);
  expect(writeDocument(document, [{ ...sentence, words }], { onProblem })).toBe(source);
  expect(codes).toEqual(['not-written']);
});

test.each([
  ['text;glosses;is_segmented', ';yes'],
  ['original;parsed', ''],
])('a loose name for morphs does not make them so: %s', (header, rest) => {
  const rows = ['tamo-ni wele-ka;dog-PL run-PST', 'biru soko-ka;bird eat-PST'];
  expect(tiersOf([header, ...rows.map((row) => row + rest)].join('\n'))).toMatchObject({
    segmentation: 'tamo-ni wele-ka',
    gloss: 'dog-PL run-PST',
  });
});

test('of two columns named for languages, the widely spoken one is the translation', () => {
  const source = 'Spanish,Tamo\nCorrieron los perros.,Tamoni weleka.\nEl ave comió.,Biru sokoka.\n';
  expect(tiersOf(source)).toEqual({ text: 'Tamoni weleka.', translation: 'Corrieron los perros.' });
});
