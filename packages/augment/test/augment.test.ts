import { augment, skeletonizer } from '@glosskit/augment';
import { alignmentProblems, formatGloss, formatTiers, parseTiers } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';
import fc from 'fast-check';
import { dataTest, readData } from '#test/data';

const sentence = (segmentation, gloss, text = segmentation.replaceAll('-', '')) =>
  parseTiers({ text, segmentation, gloss, translation: 'A translation.' });

// Examples 1 to 3 of He et al. (2023).
const COME = sentence("ii nee-dii-t naa dim 'witxw-it", 'CCNJ NEG-FOC-3.I who PROSP come-SX');
const WORK = sentence("hahla'lst-it", 'work-SX');

function skeletonLines(corpus, rule?) {
  const skeletonOf = skeletonizer(corpus, rule);
  return ({ words }) => words.map((word) => skeletonOf(word) ?? formatGloss(word)).join(' ');
}

test.each(['lexical', 'lowercase'])("the paper's Gitksan example, by the %s rule", (stems) => {
  expect(skeletonLines([COME], stems)(COME)).toBe('CCNJ NEG-FOC-3.I who PROSP STEM-SX');
  const generated = [...augment([COME, WORK], { stems })];
  expect(generated).toHaveLength(6);
  expect(generated.map(formatTiers)).toContainEqual({
    text: "ii neediit naa dim hahla'lstit",
    segmentation: "ii nee-dii-t naa dim hahla'lst-it",
    gloss: 'CCNJ NEG-FOC-3.I who PROSP work-SX',
  });
});

test("lower-case labels are stems only by the paper's rule", () => {
  const corpus = [
    sentence('a-b c-d e-f g-h i-j k-l', '1sg.abs-FOC go.PL-PST Baku-DAT aoc-AOC x-AOC y-z'),
  ];
  expect(skeletonLines(corpus)(corpus[0])).toBe(
    '1sg.abs-FOC STEM.PL-PST STEM-DAT aoc-AOC STEM-AOC y-z',
  );
  expect(skeletonLines(corpus, 'lowercase')(corpus[0])).toBe(
    'STEM-FOC go.PL-PST Baku-DAT STEM-AOC STEM-AOC y-z',
  );
});

test('punctuation and capitals stay in their place', () => {
  const corpus = [sentence('ta-n', 'go-PST', '"Tan!"'), sentence('u ko-n', 'I eat-PST', 'u kon')];
  const texts = new Set([...augment(corpus, { factor: 20 })].map(({ text }) => text));
  expect(texts).toEqual(new Set(['"Kon!"', 'u tan']));
});

test('is seeded, lazy and abortable', () => {
  const texts = (seed) => [...augment([COME, WORK], { seed, factor: 20 })].map(({ text }) => text);
  expect(texts(1)).toEqual(texts(1));
  expect(texts(1)).not.toEqual(texts(2));
  const controller = new AbortController();
  const endless = augment([COME, WORK], { factor: Infinity, signal: controller.signal });
  expect(endless.next().value?.synthetic).toBe(true);
  controller.abort();
  expect(() => endless.next()).toThrow();
});

test("learns nothing from a model's guesses or from generated sentences", () => {
  const guess = sentence('zo-it', 'fly-SX');
  guess.words[0].morphs[0].origin = 'model';
  for (const other of [guess, { ...WORK, synthetic: true }]) {
    expect(() => augment([COME, other])).toThrow(/shares its affixes/);
  }
});

function expectAlignedAndAttested(corpus, options) {
  const skeletonOf = skeletonLines(corpus, options.stems);
  const attested = new Set(corpus.map(skeletonOf));
  const generated = [...augment(corpus, options)];
  expect(generated).toHaveLength(3 * corpus.length);
  expect(generated.filter((s) => !s.synthetic || 'translation' in s)).toEqual([]);
  const reread = sigmorphon.read(sigmorphon.write(generated)).sentences;
  expect(reread.flatMap(alignmentProblems)).toEqual([]);
  expect(generated.map(skeletonOf).filter((line) => !attested.has(line))).toEqual([]);
}

test('every output is aligned and has an attested skeleton', () => {
  const gloss = fc.constantFrom(
    'go',
    'eat',
    'see.PL',
    'constructor',
    'PST',
    'PL',
    '1sg.abs',
    '???',
  );
  const morph = fc.tuple(fc.constantFrom('a', 'ki', '__proto__'), gloss);
  const word = fc.tuple(fc.array(morph, { minLength: 1, maxLength: 3 }), fc.constantFrom('-', '='));
  const tier = (words, i) => words.map(([ms, by]) => ms.map((m) => m[i]).join(by)).join(' ');
  const random = fc
    .tuple(fc.array(word, { minLength: 1, maxLength: 4 }), fc.constantFrom('', '', '-X', ' X'))
    .map(([words, fault]) => sentence(tier(words, 0), tier(words, 1) + fault));
  const stems = fc.constantFrom('lexical', 'lowercase');
  fc.assert(
    fc.property(fc.array(random), fc.nat(), stems, (corpus, seed, stems) =>
      expectAlignedAndAttested([COME, WORK, ...corpus], { seed, stems }),
    ),
  );
});

dataTest.each(['Gitksan/git', 'Lezgi/lez', 'Natugu/ntu'])('so it is on %s', (name) => {
  const source = readData(`data/sigmorphon2023/data/${name}-train-track2-uncovered`);
  expectAlignedAndAttested(sigmorphon.read(source).sentences, {});
});
