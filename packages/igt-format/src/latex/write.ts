import { GAP } from '../leipzig.js';
import { noteAsRead } from '../manuscript/example.js';
import type { Sentence } from '../model.js';
import { abbreviationsIn, hasDoubts, printedExample } from '../publishing/examples.js';
import type { GlossPart, PrintedExample, PublishingOptions } from '../publishing/examples.js';
import { Macros } from './macros.js';
import { readExamples } from './read.js';
import { Renderer } from './render.js';

export interface LatexOptions extends PublishingOptions {
  /** For reading: the source of other files that define the document's macros. */
  preamble?: string;
  /** Default `gb4e`. */
  latexPackage?: 'gb4e' | 'expex';
  /** Only the examples, for a document that loads the package itself. */
  fragment?: boolean;
}

const COMMANDS = new Map([
  ['\\', 'textbackslash'],
  ['^', 'textasciicircum'],
  ['~', 'textasciitilde'],
  ['<', 'textless'],
  ['>', 'textgreater'],
  ['|', 'textbar'],
  ['`', 'textasciigrave'],
  ['"', 'textquotedbl'],
]);

function escape(text: string): string {
  return (
    text
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(/[\\^~<>|`"{}$&#_%]/g, (c) =>
        COMMANDS.has(c) ? `\\${COMMANDS.get(c)}{}` : `\\${c}`,
      )
      // Doubled, these would become dashes or quotation marks, or end a line in ExPex.
      .replace(/([-',/])(?=\1)/g, '$1\\kern0pt{}')
  );
}

const smallCapitals = (label: string): string => `\\textsc{${escape(label.toLowerCase())}}`;

function part({ pieces, isDoubtful }: GlossPart): string {
  const content = pieces
    .map(({ text, isLabel }) => (isLabel ? smallCapitals(text) : escape(text)))
    .join('');
  return isDoubtful ? `\\doubtful{${content}}` : content;
}

/** Braces keep a word whole, hold the place of an empty one, and hide ExPex's special tokens. */
function alignedLines({ sentence, columns, isSegmented }: PrintedExample): string[] {
  const lines = [columns.map(({ form }) => escape(form))];
  if (isSegmented) lines.push(columns.map(({ segmentation }) => escape(segmentation)));
  // The row of glosses is there even when it is empty, so that no other is read back as it.
  const loose = sentence.unalignedGloss?.split(/\s+/).map(escape);
  lines.push(
    loose ??
      columns.map(({ gloss }) =>
        gloss
          .map(part)
          .join('')
          .replace(/-(?=-)/g, '-\\kern0pt{}'),
      ),
  );
  const cell = (text: string): string =>
    /^[\p{L}\p{N}][^ ]*$/u.test(text) ? text : `{${/^[[\]+@]$/.test(text) ? '{}' : ''}${text}}`;
  return lines.map((cells) => cells.map(cell).join(' '));
}

function freeLine({ sentence: { translation } }: PrintedExample): string {
  return translation ? escape(`‘${translation}’`) : '';
}

function gb4e(example: PrintedExample, comments: string): string {
  const lines = alignedLines(example);
  const body = `\\g${'l'.repeat(lines.length)} ${lines.join(' \\\\\n')} \\\\`;
  const free = freeLine(example);
  return `\\begin{exe}\n\\ex\n${body}\n${free && `\\glt ${free}\n`}${comments}\\end{exe}\n`;
}

function expex(example: PrintedExample, comments: string): string {
  const lines = alignedLines(example).map((line, i) => `\\gl${'abc'[i]} ${line} //\n`);
  const free = freeLine(example);
  return `\\ex\n\\begingl\n${lines.join('')}${free && `\\glft {${free}} //\n`}${comments}\\endgl\n\\xe\n`;
}

/** Comments keep what is not printed: which words are guesses, and morphs that only repeat the words. */
function commented(example: PrintedExample, print: typeof gb4e, renderer: Renderer): string {
  const { sentence, columns, isSegmented } = example;
  const morphs = columns.map(({ segmentation }) => segmentation || GAP);
  const isImplied = isSegmented || columns.every(({ form }, i) => form === morphs[i]);
  const hidden = isImplied ? '' : `% morphs: ${morphs.join(' ')}\n`;
  // With any note, the rows are read back exactly as they stand.
  const readBack = () =>
    readExamples(print(example, `${hidden}% guess: none\n`), renderer).sentences.at(0);
  const note = noteAsRead(sentence, readBack);
  return print(example, hidden + (note && `% guess: ${note}\n`));
}

const DOUBTFUL = String.raw`\providecommand{\doubtful}[1]{{\fboxsep=0.5pt\colorbox[gray]{0.85}{#1}}}`;
/** The first of these that is installed is used. They cover the IPA and Cyrillic. */
const FONTS = ['Charis SIL', 'Charis', 'Gentium Plus', 'Noto Serif', 'DejaVu Serif'];

function preamble(latexPackage: string): string[] {
  const fonts = FONTS.reduceRight(
    (rest, font) => `\\IfFontExistsTF{${font}}{\\setmainfont{${font}}}{%\n${rest}}`,
    '',
  );
  return [
    '% Compile with xelatex or lualatex.',
    '\\documentclass{article}',
    '\\usepackage{fontspec}',
    fonts,
    '\\usepackage{color}',
    `\\usepackage{${latexPackage}}`,
    ...(latexPackage === 'gb4e'
      ? ['\\noautomath', '\\let\\eachwordone=\\itshape', '\\exewidth{(8888)}']
      : []),
  ];
}

export function write(sentences: readonly Sentence[], options: LatexOptions = {}): string {
  const { latexPackage = 'gb4e', fragment, title } = options;
  const examples = sentences
    .filter(({ words }) => words.length > 0)
    .map((sentence) => printedExample(sentence, options));
  const renderer = new Renderer(new Macros(''));
  const body = examples.map((example) =>
    commented(example, latexPackage === 'gb4e' ? gb4e : expex, renderer),
  );
  const macros = hasDoubts(examples) ? [DOUBTFUL] : [];
  if (fragment) return [...macros, ...body].join('\n');
  const abbreviations = abbreviationsIn(examples).map(([label, meaning]) =>
    [smallCapitals(label), meaning].filter(Boolean).join('~'),
  );
  return [
    ...preamble(latexPackage),
    ...macros,
    '\\begin{document}\n',
    ...(title ? [`\\section*{${escape(title)}}\n`] : []),
    ...(macros.length > 0
      ? ['\\noindent\\doubtful{Shaded} glosses are doubtful guesses by a model.\n']
      : []),
    ...body,
    ...(abbreviations.length > 0
      ? ['\\section*{Abbreviations}', `${abbreviations.join(',\n')}.\n`]
      : []),
    '\\end{document}\n',
  ].join('\n');
}
