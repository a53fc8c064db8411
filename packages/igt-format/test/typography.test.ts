import { alignmentProblems, formatTiers, parseTiers, reviseLine } from '@glosskit/igt-format';
import type { Sentence } from '@glosskit/igt-format';
import fc from 'fast-check';

const shown = ({ words }: Sentence) =>
  words
    .map(({ morphs }) => morphs.map((m) => `${m.boundary}${m.form}:${m.gloss}`).join(''))
    .join(' ');
const DOGS = 'tavo:dog-mi:PL kel:run-u:PST';

test.each([
  ['en dashes', 'tavo–mi kel–u', 'dog–PL run–PST', DOGS],
  ['other dashes on each line', 'tavo‑mi kel−u', 'dog-PL run—PST', DOGS],
  ['a dash on one line only', 'tavo–mi kel-u', 'dogs run-PST', 'tavo–mi:dogs kel:run-u:PST'],
  ['a range', '1914–18 kel-u', '1914–18 run-PST', '1914–18:1914–18 kel:run-u:PST'],
  ['angle quotes', 't‹um›avo kel꞊u', '⟨AV⟩dog run=Q', 'tavo:dog<>um:AV kel:run=u:Q'],
  ['spaces beside hyphens', 'tavo- mi kel -u', 'dog- PL run -PST', DOGS],
  ['spaces round hyphens', 'tavo - mi kel - u', 'dog - PL run - PST', DOGS],
  ['spaces on one line', 'tavo-mi kel-u', 'dog -PL run -PST', DOGS],
  ['phrase brackets', 'tavo-mi kel-u', '[dog-PL run]-PST', DOGS],
  ['labelled brackets', '[[tavo-mi]NP kel-u]S', 'dog-PL run-PST', DOGS],
  ['brackets that stand alone', '[ tavo-mi ] kel-u', '[ dog-PL ] run-PST', DOGS],
  ['brackets round one word', '[tavo-mi] kel-u', '[dog-PL] run-PST', DOGS],
  ["rule 6's brackets", 'tavo kelu', 'dog[NOM] [unclear]', 'tavo:dog[NOM] kelu:[unclear]'],
  ['an aside on both lines', '[cough] kelu', '[cough] run', '[cough]:[cough] kelu:run'],
  ['braces', 'tavo kos-u', 'N{SG} {come back}-PST', 'tavo:N{SG} kos:come back-u:PST'],
  ['an aside in a gloss', 'tavo kos-u', 'dog go(far away)-PST', 'tavo:dog kos:go(far away)-u:PST'],
])('reads %s', (_, segmentation, gloss, expected) => {
  const sentence = parseTiers({ text: 'tavomi kelu', segmentation, gloss });
  expect(shown(sentence)).toBe(expected);
  expect(alignmentProblems(sentence)).toEqual([]);
});

test('a segmentation with no gloss yet is split at its en dashes', () => {
  const { words } = parseTiers({ text: 'tavomi ke–', segmentation: 'tavo–mi ke–' });
  expect(words.map(({ morphs }) => morphs.map(({ form }) => form))).toEqual([
    ['tavo', 'mi'],
    ['ke–'],
  ]);
});

test('an affix that the text has as a word stays one', () => {
  const tiers = { text: 'kel u', segmentation: 'kel -u', gloss: 'run -PST' };
  expect(formatTiers(parseTiers(tiers))).toEqual(tiers);
});

test.each([
  ['*tavomi kelu', '*tavo-mi kel-u'],
  ['?*tavomi kelu', 'tavo-mi kel-u'],
  ['', '* tavo-mi kel-u'],
])('a starred example is reported: %s', (text, segmentation) => {
  const sentence = parseTiers({ text, segmentation, gloss: 'dog-PL run-PST' });
  expect([sentence.ungrammatical, shown(sentence)]).toEqual([true, DOGS]);
  expect(alignmentProblems(sentence)).toMatchObject([{ code: 'ungrammatical' }]);
});

test.each(['*(tavo) kelu', '*laughs* kelu', '*** kelu', '* kelu'])('%s is not starred', (text) => {
  expect(parseTiers({ text }).ungrammatical).toBeUndefined();
});

test.each([
  ['dog–PL  ***', 'dog-PL ***', 'dog–PL  run'],
  ['dog - PL ***', 'dog-PL ***', 'dog - PL run'],
  ['{big dog} ***', 'big.dog ***', '{big dog} run'],
  ['[dog ***]', 'dog ***', '[dog run]'],
  ['[ dog *** ]', 'dog ***', '[ dog run ]'],
])("filling a gap in %s keeps the person's characters", (written, before, expected) => {
  expect(reviseLine(written, before, before.replace('***', 'run'))).toBe(expected);
});

test('any lines can be read, and hold no empty word', () => {
  const line = fc.string({ unit: fc.constantFrom(...'aB -–=[]{}*‹›'), maxLength: 14 });
  fc.assert(
    fc.property(line, line, line, (text, segmentation, gloss) =>
      parseTiers({ text, segmentation, gloss }).words.every(({ form }) => form !== ''),
    ),
    { numRuns: 2000 },
  );
});
