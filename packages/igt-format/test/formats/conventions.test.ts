// Habits of particular projects and publishers. The content is invented and model-labelled.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatTiers, parseTiers, parseWord, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument, writeSentences } from '@glosskit/igt-format/formats';
import { openFile } from '@glosskit/igt-format/node';
import { eafOf, ONE, PARTS, top } from './eaf-support.js';

const linesOf = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const read = (source: string) => readDocument(source).sentences.map(linesOf);
const codesOf = (source: string) => readDocument(source).problems.map(({ code }) => code);
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | Dogs ran.';
const CLDF = 'ID,Language_ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text\n';
const latex = (glosses: string, free = '\\glt ‘Dogs ran.’') =>
  `\\ea\n\\gll tamo-ni wele-ka\\\\\n${glosses}\\\\\n${free}\n\\z\n`;

describe('marks', () => {
  test('a plus is a boundary where the glosses then align', () => {
    const csv =
      'text,morphs,gloss,translation\ntamoni weleka,tamo+ni wele-ka,dog+PL run-PST,Dogs ran.';
    expect(read(csv)).toEqual([DOGS]);
    expect(parseWord('t+mo', 't+mo-ni', 'dog-PL').morphs[0].form).toBe('t+mo');
    expect(parseWord('na', 'n-a', '3SG+PST-go').morphs[0].gloss).toBe('3SG+PST');
  });

  test('four stars are a gap', () => {
    expect(read(`${CLDF}1,x,tamoni,tamo-ni,****-PL,Dogs.`)).toEqual([
      'tamoni | tamo-ni | ***-PL | Dogs.',
    ]);
  });

  test('a pause is no sentence and no word', () => {
    const source = eafOf(
      ['tx', undefined, undefined, ['tamo wele', '&lt;p:&gt;']],
      ['wd', 'tx', PARTS, ['tamo', '&lt;p:&gt;', 'wele']],
      ['gl', 'wd', ONE, ['dog.PL', '&lt;p:&gt;', 'run.PST']],
    );
    expect(read(source)).toEqual(['tamo wele | tamo wele | dog.PL run.PST']);
    expect(read(eafOf(top('tx', 'tamo')))).toEqual(['tamo']);
  });

  test("CLDF morphs lose the sentence's punctuation, and keep their own", () => {
    const row =
      '1,x,"tamo, wele?","tamo,\\twele?",dog\\trun,Do dogs run?\n2,x,ta wele?,ta\twele?,a\\tb,Yes.';
    expect(read(CLDF + row)).toEqual([
      'tamo, wele? | tamo wele | dog run | Do dogs run?',
      'ta wele? | ta wele? | a b | Yes.',
    ]);
    const own = parseTiers({ text: 'a, b', segmentation: 'a, b', gloss: 'x y' });
    expect(read(writeSentences([own], 'cldf'))).toEqual(['a, b | a, b | x y']);
  });

  test('JSON Lines are no word list', () => {
    const line = '{"text":"tamo","word":"a","gloss":"b","translation":"dog"}\n';
    expect(readDocument(line.repeat(3)).format).toBe('jsonl');
  });
});

describe('layout', () => {
  test('a cell may hold a row of HTML', () => {
    const row = 'tamo-ni</td><td>w&#101;le-ka,dog-PL</td><td>run&nbsp;off-PST,Dogs ran.';
    expect(read(`original,gloss,translation\n${row}`)[0]).toContain('wele-ka | dog-PL run.off-PST');
  });

  test('lines that are padded with runs of tabs are no table', () => {
    const source = [
      'tamo-ni \t\twele-ka \t« na\ndog-PL\trun-PST\t\t\t\t\tDEM\nDogs ran.',
      'a \tbiru\t\t\t\ti\t\tsoko-ka\n3SG\tbird\tGEN\teat-PST\nIts bird ate.',
      'a \ti\t\t\t\t\t\t\tlemi-ni\n3SG\tGEN\tfish-PL\t\t\t\t\t\t\t\t\nIts fish.',
    ];
    expect(read(source.join('\n'))[0]).toContain('tamo-ni wele-ka na | dog-PL run-PST DEM');
  });

  test('a Toolbox gloss with a comma is one, even where the columns have drifted', () => {
    const source =
      '\\ref 1\n\\tx tamo weleka\n\\mb tamo wele -ka\n\\ge big.dog.ANIM run, go -PST\n';
    expect(readDocument(source).sentences[0].words[1].morphs[0].gloss).toBe('run, go');
  });

  test('dashes on both lines that do not align are no letters', () => {
    expect(parseWord('a', 'we–le–ka', 'run–PST').gloss).toBe('run–PST');
  });

  test("a spreadsheet's morphs lose the text's punctuation, and its cells keep it", () => {
    const row = '"tamoni, weleka.","tamo-ni, wele-ka.",dog-PL run-';
    const document = readDocument(`text,morphs,gloss\n${row}***\n`);
    const sentences = structuredClone(document.sentences);
    expect(formatTiers(sentences[0]).segmentation).toBe('tamo-ni wele-ka');
    sentences[0].words[1].morphs[1].gloss = 'PST';
    expect(writeDocument(document, sentences)).toContain(`${row}PST`);
  });

  test('a CLDF morph before punctuation can be glossed', () => {
    const document = readDocument(`${CLDF}1,x,"tamo, wele.","tamo,\twele.",,Dogs ran.\n`);
    const sentences = structuredClone(document.sentences);
    for (const { morphs } of sentences[0].words) morphs[0].gloss = 'x';
    expect(writeDocument(document, sentences)).toContain('"tamo,\twele.",x\tx');
  });
});

