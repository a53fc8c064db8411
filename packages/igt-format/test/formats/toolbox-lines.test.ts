import { countCorpus, isGuessed, withoutGuesses, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeDocument, writeSentences } from '@glosskit/igt-format/formats';
import { dataTest, readData, readFixture } from '#test/data';
import {
  failureOf,
  fillGaps,
  guess,
  guessFrom,
  mapWords,
  rewrite,
  summary,
  summaryOf,
} from './support.js';

const reading = (name: string) => readFixture(`cases/reading/${name}`);
const record = (...lines: string[]) => ['\\ref 1', ...lines, ''].join('\n');
const unguess = (sentences: Sentence[]) => sentences.map(withoutGuesses);

describe('markers', () => {
  test('the lines of a bundle may come in any order', () => {
    const source = reading('toolbox-line-order.txt');
    const { sentences, problems } = readDocument(source);
    expect([countCorpus(sentences).glossedMorphs, problems]).toEqual([22, []]);
    expect(summary(sentences)[4]).toBe(
      'tavo/dog mi/PL | kel/run u/PST | nira/bird mi/PL | pas/sing u/PST',
    );
    expect(rewrite(source, guessFrom(sentences))).toBe(source);
  });

  test.each([
    [
      'toolbox-word-tiers.txt',
      { textTier: 'tx', glossTier: 'geL', posTier: 'psL' },
      'TAVO/dog | KELU/run',
    ],
    [
      'toolbox-mgl.txt',
      { textTier: 'gw', morphTier: 'mph', glossTier: 'mgl' },
      'tavo/dog mi/PL | kel/run u/PST',
    ],
  ])('%s is read by what its lines hold', (name, choices, first) => {
    expect(readDocument(reading(name))).toMatchObject({ choices, problems: [] });
    expect(summaryOf(reading(name))[0]).toBe(first);
  });

  test.each([{}, { morphTier: 'mb' }])(
    'a second line of words is no line of morphs, with %j',
    (options) => {
      const glossed = rewrite(
        reading('toolbox-word-line/new.txt'),
        (sentences) =>
          mapWords(sentences, (word, i) =>
            i === 0 ? guess(word.form, 'kiri-ni', 'child-PL') : word,
          ),
        options,
      );
      expect(glossed).toContain(
        '\\mot kirini     weleka     tamo-ni\n\\mb kiri  -ni\n\\ge child -PL\n',
      );
    },
  );

  test('one short sentence does not make its glosses the text', () => {
    const source = record('\\tx NIRA KO', '\\geL bird', '\\psL N');
    expect(readDocument(source).choices).toMatchObject({ textTier: 'tx', glossTier: 'geL' });
  });

  test('a line of morphs may wrap under one line of words', () => {
    const source = record(
      '\\tx evler yandı',
      '\\mb ev -ler',
      '\\ge house -PL',
      '\\mb yan -dı',
      '\\ge burn ***',
    );
    expect(summaryOf(source)).toEqual(['ev/house ler/PL | yan/burn dı']);
    expect(rewrite(source, fillGaps)).toContain('\\ge house -PL\n\\mb yan -dı\n\\ge burn -PST\n');
  });

  test.each([
    reading('dict-own-markers.sfm'),
    reading('dict-own-markers.sfm').replace(/.*\n/, ''),
    '\\lx zoru\n\\ge goat\n',
  ])('a dictionary is named as one', (source) => {
    expect(failureOf(() => readDocument(source)).code).toBe('dictionary-as-text');
  });
});

