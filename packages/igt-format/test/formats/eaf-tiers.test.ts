import { readdirSync } from 'node:fs';
import type { Problem } from '@glosskit/core';
import { eaf, type EafOptions } from '@glosskit/igt-format/eaf';
import { dataPath, dataTest, fixturePath, readData, readFixture } from '#test/data';
import { eafOf, ONE, PARTS, renamed, top } from './eaf-support.js';
import { failureOf, fillGaps, rewrite, summary, summaryOf } from './support.js';

const fixture = (name: string) => readFixture(`formats/elan/${name}.eaf`);
const DOGS = ['tavo/dog mi/PL | kel/run u/PST', 'nira/bird mi/PL | pas/sing u/PST'];
const BARE = ['(tavomi) | (kelu)', '(nirami) | (pasu)'];
const TRANSLATIONS = ['The dogs ran.', 'The birds sang.'];

test.each([
  ['gloss-beside-morph', DOGS],
  ['included-in', DOGS],
  ['two-roots', DOGS],
  ['top-translation', BARE],
  ['gloss-tier-typed-pos', ['tɐːvɔmɪ/dog.PL | qɛlʊ/run.PST', 'nɪrɐːmɪ/bird.PL | pɐːsʊ/sing.PST']],
  ['unnamed-morph-line', ['tɐːvɔ/dog mɪ/PL | qɛl/run ʊ/PST', 'nɪrɐː/bird mɪ/PL | pɐːs/sing ʊ/PST']],
])('reads %s', (name, expected) => {
  const { sentences, problems } = eaf.read(fixture(name));
  expect(sentences).toHaveLength(name === 'unnamed-morph-line' ? 5 : 2);
  expect(summary(sentences.slice(0, 2))).toEqual(expected);
  expect(sentences.slice(0, 2).map(({ translation }) => translation)).toEqual(TRANSLATIONS);
  expect(problems).toEqual([]);
  expect(eaf.update(fixture(name), sentences)).toBe(fixture(name));
});

test('references that skip their parent are read, with a warning', () => {
  const { sentences, problems } = eaf.read(fixture('ref-skips-parent'));
  expect(summary(sentences)).toEqual(BARE);
  expect(problems).toMatchObject([{ code: 'stray-reference', line: expect.any(Number) }]);
});

test('a translation tier may be named by its language alone', () => {
  const source = eafOf(top('tx'), ['fra', 'tx', ONE, ['Les maisons ont brûlé.']]);
  expect(eaf.read(source).sentences[0].translation).toBe('Les maisons ont brûlé.');
});

test.each([
  ['a whole gloss beside the morphs', [['gloss', 'words', ONE, ['house-PL']]]],
  ['glosses that pair with the morphs by order', [['gloss', 'words', PARTS, ['house', 'PL']]]],
] as const)('reads and fills %s', (_, [[id, parent, constraint, values]]) => {
  const source = eafOf(
    top('tx'),
    ['words', 'tx', PARTS, ['evler', 'yandı']],
    ['mb', 'words', PARTS, ['ev', '-ler']],
    [id, parent, constraint, [...values]],
  );
  const glossed = rewrite(source, fillGaps);
  expect(summaryOf(glossed)).toEqual(['ev/house ler/PL | yan/burn? dı/PST?']);
  expect(glossed.match(/<TIER /g)).toHaveLength(5);
});

test('a line of glosses is read even though the words have a tier', () => {
  const source = eafOf(
    top('tx', 'ev-ler yan-dı'),
    ['words', 'tx', PARTS, ['evler', 'yandı']],
    ['gloss', 'tx', ONE, ['house-PL burn-PST']],
  );
  expect(summaryOf(source)).toEqual(['ev/house ler/PL | yan/burn dı/PST']);
});

/** The reading, or the questions that it raises. */
function outcomeOf(source: string, options: EafOptions = {}) {
  try {
    const { sentences, problems } = eaf.read(source, options);
    const reading = sentences.map(({ text, translation, words }, i) => {
      const categories = words.flatMap((word) =>
        [word, ...word.morphs].map((own) => own.partOfSpeech),
      );
      return [text, translation, summary([sentences[i]]), categories];
    });
    return { reading, questions: problems.filter(({ candidates }) => candidates?.length) };
  } catch (error) {
    return { questions: [error as Problem] };
  }
}

function expectSameOrAsked(source: string) {
  const { reading, questions } = outcomeOf(renamed(source));
  if (questions.length === 0) expect(reading).toEqual(outcomeOf(source).reading);
  for (const { option = '', candidates = [] } of questions) {
    expect(candidates).not.toEqual([]);
    for (const name of candidates) {
      const next = outcomeOf(renamed(source), { [option]: name });
      expect(next.reading ?? next.questions.every((own) => own.option !== option)).toBeTruthy();
    }
  }
}

test.each(
  readdirSync(fixturePath('formats/elan')).filter(
    (name) => name.endsWith('.eaf') && !/v1/.test(name),
  ),
)('%s with meaningless names reads the same, or asks a question that can be answered', (name) =>
  expectSameOrAsked(readFixture(`formats/elan/${name}`)),
);

dataTest('so does every real file', () => {
  for (const name of readdirSync(dataPath('formats/eaf')).filter((own) => own.endsWith('.eaf')))
    expectSameOrAsked(readData(`formats/eaf/${name}`));
});

test.each(['textTier', 'wordTier', 'morphTier', 'glossTier', 'posTier', 'translationTier'])(
  'every tier that is offered for %s is accepted',
  (option) => {
    const source = fixture('gloss-beside-morph');
    const { candidates = [] } = failureOf(() => eaf.read(source, { [option]: 'none' })) as Problem;
    expect(candidates).not.toEqual([]);
    for (const name of candidates)
      expect(eaf.read(source, { [option]: name }).sentences).not.toEqual([]);
  },
);
