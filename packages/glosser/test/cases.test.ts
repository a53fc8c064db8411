import { fitDictionary, readDictionary, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { loadGlosser, trainGlosser } from '@glosskit/glosser';
import { formatGloss, formatTiers, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import { glossOne, sentence } from './helpers.js';

const open = (name: string) => readDocument(readFixture(`cases/glossing/${name}`));

async function modelOf(corpus: string | undefined, dictionary?: string) {
  const sentences = corpus ? open(corpus).sentences : [];
  const listed = dictionary && (await readDictionary(readFixture(`cases/glossing/${dictionary}`)));
  const entries = listed ? toLexicalEntries(fitDictionary(listed, sentences)) : [];
  return loadGlosser((await trainGlosser(sentences, { dictionary: entries })).save());
}

const glossLines = (sentences: Sentence[]) => sentences.map((one) => formatTiers(one).gloss);

test('every Toolbox line is filled, and an allomorph is written as its headword', async () => {
  const glosser = await modelOf('toolbox-lines/texts.txt', 'toolbox-lines/dict.txt');
  const document = open('toolbox-lines/texts.txt');
  const written = writeDocument(document, await glosser.gloss(document.sentences));
  expect(written.replace(/ +/g, ' ')).toContain(
    String.raw`\mb goro -ni wele -ka
\ge goat -PL run -PST
\gn cabra -PL correr -PST
\ps n -sfx v -sfx`,
  );
  const again = readDocument(written);
  expect(writeDocument(again, await glosser.gloss(again.sentences))).toBe(written);
});

test("a guessed morph is the lexicon's entry and sense", async () => {
  const glosser = await modelOf('flex-lexicon/train.flextext', 'flex-lexicon/lexicon.lift');
  const [goats, shirt] = await glosser.gloss(open('flex-lexicon/new.flextext').sentences);
  expect(goats.words[0]).toMatchObject({
    partOfSpeech: 'n',
    morphs: [
      { gloss: 'goat', lexeme: { citationForm: 'goro', homograph: '1', category: 'Noun' } },
      { gloss: 'PL', lexeme: { citationForm: '-ni', category: 'n:Num' }, lexemeOrigin: 'model' },
    ],
  });
  expect(shirt.words[0].morphs).toMatchObject([
    { gloss: 'blouse; shirt', lexeme: { citationForm: 'lisa' } },
  ]);
});

test('a tone that the corpus contrasts makes a new morph', async () => {
  const glossed = await (await modelOf('tone/train.txt')).gloss(open('tone/new.txt').sentences);
  expect(glossed.map(formatTiers)).toMatchObject([
    { segmentation: 'bà dí sù', gloss: 'bird eat yam' },
    { segmentation: 'kò yé sú', gloss: 'goat see water' },
  ]);
});

test('an accent that comes and goes in the corpus does not', async () => {
  const corpus = ['támo | tamo | dog', 'kírini | kiri-ni | child-PL', 'bunu | bunu | house'];
  const glosser = await trainGlosser(corpus.map(sentence));
  expect(await glossOne(glosser, 'bunúni')).toMatchObject({ segmentation: 'bunu-ni' });
});

test.each([
  ['tk', ['bus', 'nambis', 'men', 'singsing', 'kokonas', 'as']],
  ['fr', ['oiseau', 'arbre', 'eau', 'temps']],
])('glosses in the language %s come out whole', async (name, wanted) => {
  const glosser = await modelOf(`other-languages/${name}.txt`);
  const glossed = await glosser.gloss(open(`other-languages/${name}-raw.txt`).sentences);
  const stems = glossed.flatMap(({ words }) => words.map(({ morphs }) => morphs[0].gloss));
  expect(stems).toEqual(expect.arrayContaining(wanted));
});

test.each([
  [
    'Indonesian',
    ['anjing', 'Anjing itu lari.', 'anak', 'Anak itu lari.'],
    'Kucing itu lari.',
    'kucing',
  ],
  [
    'Indonesian',
    ['anjing', 'Anjing itu lari.', 'anak', 'Anak itu lari.'],
    'Tikus itu lari.',
    'tikus',
  ],
  ['Spanish', ['perro', 'El perro corre.', 'niño', 'El niño corre.'], 'El país corre.', 'país'],
  ['Russian', ['собака', 'Собака бежит.', 'лиса', 'Лиса бежит.'], 'Медведь бежит.', 'медведь'],
])('no English ending is cut from %s', async (_, [a, first, b, second], translation, wanted) => {
  const verb = first.split(/[ .]/).at(-2);
  const glosser = await trainGlosser([
    sentence(`tamo wele | tamo wele | ${a} ${verb} | ${first}`),
    sentence(`kiri wele | kiri wele | ${b} ${verb} | ${second}`),
  ]);
  expect((await glossOne(glosser, `zabu wele ||| ${translation}`)).gloss).toBe(`${wanted} ${verb}`);
});

test('a word list alone glosses a first text, and lessons build on it', async () => {
  const glosser = await modelOf(undefined, 'word-list/dict.csv');
  const glossed = await glosser.gloss(open('word-list/raw.txt').sentences);
  expect(glossLines(glossed)).toEqual(['dog-PL run-PST', 'child dog-ACC see-PST house-LOC']);
  expect(glossed[0].words[0].morphs.map((morph) => morph.partOfSpeech)).toEqual(['n', 'sfx']);
  expect((await glossOne(glosser, 'tamonita')).gloss).toBe('dog-PL-ACC');
  expect((await glossOne(glosser, 'nitamo')).gloss).not.toContain('PL');
  glosser.learn(sentence('zabusu | zabu-su | bird-GEN'));
  expect((await glossOne(glosser, 'tamosu zabuni')).gloss).toBe('dog-GEN bird-PL');
});

test("an approved ??? does not hide the translation's word", async () => {
  const glosser = await modelOf('unknown-learnt/train.txt');
  glosser.learn(open('unknown-learnt/checked.txt').sentences[0]);
  const glossed = await glosser.gloss(open('unknown-learnt/new.txt').sentences);
  expect(glossLines(glossed)).toEqual(['bird run-PST', 'goat run-PST']);
});

test('text with no spaces is divided as the corpus is', async () => {
  const glosser = await modelOf('no-spaces/train.txt');
  const [{ words }] = await glosser.gloss(open('no-spaces/new.txt').sentences);
  expect(words.map((word) => [word.form, formatGloss(word)])).toEqual([
    ['猫', 'cat'],
    ['吃', 'eat'],
    ['饭。', 'rice'],
  ]);
});

test('a morph with no form or gloss teaches nothing and gets nothing', async () => {
  const { sentences } = readDocument(readFixture('formats/flex/empty-morph.flextext'));
  const glosser = await trainGlosser(sentences);
  const [{ words }] = await glosser.gloss(sentences, { minConfidence: 0 });
  expect(words[0].morphs).toEqual(sentences[0].words[0].morphs);
  expect(words[1].morphs.filter(({ form }) => form === '' || form === '∅')).toEqual([]);
  expect(glosser.knowsMorph('')).toBe(false);
});

test('a form is a clitic or a suffix as its gloss is', async () => {
  const glosser = await trainGlosser(
    [
      'tamoi wele | tamo-i wele | dog-OBJ run',
      'kirii wele | kiri-i wele | child-OBJ run',
      'bunui wele | bunu-i wele | house-OBJ run',
      'tamo welei | tamo wele=i | dog run=LNK',
      'kiri sopai | kiri sopa=i | child see=LNK',
      'kiri mukaka | kiri muka-ka | child eat-PST',
      'kiri sopaka | kiri sopa-ka | child see-PST',
    ].map(sentence),
  );
  const { words } = await glossOne(glosser, 'tamo mukai');
  const endings = words[1].alternatives?.map(
    ({ morphs }) => `${morphs[1]?.boundary}${morphs[1]?.gloss}`,
  );
  expect(endings?.slice(0, 2).sort()).toEqual(['-OBJ', '=LNK']);
});

describe('a word of known morphs', () => {
  const corpus = [
    'tamo wele | tamo wele | dog run',
    'kiri bunuma | kiri bunu-ma | child house-LOC',
    'sosopa | so~sopa | IPFV~see',
    'mumuka | mu~muka | IPFV~eat',
    'lisani dumika | lisa-ni dumi-ka | fish-PL sing-PST',
  ].map(sentence);

  test.each([
    ['wewele', 'we~wele', 'IPFV~run'],
    ['dudumika', 'du~dumi-ka', 'IPFV~sing-PST'],
    ['tamotamo', 'tamo-tamo', 'dog-dog'],
    ['tamobunuma', 'tamo-bunu-ma', 'dog-house-LOC'],
  ])('is recognised in %s', async (word, segmentation, gloss) => {
    expect(await glossOne(await trainGlosser(corpus), word)).toMatchObject({ segmentation, gloss });
  });
});