describe('other lines', () => {
  const source = [
    record(
      '\\ELANBegin 00:00:01.500',
      '\\ELANEnd 00:00:02.250',
      '\\ELANParticipant Ana',
      '\\tx evler      yandı',
      '\\wg the houses burnt',
      '\\mb ev    -ler yan   -dı',
      '\\ge house -PL  burn  -PST',
      '\\gn casa  -PL  arder -PST',
      '\\ps n     sfx  v     sfx',
    ),
    '\\ref 2\n\\tx evler yandı\n\\ft The houses burnt.\n',
  ].join('\n');
  const { sentences } = readDocument(source);

  test('are read by name, with the speaker and times', () => {
    expect(sentences[0]).toMatchObject({ speaker: 'Ana', time: { start: 1500, end: 2250 } });
    expect(sentences[0].words[0]).toMatchObject({
      meaning: 'the houses',
      morphs: [{ partOfSpeech: 'n', lines: { gn: { value: 'casa' } } }, { partOfSpeech: 'sfx' }],
    });
  });

  test('are filled in the file’s own style, and go when the guesses do', () => {
    const glossed = rewrite(source, guessFrom(sentences));
    expect(glossed.split('\\ref 2\n')[1].split('\n').slice(0, 6)).toEqual(
      source.split('\n').slice(4, 10),
    );
    expect(rewrite(glossed, unguess)).toBe(source);
  });

  test('are added to a file that lacks them', () => {
    const glossed = rewrite(record('\\tx evler'), guessFrom(sentences));
    expect(glossed).toContain(
      '\\wg the houses\n\\mb ev    -ler\n\\ge house -PL\n\\ps n     -sfx\n\\gn casa  -PL\n',
    );
    expect(unguess(readDocument(glossed).sentences)[0].words).toEqual([
      { form: 'evler', morphs: [] },
    ]);
  });

  test('are read back as lines, even one that respells the words', () => {
    const glossed = rewrite(
      record('\\tx TAVO KELU'),
      guessFrom(readDocument(reading('toolbox-word-tiers.txt')).sentences),
    );
    expect(readDocument(glossed).sentences[0].words[0]).toMatchObject({
      form: 'TAVO',
      lines: { nf: { value: 'tavo', origin: 'model' } },
      morphs: [{ gloss: 'dog', lines: { pdL: { value: 'a1_Masc', origin: 'model' } } }],
    });
  });

  test('a changed translation is written', () => {
    const changed = rewrite(source, (read) =>
      read.map((own) => ({ ...own, translation: 'Fire.' })),
    );
    expect(readDocument(changed).sentences.map(({ translation }) => translation)).toEqual([
      'Fire.',
      'Fire.',
    ]);
  });

  test('parts of speech that touch are told apart', () => {
    const lines = ['\\tx evler yandı', '\\mb ev -ler yan -dı', '\\ge house -PL burn -PST'];
    const [, fused] = readDocument(
      record(...lines, '\\ps n -sfx v -sfx') + record(...lines, '\\ps n -sfxv -sfx'),
    ).sentences;
    expect(fused.words[1].morphs.map(({ partOfSpeech }) => partOfSpeech)).toEqual(['v', 'sfx']);
  });
});

test.each([
  [
    'compounds side by side',
    readFixture('cases/writing/toolbox-compound.txt').split('\n').slice(3, 6),
  ],
  ['a hyphen in a compound', ['\\tx tavonirami', '\\mb tavo - nira -mi', '\\ge dog  - bird -PL']],
  ['clitics', ['\\tx natavoka', '\\mb na=  tavo =ka', '\\ge DEF= dog  =TOP']],
  ['a lone clitic sign', ['\\tx tavoka', '\\mb tavo = ka', '\\ge dog  = TOP']],
  ['a clitic that is a word', ['\\tx tavomi   =ka', '\\mb tavo -mi =ka', '\\ge dog  -PL =TOP']],
  ['infixes in their own cell', ['\\tx bumili', '\\mb -um- bili', '\\ge -AV- buy']],
  ['infixes in their host', ['\\tx bumili', '\\mb b<um>ili', '\\ge <AV>buy']],
  ['whole words', ['\\tx tavomi', '\\mb tavo-mi', '\\ge dog-PL']],
  ['no marks', ['\\tx tavomi  kelu', '\\mb tavo mi kel u', '\\ge dog  PL run PST']],
  ['free dashes', ['\\tx tavo - kelu', '\\mb tavo - kel -u', '\\ge dog  - run -PST']],
])('new morphs follow the file’s habit of %s', (_, lines) => {
  const source = `${record(...lines)}\n\\ref 2\n${lines[0].replace(/ +/g, ' ')}\n`;
  const glossed = rewrite(source, guessFrom(readDocument(source).sentences));
  expect(glossed.split('\\ref 2\n')[1].split('\n').slice(0, 3)).toEqual(lines);
});

