import {
  formatReport,
  formatStatsCsv,
  mixingStats,
  readCorpus,
  type Sentence,
} from '@glosskit/codeswitch';

/** Each word is `form/label`, or a label that is its own form. */
function sentence(words: string, fields?: Record<string, string>): Sentence {
  const rows = words
    .split(' ')
    .map((word) => (word.includes('/') ? word.replace('/', '\t') : `${word}\t${word}`));
  return { ...readCorpus(rows.join('\n'), { from: 'columns' }).sentences[0], fields };
}

test('the indices are those worked out from their definitions', () => {
  // 5 and 6 tokens, in spans of 2, 4, 3 and 2, with 3 switches among 10 pairs.
  const stats = mixingStats([sentence('en en hi hi univ univ hi hi en en en hi hi')]);
  expect(stats).toMatchObject({
    languages: { en: 5, hi: 6 },
    switchPoints: 3,
    passedOver: { univ: 2 },
  });
  expect(stats.mIndex).toBeCloseTo((1 - 61 / 121) / (61 / 121), 12);
  expect(stats.iIndex).toBeCloseTo(0.3, 12);
  expect(stats.cmi).toBeCloseTo(100 * (1 - 6 / 11), 12);
  expect(stats.burstiness).toBeCloseTo(-0.4835086, 6);
  expect(stats.spanLengths.hi).toEqual({ spans: 2, mean: 3, lengths: { 2: 1, 4: 1 } });
  expect(stats.switches).toEqual([
    { from: 'en', to: 'hi', count: 2 },
    { from: 'hi', to: 'en', count: 1 },
  ]);
});

test.each([
  ['a a a a', { mIndex: 0, iIndex: 0, cmi: 0, switchPoints: 0, burstiness: null }],
  ['a b a b', { mIndex: 1, iIndex: 1, cmi: 50, burstiness: -1 }],
  ['a a b b c c', { mIndex: expect.closeTo(1), iIndex: 0.4 }],
  ['a Ana/ne ,/a mix a-b a b', { languages: { a: 2, b: 1 }, switchPoints: 1 }],
  ['other ne', { languages: {}, mIndex: 0, iIndex: 0, cmi: 0 }],
])('%s', (words, expected) => expect(mixingStats([sentence(words)])).toMatchObject(expected));

test('no sentences give zeros', () => {
  expect(mixingStats([], { by: ['speaker'] })).toMatchObject({
    languages: {},
    switchPoints: 0,
    mIndex: 0,
    iIndex: 0,
    cmi: 0,
    groups: [],
  });
  expect(formatReport([])).toContain('0 sentences');
});

const talk = [
  sentence('Che/gn aha/gn mercado/es rupi/gn', { Speaker: 'ana' }),
  sentence('no/es sé/es ofirma/mix', { Speaker: '=beto' }),
  sentence('che/gn Mercado/es pe/gn', { Speaker: 'ana' }),
];

test('CMI is a mean over sentences, and a switch between two counts only on request', () => {
  const stats = mixingStats(talk);
  expect(stats).toMatchObject({ switchPoints: 4, iIndex: 4 / 6, mixedSentences: 2 });
  expect(stats.cmi).toBeCloseTo((25 + 0 + 100 / 3) / 3, 12);
  expect(mixingStats(talk, { acrossSentences: true })).toMatchObject({
    switchPoints: 6,
    iIndex: 6 / 8,
  });
});

test('words are listed, whatever their case', () => {
  const { loans, mixedWords, beforeSwitch } = mixingStats(talk, { top: 1 });
  expect(loans).toEqual([{ word: 'mercado', language: 'es', count: 2 }]);
  expect(mixedWords).toEqual([{ word: 'ofirma', language: 'mix', count: 1 }]);
  expect(beforeSwitch).toEqual(loans);
  const classed = mixingStats([sentence('ha/gn por/es-b-ul favor/es-i-ul ha/gn sí/es-b-cc')]);
  expect(classed.loans).toEqual([{ word: 'por favor', language: 'es', count: 1 }]);
});

test("groups share the corpus's languages, and their names stay text in CSV", () => {
  const stats = mixingStats(talk, { by: ['speaker'] });
  expect(stats.groups).toMatchObject([
    { group: '=beto', languages: { gn: 0, es: 2 }, mIndex: 0 },
    { group: 'ana', languages: { gn: 5, es: 2 }, switchPoints: 4 },
  ]);
  expect(formatStatsCsv(stats)).toMatch(/^speaker,sentences,.*\n'=beto,1,.*\nana,2,.*\n\(all\),3,/);
  expect(() => mixingStats(talk, { by: ['age'] })).toThrow(
    expect.objectContaining({ option: 'by', candidates: ['Speaker'] }),
  );
});

test('the report shows doubt and labels, keeps text as text, and loads nothing', () => {
  const own = sentence('<script>/gn tal/es', { speaker: '"><img src=x>' });
  Object.assign(own.tokens[1], { guess: { language: 'es' }, confidence: { language: 0.6 } });
  expect(mixingStats([own]).guessedShare).toBe(0.5);
  const html = formatReport([own]);
  expect(html).toContain('data-label="es"><span class="doubt" title="es, 60% sure">tal</span>');
  expect(html).not.toMatch(/<script|<img|<link|url\(|https?:/);
});
