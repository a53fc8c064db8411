import { formatTiers } from '@glosskit/igt-format';
import { importOdin } from '@glosskit/odin-import';
import fc from 'fast-check';
import { dataTest, readData, readFixture } from '#test/data';

const [NEWER, OLDER] = ['version-2.1', 'older'].map((name) => readFixture(`odin/${name}.xml`));
const sum = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);

test('reads both dialects, with language and source', async () => {
  const { sentences, report } = await importOdin([NEWER, OLDER], { minSentences: 1 });
  expect(sentences.map(formatTiers)).toEqual([
    {
      text: 'Tamu keloné.',
      segmentation: 'Tamu kelo-né',
      gloss: 'dog swim-PST',
      translation: 'The dog swam.',
    },
    { text: 'Mi sari.', segmentation: 'Mi sa-ri', gloss: '1SG eat-PL', translation: 'I ate them.' },
  ]);
  expect(sentences.map(({ metadata }) => Object.values(metadata))).toEqual([
    ['qaa', 'Tamu', '7', '10-12', 'morpheme'],
    ['qaa', 'tamu', '9', '3-5', 'morpheme'],
  ]);
  expect(report).toMatchObject({ entries: 3, kept: 2, dropped: { ungrammatical: 1 } });
});

test('counts duplicates and rare, unknown and excluded languages', async () => {
  const sources = [OLDER, OLDER, OLDER.replace('qaa', '???'), OLDER.replace('qaa', 'qab:qac')];
  const { report } = await importOdin(sources, { exclude: ['QAC', 'zzz'] });
  expect(report).toMatchObject({
    kept: 0,
    dropped: { duplicate: 1, 'rare-language': 1, 'unknown-language': 1, 'excluded-language': 1 },
    unmatchedExclusions: ['zzz'],
  });
});

test('the way a file is cut into pieces makes no difference', async () => {
  const whole = await importOdin([NEWER], { minSentences: 1 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 500 }), async (size) => {
      const source = `\uFEFF${NEWER.replaceAll('\n', '\r\n')}`;
      const pieces = source.match(new RegExp(`[^]{1,${size}}`, 'g'));
      expect(await importOdin([pieces], { minSentences: 1 })).toEqual(whole);
    }),
  );
});

test.each([
  [OLDER.slice(0, 300), 'invalid-xml'],
  ['', 'invalid-xml'],
  ['<lift/>', 'not-xigt'],
  [`<xigt-corpus>${'<a>'.repeat(200)}`, 'too-large'],
])('refuses bad input %#', async (source, code) => {
  await expect(importOdin([source])).rejects.toMatchObject({ code, line: expect.any(Number) });
});

dataTest('accounts for every entry of the 2.1 sample', async () => {
  const sources = ['555', '1299'].map((name) => readData(`data/odin/dialect-2.1/${name}.xml`));
  const { report } = await importOdin(sources);
  expect([report.entries, report.kept + sum(report.dropped)]).toEqual([1501, 1501]);
  expect(report.alignment.morpheme).toBeGreaterThan(report.kept / 2);
});

dataTest('leaves out Tsez and Lezgi when asked', async () => {
  const sources = ['ain', 'ddo', 'lez'].map((name) =>
    readData(`data/odin/dialect-older/${name}.xml`),
  );
  const { report } = await importOdin(sources, { exclude: ['Tsez', 'lez'] });
  expect(Object.keys(report.languages)).toEqual(['ain']);
});