test.each(['\\mb -um- bili\n\\ge -AV- buy', '\\mb b<um>ili\n\\ge <AV>buy'])(
  '%j has an infix',
  (lines) => {
    expect(readDocument(record('\\tx bumili', lines)).sentences[0].words[0].morphs).toMatchObject([
      { form: 'bili', gloss: 'buy' },
      { form: 'um', gloss: 'AV', boundary: '<>', infix: { offset: 1, glossFirst: true } },
    ]);
  },
);

test('a word that was analysed with its neighbour gets its part', () => {
  const source = record('\\tx ke festafir nen', '\\mb ke=festafir nen', '\\ge IRR=talk COMP');
  expect(summaryOf(source)).toEqual(['ke/IRR | festafir/talk | nen/COMP']);
});

test('a gloss that does not align stays with its word', () => {
  const { sentences } = readDocument(readFixture('cases/writing/misaligned-word.txt'));
  expect(summaryOf(writeSentences(sentences, 'toolbox'))).toEqual(['iyiler [good-PL]']);
});

test('a mark stays with its word when another is put before it', () => {
  const glossed = rewrite(record('\\tx evler'), fillGaps).replace(/^\\(tx|mb|ge) /gm, '$&bu ');
  expect(summaryOf(glossed)).toEqual(['bu/bu | ev/house? ler/PL?']);
});

test('marks without checksums still count', () => {
  expect(summaryOf(readFixture('cases/writing/marked.toolbox'))[0]).toBe(
    'ev/house? lAr/PL? | yan/burn? DI/PST?',
  );
});

describe('a real file whose columns have drifted', () => {
  /** The records round its hardest lines, which keep their numbers. */
  function open() {
    let line = 1;
    const records = readData('formats/toolbox/kakabe.txt')
      .split(/^(?=\\ref)/m)
      .map((text) => {
        const [start, end] = [line, (line += text.split('\n').length - 1)];
        const isKept = [2191, 7599, 8620, 9475, 10152].some(
          (at) => start < at + 150 && end > at - 150,
        );
        return isKept ? text : '\r\n'.repeat(end - start);
      });
    return readDocument(records.join(''));
  }
  const at = (sentences: Sentence[], line: number) =>
    sentences.findLastIndex((own) => Number(own.line) <= line);

  dataTest('gains guesses after its own cells, and is itself again without them', () => {
    const document = open();
    const glossed = readDocument(
      writeDocument(document, guessFrom(document.sentences)(document.sentences)),
    );
    const [dash, first, second] = [2191, 9475, 10152].map(
      (line) => glossed.sentences[at(document.sentences, line)].words,
    );
    expect(dash.some(isGuessed)).toBe(false);
    expect(first.slice(0, 5).map(isGuessed)).toEqual([false, false, false, false, true]);
    expect(first[3].morphs).toMatchObject([{ form: 'la', lines: { gr: { value: 'POSS' } } }]);
    expect(second.findIndex(isGuessed)).toBe(10);
    const spaced = (text: string) => text.replace(/ +/g, ' ').replace(/ \r/g, '\r');
    expect(spaced(writeDocument(glossed, unguess(glossed.sentences)))).toBe(
      spaced(document.source),
    );
  });

  dataTest('takes the morph that a word lacked', () => {
    const document = open();
    const index = at(document.sentences, 8620);
    const { origin, morphs } = guess('', 'dénmusu-nden-È-nu', 'girl-DIM-ART-PL');
    document.sentences[index].words[0] = { form: 'dénmusundennu'.normalize('NFD'), origin, morphs };
    const written = readDocument(writeDocument(document, document.sentences)).sentences[index];
    expect(written.words[0].morphs.map(({ gloss }) => gloss)).toEqual(['girl', 'DIM', 'ART', 'PL']);
  });
});
