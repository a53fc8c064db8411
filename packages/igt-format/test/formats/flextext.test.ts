import { parseWord, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument, writeSentences } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import {
  approveAll,
  failureOf,
  fillGaps,
  guess,
  lostLines,
  mapWords,
  rewrite,
  summaryOf,
} from './support.js';

const story = readFixture('formats/story.flextext');
const unindented = (source: string) => source.replace(/>\s+</g, '><');
const [houses] = readDocument(story).sentences[0].words;

/** As a glosser does, copies the entries and word gloss of a word that it has seen. */
const fillWithEntries = (sentences: Sentence[]) =>
  mapWords(fillGaps(sentences), (word) => {
    if (word.origin !== 'model' || word.form !== 'Evler') return word;
    const morphs = word.morphs.map((morph, i) => ({
      ...morph,
      lexeme: houses.morphs[i].lexeme,
      lexemeOrigin: 'model' as const,
    }));
    return { ...word, morphs, meaning: houses.meaning, meaningOrigin: 'model' };
  });

test('reads morphs, entries, word glosses and runs', () => {
  const { sentences, choices } = readDocument(story);
  expect(summaryOf(story)).toEqual([
    'ev/house ler/PL | yan/burn down dı | (.)',
    '(Evler) | (!)',
    '(Kediler) | (geldi.)',
  ]);
  expect(sentences[0]).toMatchObject({
    text: 'Evler yandı.',
    translation: 'The houses burnt down.',
    id: '1',
    line: 8,
  });
  expect(houses.meaning).toBe('houses');
  expect(houses.morphs[0].lexeme).toMatchObject({
    citationForm: 'ev',
    homograph: '1',
    category: 'n',
  });
  expect(choices).toEqual({ writingSystem: 'tr', glossLanguage: 'en', translationLanguage: 'en' });
  expect(sentences[0].languages).toEqual({ text: 'tr', gloss: 'en', translation: 'en' });
  expect(houses.lines).toEqual({ 'txt-tr-fonipa': { value: 'evleɾ' } });
  expect(houses.morphs[1]).toMatchObject({
    partOfSpeech: 'n:Number',
    lines: { 'gls-de': { value: 'PL' } },
  });
});

test('reads the older shape, in which a sentence is a <word>', () => {
  expect(summaryOf(story.replace(/<(\/?)phrase>/g, '<$1word>'))).toEqual(summaryOf(story));
});

test('options choose the languages, and a tie without English lists the choices', () => {
  const { sentences } = readDocument(story, { writingSystem: 'tr-fonipa', glossLanguage: 'de' });
  expect(sentences[0].words[0]).toMatchObject({
    form: 'evleɾ',
    morphs: [{ gloss: 'Haus' }, { gloss: 'PL' }],
  });
  const tie = story.replace(/.*burn down.*\n/, '').replaceAll('lang="en"', 'lang="fr"');
  expect(failureOf(() => readDocument(tie))).toMatchObject({
    option: 'glossLanguage',
    candidates: ['de', 'fr'],
  });
  expect(failureOf(() => readDocument(story, { glossLanguage: 'es' })).code).toBe('unknown-choice');
});

test('a suffix takes neither the mark nor the entry of a prefix that is spelt alike', () => {
  const lexeme = { citationForm: 'dı-', morphType: 'prefix', gloss: 'PST-' };
  const asPrefix = (sentences: Sentence[]) =>
    mapWords(fillGaps(sentences), (word) => ({
      ...word,
      morphs: word.morphs.map((morph) => (morph.form === 'dı' ? { ...morph, lexeme } : morph)),
    }));
  expect(rewrite(story, asPrefix)).toBe(rewrite(story, fillGaps));
  expect(rewrite(story, (sentences) => approveAll(asPrefix(sentences)))).toBe(
    rewrite(story, (sentences) => approveAll(fillGaps(sentences))),
  );
});

test('fills gaps by adding lines, marked as guesses and linked to entries', () => {
  const glossed = rewrite(story, fillWithEntries);
  expect(lostLines(story, glossed)).toEqual(['            <words />']);
  expect(unindented(glossed)).toContain(
    '<morph type="suffix"><item type="txt" lang="tr">-ler</item><item type="cf" lang="tr">-lAr</item>' +
      '<item type="gls" lang="en" analysisStatus="guess">-PL</item><item type="msa" lang="en">n:Number</item></morph>' +
      '</morphemes><item type="gls" lang="en" analysisStatus="guess">houses</item>',
  );
  expect(glossed.match(/<morphemes analysisStatus="guess">/g)).toHaveLength(3);
  expect(summaryOf(glossed)).toEqual([
    'ev/house ler/PL | yan/burn down dı/PST? | (.)',
    'ev/house? ler/PL? | (!)',
    'kedi/cat? ler/PL? | gel/come? di/PST? | (.)',
  ]);
  const [first, second] = readDocument(glossed).sentences.map(withoutGuesses);
  expect(first.words[1].morphs.map(({ gloss }) => gloss)).toEqual(['burn down', undefined]);
  expect(second.words[0]).toEqual({ form: 'Evler', morphs: [] });
});

