import { fitDictionary, toGlosses, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';
import { parseTiers } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { dataTest, readData, readFixture } from '#test/data';

async function fit(table, segmentation = '', gloss = '', options?) {
  const corpus = [parseTiers({ text: segmentation, segmentation, gloss })];
  return toLexicalEntries(fitDictionary(await readDictionary(table), corpus, options)).map(
    ({ forms, glosses }) => ({ forms, glosses }),
  );
}

test.each([
  ['be able to; attain', ['be.able.to', 'attain']],
  ['to go out (of a fire), to leave.', ['go.out', 'leave']],
  ["(woman's) sister-in-law", ['sister.in.law']],
  ['[local demonstrative]', ['local.demonstrative']],
  ['roast.$pl', ['roast.PL']],
  ['to', ['to']],
  ['a kind of fish that lives in mud', []],
])('the definition "%s"', (definition, glosses) => expect(toGlosses(definition)).toEqual(glosses));

test("glosses follow the corpus's joiner, dropped words, case and plural mark", async () => {
  const table = `word,definition,plural
    ka,Be long,
    mo,Be good,
    su,Be red; Be able to,susu`;
  const entries = await fit(table, 'ka mo ti lu', 'long good go_out sit.PL');
  expect(entries.slice(2)).toEqual([
    { forms: ['su'], glosses: ['red', 'be_able_to'] },
    { forms: ['susu'], glosses: ['red.PL', 'be_able_to.PL', 'red', 'be_able_to'] },
  ]);
  expect((await fit(table, 'ka mo', 'be.long be.good'))[2].glosses[0]).toBe('be.red');
});

test('the corpus chooses the gloss language', async () => {
  const table = readFixture('dictionaries/lexicon.csv');
  expect((await fit(table, 'tamu', 'perro'))[1].glosses).toEqual(['poder']);
  expect((await fit(table, 'tamu', 'dog'))[1].glosses[0]).toBe('be.able.to');
});

test('spelling is learnt from shared forms, and only from enough of them', async () => {
  const table = 'word,gloss\nk’a,x\nt’o,y\np’u(t),z';
  expect((await fit(table, "k'a t'o"))[2].forms).toEqual(["p'u", "p'ut"]);
  expect((await fit(table, "k'a"))[2].forms).toEqual(['p’u', 'p’ut']);
  expect((await fit(table, '', '', { replacements: [['p’', 'b']] }))[2].forms[0]).toBe('bu');
});

dataTest("the Gitksan dictionary takes the corpus's underlines", async () => {
  const train = readData('data/sigmorphon2023/data/Gitksan/git-train-track2-uncovered');
  const dictionary = await readDictionary(readData('data/gitksan-dictionary/dict.csv'));
  const fitted = fitDictionary(dictionary, sigmorphon.read(train).sentences);
  expect(fitted.replacements).toEqual([
    ['_', '\u0332'],
    ['.', ''],
  ]);
  expect(toLexicalEntries(fitted)[1].glosses[0]).toBe('be.able.to');
});

test("a variant inherits the corpus's glosses for the entry", async () => {
  expect(await fit('word,gloss\nwi; wu,that', 'wi wi wi', 'REL COMP COMP')).toEqual([
    { forms: ['wi', 'wu'], glosses: ['COMP', 'REL', 'that'] },
  ]);
});
