import { fitDictionary, readLift, readSfm, toLexicalEntries } from '@glosskit/dict-postcorrect';
import { readDictionary } from '@glosskit/dict-postcorrect/node';
import fc from 'fast-check';
import { dataTest, readData, readFixture } from '#test/data';

const lexical = async (source, options?) =>
  toLexicalEntries(fitDictionary(await readDictionary(source, options), [])).map(
    ({ forms, glosses }) => ({ forms, glosses }),
  );

const ENGLISH = [
  { forms: ['tamu', 'tam'], glosses: ['dog'] },
  { forms: ['kelo', 'kelu'], glosses: ['be.able.to', 'attain'] },
  { forms: ['né'], glosses: ['PST'] },
];

describe.each(['csv', 'sfm', 'lift'])('a %s dictionary', (extension) => {
  const source = readFixture(`dictionaries/lexicon.${extension}`);

  test.each([
    ['as it is', source],
    ['with a BOM and CRLF', `\uFEFF${source.replaceAll('\n', '\r\n')}`],
    ['in NFD', source.normalize('NFD')],
    ['below blank lines', `\n\n${source}`],
    ['without a last line break', source.trimEnd()],
  ])('reads %s', async (_, text) => {
    expect(await lexical(text, { glossLanguage: 'en' })).toEqual(ENGLISH);
  });

  test('gives the chosen gloss language, and lists those it has', async () => {
    const entries = await lexical(source, { glossLanguage: 'Spanish' });
    expect(entries.map((entry) => entry.glosses)).toEqual([['perro'], ['poder'], ['PST']]);
    await expect(lexical(source, { glossLanguage: 'fr' })).rejects.toMatchObject({
      code: 'unknown-gloss-language',
      remedy: expect.stringMatching(/en/i),
    });
  });
});

