import { parseTiers } from '@glosskit/igt-format';
import { parseMetadata } from '@glosskit/igt-format/cldf';
import { readDocument, writeSentences } from '@glosskit/igt-format/node';
import { readFixture } from '#test/data';
import {
  approveAll,
  failureOf,
  fillGaps,
  guess,
  lostLines,
  mapWords,
  rewrite,
  summaryOf,
} from './support.js';

describe('CLDF', () => {
  const table = readFixture('formats/cldf/lines.csv');
  const options = {
    exampleTable: parseMetadata(readFixture('formats/cldf/cldf-metadata.json')).examples,
  };
  const bare = (forms: string, glosses: string) =>
    `ID,Primary_Text,Analyzed_Word,Gloss\n1,evler yandı,${forms},${glosses}\n`;

  test('metadata names the columns and the separator', () => {
    expect(summaryOf(table, options)).toEqual([
      'ev/house ler/PL | yan/burn down dı/PST | (.)',
      'kedi/cat ler | gel/come di/PST | (.)',
      '(Evler)',
    ]);
    expect(readDocument(table, options).choices).toMatchObject({
      table: 'lines.csv',
      glossTier: 'Labels',
      items: 'morphs',
    });
  });

  test('guesses go into the lists, and are noted in a new column until approved', () => {
    const glossed = rewrite(table, fillGaps, options);
    expect(glossed.split('\n').slice(2, 4)).toEqual([
      String.raw`2,tur,Kediler geldi.,kedi\t-ler\tgel\t-di\t.,cat\t-PL\tcome\t-PST\t…,The cats came.,heard once,w1:m2#87kb`,
      String.raw`3,tur,Evler,ev\t-ler,house\t-PL,Houses,,w1#ahnb`,
    ]);
    expect(summaryOf(glossed, options)[2]).toBe('ev/house? ler/PL?');
    expect(rewrite(glossed, approveAll, options)).toBe(glossed.replace(/w\d.*/g, ''));
  });

  test.each(['\t', '\\t', ' '])('a bare table may separate its items with %j', (separator) => {
    expect(summaryOf(bare(`ev-ler${separator}yan-dı`, `house-PL${separator}burn-PST`))).toEqual([
      'ev/house ler/PL | yan/burn dı/PST',
    ]);
  });

  test('a missing gloss is an ellipsis or, in older datasets, an empty item', () => {
    expect(summaryOf(table.replaceAll('…', ''), options)).toEqual(summaryOf(table, options));
    const partial = parseTiers({
      text: 'evler yandı',
      segmentation: 'ev-ler yan-dı',
      gloss: '*** burn-PST',
    });
    expect(writeSentences([partial], 'cldf')).toContain(',…\tburn-PST,');
  });

  test('a mark at the edge of a word is a clitic boundary, or stands before a zero morph', () => {
    expect(summaryOf(bare('ev-\t=de\tyan-dı', 'house-NOM\t=LOC\tburn-PST'))).toEqual([
      'ev/house /NOM | de/LOC | yan/burn dı/PST',
    ]);
  });

  test('lists of different lengths are reported and kept', () => {
    const source = bare('ev-ler\tyan-dı', 'house-PL');
    expect(readDocument(source).problems).toMatchObject([{ code: 'misaligned-sentence', line: 2 }]);
    expect(rewrite(source, (same) => same)).toBe(source);
  });

  test('a backslash before t in a gloss does not become a separator', () => {
    const glossed = rewrite(bare('ev-ler\\tyandı', ''), (sentences) =>
      mapWords(sentences, (word, i) => (i === 1 ? guess(word.form, 'yandı', 'PST\\take') : word)),
    );
    expect(glossed.match(/\\t/g)).toHaveLength(2);
    expect(summaryOf(glossed)).toEqual(['ev ler | yandı/PST\\take?']);
  });
});

