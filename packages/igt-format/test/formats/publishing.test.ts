import { parseTiers, type Sentence } from '@glosskit/igt-format';
import { writeSentences } from '@glosskit/igt-format/formats';
import { guess } from './support.js';

const sentence: Sentence = {
  text: 'bumili evler',
  translation: 'I bought houses',
  words: [
    ...parseTiers({ text: 'bumili', segmentation: 'b<um>ili', gloss: '<AV>buy.3SG' }).words,
    guess('evler', 'ev-ler', 'house-NPST', 0.5),
    guess('ben', 'ben', 'I', 0.95),
  ],
};
const hostile = parseTiers({
  text: '<b>& 50%',
  segmentation: 'a\\b #_$',
  gloss: '{x} ^',
  translation: '</p>\\xe // --',
});

describe('HTML', () => {
  const page = writeSentences([sentence], 'html', { title: 'A <story>' });

  test('has small capitals, shaded doubts and a list of abbreviations', () => {
    expect(page).toContain('&lt;<abbr>AV</abbr>&gt;buy.3<abbr title="singular">SG</abbr>');
    expect(page.match(/<mark title="A guess, 50% sure">/g)).toHaveLength(2);
    expect(
      [...page.matchAll(/<dt><abbr>(.*?)<\/abbr><\/dt><dd>(.*?)</g)].map((match) => match.slice(1)),
    ).toEqual([
      ['AV', ''],
      ['NPST', 'non-past'],
      ['SG', 'singular'],
    ]);
    expect(writeSentences([sentence], 'html', { doubtBelow: 0.4 })).not.toContain('<mark');
  });

  test('loads nothing, and keeps text as text', () => {
    expect(page).not.toMatch(/<script|<link|src=|url\(/);
    expect(page).toContain('<title>A &lt;story&gt;</title>');
    expect(writeSentences([hostile], 'html')).toContain('&lt;b&gt;&amp;');
  });

  test('right-to-left text runs from the right', () => {
    expect(writeSentences([parseTiers({ text: '«كتب الولد»' })], 'html')).toContain(
      '<div dir="rtl">',
    );
    expect(page).toContain('<div dir="ltr">');
  });
});

describe('LaTeX', () => {
  test('gb4e', () => {
    expect(writeSentences([sentence], 'latex')).toContain(String.raw`\glll bumili evler ben \\
b\textless{}um\textgreater{}ili ev-ler ben \\
{\textless{}\textsc{av}\textgreater{}buy.3\textsc{sg}} {\doubtful{house}-\doubtful{\textsc{npst}}} I \\
\glt ‘I bought houses’`);
  });

  test('ExPex, with every special character escaped', () => {
    expect(writeSentences([hostile], 'latex', { latexPackage: 'expex', fragment: true }))
      .toBe(String.raw`\ex
\begingl
\gla {\textless{}b\textgreater{}\&} 50\% //
\glb a\textbackslash{}b {\#\_\$} //
\glc {\{x\}} {\textasciicircum{}} //
\glft {‘\textless{}/p\textgreater{}\textbackslash{}xe /\kern0pt{}/ -\kern0pt{}-’} //
\endgl
\xe
`);
  });
});
