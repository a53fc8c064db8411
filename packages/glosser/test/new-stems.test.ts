import { loadGlosser, trainGlosser } from '@glosskit/glosser';
import { englishWords } from '@glosskit/glosser/english-words';
import { formatGloss, formatSegmentation, formatTiers } from '@glosskit/igt-format';
import { glossOne, sentence } from './helpers.js';

const corpus = [
  'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.',
  'kiri tamota sopaka | kiri tamo-ta sopa-ka | child dog-ACC see-PST | The child saw the dog.',
  'kirini lisata mukaka | kiri-ni lisa-ta muka-ka | child-PL fish-ACC eat-PST | The children ate fish.',
  'kiri ahilo | kiri a-hilo | child 3-sit.PFV | The child sat.',
  'tamo anemi | tamo a-nemi | dog 3-sleep.PFV | The dog slept.',
  'lisa adobu | lisa a-dobu | fish 3-swim.PFV | The fish swam.',
  'bunu | bunu | house | A house.',
].map(sentence);
// A model keeps the word lists, so it is saved and opened without them.
const glosser = loadGlosser((await trainGlosser(corpus, { englishWords })).save());

test.each([
  ['changed', 'change'],
  ['hoped', 'hope'],
  ['hopped', 'hop'],
  ['studied', 'study'],
  ['went', 'go'],
])('the English %s becomes the gloss %s', async (word, lemma) => {
  const { gloss } = await glossOne(glosser, `kiri fenuka | kiri fenu-ka || The child ${word}.`);
  expect(gloss).toBe(`child ${lemma}-PST`);
});

test('without the word lists, lemmas come from spelling', async () => {
  const plain = await trainGlosser(corpus);
  const lemmas = { changed: 'change', hoped: 'hope', hopped: 'hop', walked: 'walk', went: 'go' };
  for (const [word, lemma] of Object.entries(lemmas)) {
    const { gloss } = await glossOne(plain, `kiri fenuka | kiri fenu-ka || The child ${word}.`);
    expect(gloss).toBe(`child ${lemma}-PST`);
  }
});

test.each(['morning', 'sibling', 'news'])('the English %s stays whole', async (word) => {
  const { gloss } = await glossOne(glosser, `kiri zabuta sopaka ||| The child saw the ${word}.`);
  expect(gloss).toBe(`child ${word}-ACC see-PST`);
});

test('a new stem gets the labels that stems in its place have', async () => {
  const { gloss } = await glossOne(glosser, 'kiri afenu | kiri a-fenu || The child laughed.');
  expect(gloss).toBe('child 3-laugh.PFV');
});

test('a new stem has one gloss throughout a text, even where there is no translation', async () => {
  const text = ['zabu weleka ||| The bird ran.', 'kiri zabuta sopaka'].map(sentence);
  const glossed = await glosser.gloss(text, { minConfidence: 0 });
  expect(glossed.map((one) => formatTiers(one).gloss)).toEqual([
    'bird run-PST',
    'child bird-ACC see-PST',
  ]);
});

test('two new stems of a sentence do not take the same word', async () => {
  const { words } = await glossOne(glosser, 'zabu fenu | zabu fenu || bird nest');
  expect(words.map(formatGloss).sort()).toEqual(['bird', 'nest']);
});

test('five alternatives differ in more than their capitals', async () => {
  const line = 'kiri zabunita sopaka ||| Birds were seen by the child near the old river.';
  const { words } = await glossOne(glosser, line, { alternatives: 5 });
  const listed = (words[1].alternatives ?? []).map((one) =>
    `${formatSegmentation(one.morphs)} ${formatGloss(one)}`.toLowerCase(),
  );
  expect(new Set(listed).size).toBe(5);
});
