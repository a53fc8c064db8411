import { countCorpus, parseTiers, withoutGuesses } from '@glosskit/igt-format';
import { formatMetadata, parseMetadata, revisedMetadata } from '@glosskit/igt-format/cldf';
import { editCsv, formatCsv, readCsv } from '@glosskit/igt-format/csv';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import fc from 'fast-check';
import { readFixture } from '#test/data';
import { failureOf, fillGaps, guessFrom, rewrite, summary, summaryOf } from './support.js';

const reading = (name: string) => readFixture(`cases/reading/${name}`);
const writing = (name: string) => readFixture(`cases/writing/${name}`);

describe('CSV syntax', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a é,;"\n\r\t'), maxLength: 5 });
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });

  test('an edit changes its own cell and no other', () => {
    fc.assert(
      fc.property(rows, fc.nat(), fc.nat(3), cell, (cells, at, column, value) => {
        const read = (source: string) => readCsv(source, { delimiter: ',' });
        const table = read(formatCsv(cells));
        expect(table.rows.map((row) => row.cells)).toEqual(cells);
        const row = column === 3 ? 0 : at % cells.length;
        const expected = cells.map((own) => (column === 3 ? [...own, ''] : [...own]));
        expected[row][column] = value;
        expect(read(editCsv(table, [{ row, column, value }])).rows.map((own) => own.cells)).toEqual(
          expected,
        );
      }),
    );
  });

  test('a table with tabs may start a cell with a quotation', () => {
    const source = 'text\tgloss\ttranslation\nevler\thouses\t"Houses," he said.\n';
    expect(readDocument(source).sentences[0].translation).toBe('"Houses," he said.');
  });
});

describe('columns', () => {
  const rows = [
    '1,Evler yandı.,ev-ler yan-dı,house-PL burn-PST,The houses burnt.',
    '2,Evler,,,Houses.',
  ];

  test('the morphs are the column that respells the text', () => {
    const { sentences, choices } = readDocument(reading('csv-analyzed-column.csv'));
    expect([countCorpus(sentences).glossedMorphs, choices?.morphTier]).toEqual([8, 'Analyzed']);
  });

  test.each([
    ['no header', ''],
    ['meaningless headings', 'c1,c2,c3,c4,c5\n'],
    [
      'a title and headings in another language',
      'Metinler,,,,\nSıra,Cümle,Ekler,Açıklama,Çeviri\n',
    ],
  ])('a table with %s is read and filled', (_, header) => {
    const glossed = readDocument(rewrite(header + rows.join('\n'), fillGaps));
    expect(summary(glossed.sentences)).toEqual([
      'ev/house ler/PL | yan/burn dı/PST',
      'ev/house? ler/PL?',
    ]);
    expect(glossed.sentences[0]).toMatchObject({ id: '1', translation: 'The houses burnt.' });
  });

  test('a column of prose is the translation, even if it is called a gloss', () => {
    const { choices } = readDocument(
      'Text,Gloss\nEvler yandı.,It is the houses that were burnt.\n',
    );
    expect(choices).toEqual({ textTier: 'Text', translationTier: 'Gloss' });
  });

  test('a row with no text keeps the spelling of a word that loses its morphs', () => {
    const stripped = rewrite(
      'Text,Segmentation,Gloss\n,ev-ler yan-dı,house-PL burn-PST\n',
      ([own]) => [{ ...own, words: [{ form: 'evler', morphs: [] }, own.words[1]] }],
    );
    expect(summaryOf(stripped)).toEqual(['(evler) | yan/burn dı/PST']);
  });

  test('a text that is segmented itself gives its morphs', () => {
    expect(summaryOf('Text,Gloss\nev-ler,house-PL\nevler,\n')).toEqual([
      'ev/house ler/PL',
      '(evler)',
    ]);
  });

  test.each([
    ['en-dash', 'tavo/dog mi/PL | kel/run u/PST'],
    ['spaced-hyphen', 'tavo/dog mi/PL | kel/run u/PST'],
    ['brackets', 'tavo/dog | nira/bird lo/ADD | kel/run u/PST'],
    ['braces', 'tavo/dog mi/PL | kos/come back u/PST'],
    ['star', 'tavo/dog mi/PL | kel/run u/PST'],
  ])('Leipzig marks are read as they are typed: %s', (name, expected) => {
    const { sentences, problems } = readDocument(reading(`leipzig-${name}.csv`));
    expect(summary(sentences)).toEqual([expected]);
    expect(problems.map(({ code }) => code)).toEqual(name === 'star' ? ['ungrammatical'] : []);
  });

  test('a dictionary is named as one', () => {
    expect(failureOf(() => readDocument(writing('dict.csv'))).code).toBe('dictionary-as-text');
  });

  test.each(['csv', 'cldf'])(
    '%s keeps other lines, the speaker and times, and gains what it lacks',
    (format) => {
      const [sentence] = readDocument(writing('pos.txt')).sentences;
      Object.assign(sentence, {
        speaker: 'Ana',
        time: { start: 1500, end: 2250 },
        synthetic: true,
      });
      Object.assign(sentence.words[0], {
        meaning: 'the houses',
        lines: { note: { value: 'rare' } },
      });
      sentence.words[0].morphs[0].lines = { gn: { value: 'casa' } };
      const [read] = readDocument(writeSentences([sentence], format)).sentences;
      expect(read).toMatchObject({ ...sentence, line: 2 });

      const bare = writeSentences([parseTiers({ text: sentence.text })], format);
      const [filled] = readDocument(rewrite(bare, guessFrom([sentence]))).sentences;
      expect(filled.words[0]).toMatchObject({
        meaningOrigin: 'model',
        morphs: [{ partOfSpeech: 'n', lines: { gn: { value: 'casa', origin: 'model' } } }, {}],
      });
      expect(withoutGuesses(filled).words[0]).toEqual({ form: 'Evler', morphs: [] });
    },
  );
});

