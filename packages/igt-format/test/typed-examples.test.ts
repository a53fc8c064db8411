// The examples are invented and model-labelled.
import { formatTiers, parseTiers, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument } from '@glosskit/igt-format/formats';

const linesOf = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const read = (source: string) => readDocument(source).sentences.map(linesOf);
const problemsOf = (source: string) =>
  readDocument(source).problems.map(({ code, line }) => `${code} ${line}`);
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.';
const TYPED = 'tamo-ni wele-ka\ndog-PL run-PST\n‘The dogs ran.’\n';

describe('markup', () => {
  test.each([
    ['a quotation', '> *tamo-ni wele-ka*\n> dog-PL run-PST\n> "The dogs ran."'],
    ['a fence in a list', `- plurals\n  \`\`\`\n${TYPED.replace(/^(?=.)/gm, '  ')}  \`\`\``],
    [
      'Pandoc',
      '# Nouns\n(@pl) tamo-**ni** wele-ka\\\ndog-[pl]{.smallcaps} run-PST<br>\n‘The dogs ran.’',
    ],
    [
      'a wiki template',
      "Plurals.\n{{interlinear|lang=xx|indent=2\n|tamo-'''ni''' wele-ka\n|[[dog]]-{{gcl|PL|plural}} run-PST\n|\"The dogs ran.\"<ref>notes|p. 4</ref>}}",
    ],
    [
      "ExPex's nlevel style",
      "\\ex\n\\begingl[glstyle=nlevel]\ntamo-ni[dog-\\textsc{pl}]\nwele-ka [run-PST/]\n\\glft `The dogs ran.'\n\\endgl\n\\xe",
    ],
    [
      'lingmacros',
      "\\section{A}\n\\shortex{2}{tamo-ni & wele-ka}{dog-PL & run-PST}{`The dogs ran.'}",
    ],
    [
      'two translations',
      "\\gll tamo-ni wele-ka\\\\ dog-PL run-PST\\\\ \\glt `The dogs ran.' \\glt `Corren.'",
    ],
    ['linguex in Markdown', "\\exg. **tamo-ni** wele-ka  \ndog-PL run-PST  \n'The dogs ran.'"],
  ])('reads an example in %s', (_, source) => {
    expect([read(source), problemsOf(source)]).toEqual([[DOGS], []]);
  });

  test('reads numbered sentences in a fence', () => {
    const { sentences } = readDocument('# Story\n\n```\n1. Tamoni weleka.\n2. Tamo wele.\n```\n');
    expect(sentences.map(({ id, text }) => `${id} ${text}`)).toEqual([
      '1 Tamoni weleka.',
      '2 Tamo wele.',
    ]);
  });

  test('keeps a quotation and what is in the margin when it fills a gap', () => {
    const document = readDocument(
      '> tamo-ni  wele-ka  (Tamo)\n> dog-PL   ***\n> ‘The dogs ran.’\n',
    );
    const [sentence] = readDocument(TYPED).sentences;
    expect(writeDocument(document, [{ ...document.sentences[0], words: sentence.words }])).toBe(
      '> tamoni   weleka  (Tamo)\n> tamo-ni  wele-ka\n> dog-PL   run-PST\n> ‘The dogs ran.’\n',
    );
  });

  test('reports the files that a LaTeX document includes', () => {
    const { problems } = readDocument(
      '\\input{macros}\n\\begin{document}\n\\input{nouns}\n%\\input{old}\n\\ea\\gll tamo\\\\ dog\\\\\n\\z',
    );
    expect(problems.map(({ message }) => message)).toEqual([
      'The files that this one includes are not opened: nouns.',
    ]);
  });
});

