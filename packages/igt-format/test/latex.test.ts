import { formatTiers, isGuessed, parseTiers, type Sentence } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';
import { dataTest, readData } from '#test/data';
import { guess } from './formats/support.js';

const raw = String.raw;
const lines = (sentence: Sentence) => Object.values(formatTiers(sentence)).join(' | ');
const read = (source: string) => readDocument(source).sentences;
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | The dogs ran.';

test.each([
  [
    'gb4e',
    raw`\documentclass{article}\usepackage{gb4e}
\begin{document}
\begin{exe}
\ex \gll tamo-ni wele-ka\\
dog-\textsc{pl} run-\textsc{pst}\\
\glt ${'`'}The dogs ran.'
\end{exe}
\end{document}`,
  ],
  [
    'ExPex',
    raw`\ex
\begingl
\gla tamo-ni wele-ka//
\glb dog-{\sc pl} run-{\sc pst}//
\glft ${'`'}The dogs ran.'//
\endgl
\xe`,
  ],
  [
    "ExPex's brackets and breaks",
    raw`\pex\a \begingl \gla[everygla=\it] [ tamo -ni ] + wele-ka// \glb dog PL run-PST//
\glft The dogs ran.// \endgl \xe`,
  ],
  [
    'linguex',
    raw`\exg. tamo-ni wele-ka\\ dog-PL run-PST\\ ‘The dogs ran.’

Prose.`,
  ],
  [
    'three rows',
    raw`\ea \glll tamoni weleka\\ tamo-ni wele-ka\\ dog-PL run-PST\\ \glt ‘The dogs ran.’ \z`,
  ],
  [
    'a heading, a margin and a note',
    raw`\ea\label{a} \langinfo{Tamo}{}{notes}\\
\gll tamo-ni\footnote{See \cite{x}.} wele-ka \hfill (Tamo)\\ dog-PL run-PST\\[1ex]
\glt ‘The dogs\is{dog} ran.’ \citep[p. 3]{x} \z`,
  ],
  [
    'styles, indexes and brackets',
    raw`\ea \gll [\textsubscript{NP} \textbf{tamo}-\emph{ni}$_i$] {\itshape wele-ka}\\
{} dog-\textsc{\textbf{pl}} run-\textsc{pst}\\ \glt \enquote{The dogs ran.} \z`,
  ],
  [
    'macros from another file',
    raw`\ea \gll tamo-ni wele-ka\\ dog-\Pl{} run-\gloss{pst}\\ \rede{The dogs ran.} \z`,
  ],
  [
    'macros of its own',
    raw`\newcommand{\many}{\textsc{pl}} \def\g#1{{\scshape #1}}
\newcommand{\igt}[3]{\ea \gll #1\\ #2\\ \glt ‘#3’ \z}
\igt{tamo-ni wele-ka}{dog-\many{} run-\g{pst}}{The dogs ran.}`,
  ],
  [
    'two bundles',
    raw`\ea \gll tamo-ni\\ dog-PL\\
\gll wele-ka\\ run-PST\\ \glt ‘The dogs ran.’ \z`,
  ],
  [
    'comments and verbatim text',
    raw`% \gll a\\ b\\
\begin{verbatim}\gll a\\ b\\\end{verbatim}
\ea \gll tamo-%
  ni wele-ka\\ % sic
dog-PL run-PST\\ \glt ‘The dogs ran.’ \z`,
  ],
])('reads %s', (_, source) => {
  for (const variant of [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`]) {
    const { sentences, problems, format } = readDocument(variant);
    expect([format, sentences.map(lines), problems]).toEqual(['latex', [DOGS], []]);
  }
});

test('reads accents, symbols, grouped glosses and a surface line', () => {
  const [sentence] = read(raw`\ea\label{ex:go} \textit{Téñi kʰəʃ.}\\
\gll t\'e-\~{n}i k\textsuperscript{h}\textipa{@S}-$\emptyset$.\\ \Fsg-a\_b {come back}-\textsc{prs}\\ \z`);
  expect(lines(sentence)).toBe('Téñi kʰəʃ. | té-ñi kʰəʃ-∅ | 1SG-a_b come.back-PRS');
  expect(sentence).toMatchObject({ id: 'ex:go', line: 2 });
});

test.each([raw`\ea[*]{\gll tamo-ni\\ dog-PL\\} \z`, raw`\exg. *tamo-ni\\ dog-PL\\`])(
  '%s is starred',
  (source) => {
    const { sentences, problems } = readDocument(source);
    expect(lines(sentences[0])).toBe('*tamoni | tamo-ni | dog-PL');
    expect(problems).toMatchObject([{ code: 'ungrammatical' }]);
  },
);

test('reports a macro in a word that nothing defines, and a file with no examples', () => {
  expect(readDocument(raw`\ea \gll ta\glot{}mo\\ dog\\ \z`).problems).toMatchObject([
    { code: 'unknown-macro', line: 1 },
  ]);
  expect(() => read(raw`\chapter{Nouns} \input{nouns}`)).toThrow('no glossed examples');
});

test('refuses macros that multiply themselves', () => {
  const source = raw`\def\x{${raw`\x`.repeat(50)}} \ea \gll \x\\ dog\\ \z`;
  expect(() => read(source)).toThrow('many times its own length');
});

describe.each(['gb4e', 'expex'] as const)('our own %s', (latexPackage) => {
  const person = parseTiers({ text: 'Ev', segmentation: 'ev', gloss: 'house' }).words;
  const sentences: Sentence[] = [
    {
      text: 'Ev gel.',
      translation: '50% ‘home’',
      words: [...person, guess('gel.', 'gel', 'come', 0.99)],
    },
    { text: 'evler', words: [guess('evler', 'ev-ler', 'house-PL', 0.1)], synthetic: true },
    parseTiers({ text: 'git', translation: 'Go!' }),
  ];
  const written = writeSentences(sentences, 'latex', { latexPackage });

  test('reads back, with its guesses marked', () => {
    const back = read(written);
    expect(back.map(lines)).toEqual(sentences.map(lines));
    expect(back.map(({ words }) => words.map(isGuessed))).toEqual([[false, true], [true], [false]]);
    expect(back[1].synthetic).toBe(true);
  });

  test("makes a corrected gloss a person's", () => {
    expect(read(written.replace('come', 'arrive'))[0].words.some(isGuessed)).toBe(false);
  });

  test('still knows a shaded guess once its comments are gone', () => {
    expect(isGuessed(read(written.replace(/^% guess.*\n/gm, ''))[1].words[0])).toBe(true);
  });
});

dataTest.each([
  ['ulwa-nouns', 38],
  ['fwe-5', 96 + 8],
  // One of its 185 lines with `\gla` is a comment.
  ['paunaka-expex', 184],
])('%s has %i translated examples, free of markup', (name, count) => {
  const sentences = read(readData(`formats/latex/${name}.tex`));
  expect(sentences.filter((own) => own.translation && !own.unalignedGloss)).toHaveLength(count);
  expect(sentences).toHaveLength(count);
  expect(sentences.map(lines).join()).not.toMatch(/[\\{}]/);
});
