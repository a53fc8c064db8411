import { trainGlosser } from '@glosskit/glosser';
import { englishWords } from '@glosskit/glosser/english-words';
import fc from 'fast-check';
import { glossOne, sentence } from './helpers.js';

const glosser = await trainGlosser(
  [
    'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.',
    'kiri tamota sopaka | kiri tamo-ta sopa-ka | child dog-ACC see-PST | The child saw the dog.',
    'kirini bunuma hilo | kiri-ni bunu-ma hilo | child-PL house-LOC sit_down.PST.3PL | The children sat down in the house.',
    'tamo goka | tamo go-ka | dog go_out-PST | The dog went out.',
    'kiri nemi | kiri nemi | child eat.PST.3SG | The child ate.',
  ].map(sentence),
  { dictionary: [{ forms: ['pamu'], glosses: ['xylophone'] }], englishWords },
);
const asked = sentence(
  'kiri zabuta fenuka | kiri zabu-ta fenu-ka || The child asked for the wooden birds.',
);

async function offered(word: number, morph: number, prefix: string, input = asked) {
  return (await glosser.complete(input, { word, morph, prefix, limit: 5 })).map((one) => one.gloss);
}

test.each([
  ["the model's own guess", 1, 1, '', 'ACC'],
  ['a word of the translation', 1, 0, 'b', 'bird'],
  ['a phrase of it, joined as in the corpus', 2, 0, 'a', 'ask_for'],
  ['a compound', 1, 0, 'w', 'wooden_bird'],
  ["a word with the corpus's labels", 2, 0, 'ask.', 'ask.PST.3SG'],
  ["another morph's label", 1, 1, 'L', 'LOC'],
  ['labels in a new order', 1, 1, 'ACC.P', 'ACC.PL'],
  ["the dictionary's gloss", 1, 0, 'x', 'xylophone'],
  ["a word of the glosses' language", 1, 0, 'mount', 'mountain'],
  ['a new sense of a known stem', 0, 0, 'bi', 'bird'],
])('it offers %s', async (_, word, morph, prefix, wanted) => {
  expect(await offered(word, morph, prefix)).toContain(wanted);
});

test('it starts from the guess, whatever gloss the morph has now', async () => {
  const glossed = await glossOne(glosser, 'kiri zabuta sopaka ||| The child saw the bird.');
  expect((await offered(1, 0, '', glossed))[0]).toBe('bird');
  glossed.words[1].morphs[0] = { form: 'zabu', boundary: '', gloss: 'stone' };
  expect((await offered(1, 0, '', glossed))[0]).toBe('bird');
});

test('whatever is typed, each gloss starts with it and is listed once, likeliest first', async () => {
  const before = structuredClone(asked);
  const prefixes = fc.string({ unit: fc.constantFrom(...'abdoPS3._$(\\é '), maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(prefixes, fc.nat(2), async (prefix, word) => {
      const list = await glosser.complete(asked, { word, morph: 0, prefix });
      const confidences = list.map(({ confidence }) => confidence);
      expect(list.filter(({ gloss }) => !gloss.startsWith(prefix))).toEqual([]);
      expect(new Set(list.map(({ gloss }) => gloss)).size).toBe(list.length);
      expect(confidences).toEqual(confidences.toSorted((a, b) => b - a));
      expect(confidences.reduce((sum, one) => sum + one, 0)).toBeLessThanOrEqual(1 + 1e-9);
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(asked).toEqual(before);
});

test.each([
  [3, 0],
  [0, 1],
  [-1, 0],
  [0.5, 0],
])('word %d, morph %d is refused', async (word, morph) => {
  await expect(glosser.complete(asked, { word, morph })).rejects.toMatchObject({
    code: 'no-such-morph',
  });
});