describe('spreadsheets', () => {
  const sheet = readFixture('formats/story.csv');

  test('reads past a title and empty rows', () => {
    expect(summaryOf(sheet)).toEqual([
      'ev/house ler/PL | yan/burn dı/PST',
      'kedi/cat ler | gel/come di/PST',
      '(Evler)',
    ]);
    expect(readDocument(sheet).sentences[0]).toMatchObject({
      line: 3,
      translation: 'The houses burnt; all of them.',
    });
  });

  test('only the cells with gaps change', () => {
    expect(lostLines(rewrite(sheet, fillGaps), sheet)).toEqual([
      'Text;Segmentation;Gloss;Free translation;Notes;Glosskit_Guesses',
      'Evler yandı.;ev-ler yan-dı;house-PL burn-PST;"The houses burnt; all of them.";;',
      ';;;;;',
      'Kediler geldi.;kedi-ler gel-di;cat-PL come-PST;The cats came.;heard once;w1:m2#87kb',
      'Evler;ev-ler;house-PL;Houses;;w1#ahnb',
    ]);
  });

  test('missing columns are added', () => {
    expect(rewrite('text,translation\r\nevler,"hou\r\nses"\r\nxx', fillGaps)).toBe(
      'text,translation,segmentation,gloss,Glosskit_Guesses\r\nevler,"hou\r\nses",ev-ler,house-PL,w1#ahnb\r\nxx,,,,',
    );
  });

  test('options name the columns, and a tie lists the choices', () => {
    const source = 'Satz,Teile,Gloss (de),Gloss (fr)\nevler,ev-ler,Haus-PL,maison-PL\n';
    const named = { textTier: 'Satz', morphTier: 'Teile' };
    expect(failureOf(() => readDocument(source, named))).toMatchObject({
      option: 'glossTier',
      candidates: ['Gloss (de)', 'Gloss (fr)'],
    });
    expect(summaryOf(source, { ...named, glossTier: 'Gloss (fr)' })).toEqual(['ev/maison ler/PL']);
  });

  test.each([
    ['text,gloss\na,b\n"c,d\n', 3],
    ['text,gloss\n"a\nb",c\nd,e,f\n', 4],
  ])('a broken row is refused with its line', (source, line) => {
    expect(failureOf(() => readDocument(source))).toMatchObject({ code: 'invalid-csv', line });
  });
});

test.each([
  ['csv', "'=SUM(1)"],
  ['cldf', ' =SUM(1)'],
])('in %s a leading = is not a formula', (format, cell) => {
  const source = writeSentences([parseTiers({ text: '=SUM(1)', translation: '=SUM(1)' })], format);
  expect(source.split(/[,\n]/).filter((value) => value.includes('SUM'))).toEqual([cell, cell]);
  expect(readDocument(source).sentences[0]).toMatchObject({
    text: '=SUM(1)',
    translation: '=SUM(1)',
  });
});

test('CoNLL-U with a stray first line is not taken for plain text', () => {
  expect(
    failureOf(() => readDocument(`A title\n${readFixture('formats/story.conllu')}`)).line,
  ).toBe(1);
});

test('CoNLL-U gains glosses in MISC alone', () => {
  const source = readFixture('formats/story.conllu');
  expect(summaryOf(source)).toEqual(['ev/house ler/PL | (yandı) | (.)', 'Ev/house | (miş)']);
  expect(readDocument(source).sentences[0]).toMatchObject({
    translation: 'The houses burnt.',
    words: [{ meaning: 'house' }, {}, {}],
  });
  expect(lostLines(rewrite(source, fillGaps), source)).toEqual([
    '2\tyandı\tyan\tVERB\t_\t_\t0\troot\t_\tGloss=burn-PST|GlossGuess=all#kbog|MGloss=burn-PST|MSeg=yan-dı|SpaceAfter=No',
    '2\tmiş\ti\tAUX\t_\t_\t1\tcop\t_\tGloss=EVID|GlossGuess=all#yivw',
  ]);
});

describe.each(['conllu', 'flextext'] as const)("%s keeps who gave a word's meaning", (to) => {
  const [word] = parseTiers({ text: 'evler', segmentation: 'ev-ler', gloss: 'house-PL' }).words;
  const morphs = word.morphs.map((morph) => ({ ...morph, origin: 'model' as const }));

  test.each([
    ['model', 'model'],
    ['model', undefined],
    [undefined, 'model'],
    [undefined, undefined],
  ] as const)('with a segmentation by %s and a meaning by %s', (origin, meaningOrigin) => {
    const words = [{ ...word, morphs, origin, meaning: 'homes', meaningOrigin }];
    const [read] = readDocument(writeSentences([{ text: 'evler', words }], to)).sentences[0].words;
    expect([read.meaning, read.origin, read.meaningOrigin]).toEqual([
      'homes',
      origin,
      meaningOrigin,
    ]);
  });
});
