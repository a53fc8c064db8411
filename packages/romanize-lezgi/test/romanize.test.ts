import { formatTiers, parseTiers } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import { fromLatin, normalizePalochka, romanizeSentence } from '@glosskit/romanize-lezgi';
import { toIpa, toLatin } from '@glosskit/romanize-lezgi';
import fc from 'fast-check';
import { dataTest, readData } from '#test/data';

test.each([
  ['Къени', 'Qeni', 'qeni'],
  ['кӀвал', 'kʼwal', "k'ʷal"],
  ['сувар', 'suvar', 'suvar'],
  ['гьуьл', 'hül', 'hyl'],
  ['хъсан', 'qhsan', 'qʰsan'],
  ['кьуд', 'qʼud', "q'ud"],
  ['ЛЕЗГИ ЧӀАЛ', 'LEZGI ČʼAL', "lezgi t͡ʃ'al"],
  ['Яд, ЯД', 'Yad, YAD', 'jad, jad'],
  ['ёлка', 'yolka', 'jolkʰa'],
  ['Польша', 'Poljša', 'pʰolʲʃa'],
  ['район', 'ray·on', 'rajon'],
  ['ва\u0301ъ', 'váɂ', 'váʔ'],
  ['SMS-ар 1991', '⟨SMS⟩-ar 1991', 'SMS-ar 1991'],
])('%s is %s and [%s]', (cyrillic, latin, ipa) => {
  for (const form of ['NFC', 'NFD']) {
    expect(toLatin(cyrillic.normalize(form))).toBe(latin);
    expect(toIpa(cyrillic.normalize(form))).toBe(ipa);
    expect(fromLatin(latin.normalize(form))).toBe(cyrillic);
  }
});

test("without labialisation, в is the paper's v", () => {
  expect(toIpa('кӀвал', { labialisation: false })).toBe("k'val");
});

test.each([...'ӀӏIl1І'])('the palochka typed as %s', (typed) => {
  expect(toLatin(`к${typed}вал балк${typed}ан йиф экуьн`)).toBe('kʼwal balkʼan yif ėkün');
  expect(toIpa(`нет${typed}.`)).toBe("net'.");
});

test('I, l and 1 are left alone outside Cyrillic words', () => {
  const text = 'I like 1 сад, 11-лагьай, II Пётр, т15, 1а';
  expect(normalizePalochka(text)).toBe(text);
});

test('any text converts back', () => {
  const alphabet = 'абвгдеёжзийклмнопрстуфхцчшщъыьэюя';
  const tricky = [...'гкхуйшчаъьГКХЪЬЯӀ', ...'yʼ·⟨⟩ -1lé\u0301\u0308\u0306\u030c'];
  const unit = fc.oneof(
    fc.constantFrom(...alphabet, ...alphabet.toUpperCase()),
    fc.constantFrom(...tricky),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(fromLatin(toLatin(text)).normalize()).toBe(normalizePalochka(text).normalize());
    }),
    { numRuns: 3000 },
  );
});

test('only source tiers change, and an infix keeps its place', () => {
  const tiers = { gloss: 'идти<PL>-AOR', translation: 'Они ушли.' };
  const sentence = parseTiers({ text: 'Яшуна', segmentation: 'я<ш>у-на', ...tiers });
  expect(formatTiers(romanizeSentence(sentence))).toEqual({
    text: 'Yašuna',
    segmentation: 'ya<š>u-na',
    ...tiers,
  });
});

dataTest("agrees with every row of Epitran's table", () => {
  const rows = readData('data/lezgi/epitran-lez-Cyrl.csv').trim().split(/\r?\n/).slice(1);
  expect(rows.map((row) => row.replace(/(.*),.*/, (_, key) => `${key},${toIpa(key)}`))).toEqual(
    rows,
  );
});

dataTest.each(['train', 'dev', 'test'])('no Cyrillic remains in the Lezgi %s file', (split) => {
  const source = readData(`data/sigmorphon2023/data/Lezgi/lez-${split}-track2-uncovered`);
  for (const sentence of sigmorphon.read(source).sentences) {
    for (const scheme of ['latin', 'ipa']) {
      const { text, segmentation, gloss } = formatTiers(romanizeSentence(sentence, { scheme }));
      expect(text + segmentation).not.toMatch(/\p{Script=Cyrillic}/u);
      expect(gloss).toBe(formatTiers(sentence).gloss);
    }
    expect(fromLatin(toLatin(sentence.text))).toBe(sentence.text.replaceAll('ӏ', 'Ӏ'));
  }
});