describe('LaTeX', () => {
  test('a macro that joins two labels is reported', () => {
    const source = latex('dog-\\aor{} run-1\\fl{}2');
    expect(read(source)[0]).toContain('dog-AOR run-1.2');
    expect(readDocument(source).problems).toMatchObject([{ message: /what \\fl prints/ }]);
    expect(read(latex('dog-\\twoS{} run-\\THIRD\\Sg'))[0]).toContain('dog-2S run-3SG');
  });

  test.each([
    '\\free{Dogs ran.} \\where{t1}',
    '\\glt ‘Dogs ran.’ \\exsrc{t1}',
    'Dogs ran. \\source{t1}',
  ])('the source in %s is no part of the translation', (free) => {
    const [sentence] = readDocument(latex('dog-PL run-PST', free)).sentences;
    expect(sentence).toMatchObject({ translation: 'Dogs ran.', metadata: { source: 't1' } });
  });

  test("a chapter has its book's macros", async () => {
    const book = await mkdtemp(join(tmpdir(), 'book-'));
    await mkdir(join(book, 'chapters'));
    const macros = '\\newfontfamily\\phon{Serif}\r\n\\newcommand{\\many}{{\\phon\\textsc{pl}}}';
    await writeFile(join(book, 'localcommands.tex'), macros);
    await writeFile(join(book, 'chapters', '1.tex'), latex('dog-\\many{} run-PST'));
    const { sentences } = await openFile(join(book, 'chapters', '1.tex'));
    await rm(book, { recursive: true });
    expect(sentences.map(linesOf)).toEqual([DOGS]);
  });
});

describe('typed text', () => {
  const glossed = (source: string) => {
    const document = readDocument(source);
    const sentences = structuredClone(document.sentences);
    sentences[0].words[1].morphs[1].gloss = 'PST';
    return writeDocument(document, sentences);
  };

  test("a language's name in the margin is no word, and stays there", () => {
    const source = '(1) tamo-ni wele-ka     Old Tamo\n    dog-PL run-***\n    ‘Dogs ran.’\n';
    expect(glossed(source)).toMatch(/weleka +Old Tamo\n/);
    expect(read(glossed(source))).toEqual([DOGS]);
  });

  test('Markdown keeps its emphasis', () => {
    const written = glossed('> *tamo-ni wele-ka*\\\n> dog-**PL** run-***\\\n> ‘Dogs ran.’\n');
    expect(written).toMatch(/^> \*tamoni +weleka\*\\\n> \*tamo-ni +wele-ka\*\\\n> dog-\*\*PL\*\* /);
    expect(read(written)).toEqual([DOGS]);
  });

  test('a translation with as many words as its sentence is no row of glosses', () => {
    const source =
      '(1) tamo-ni wele-ka\ndog-PL run-PST\n‘Dogs ran.’\n\n(2) biru sokoka\nBirds ate.\n';
    expect(read(source)).toEqual([DOGS, 'biru sokoka | Birds ate.']);
  });

  const texts = ['tamoni weleka na.', 'biru sokoka mi.', 'lemi na suka.'];
  const english = ['They ran to the house.', 'It is in the tree.', 'He was there.'];
  const joined = (translations: string[], sign: string) =>
    texts.map((text, i) => text + sign + translations[i]);

  test.each([
    [' ', english],
    [' / ', english],
    [' ', ['狗跑了', '鸟吃了', '他在那里']],
  ])('a translation may follow "%s" on its line', (sign, translations) => {
    expect(read(joined(translations, sign).join('\n'))).toEqual(joined(translations, ' | '));
  });

  test('translations that nothing sets apart are reported', () => {
    const source = joined(english, ' ').join('\n').replaceAll('.', '').toLowerCase();
    expect(codesOf(source)).toEqual(['unmarked-translation']);
  });
});

describe('punctuation that a model has learnt', () => {
  const guessed = (form: string, segmentation: string, gloss: string) => {
    const { morphs } = parseWord(form, segmentation, gloss);
    const origin = 'model' as const;
    return { form, origin, morphs: morphs.map((morph) => ({ ...morph, origin })) };
  };

  test('stays on its morphs in a spreadsheet', () => {
    const document = readDocument('text,morphs,gloss,translation\n"tamoni, weleka.",,,Dogs ran.\n');
    const words = [
      guessed('tamoni,', 'tamo-ni,', 'dog-PL'),
      guessed('weleka.', 'wele-ka.', 'run-PST'),
    ];
    const written = writeDocument(document, [{ ...document.sentences[0], words }]);
    expect(read(written)).toEqual([
      'tamoni, weleka. | tamo-ni, wele-ka. | dog-PL run-PST | Dogs ran.',
    ]);
    expect(readDocument(written).sentences[0].words.map(({ origin }) => origin)).toEqual([
      'model',
      'model',
    ]);
  });

  test("gives no morphs to FLEx's punctuation", () => {
    const raw = writeSentences([parseTiers({ text: 'tamoni .' })], 'flextext');
    const document = readDocument(raw);
    const words = [guessed('tamoni', 'tamo-ni', 'dog-PL'), guessed('.', '.', 'PUNCT')];
    const written = writeDocument(document, [{ ...document.sentences[0], words }]);
    expect(written).toContain('type="punct"');
    expect(written).not.toContain('PUNCT');
    expect(readDocument(written).sentences[0].words[0].morphs).toHaveLength(2);
  });
});
