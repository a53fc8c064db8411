import { reviseLine } from '@glosskit/igt-format';
import {
  alignmentProblems,
  approved,
  assertWithinLimits,
  covered,
  formatGloss,
  formatTiers,
  isGuessed,
  LIMITS,
  parseTiers,
  parseWord,
  withoutGuesses,
} from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';

const glosses = ({ words }: Sentence) => words.map((word) => `${word.form} ${formatGloss(word)}`);

describe('tiers', () => {
  test.each([
    ['left out of the lower tiers', 'Gel , git', 'gel git', 'come go', [', ***']],
    ['glossed', 'Gel , git', 'gel , git', 'come , go', [', ,']],
    ['segmented but not glossed', 'Gel , git', 'gel , git', 'come go', [', ***']],
  ])('punctuation may be %s', (_, text, segmentation, gloss, middle) => {
    const sentence = parseTiers({ text, segmentation, gloss });
    expect(glosses(sentence)).toEqual(['Gel come', ...middle, 'git go']);
    expect(formatTiers(sentence)).toEqual({ text, segmentation, gloss });
  });

  test('punctuation may be attached in the text alone', () => {
    const tiers = { text: 'Gel, git.', segmentation: 'gel , git .', gloss: 'come , go .' };
    expect(glosses(parseTiers(tiers))).toEqual(['Gel, come', ', ,', 'git. go', '. .']);
  });

  test('??? stands for a word, not for punctuation', () => {
    const tiers = { text: 'xyz git.', segmentation: '??? git .', gloss: 'name go' };
    expect(glosses(parseTiers(tiers))).toEqual(['xyz name', 'git. go', '. ***']);
  });

  test('a gloss line that breaks rule 1 is kept and reported', () => {
    const sentence = parseTiers({ text: 'a b', gloss: 'A B C' });
    expect(formatTiers(sentence).gloss).toBe('A B C');
    expect(alignmentProblems(sentence)).toMatchObject([{ code: 'misaligned-sentence' }]);
  });

  test('a word that breaks rule 2 is reported, and the rest of its sentence is kept', () => {
    const sentence = parseTiers({ text: 'ab cd', segmentation: 'a-b c-d', gloss: 'A C-D' });
    expect(sentence.words[1].morphs.map(({ gloss }) => gloss)).toEqual(['C', 'D']);
    expect(alignmentProblems(sentence)).toMatchObject([{ code: 'misaligned-word' }]);
  });
});

describe('guesses', () => {
  const guess = (word: Word, from: number, origin?: 'model'): Word => ({
    ...word,
    origin,
    confidence: 0.5,
    morphs: word.morphs.map((morph, i) => (i < from ? morph : { ...morph, origin: 'model' })),
  });
  const word = parseWord('evi', 'ev-i', 'house-ACC');
  const stripped = (own: Word) => withoutGuesses({ text: 'evi', words: [own] }).words[0];

  test('removing them keeps what a person supplied', () => {
    expect(stripped(guess(word, 0, 'model'))).toEqual(parseWord('evi'));
    expect(stripped(guess(word, 0))).toEqual(parseWord('evi', 'ev-i'));
    expect(stripped(guess(word, 1))).toEqual(parseWord('evi', 'ev-i', 'house-***'));
  });

  test("approving one makes it a person's", () => {
    expect(isGuessed(guess(word, 1))).toBe(true);
    expect(approved(guess(word, 0, 'model'))).toEqual(word);
  });

  test('covering a sentence hides its glosses, and its segmentation if asked', () => {
    const sentence = { text: 'evi', words: [word] };
    expect(covered(sentence).words).toEqual([parseWord('evi', 'ev-i')]);
    expect(covered(sentence, { segmentation: true }).words).toEqual([parseWord('evi')]);
  });
});

describe('limits', () => {
  const long = 'a'.repeat(LIMITS.wordCharacters + 1);
  const many = 'a '.repeat(LIMITS.sentenceWords + 1);

  test.each([
    ['words', { text: many }],
    ['letters', { text: long }],
    ['letters in a gloss', { text: 'a', gloss: long }],
    ['glosses that do not align', { text: 'a', gloss: many }],
    ['infixes', { text: 'a', segmentation: `a${'<b>'.repeat(200_000)}` }],
  ])('too many %s are refused', (_, tiers) => {
    expect(() => assertWithinLimits(parseTiers(tiers))).toThrow('limit');
  });

  test('a sentence at the limits is not', () => {
    const text = `${long.slice(1)} ${many.slice(4)}`;
    expect(() => assertWithinLimits(parseTiers({ text }))).not.toThrow();
  });
});

test.each([
  ['*ev-ler geldi', 'ev-ler geldi', '*** geldi', '*** geldi'],
  ['*ev-ler geldi', 'ev-ler geldi', 'evl-er geldi', '*evl-er geldi'],
  ['[ev-ler] geldi', 'ev-ler geldi', '*** geldi', '*** geldi'],
  ['[büyük ev]-de', 'büyük ev-de', 'büyük ***', '[büyük ***]'],
])('revising %s keeps its marks readable', (written, before, after, expected) => {
  expect(reviseLine(written, before, after)).toBe(expected);
});