describe('tables', () => {
  const DOG = [{ forms: ['tamu'], glosses: ['dog'] }];

  test.each([
    ['semicolons', 'word;gloss\ntamu;dog\n'],
    ['tabs', 'Lexeme Form\tDefinition\ntamu\ta dog\n'],
    ["Excel's separator line", 'sep=;\r\nword;gloss\r\ntamu;dog\r\n;\r\n'],
    ['a title and blank rows', 'My words,\n,\n WORD , Gloss \n\ntamu , dog\n'],
    ['a repeated header', 'word,gloss\ntamu,dog\nword,gloss\n'],
    ['a language for a column name', 'word,English\ntamu,dog\n'],
    ["the language's name over the headwords", 'No,Tamo,English\n1,tamu,dog\n'],
    ["an example's translation", 'form,meaning,example,translation\ntamu,dog,Tamu.,Run\n'],
    ['markers for column names', '\\lx,\\ge\ntamu,dog\n'],
    ['unquoted tab-separated cells', 'word\tgloss\tnote\ntamu\tdog\t"big" one\n'],
  ])('reads %s', async (_, source) => expect(await lexical(source)).toEqual(DOG));

  test('takes columns by name or number', async () => {
    const byName = { formField: 'Qaa', glossField: 'sens' };
    expect(await lexical('id,qaa,Sens\n1,tamu,dog', byName)).toEqual(DOG);
    const byNumber = { formField: '2', glossField: '3' };
    expect(await lexical('1,tamu,dog', byNumber)).toEqual(DOG);
    expect(await lexical('id,word,gloss\n1,tamu,dog', byNumber)).toEqual(DOG);
  });

  test('counts lines across cells that hold line breaks', async () => {
    const { entries } = await readDictionary('word,gloss\na,"x\ny"\n\nb,z\n');
    expect(entries.map((entry) => entry.line)).toEqual([2, 5]);
  });

  test.each([
    ['a,b\ntamu,dog', 'missing-columns', 1],
    ['word,gloss\na,b\nc,"open\nd,e\n', 'invalid-csv', 3],
    ['word,gloss\na,"b" c\n', 'invalid-csv', 2],
    ['\n', 'empty-dictionary', undefined],
    ['word,gloss\n', 'empty-dictionary', undefined],
    [`word,gloss\na,${'b'.repeat(20_000)}`, 'too-large', 2],
    ['<lift>\n<entry></lift>', 'invalid-xml', 2],
    [`<lift>${'<entry>'.repeat(200)}`, 'too-large', 1],
    ['<other></other>', 'unknown-format', undefined],
    ['<document></document>', 'text-as-dictionary', undefined],
  ])('refuses bad input %#', async (source, code, line) => {
    await expect(readDictionary(source)).rejects.toMatchObject({ code, line });
  });

  test('any quoted cell comes back', async () => {
    const cell = fc.stringMatching(/^[a-zé][a-z,;"\t\n ]{0,12}[a-z]$/);
    const row = fc.tuple(cell, cell);
    await fc.assert(
      fc.asyncProperty(
        fc.array(row, { minLength: 1 }),
        fc.constantFrom(...',;\t'),
        async (rows, by) => {
          const quote = (text) => `"${text.replaceAll('"', '""')}"`;
          const lines = [['word', 'gloss'], ...rows].map((cells) => cells.map(quote).join(by));
          const { entries } = await readDictionary(lines.join('\r\n'));
          expect(entries.map((entry) => [entry.headword, entry.senses[0].glosses[0].text])).toEqual(
            rows.map((cells) => cells.map((text) => text.replace(/\s+/g, ' '))),
          );
        },
      ),
    );
  });
});

test('SFM subentries, variant entries and other markers', async () => {
  const source = String.raw`
\lx ba
\hm 2
\ge go
\se ba ti
\ge go out
\lx be
\mn ba2
\lx bati
\ct comp. of
\mn ba2`;
  expect(await lexical(source)).toEqual([
    { forms: ['ba'], glosses: ['go'] },
    { forms: ['ba ti'], glosses: ['go.out'] },
    { forms: ['be'], glosses: ['go'] },
  ]);
  expect(readSfm(source).problems).toMatchObject([{ code: 'entry-without-meaning', line: 9 }]);
  expect(await lexical('\\w ba\n\\m go', { formField: '\\w', glossField: 'm' })).toEqual([
    { forms: ['ba'], glosses: ['go'] },
  ]);
});

test('a LIFT variant entry shares the senses of its main entry', async () => {
  const variant = `<entry><lexical-unit><form lang="qaa"><text>damu</text></form></lexical-unit>
    <relation type="_component-lexeme" ref="tamu"><trait name="variant-type" value="Free"/></relation>
    </entry></lift>`;
  const source = readFixture('dictionaries/lexicon.lift').replace('</lift>', variant);
  expect((await lexical(source)).at(-1)).toEqual({ forms: ['damu'], glosses: ['dog'] });
});

describe('real dictionaries', () => {
  const glossCounts = (entries) => {
    const counts = {};
    for (const sense of new Set(entries.flatMap((entry) => entry.senses))) {
      for (const { language } of sense.glosses) counts[language] = (counts[language] ?? 0) + 1;
    }
    return counts;
  };

  dataTest.each([
    ['apalai', 136, 137, 29, { en: 137 }],
    ['tuwari', 10, 15, 6, { en: 15, tpi: 14 }],
    ['standard-subsenses', 1, 4, 0, { en: 3 }],
    // Its five variants are citation forms and phonetic spellings.
    ['resembli', 255, 257, 5, { en: 254, fr: 39 }],
    // 128 entries have no lexical unit, so their citation form is the headword.
    ['rwc', 132, 183, 0, { en: 183 }],
  ])('%s.lift', (name, count, senses, variants, glosses) => {
    const { entries } = readLift(readData(`formats/lift/${name}.lift`));
    expect(entries).toHaveLength(count);
    expect(entries.flatMap((entry) => entry.senses)).toHaveLength(senses);
    expect(entries.flatMap((entry) => entry.variants)).toHaveLength(variants);
    expect(glossCounts(entries)).toEqual(glosses);
  });

  dataTest.each([
    ['daakaka.sfm', 2167, 1943, { en: 2011 }],
    ['kalamang.sfm', 3832, 3559, { Eng: 3145, Mal: 3142 }],
    ['pemon-toolbox.txt', 31, 31, { en: 31 }],
  ])('%s', async (name, count, headwords, glosses) => {
    const { entries } = await readDictionary(readData(`formats/mdf/${name}`));
    expect(entries).toHaveLength(count);
    expect(new Set(entries.map((entry) => entry.headword)).size).toBe(headwords);
    expect(glossCounts(entries)).toEqual(glosses);
  });
});
