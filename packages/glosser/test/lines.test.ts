import { trainGlosser } from '@glosskit/glosser';
import { covered, otherValues, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { glossOne, sentence } from './helpers.js';

/** A sentence with its parts of speech, second glosses and word glosses, in the same notation. */
function lined(line: string, categories: string, second: string, meanings = ''): Sentence {
  const made = sentence(line);
  const [ofMorphs, inSpanish] = [categories, second].map((cells) => cells.split(/[ -]/));
  made.words.forEach((word, i) => {
    for (const morph of word.morphs) {
      morph.partOfSpeech = ofMorphs.shift();
      morph.lines = { gn: { value: inSpanish.shift() ?? '' } };
    }
    word.partOfSpeech = word.morphs[0].partOfSpeech;
    if (meanings) word.meaning = meanings.split(' ')[i];
  });
  return made;
}

const corpus = [
  lined(
    'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST',
    'n-sfx v-sfx',
    'perro-PL correr-PST',
    'dogs ran',
  ),
  lined('kirini sopaka | kiri-ni sopa-ka | child-PL see-PST', 'n-sfx v-sfx', 'niño-PL ver-PST'),
  lined('lisa mukaka | lisa muka-ka | fish eat-PST', 'n v-sfx', 'pez comer-PST'),
  lined('tamo lisa | tamo lisa | dog swim', 'n v', 'perro nadar'),
  lined('kiri lisa | kiri lisa | child fish', 'n n', 'niño pez'),
];
const glosser = await trainGlosser(corpus);

test('each line of a raw word is filled, marked as a guess, and removable', async () => {
  const input = covered(sentence('kirini weleka'), { segmentation: true });
  const [glossed] = await glosser.gloss([input]);
  const values = glossed.words.flatMap(otherValues);
  expect(values.map(({ line, text }) => `${line} ${text}`)).toEqual([
    ...['word-pos n', 'pos n', 'm.gn niño', 'pos sfx', 'm.gn PL'],
    ...['meaning ran', 'word-pos v', 'pos v', 'm.gn correr', 'pos sfx', 'm.gn PST'],
  ]);
  expect(values.every(({ origin }) => origin === 'model')).toBe(true);
  expect(withoutGuesses(glossed).words).toEqual(input.words);
  expect(await glosser.gloss([glossed])).toEqual([glossed]);
});

test('a new stem gets a part of speech from its affix, and no invented second gloss', async () => {
  const { words } = await glossOne(glosser, 'zabuni dumika ||| The birds sang.');
  expect(
    words.map(({ morphs }) => [morphs[0].gloss, morphs[0].partOfSpeech, morphs[0].lines]),
  ).toEqual([
    ['bird', 'n', undefined],
    ['sing', 'v', undefined],
  ]);
});

test("a person's glosses gain the usual lines, but not one that is mostly left empty", async () => {
  const given = sentence('tamoni | tamo-ni | dog-PL');
  given.words[0].morphs[0].partOfSpeech = 'noun';
  const [word] = (await glossOne(glosser, given)).words;
  expect(word.morphs).toMatchObject([
    { partOfSpeech: 'noun', lines: { gn: { value: 'perro', origin: 'model' } } },
    { partOfSpeech: 'sfx', partOfSpeechOrigin: 'model' },
  ]);
  expect([word.morphs[0].origin, word.morphs[0].partOfSpeechOrigin, word.meaning]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test.each([
  ['nothing', {}, {}, 'lisa', 'fish'],
  ['a part of speech', { partOfSpeech: 'v' }, {}, 'lisa', 'swim'],
  ['a second gloss', { lines: { gn: { value: 'nadar' } } }, {}, 'lisa', 'swim'],
  ["the word's part of speech", {}, { partOfSpeech: 'v' }, 'lisa', 'swim'],
  ['a word gloss', {}, { meaning: 'he swims' }, 'lisa', 'swim'],
  ['a guess', { partOfSpeech: 'v', partOfSpeechOrigin: 'model' }, {}, 'lisa', 'fish'],
  ["a new morph's second gloss", { lines: { gn: { value: 'perro' } } }, {}, 'zabu', 'dog'],
  ["a new morph's word gloss", {}, { meaning: 'the birds' }, 'zabu', 'bird'],
] as const)('given %s, the gloss fits it', async (_, ofMorph, ofWord, form, gloss) => {
  const words = [{ form, ...ofWord, morphs: [{ form, boundary: '' as const, ...ofMorph }] }];
  expect((await glossOne(glosser, { text: form, words })).gloss).toBe(gloss);
});

test('a line that follows the form, not the gloss, is filled for a new sense', async () => {
  const spoken = (form: string, gloss: string, value: string): Sentence => ({
    text: `${form} ${gloss}`,
    words: [{ form, morphs: [{ form, boundary: '', gloss, lines: { ph: { value } } }] }],
  });
  const trained = await trainGlosser([
    ...['fish', 'swim', 'net'].map((gloss) => spoken('lisa', gloss, 'liza')),
    ...['dog', 'net'].map((gloss) => spoken('tamo', gloss, 'tãmo')),
  ]);
  const { words } = await glossOne(trained, 'lisa | lisa | dog');
  expect(words[0].morphs[0].lines?.ph.value).toBe('liza');
});

test('a lesson teaches its lines, and forgetting it takes them back', async () => {
  const before = await glossOne(glosser, 'zabu | zabu | bird');
  const lesson = lined('zabu | zabu | bird', 'name', 'pájaro');
  glosser.learn(lesson);
  const { words } = await glossOne(glosser, 'zabuni');
  expect(words[0].morphs[0]).toMatchObject({
    partOfSpeech: 'name',
    lines: { gn: { value: 'pájaro' } },
  });
  glosser.forget(lesson);
  expect(await glossOne(glosser, 'zabu | zabu | bird')).toEqual(before);
});
