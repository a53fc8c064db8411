import { buildLexicon, listAbbreviations, writeLexicon } from '@glosskit/corpus';
import { parseTiers } from '@glosskit/igt-format';
import { corpus, guessed, repeated, sentence } from './support.js';

const texts = corpus(
  repeated(2, 'ev-ler', 'house-PL'),
  parseTiers({
    text: 'atlar evde',
    segmentation: 'at-lar ev=de',
    partsOfSpeech: 'n-sfx n=post',
    gloss: 'horse-PL home=LOC',
    translation: 'Horses are at home.',
  }),
  sentence('ni-git-u ler .', '3SG.XYZ-go-PL ??? .'),
  guessed(sentence('su', 'water.NOM')),
);

test('lists morphs with their types, allomorphs and senses', () => {
  const rows = buildLexicon(texts).map(({ form, type, allomorphs, frequency, senses }) =>
    [form, type, frequency, senses.map((sense) => sense.gloss).join('/'), ...allomorphs].join(' '),
  );
  expect(rows).toEqual([
    'at stem 1 horse',
    'de enclitic 1 LOC',
    'ev stem 3 house/home',
    'git stem 1 go',
    'ler suffix 3 PL lar',
    'ni prefix 1 3SG.XYZ',
    'u suffix 1 PL',
  ]);
});

test('a sense has its categories and a translated example', () => {
  expect(buildLexicon(texts).find(({ form }) => form === 'ler')?.senses).toMatchObject([
    { categories: ['sfx'], frequency: 3, example: { line: 3, translation: 'Horses are at home.' } },
  ]);
});

test('lists abbreviations with their Leipzig meanings', () => {
  expect(listAbbreviations(texts)).toEqual([
    { label: 'LOC', meaning: 'locative', frequency: 1, example: 'LOC' },
    { label: 'PL', meaning: 'plural', frequency: 4, example: 'PL' },
    { label: 'SG', meaning: 'singular', frequency: 1, example: '3SG.XYZ' },
    { label: 'XYZ', frequency: 1, example: '3SG.XYZ' },
  ]);
});

test('each format keeps an affix apart from a stem, and text as text', () => {
  const entries = buildLexicon(corpus(sentence('ev=de', '@house=LOC', '=1+1 & <more>')));
  expect(writeLexicon(entries, 'csv').split('\n').slice(1, 3)).toEqual([
    "de,enclitic,LOC,,,1,evde,'=1+1 & <more>",
    "ev,stem,'@house,,,1,evde,'=1+1 & <more>",
  ]);
  expect(writeLexicon(entries, 'sfm')).toContain('\\lx =de\n\\mt enclitic\n\\ge LOC\n');
  expect(writeLexicon(entries, 'lift', { gloss: 'es' })).toMatch(
    /value="enclitic"[^]*<gloss lang="es">[^]*1 &amp; &lt;more&gt;/,
  );
});

test('one stray gloss does not make two affixes allomorphs', () => {
  const [near, far] = [repeated(3, 'ev-da', 'house-LOC'), repeated(2, 'ev-dan', 'house-ABL')];
  const entries = buildLexicon(corpus(near, far, sentence('ev-da', 'house-ABL')));
  expect(entries.map(({ form }) => form)).toEqual(['da', 'dan', 'ev']);
});
