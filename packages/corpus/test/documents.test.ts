import { readFileSync } from 'node:fs';
import { listAbbreviations, rename, type Renaming } from '@glosskit/corpus';
import { saveRenamed } from '@glosskit/corpus/documents';
import { formatTiers } from '@glosskit/igt-format';
import { openDocument, writeSentences } from '@glosskit/igt-format/formats';
import { dataPath, dataTest, fixturePath } from '#test/data';
import { guessed, sentence } from './support.js';

const open = (source: string) => openDocument(Buffer.from(source));
const renaming = (from: string, to: string): Renaming => ({ glosses: [{ from, to }] });

async function renamed(source: string, change: Renaming): Promise<string> {
  const { bytes, problems } = await saveRenamed(await open(source), change);
  expect(problems).toEqual([]);
  return Buffer.from(bytes).toString();
}

/** Renames the file's commonest label, and then renames it back. */
async function expectRoundTrip(path: string): Promise<void> {
  const source = readFileSync(path, 'utf8');
  const { sentences, format } = await open(source);
  const texts = [{ name: path, sentences }];
  const [{ label }] = listAbbreviations(texts).sort((a, b) => b.frequency - a.frequency);
  const there = await renamed(source, renaming(label, 'NEWLABEL'));
  const meant = rename(texts, renaming(label, 'NEWLABEL')).texts[0].sentences;
  expect((await open(there)).sentences.map(formatTiers)).toEqual(meant.map(formatTiers));
  const unpadded = (text: string) =>
    format === 'toolbox' ? text.replace(/ +(\r?\n)?/g, (_, end) => end ?? ' ') : text;
  expect(unpadded(await renamed(there, renaming('NEWLABEL', label)))).toBe(unpadded(source));
}

test.each(['conllu', 'csv', 'eaf', 'flextext', 'toolbox.txt'])('story.%s comes back', (extension) =>
  expectRoundTrip(fixturePath(`formats/story.${extension}`)),
);

dataTest.each([
  'cldf/lgr/examples.csv',
  'conllu/bej-shelter.conllu',
  'eaf/poio-turkish.eaf',
  'eaf/totoli.eaf',
  'flextext/apalai.flextext',
  'flextext/lingview-103.xml',
  'latex/paunaka-expex.tex',
  'toolbox/nafsan.txt',
])('%s comes back', (path) => expectRoundTrip(dataPath(`formats/${path}`)));

test.each(['flextext', 'eaf'])(
  'in %s, only glosses change, and markup stays markup',
  async (to) => {
    const source = writeSentences([sentence('item-ka sota', 'go-item item.PL', 'An item.')], to);
    const result = await renamed(source, { ...renaming('item', 'a&b'), morph: 'ka' });
    expect(formatTiers((await open(result)).sentences[0])).toMatchObject({
      segmentation: 'item-ka sota',
      gloss: 'go-a&b item.PL',
      translation: 'An item.',
    });
  },
);

test.each(['flextext', 'eaf', 'toolbox', 'csv'])(
  'in %s, a renamed guess is still a guess',
  async (to) => {
    const source = writeSentences([guessed(sentence('wele-ka', 'run-PST'))], to);
    const [{ words }] = (await open(await renamed(source, renaming('PST', 'PRF')))).sentences;
    expect(words[0].morphs[1]).toMatchObject({ gloss: 'PRF', origin: 'model' });
  },
);

test.each([
  [
    'LaTeX',
    "The PL of dog.\n\\begin{exe}\n\\ex\n\\gll tamo-ni pl\\\\\ndog-\\textsc{pl} x\\\\\n\\glt `dog pl'\n\\end{exe}\n",
    ['dog-\\textsc{pl}', 'hound-\\textsc{plur}'],
  ],
  [
    'Toolbox without columns',
    '\\ref 1\n\\tx tamo ni weleka\n\\mb tamo=ni wele-ka\n\\ge dog=PL run-PST\n\\ft The dog ran.\n',
    ['dog=PL', 'hound=PLUR'],
  ],
  [
    'typed examples',
    "(1) tamo-ni wele-ka\n    dog-PL run-PST\n    'The dog PL ran.'\n",
    ['dog-PL', 'hound-PLUR'],
  ],
])('in %s, only the gloss line changes', async (_, source, [before, after]) => {
  const glosses = [...renaming('PL', 'PLUR').glosses, ...renaming('dog', 'hound').glosses];
  expect(await renamed(source, { glosses })).toBe(source.replace(before, after));
});

test('a file with nothing to rename keeps its bytes and encoding', async () => {
  const bytes = Buffer.from('\ufeffÇay içtim.\tI drank tea.\r\n', 'utf16le');
  const saved = await saveRenamed(await openDocument(bytes), renaming('PST', 'PRF'));
  expect(bytes.equals(saved.bytes)).toBe(true);
});

test('in a Toolbox file that has some columns, those are padded anew and nothing else is', async () => {
  const loose = '\\ref 1\n\\tx tamo ni weleka\n\\mb tamo=ni wele-ka\n\\ge dog=PL run-PST\n\n';
  const padded = '\\ref 2\n\\tx tamoni   sota\n\\mb tamo -ni sota\n\\ge dog  -PL go\n';
  expect(await renamed(loose + loose + padded, renaming('dog', 'hound'))).toBe(
    loose.replace('dog', 'hound').repeat(2) +
      '\\ref 2\n\\tx tamoni    sota\n\\mb tamo  -ni sota\n\\ge hound -PL go\n',
  );
});