test("FLEx's own guesses are guesses", () => {
  const marked = story.replace('<morphemes>', '<morphemes analysisStatus="guessByHumanApproved">');
  expect(summaryOf(marked)[0]).toMatch(/^ev\/house\? ler\/PL\? \|/);
});

test('importable mode unmarks only complete guesses that reach the threshold', () => {
  const document = readDocument(story);
  const sentences = mapWords(fillGaps(document.sentences), (word) =>
    word.form === 'geldi.' ? guess(word.form, 'gel-di', '???-PST', 0.99) : word,
  );
  const importable = writeDocument(document, sentences, { importable: 0.8 });
  expect(summaryOf(importable)).toEqual([
    'ev/house ler/PL | yan/burn down dı/PST? | (.)',
    'ev/house ler/PL | (!)',
    'kedi/cat ler/PL | gel/???? di/PST? | (.)',
  ]);
  expect(importable).toContain('<item type="cf" lang="tr">kedi</item>');
  expect(importable).toContain('<item type="gls" lang="en">cat-PL</item>');

  const lexicon = unindented(writeDocument(document, sentences, { importable: 0.8, to: 'lift' }));
  expect(lexicon.match(/<entry /g)).toHaveLength(1);
  expect(lexicon).toContain(
    '<form lang="tr"><text>kedi</text></form></lexical-unit><trait name="morph-type" value="stem"/>',
  );
  expect(writeDocument(document, sentences, { to: 'lift' }).match(/<entry /g)).toHaveLength(3);
});

test('approval removes every mark', () => {
  expect(rewrite(rewrite(story, fillWithEntries), approveAll)).not.toContain('analysisStatus');
});

test("a new segmentation keeps the morphs that it leaves alone, and a person's word gloss", () => {
  const changed = rewrite(story, (sentences) =>
    mapWords(sentences, (word, i) =>
      i === 0
        ? {
            ...word,
            morphs: parseWord('', 'ev-le-r', 'house-VBZ-AOR').morphs.with(0, word.morphs[0]),
          }
        : word,
    ),
  );
  expect(summaryOf(changed)[0]).toMatch(/^ev\/house le\/VBZ r\/AOR \|/);
  expect(changed).toContain('>Haus<');
  expect(changed).toContain('>houses</item>');
  expect(changed).not.toContain('-lAr');
});

test('a file keeps its line breaks, and stays within the encoding that it declares', () => {
  const legacy = story.replace('utf-8', 'windows-1252').replaceAll('\n', '\r\n');
  const glossed = rewrite(legacy, (sentences) =>
    mapWords(sentences, (word, i) => (i === 3 ? guess(word.form, 'ev', 'дом') : word)),
  );
  expect(glossed).toContain('&#1076;&#1086;&#1084;');
  expect(glossed).not.toMatch(/(?<!\r)\n/);
});

describe('unsafe or broken XML', () => {
  test.each([
    ['cut short', story.slice(0, 900), 'invalid-xml'],
    ['a wrong end tag', story.replace('</morph>', '</morf>'), 'invalid-xml'],
    ['an undeclared entity', story.replace('Haus', '&house;'), 'invalid-xml'],
    [
      'entity expansion',
      '<!DOCTYPE document [<!ENTITY a "b"><!ENTITY c "&a;&a;">]><document>&c;</document>',
      'xml-entities',
    ],
    [
      'an external entity',
      '<!DOCTYPE document [<!ENTITY a SYSTEM "other.txt">]><document>&a;</document>',
      'xml-entities',
    ],
    ['deep nesting', `<document>${'<a>'.repeat(100_000)}`, 'too-large'],
  ])('%s is refused with its line', (_, source, code) => {
    expect(failureOf(() => readDocument(source))).toMatchObject({ code, line: expect.any(Number) });
  });

  test('characters that XML forbids are replaced', () => {
    const source = writeSentences(
      [{ text: 'a', words: [], translation: 'x\u0001\uD800]]>' }],
      'flextext',
    );
    expect(readDocument(source).sentences[0].translation).toBe('x\uFFFD\uFFFD]]>');
  });
});
