// The tables are invented and model-labelled.
import { formatTiers, isGuessed, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { guess } from './support.js';

const table = (rows: string) => `${rows.replaceAll(' / ', '\n')}\n`;
const glossesOf = (source: string) =>
  readDocument(source, { name: 'a.csv' }).sentences.map((sentence) => {
    const { segmentation, gloss } = formatTiers(sentence);
    return `${segmentation} | ${gloss}`;
  });
const BOTH = ['tamo-ni wele-ka | dog-PL run-PST', 'biru soko-ka | bird eat-PST'];

test.each([
  [
    'a number',
    'sentence,word,gloss / 1,tamo-ni,dog-PL / 1,wele-ka,run-PST / 2,biru,bird / 2,soko-ka,eat-PST',
  ],
  ['blank rows', 'word,gloss / tamo-ni,dog-PL / wele-ka,run-PST / , / biru,bird / soko-ka,eat-PST'],
  [
    'a count of its words',
    'n,word,lemma,gloss / 1,tamo-ni,tamo,dog-PL / 2,wele-ka,wele,run-PST / 1,biru,biru,bird / 2,soko-ka,soko,eat-PST',
  ],
  [
    'its translation',
    'word,gloss,translation / tamo-ni,dog-PL,Dogs ran. / wele-ka,run-PST, / biru,bird,It ate. / soko-ka,eat-PST,',
  ],
  [
    'its text',
    'text,morphs,gloss / Tamoni weleka,tamo-ni,dog-PL / Tamoni weleka,wele-ka,run-PST / Biru sokoka,biru,bird / Biru sokoka,soko-ka,eat-PST',
  ],
  [
    'a number, with a morph a row',
    'ref,word,morph,gloss / 1,tamoni,tamo,dog / 1,tamoni,ni,PL / 1,weleka,wele,run / 1,,-ka,-PST / 2,biru,biru,bird / 2,sokoka,soko,eat / 2,,-ka,PST',
  ],
])('rows of words make a sentence by %s', (_, rows) => {
  expect(glossesOf(table(rows))).toEqual(BOTH);
});

test.each([
  [
    'each has its own translation',
    'table,form,gloss,translation / 1,tamo-ni,dog-PL,the dogs / 1,biru-ni,bird-PL,the birds / 2,wele-ka,run-PST,it ran / 2,soko-ka,eat-PST,it ate',
  ],
  [
    'guesses were marked row by row',
    'sentence,text,gloss,comment / 1,tamo-ni,dog-PL,[guess: w1] / 1,wele-ka,run-PST,[guess: w1] / 2,biru,bird, / 2,soko-ka,eat-PST,',
  ],
])('rows of words stay apart where %s', (_, rows) => {
  expect(glossesOf(table(rows))).toHaveLength(4);
});

const guessed = (sentence: Sentence): Sentence => ({
  ...sentence,
  words: [
    guess('biru', 'biru', 'bird'),
    guess('sokoka', 'soko-ka', 'eat-PST'),
    ...sentence.words.slice(2),
  ],
});

test('a guess goes into the row of its word, and stays a guess', () => {
  const top = 'sentence,word,morphs,gloss / 1,tamoni,tamo-ni,dog-PL / 1,weleka,wele-ka,run-PST';
  const document = readDocument(table(`${top} / 2,biru,NA,NA / 2,sokoka,NA,NA / 2,.,NA,NA`));
  const written = writeDocument(
    document,
    document.sentences.with(1, guessed(document.sentences[1])),
  );
  expect(written).toMatch(
    /\n2,biru,biru,bird,w1#\w+ w2#\w+\n2,sokoka,soko-ka,eat-PST,\n2,\.,NA,NA,\n$/,
  );
  expect(readDocument(written).sentences[1].words.map(isGuessed)).toEqual([true, true, false]);
});

test('a table of morphs is not changed', () => {
  const document = readDocument(
    table('ref,morph,gloss / 1,tamo,dog / 1,-ni,PL / 1,wele,run / 2,biru, / 2,soko, / 2,-ka,'),
  );
  const sentences = document.sentences.with(1, guessed(document.sentences[1]));
  expect(() => writeDocument(document, sentences)).toThrow('one morph in each row');
});

test('times are found by their values, and a column that may hold speakers is reported', () => {
  const { sentences, problems } = readDocument(
    table(
      'c1,c2,c3,text,gloss / AN,0.5,2.25,tamo-ni wele-ka,dog-PL run-PST / BO,2.5,4,biru soko-ka,bird eat-PST / AN,5,7,tamo wele,dog run',
    ),
  );
  expect(sentences[1].time).toEqual({ start: 2500, end: 4000 });
  expect(problems).toMatchObject([{ message: expect.stringContaining('"c1"') as string }]);
});
