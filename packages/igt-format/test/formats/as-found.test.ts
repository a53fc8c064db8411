// Shapes that public files have. The content is invented and model-labelled.
import { formatTiers, parseTiers } from '@glosskit/igt-format';
import { readDocument, writeSentences } from '@glosskit/igt-format/formats';

const read = (source: string) =>
  readDocument(source).sentences.map((sentence) =>
    Object.values(formatTiers(sentence)).join(' | '),
  );
const DOGS = 'tamoni weleka | tamo-ni wele-ka | dog-PL run-PST | Dogs ran.';
const CLDF = 'ID,Language_ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text\n1,x,tamoni weleka,';

test.each([
  ['CLDF lists lined up with spaces', `${CLDF}tamo-ni   wele-ka,dog-PL  run-PST,Dogs ran.\n`],
  ['a list that ends with a period', `${CLDF}tamo-ni\twele-ka.,dog-PL\trun-PST,Dogs ran.\n`],
  ['phrases with two labels', `${CLDF}[[tamo-ni\twele-ka]CP]NP,[[dog-PL\trun-PST]],Dogs ran.\n`],
  [
    'LaTeX among Markdown',
    "---\nheader-includes: |\n  \\usepackage{gb4e}\n---\n\n(@) \\gll tamo-ni *wele-ka*\n  dog-[pl]{.smallcaps} run-PST\n  'Dogs ran.'\n",
  ],
  [
    'LaTeX rows in a table',
    '\\begin{tabular}{lll}\n\\gll {tamo-ni} {wele-ka}\\\\\n& dog-PL & run-PST\\\\\n\\end{tabular}\n\\ea\n\\glt ‘Dogs ran.’\n\\z',
  ],
])('reads %s', (_, source) => expect(read(source)).toEqual([DOGS]));

test('a translation in straight quotation marks ends a LaTeX example that has no number', () => {
  const example = "\\gll tamo-ni wele-ka\\\\\ndog-PL run-PST\\\\\n'Dogs ran.'\n\n";
  expect(read(example + example)).toEqual([DOGS, DOGS]);
});

test("a period that is a morph's own survives in CLDF", () => {
  const sentence = parseTiers({ text: 'tamo etc.', segmentation: 'tamo etc.', gloss: 'dog other' });
  expect(read(writeSentences([sentence], 'cldf'))).toEqual(['tamo etc. | tamo etc. | dog other']);
});

test('an optional morph loses its parentheses', () => {
  const { words } = parseTiers({ text: 'wele', segmentation: 'wele(=ka)', gloss: 'run(=3SG)' });
  expect(words[0].morphs).toMatchObject([
    { form: 'wele', gloss: 'run' },
    { form: 'ka', gloss: '3SG' },
  ]);
});

test('a treebank may divide its Gloss as its Segment, and key its translations in two ways', () => {
  const sentence = (key: string) =>
    `# ${key} = Perros.\n1\ttamoni\t_\t_\t_\t_\t0\troot\t_\tGloss=dog-pl|Segment=tamo-ni\n\n`;
  expect(read(sentence('ft_spa') + sentence('text_spa'))).toEqual(
    Array(2).fill('tamoni | tamo-ni | dog-pl | Perros.'),
  );
});

test.each([
  ['English', ['They ran to the house.', 'It is a bird.', 'He was there.']],
  ['another script', ['狗跑了', '鸟吃了', '他在那里']],
])('lines that take turns with lines in %s are translated sentences', (_, translations) => {
  const texts = ['tamoni weleka', 'biru sokoka', 'lemi na'];
  expect(read(texts.map((text, i) => `${text}\n${translations[i]}\n`).join(''))).toEqual(
    texts.map((text, i) => `${text} | ${translations[i]}`),
  );
});

test('sentences that run on without markers are reported', () => {
  const later = '\nbiru sokoka\nbiru soko-ka\nbird eat-PST\nThe bird ate.\n'.repeat(3);
  const source = `\\trs tamoni\n\\m tamo-ni\n\\gl dog-PL\n\\tln Dogs.\n${later}`;
  expect(readDocument(source).problems).toMatchObject([{ code: 'unmarked-lines', line: 4 }]);
});
