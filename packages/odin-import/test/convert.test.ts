import { formatTiers } from '@glosskit/igt-format';
import { convertEntry, referenceResolver } from '@glosskit/odin-import';
import fc from 'fast-check';

/** Each line is a tag, a space and the text. */
const tier = (state, lines) => ({
  attributes: { type: 'odin', state },
  items: lines.map((line, i) => {
    const [, tag, text] = /^(\S+) (.*)$/s.exec(line);
    return { attributes: { tag, line: String(i) }, text };
  }),
});

function convert(...tiers) {
  const result = convertEntry({ language: 'qaa', tiers });
  if ('fault' in result) return result.fault;
  return { ...formatTiers(result.sentence), alignment: result.sentence.metadata.alignment };
}
const convertRaw = (...lines) => convert(tier('raw', lines));

const CLEAN = { segmentation: 'tamu kelo-ne', gloss: 'dog swim-PST', alignment: 'morpheme' };
const GLOSS = 'G dog swim-PST';

test.each([
  'L (12) a. tamu kelo-ne.',
  "L (4.6')  tamu   kelo-ne",
  'L 10.68 tamu kelo-ne',
  'L ... tamu kelo-ne p. 202',
  'L tamu kelo-ne.48',
  'L 79    tamu kelo-ne',
  'L ii) tamu kelo - ne',
  'L tamu kelo \u00adne',
  'L tamu kelo-ne (Notes 1999: 4',
  'L+LN tamu kelo-ne.        Northern Tamu',
  'L+CN tamu kelo-ne (passive)',
  'L+SY [CP [DP tamu] ti kelo-ne ]',
])('cleans the line %s', (line) => expect(convertRaw(line, GLOSS)).toMatchObject(CLEAN));

test.each([
  [["T `The dog swam.'"], 'The dog swam.'],
  [['T+AC "The dog swam" (Notes 1999:9)'], 'The dog swam'],
  [["T+AC The dogs' bone.' Notes (1996, 12)"], "The dogs' bone."],
  [["T+EX `It swam' AB 2:9.12"], 'It swam'],
  [["T `Did it swim'?"], 'Did it swim?'],
  [['T `The dog', "T swam.'", "T+LT `Dog did swim.'"], 'The dog swam.'],
  [["T+AC `It swam.' (Notes 1921,", 'T+AC 16)'], 'It swam.'],
  [["T a. *`It sank.'", "T+AL b. `It swam.'"], 'It swam.'],
  [['T `He said "swim"\''], 'He said "swim"'],
  [["T `it swam' or `it sank'"], 'it swam'],
  [['T It swam (away'], 'It swam (away)'],
])('cleans the translation %j', (lines, translation) => {
  expect(convertRaw('L tamu kelo-ne', GLOSS, ...lines).translation).toBe(translation);
});

test.each([
  ['wrapped lines', ['L tamu', 'G dog', 'L kelo-ne', 'G swim-PST']],
  ['a wrapped word', ['L tamu kelo-', 'G dog swim-', 'L ne', 'G PST']],
  ['a line broken in two', ['L tamu kelo', 'L -ne', GLOSS]],
  ['stray accents', ['L+CR ´  ¨', 'L+CR tamu kelo-ne', GLOSS]],
  ['spaced small capitals', ['L tamu kelo-ne', 'G+CR dog swim-P S T']],
  ['a translation on the same line', ["L-T tamu kelo-ne  `it swam'", GLOSS]],
  ['a starred alternative', ['L tamu kelo-ne', 'L+AL *kelo-ne tamu', GLOSS]],
])('reads %s', (_, lines) => expect(convertRaw(...lines)).toMatchObject(CLEAN));

test('keeps an unsegmented line as the text', () => {
  expect(convertRaw('L Tamu kelon.', 'L tamu kelo-ne', GLOSS).text).toBe('Tamu kelon.');
});

test.each([
  ['ungrammatical', ['L (3) b. *tamu kelo-ne', GLOSS]],
  ['ungrammatical', ['L ??tamu kelo-ne', GLOSS]],
  ['ungrammatical', ['L c ?Tamu kelo-ne', GLOSS]],
  ['ungrammatical', ['L # tamu kelo-ne', GLOSS]],
  ['ungrammatical', ['L tamu kelo-ne/*kelo', GLOSS]],
  ['no-gloss', ['L tamu kelo-ne', 'T It swam.']],
  ['no-text', [GLOSS]],
  ['side-by-side', ['L+DB a. ta   b. mu', 'G+DB x   y']],
  ['incomplete', [GLOSS, 'L ta', 'G x']],
  ['corrupted', ['L+CR ta mu ke lo', GLOSS]],
  ['too-large', [`L ${'a '.repeat(2000)}`, GLOSS]],
])('drops as %s: %j', (fault, lines) => expect(convertRaw(...lines)).toBe(fault));

test('a glottal stop is not a judgement', () => {
  expect(convertRaw('L ?amu ke?o-ne', GLOSS).segmentation).toBe('?amu ke?o-ne');
});

test('grades alignment, and does not cut a sentence short to improve it', () => {
  expect(convertRaw('L+AC tamu kelo-ne    su ri.', GLOSS).alignment).toBe('unaligned');
  expect(convertRaw('L tamu kelone', GLOSS).alignment).toBe('word');
  expect(convertRaw('L tamu su kelo-ne', GLOSS).alignment).toBe('unaligned');
});

test('prefers normalised lines, then cleaned, then raw', () => {
  const tiers = ['raw', 'cleaned', 'normalized'].map((state) => tier(state, [`L ${state}`, 'G x']));
  expect(convert(...tiers).text).toBe('normalized');
  expect(convert(...tiers.slice(0, 2)).text).toBe('cleaned');
});

test("restores what ODIN's cleaning took for a number or a quote", () => {
  const raw = tier('raw', ["L tamu kelo-ne'", 'G D. swim-PST', 'T (s)he swam']);
  const cleaned = tier('cleaned', ['L tamu kelo-ne', 'G swim-PST', 'T he swam']);
  expect(convert(raw, cleaned)).toMatchObject({
    text: "tamu kelone'",
    gloss: 'D swim-PST',
    translation: '(s)he swam',
  });
});

test.each([
  ['c1[0:3]', '𐌰bc'],
  ['c1[0:1+2:3,4:]', '𐌰c de'],
  ['c1[4:5]+c1[5:6],c1[1:2]', 'de b'],
  ['p1[1:2]', 'b'],
  ['c9', undefined],
  ['loop', undefined],
])('resolves the reference %s', (content, expected) => {
  const item = (id, text, content?) => ({ attributes: { id, content }, text });
  const items = [item('c1', '𐌰bc de'), item('p1', '', 'c1[0:3]'), item('loop', '', 'loop')];
  const resolve = referenceResolver({ tiers: [{ attributes: {}, items }] });
  expect(resolve(item('x', '', content))).toBe(expected);
});

test('any lines give a fault, or a sentence with text and glosses', () => {
  const tag = fc.constantFrom('L', 'L', 'G', 'G', 'T', 'L-T', 'L+CR', 'L+AC', 'G+CR', 'T+AC', 'M');
  const text = fc.string({ unit: fc.constantFrom(...'aabB1   -=.()[]`\'?"') });
  const line = fc.tuple(tag, text).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const result = convertRaw(...lines);
      expect(typeof result === 'string' || Boolean(result.text && result.gloss)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
