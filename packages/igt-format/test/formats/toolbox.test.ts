import { parseWord, type Problem } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';
import { readFixture } from '#test/data';
import {
  approveAll,
  failureOf,
  fillGaps,
  lostLines,
  mapWords,
  rewrite,
  summaryOf,
} from './support.js';

const story = readFixture('formats/story.toolbox.txt');
const EXPECTED = [
  'çocuk/child lar/PL | ev/house e/DAT | dön/come back dü/PST',
  'baş/head kent/city | yan/burn dı',
  '(evler) | (yandı)',
];
const record = (...lines: string[]) => ['\\ref 1', ...lines, ''].join('\n');

test('reads wrapped bundles, spaced glosses, compounds and gaps', () => {
  const { sentences, choices, skipped, problems } = readDocument(story);
  expect(summaryOf(story)).toEqual(EXPECTED);
  expect(sentences[0]).toMatchObject({
    id: '1',
    line: 5,
    translation: 'The children came back home.',
  });
  expect(sentences[0].words[0].morphs[1].partOfSpeech).toBe('sfx');
  expect(choices).toMatchObject({
    recordMarker: 'ref',
    textTier: 'tx',
    glossTier: 'ge',
    columns: 'bytes',
  });
  expect(skipped).toEqual(['\\id', '\\nt']);
  expect(problems).toEqual([]);
});

test('markers with any names are found by what their lines hold', () => {
  const names = { ref: 'satz', tx: 'aa', mb: 'bb', ge: 'cc', ps: 'dd', ft: 'zz' };
  const renamed = story.replace(
    /^\\(ref|tx|mb|ge|ps|ft)/gm,
    (_, name: keyof typeof names) => `\\${names[name]}`,
  );
  expect(readDocument(renamed).choices).toMatchObject({
    recordMarker: 'satz',
    textTier: 'aa',
    morphTier: 'bb',
    glossTier: 'cc',
    translationTier: 'zz',
  });
  expect(summaryOf(renamed)).toEqual(EXPECTED);
});

test('no-break spaces throughout are spaces', () => {
  expect(summaryOf(story.replace(/^\\.*/gm, (line) => line.replaceAll(' ', '\u00A0')))).toEqual(
    EXPECTED,
  );
});

test('two gloss lines that nothing tells apart are a choice', () => {
  const source = record('\\tx evler', '\\mb ev     -ler', '\\gd Haus   -PL', '\\gf maison -PL');
  expect(failureOf(() => readDocument(source))).toMatchObject({
    option: 'glossTier',
    candidates: ['gd', 'gf'],
  });
  expect(summaryOf(source, { glossTier: '\\gf' })).toEqual(['ev/maison ler/PL']);
  expect(failureOf(() => readDocument(source, { glossTier: 'ge' })).code).toBe('unknown-choice');
});

test.each([
  [
    'characters',
    ['\\tx çıktı       eve', '\\mb çık    -tı  ev    -e', '\\ge go out -PST house -DAT'],
    'çık/go out tı/PST | ev/house e/DAT',
  ],
  [
    'nothing',
    ['\\tx çıktı eve', '\\mb çık -tı   ev -e', '\\ge exit   -PST house -DAT'],
    'çık/exit tı/PST | ev/house e/DAT',
  ],
  [
    'nothing, with a hyphen missing',
    ['\\tx çıktı eve', '\\mb çık tı   ev -e', '\\ge exit   PST house -DAT'],
    'çık/exit tı/PST | ev/house e/DAT',
  ],
  [
    'words',
    ['\\tx çıktı eve', '\\mb çık-tı ev-e', '\\ge exit-PST house-DAT'],
    'çık/exit tı/PST | ev/house e/DAT',
  ],
  [
    'bytes, with blank cells',
    ['\\tx eve   kedi geldi', '\\mb ev -e      gel  -di', '\\ge    -D      come -PST'],
    'ev e/D | (kedi) | gel/come di/PST',
  ],
  [
    'bytes, with a failed parse',
    ['\\tx eve     kedi', '\\mb ev -e   *kedi', '\\ge ho -DAT ***'],
    'ev/ho e/DAT | (kedi)',
  ],
])('reads columns aligned by %s', (_, lines, expected) => {
  expect(summaryOf(record(...lines))).toEqual([expected]);
});

test('glosses that cannot be matched are reported, and never written over', () => {
  const source = record(
    '\\tx evler yandı',
    '\\mb ev -ler yan -dı',
    '\\ge a very big house -PL burn',
  );
  expect(readDocument(source).problems).toMatchObject([{ code: 'misaligned-sentence', line: 4 }]);
  const problems: Problem[] = [];
  const document = readDocument(source);
  const onProblem = (problem: Problem) => problems.push(problem);
  expect(writeDocument(document, fillGaps(document.sentences), { onProblem })).toBe(source);
  expect(problems).toMatchObject([{ code: 'not-written', line: 1 }]);
});

test('fills gaps in columns padded by bytes, and notes the guesses', () => {
  const glossed = rewrite(story, fillGaps);
  expect(lostLines(story, glossed)).toEqual(['\\ge head - city    burn ***', '\\tx evler yandı']);
  expect(glossed).toContain(
    '\\ge head - city    burn -PST\n\\ps n    - n       v    -sfx\n\\guess w2:m2#kbog\n\\ft',
  );
  expect(glossed).toContain(
    '\\tx evler      yandı\n\\mb ev    -ler yan  -dı\n\\ge house -PL  burn -PST\n\\guess w1#ahnb w2#kbog\n\\ft',
  );
  expect(summaryOf(glossed).slice(1)).toEqual([
    'baş/head kent/city | yan/burn dı/PST?',
    'ev/house? ler/PL? | yan/burn? dı/PST?',
  ]);
  expect(rewrite(glossed, approveAll)).toBe(glossed.replace(/\\guess.*\n/g, ''));
});

test('new columns count bytes in UTF-8, and characters in a legacy encoding', () => {
  const source = record('\\t yandı evler');
  expect(rewrite(source, fillGaps)).toContain(
    '\\t yandı    evler\n\\m yan  -dı ev    -ler\n\\g burn -PST house -PL',
  );
  expect(rewrite(source, fillGaps, { encoding: 'windows-1254' })).toContain(
    '\\t yandı     evler\n\\m yan  -dı  ev    -ler',
  );
});

test('in a drifted bundle only the gap changes', () => {
  const source = record(
    '\\tx evler yandı',
    '\\mb ev -ler yan -dı',
    '\\ge house    *** burn -PST',
    '\\ps n -sfxv -sfx',
  );
  expect(rewrite(source, fillGaps)).toBe(`${source.replace('***', '-PL')}\\guess w1:m2#ahnb\n`);
});

test("a person's own field called guess is left alone", () => {
  expect(rewrite(record('\\tx evler', '\\guess maybe a loan'), fillGaps)).toContain(
    '\\glosskit w1#ahnb\n\\guess maybe a loan',
  );
});

test('a new analysis takes the old one’s values off every line, and moves the others', () => {
  const changed = rewrite(story, (sentences) =>
    mapWords(sentences, (word, i) =>
      i === 0 ? parseWord(word.form, 'çocuk-la-r', 'child-VBZ-AOR') : word,
    ),
  );
  expect(changed).toContain(
    '\\tx çocuklar        eve\n\\mb çocuk -la  -r   ev    -e\n\\ge child  -VBZ -AOR house -DAT\n\\ps ***    ***  ***  n     -sfx\n',
  );
});