describe('speakers', () => {
  const turnsOf = (source: string) =>
    readDocument(source).sentences.map(({ speaker, words }) => `${speaker} ${words.length}`);

  test.each([
    ['raw text', 'A: Tamoni weleka.\nB: Tamo wele.\n'],
    ['examples', '(1) A: tamo-ni wele-ka\n       dog-PL run-PST\n\nB: tamo wele-ka\ndog run-PST\n'],
  ])('are no words in %s', (_, source) => expect(turnsOf(source)).toEqual(['A 2', 'B 2']));

  test('are not taken from a word with a long vowel', () => {
    expect(turnsOf('(1) Ka: wele-ka\n    1SG run-PST\n    ‘I ran.’')).toEqual(['undefined 2']);
  });

  test('are written, and read back', () => {
    const document = readDocument('Ana: Tamoni weleka.\nBo: Tamo wele.\nAna: Wele.\n');
    const { words } = parseTiers({ text: 'Wele.', segmentation: 'wele', gloss: 'run' });
    const sentences = document.sentences.with(2, { ...document.sentences[2], words });
    expect(turnsOf(writeDocument(document, sentences))).toEqual(['Ana 2', 'Bo 2', 'Ana 1']);
  });

  test('are told from the names of rows', () => {
    const source = 'Text: Tamoni weleka.\nEnglish: Dogs ran.\nText: Wele!\nEnglish: Run!\n';
    expect(read(source)).toEqual(['Tamoni weleka. | Dogs ran.', 'Wele! | Run!']);
  });
});

describe('blocks that are all alike', () => {
  test('are examples, even with no labels, numbers or quotation marks', () => {
    const blocks = [
      'biru soko\nbird eat\nThe bird eats.',
      'tamo\ndog\nIt is a dog, I think.',
      'tamo wele\ndog run\nRun, you dog!',
    ];
    expect(read(blocks.join('\n\n'))[1]).toBe('tamo | tamo | dog | It is a dog, I think.');
  });

  test('of two lines are translated sentences, though some have as many words', () => {
    const blocks = [
      '1. Ana biru soko\nAna feeds them',
      '2. Ana wele\nAna is on the run',
      '3. Ana\nIt is Ana',
    ];
    expect(read(blocks.join('\n\n'))[0]).toBe('Ana biru soko | Ana feeds them');
  });
});

test('an example whose rows are all alike keeps its own note', () => {
  expect(read(`${TYPED}\nAna,\nana\nAna\n‘Ana.’\n[guess: w1#aaaa]\n`)).toHaveLength(2);
});

test('a row with unknown morphs is no row of glosses', () => {
  expect(read('Tamoni  na    weleka\n***     na    ???\n***     PART  ???\n‘Still.’\n')).toEqual([
    'Tamoni na weleka | *** na ??? | *** PART ??? | Still.',
  ]);
});

test('a row of morphs with gaps is no row of glosses', () => {
  expect(read('Welekani  na\n***       na\n***       PART\n‘Still.’\n')).toEqual([
    'Welekani na | *** na | *** PART | Still.',
  ]);
});

describe('what is not read', () => {
  test('a sentence with a translation but no glosses is an example', () => {
    expect(read(`${TYPED}\nTamo wele.\n‘A dog runs.’\n`)).toEqual([
      DOGS,
      'Tamo wele. | A dog runs.',
    ]);
  });

  test('one with neither is reported, and prose is not', () => {
    const source = `${TYPED}\nTamo weleka.\n\nThe suffix is never left out.\n`;
    expect(problemsOf(source)).toEqual(['unread-sentence 5']);
  });

  test('glosses without labels are known by the translation', () => {
    const source = 'Of order.\n\nbiru soko lemi\nbird eats seeds\n‘The bird eats seeds.’\n\n';
    expect(readDocument(source + source).sentences.map(({ text }) => text)).toEqual([
      'biru soko lemi',
      'biru soko lemi',
    ]);
  });

  test('glosses that were read as sentences are reported', () => {
    const source = 'Some prose.\n\nAnd more.\n\n(1) biru soko lemi na\nbird eats seeds\n\nThe end.';
    expect(problemsOf(source)).toEqual(['unread-glosses 6']);
  });

  test('an example that is set as a LaTeX table is reported', () => {
    const table =
      '\\begin{tabular}{ll} tamo-ni & wele-ka\\\\ dog-\\textsc{pl} & run-PST\\\\ \\end{tabular}';
    const source = `\\ea\\gll tamo\\\\ dog\\\\\n\\z\n\\ea ${table}\\z`;
    expect(problemsOf(source)).toEqual(['unread-example 3']);
  });

  test('a choice of tier is reported where rows have no names', () => {
    const { problems } = readDocument(TYPED, { glossTier: 'ge' });
    expect(problems).toMatchObject([{ code: 'unused-choice' }]);
  });
});
