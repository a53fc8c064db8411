import {
  check,
  findInconsistencies,
  findingsReport,
  formatDismissal,
  parseDismissals,
  type CheckOptions,
  type SecondOpinion,
} from '@glosskit/corpus';
import type { Sentence } from '@glosskit/igt-format';
import { corpus, guessed, repeated, sentence } from './support.js';

async function found(sentences: (Sentence | Sentence[])[], options?: CheckOptions) {
  const findings = await check(corpus(...sentences), options);
  return findings.map((f) => `${f.kind} ${f[f.replaces ?? 'gloss']} ${f.suggestion}`);
}

const past = repeated(20, 'wele-ka', 'run-PST');

test('a mistyped label is placed, explained and listed once however often it occurs', async () => {
  const texts = corpus(past, sentence('tamo wele-ka', 'dog run-PTS'), sentence('sota', 'go.PTS'));
  expect(await check(texts)).toMatchObject([
    {
      ...{ file: 'a.txt', line: 21, sentence: 20, word: 1, morph: 1 },
      ...{ kind: 'mistyped-gloss', gloss: 'PTS', suggestion: 'PST' },
      reason: '"PTS" is used 2 times, and "PST" 20 times.',
      places: [{ line: 21 }, { line: 22 }],
    },
  ]);
});

test('two spellings of a standard label are reported once, on any morphs', async () => {
  expect(await found([repeated(2, 'a-b', 'go-PST.3SG'), sentence('a-c', 'go-PAST')])).toEqual([
    'variant-gloss PAST PST',
  ]);
  expect(await found([past, sentence('wele-ka', 'run-PAST')])).toHaveLength(1);
});

test.each([
  ['FOC', 'FOCUS', 'variant-gloss'],
  ['3SG', '3.sg', 'variant-gloss'],
  ['go.out', 'go_out', 'variant-gloss'],
  ['PROX', 'PRO\u03a7', 'lookalike'],
  ['dog', 'do\u200bg', 'lookalike'],
  ['house', 'huose', 'mistyped-gloss'],
  ['house', 'hous', 'mistyped-gloss'],
])('%s beside %s on one morph is a %s', async (usual, odd, kind) => {
  expect(await found([repeated(2, 'a', usual), sentence('a', odd)])).toEqual([
    `${kind} ${odd} ${usual}`,
  ]);
});

test.each([
  ['PFV', 'IPFV'],
  ['GEN1', 'GEN2'],
  ['DEM.IPL', 'DEM.IIPL'],
  ['1MINI', '1MINII'],
  ['1SG>3SG', '3SG>1SG'],
  ['PL', 'PPL'],
  ['é', 'e\u0301'],
])('%s beside %s is no slip', async (usual, other) => {
  expect(await found([repeated(2, 'a', usual), sentence('a', other)])).toEqual([]);
});

describe('a gloss given once to a common morph', () => {
  const common = [repeated(40, 'ev-lar', 'house-PL'), repeated(9, 'at-ga', 'horse-DAT')];

  test('is reported with the morph that it belongs to', async () => {
    const [first, ...rest] = await check(corpus(...common, sentence('ev-lar', 'house-DAT')));
    expect(first).toMatchObject({ kind: 'misplaced-gloss', gloss: 'DAT', suggestion: 'PL' });
    expect(first.reason).toContain('"DAT" is the gloss of "ga" 9 times.');
    expect(rest).toEqual([]);
  });

  test.each([
    ['the translation has it', sentence('ev-lar', 'tent-PL', 'Tents.')],
    ['it is on a stem that sounds like the suffix', sentence('lar', 'salt')],
    ['it is a sense of its own', repeated(9, 'at-lar', 'horse-DAT')],
    ['it is ???', sentence('ev-lar', 'house-???')],
    ['it is a guess', guessed(sentence('ev-lar', 'house-DAT'))],
    ['it is in a starred example', { ...sentence('ev-lar', 'house-DAT'), ungrammatical: true }],
  ])('is not reported if %s', async (_, other) => {
    expect(await found([...common, other])).toEqual([]);
  });

  test('ranks higher the more a model disagrees', async () => {
    const favouring =
      (gloss: string): SecondOpinion =>
      async (sentences) => {
        const judged = structuredClone([...sentences]);
        judged[judged.length - 1].words[0].morphs[1].alternatives = [{ gloss, confidence: 0.9 }];
        return judged;
      };
    const texts = corpus(...common, sentence('ev-lar', 'house-DAT'));
    const [[against], [along]] = await Promise.all(
      ['PL', 'DAT'].map((gloss) => check(texts, { secondOpinion: favouring(gloss), minScore: 0 })),
    );
    expect(against.score).toBeGreaterThan(along.score);
    expect(against.reason).toContain('gives "PL" 90%');
  });
});

