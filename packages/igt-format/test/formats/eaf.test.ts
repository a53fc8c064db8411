import { parseWord } from '@glosskit/igt-format';
import { readDocument } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import { eafOf, ONE, PARTS, top, type TierSpec } from './eaf-support.js';
import {
  approveAll,
  failureOf,
  fillGaps,
  lostLines,
  mapWords,
  rewrite,
  summaryOf,
} from './support.js';

const story = readFixture('formats/story.eaf');

test('follows references, and puts speakers in order of time', () => {
  const { sentences, choices, skipped } = readDocument(story);
  expect(summaryOf(story)).toEqual([
    'ev/house ler/PL | yan dı/PST',
    '(kediler) | (geldi)',
    '(evler)',
  ]);
  expect(sentences.map(({ speaker }) => speaker)).toEqual(['A', 'B', 'A']);
  expect(choices).toMatchObject({
    textTier: 'tx@A, tx@B',
    morphTier: 'mb@A',
    glossTier: 'ge@A',
    translationTier: 'ft@A',
  });
  expect(sentences[0].words[0].morphs[0].lines).toEqual({ gn: { value: 'Haus' } });
  expect(skipped).toEqual([]);
});

test('options choose tiers and speakers, and a tie lists the choices', () => {
  expect(summaryOf(story, { glossTier: 'gn' })[0]).toBe('ev/Haus ler/PL | yan/brennen dı');
  expect(summaryOf(story, { textTier: 'tx@B' })).toEqual(['(kediler) | (geldi)']);
  expect(failureOf(() => readDocument(story.replace('ge@A', 'gr@A')))).toMatchObject({
    option: 'glossTier',
    candidates: ['gn', 'gr'],
  });
  expect(failureOf(() => readDocument(story, { glossTier: 'gx' })).code).toBe('unknown-choice');
  expect(failureOf(() => readDocument(eafOf(top('one'), top('two'))))).toMatchObject({
    option: 'textTier',
    candidates: ['one', 'two'],
  });
});

test('adds the missing tiers and annotations with new ids, and changes one line', () => {
  const glossed = rewrite(story, fillGaps);
  expect(lostLines(story, glossed)).toEqual([
    '        <PROPERTY NAME="lastUsedAnnotationId">12</PROPERTY>',
  ]);
  expect(summaryOf(glossed)).toEqual([
    'ev/house ler/PL | yan/burn? dı/PST',
    'kedi/cat? ler/PL? | gel/come? di/PST?',
    'ev/house? ler/PL?',
  ]);
  expect(readDocument(glossed).choices).toMatchObject({
    wordTier: 'wd@A, wd@B',
    glossTier: 'ge@A, ge@B',
  });
  const ids = [...glossed.matchAll(/ANNOTATION_ID="a(\d+)"/g)].map(([, id]) => Number(id));
  expect(new Set(ids).size).toBe(ids.length);
  expect(glossed).toContain(`"lastUsedAnnotationId">${Math.max(...ids)}<`);
  expect(summaryOf(rewrite(glossed, approveAll)).join()).not.toContain('?');
});

test('a new segmentation keeps what hangs from the morphs that stay, and orphans nothing', () => {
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
  expect(summaryOf(changed, { glossTier: 'gn' })[0]).toMatch(/^ev\/Haus le r \|/);
  expect(changed).not.toContain('"a7"');
});

test('a new morph takes nothing from the one that it replaces', () => {
  const changed = rewrite(story, (sentences) =>
    mapWords(sentences, (word, i) =>
      i === 0 ? parseWord(word.form, 'evle-r', 'marry-AOR') : word,
    ),
  );
  expect(summaryOf(changed, { glossTier: 'gn' })[0]).toMatch(/^evle r \|/);
});

const GUESSED = 'ev/house? ler/PL? | yan/burn? dı/PST?';
const HALF = 'ev/house ler/PL | yan/burn? dı/PST?';

test.each<[string, TierSpec[], string]>([
  ['one tier named after its speaker', [top('Ayşe')], GUESSED],
  ['a label above the text', [top('ref', '001'), ['orth', 'ref', ONE, ['evler yandı']]], GUESSED],
  ['an empty time-aligned word tier', [top('tx'), ['words', 'tx', 'Time_Subdivision']], GUESSED],
  [
    'whole lines',
    [top('tx'), ['mb', 'tx', ONE, ['ev-ler ***']], ['gl', 'tx', ONE, ['house-PL ***']]],
    HALF,
  ],
  [
    'segmented words',
    [
      top('tx'),
      ['words', 'tx', PARTS, ['ev-ler', 'yan-dı']],
      ['gloss', 'words', ONE, ['house-PL']],
    ],
    HALF,
  ],
  [
    'a segmentation beside each word',
    [
      top('tx'),
      ['words', 'tx', PARTS, ['evler', 'yandı']],
      ['morphs', 'words', ONE, ['ev-ler']],
      ['gloss', 'morphs', ONE, ['house-PL']],
    ],
    HALF,
  ],
  [
    'morphs and no words',
    [
      top('tx'),
      ['mb', 'tx', PARTS, ['ev', '-ler', 'yan', '-dı']],
      ['ge', 'mb', ONE, ['house', '-PL']],
    ],
    HALF,
  ],
  [
    'unsegmented words',
    [top('tx'), ['words', 'tx', PARTS, ['evler', 'yandı']], ['gloss', 'words', ONE, ['houses']]],
    'evler/houses | yandı/burn-PST?',
  ],
  [
    'unknown names',
    [
      top('A'),
      ['B', 'A', PARTS, ['evler', 'yandı']],
      ['C', 'B', PARTS, ['ev', '-ler']],
      ['D', 'C', ONE, ['house', '-PL']],
    ],
    HALF,
  ],
  [
    "FLEx's names",
    [
      top('A_phrase-txt-tr'),
      ['A_word-txt-tr', 'A_phrase-txt-tr', PARTS, ['evler', 'yandı']],
      ['A_word-gls-en', 'A_word-txt-tr', ONE, ['houses']],
      ['A_morph-txt-tr', 'A_word-txt-tr', PARTS, ['ev', '-ler']],
      ['A_morph-cf-tr', 'A_morph-txt-tr', ONE, ['ev', '-lAr']],
      ['A_morph-gls-en', 'A_morph-txt-tr', ONE, ['house', 'PL']],
    ],
    HALF,
  ],
])('glosses a file with %s', (_, tiers, expected) => {
  expect(summaryOf(rewrite(eafOf(...tiers), fillGaps))).toEqual([expected]);
});

test("a person's own tier called guess is left alone", () => {
  const source = eafOf(
    top('tx'),
    ['words', 'tx', PARTS, ['evler', 'yandı']],
    ['guess', 'words', ONE, ['maybe a loan']],
  );
  const glossed = rewrite(source, fillGaps);
  expect(glossed).toContain('maybe a loan');
  expect(summaryOf(glossed)).toEqual([GUESSED]);
});

test('a broken reference is reported with its line, and a loop of tiers is refused', () => {
  expect(
    readDocument(story.replace('ANNOTATION_REF="a8"', 'ANNOTATION_REF="a99"')).problems,
  ).toMatchObject([
    {
      code: 'stray-reference',
      message: expect.stringContaining('not read'),
      line: expect.any(Number),
    },
  ]);
  expect(failureOf(() => readDocument(eafOf(['a', 'b', ONE], ['b', 'a', ONE]))).code).toBe(
    'invalid-eaf',
  );
});