test.each([
  ['csv', 'text,gloss\n', `${'a '.repeat(1000)},\n`],
  ['toolbox', '', `\\ref 1\n\\tx ${'a '.repeat(1000)}\n`],
])('a %s file of over a million words is refused', (from, head, sentence) => {
  const failure = failureOf(() => readDocument(head + sentence.repeat(1001), { from }));
  expect(failure).toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('1,000,000 words') as string,
  });
});

describe('guesses', () => {
  test('a table with no comment column marks them too', () => {
    expect(summaryOf(rewrite(writing('no-comment.csv'), fillGaps))).toEqual([
      'ev/house? ler/PL? | yan/burn? dı/PST?',
    ]);
  });

  test('a person’s own note and column stay theirs', () => {
    expect(rewrite(writing('own-guess-note.csv'), fillGaps)).toContain(
      ',speaker unsure [guess: a kind of hut],w1#',
    );
    expect(rewrite('Text,Guess\nevler,\n', fillGaps)).toContain('evler,,ev-ler,house-PL,w1#');
  });

  test('a note in a comment still counts, and numbers a list’s words by their items', () => {
    expect(summaryOf(writing('marked-guess.csv'))).toEqual(['zürafa/camel? lAr/PL']);
    const lists =
      'ID,Primary_Text,Analyzed_Word,Gloss,Comment\n1,evler yandı,ev\t-ler\tyan\t-dı,house\t-PL\tburn\t-PST,[guess: w3]';
    expect(summaryOf(lists)).toEqual(['ev/house ler/PL | yan/burn? dı/PST?']);
  });

  test('a mark stays with its word when another is put before it', () => {
    const glossed = rewrite('Text,Gloss\nevler,\n', fillGaps).replace(
      /(evler|house|ev)(?=[-,])/g,
      'bu $1',
    );
    expect(summaryOf(glossed)).toEqual(['bu/bu | ev/house? ler/PL?']);
  });
});

describe('CLDF', () => {
  const open = (name: string) => {
    const exampleTable = parseMetadata(reading(`${name}/cldf-metadata.json`)).examples;
    return readDocument(reading(`${name}/examples.csv`), { exampleTable });
  };

  test.each([
    ['cldf-comment', 'ev/house ler/PL | yan/burn dı/PST'],
    ['cldf-nohead', 'ev/house ler/PL | yan/burn dı/PST'],
    ['cldf-null', 'ev ler'],
  ])('%s is read as its metadata says', (name, expected) => {
    expect(summary(open(name).sentences)).toEqual([expected]);
  });

  test('a starred example is marked as ungrammatical', () => {
    expect(open('cldf-ungram').sentences).toMatchObject([{ ungrammatical: true }]);
  });

  test('a stray tab does not change the separator', () => {
    expect(countCorpus(readDocument(reading('cldf-stray-tab.csv')).sentences).words).toBe(5);
  });

  test('brackets round a phrase are no part of its words', () => {
    const source = 'ID,Primary_Text,Analyzed_Word,Gloss\n1,bu evler,[bu\tev-ler],this\thouse-PL';
    expect(summaryOf(source)).toEqual(['bu/this | ev/house ler/PL']);
  });

  test('a row that only carries another translation is left alone', () => {
    const source = writing('cldf-translation-copy.csv');
    expect(rewrite(source, guessFrom(readDocument(source).sentences))).toBe(source);
  });

  test('a word that is left unanalysed does not become one morph', () => {
    const glossed = rewrite('ID,Primary_Text,Analyzed_Word,Gloss\n1,evler xx,,\n', fillGaps);
    expect(summaryOf(glossed)).toEqual(['ev/house? ler/PL? | (xx)']);
  });

  test.each(['cldf-null', 'cldf-nohead'])(
    'the metadata of %s gains the column of guesses',
    (name) => {
      const { source, options } = open(name);
      const metadata = reading(`${name}/cldf-metadata.json`);
      expect(revisedMetadata(metadata, source)).toBe(metadata);
      const glossed = rewrite(source.replace('burn-PST', '…'), fillGaps, options);
      const exampleTable = parseMetadata(revisedMetadata(metadata, glossed)).examples;
      expect(exampleTable.schema?.at(-1)?.names).toEqual(['Glosskit_Guesses']);
      expect(summaryOf(glossed, { exampleTable })[0]).toMatch(/\?$/);
    },
  );

  test('new metadata describes a new table’s other lines', () => {
    const table = writeSentences(readDocument(writing('pos.txt')).sentences, 'cldf');
    expect(parseMetadata(formatMetadata('t.csv', table)).examples.schema?.at(-1)).toMatchObject({
      names: ['Part_Of_Speech'],
      separator: '\t',
    });
  });
});