test('a word segmented in two ways is reported, unless the two are homophones', async () => {
  expect(await found([past, sentence('welek-a', 'run-PST')])).toEqual([
    'segmentation welek-a wele-ka',
  ]);
  expect(await found([repeated(5, 'wele-ka', 'run-PST'), sentence('weleka', 'spear')])).toEqual([]);
});

test('finds a lookalike in a morph, and lines that do not align', async () => {
  const odd = [sentence('w\u0435le-ka', 'run-PST'), sentence('a-b', 'x'), sentence('a b', 'x y z')];
  expect(await found([past, odd])).toEqual([
    'lookalike w\u0435le wele',
    'misaligned x undefined',
    'misaligned x y z undefined',
  ]);
});

test('a dictionary contradicts a gloss, or vouches for a rare one', async () => {
  const dictionary = [
    { forms: ['wele'], glosses: ['walk'] },
    { forms: ['-ka'], glosses: ['PST', 'DAT'] },
  ];
  const sentences = [past, repeated(9, 'at-go', 'horse-DAT'), sentence('wele-ka', 'run-DAT')];
  expect(await found(sentences)).toEqual(['misplaced-gloss DAT PST']);
  expect(await found(sentences, { dictionary })).toEqual(['dictionary run walk']);
});

test('a dismissal outlives edits to the corpus', async () => {
  const slip = sentence('wele-ka', 'rnu-PST');
  const [first] = await check(corpus(past, slip));
  const dismissed = parseDismissals(`\ufeff# Checked\r\n\r\n${formatDismissal(first)}`);
  const edited = [sentence('a', 'b'), slip, past, past];
  expect(await found(edited)).toHaveLength(1);
  expect(await found(edited, { dismissed })).toEqual([]);
});

test('one habit of punctuation does not crowd out a slip', async () => {
  const habit = [...'abcdefgh'].flatMap((form) => [
    ...repeated(30, form, `${form}x`),
    sentence(form, `${form}x.`),
  ]);
  const slip = [past, repeated(9, 'at-go', 'horse-DAT'), sentence('wele-ka', 'run-DAT')];
  const findings = await found([habit, ...slip]);
  expect(findings).toHaveLength(9);
  expect(findings.indexOf('misplaced-gloss DAT PST')).toBeLessThan(6);
});

test('inconsistencies are the surest findings, as problems with both counts', () => {
  const common = [repeated(40, 'ev-lar', 'house-PL'), repeated(9, 'at-ga', 'horse-DAT'), past];
  const odd = [
    sentence('ev-lar', 'house-DAT'),
    sentence('welek-a', 'run-PST'),
    sentence('a-b', 'x'),
  ];
  const [{ sentences }] = corpus(...common, odd, sentence('wele-ka', 'run-PAST'));
  expect(findInconsistencies(sentences).sort((a, b) => a.code.localeCompare(b.code))).toMatchObject(
    [
      {
        code: 'rare-gloss',
        form: 'lar',
        gloss: 'DAT',
        count: 1,
        usual: 'PL',
        usualCount: 40,
        line: 70,
      },
      { code: 'variant-form', form: 'welek-a', usual: 'wele-ka' },
      { code: 'variant-gloss', gloss: 'PAST', usual: 'PST' },
    ],
  );
});

test("in the report, none of a user's text is markup", async () => {
  const gloss = '"onload&lt;';
  const sentences = [...repeated(3, 'a', gloss.slice(1)), sentence('a', gloss, '<script>')];
  const html = findingsReport(await check([{ name: '<img>.txt', sentences }], { minScore: 0 }));
  expect(html).toContain('&lt;img&gt;.txt');
  expect(html).not.toMatch(/<img|<script|"onload/);
  expect(findingsReport([])).toContain('<h1>No likely slips</h1>');
});
