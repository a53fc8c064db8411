import { GlosskitError, type Problem } from '@glosskit/core';
import type { Corpus } from '../format.js';
import { splitAtSpaces } from '../labels.js';
import { isEven, type Rows } from '../manuscript/columns.js';
import { isSurfaceOf } from '../manuscript/evidence.js';
import { asGuess, sentenceOfRows } from '../manuscript/example.js';
import { counterOf } from '../manuscript/size.js';
import type { Sentence } from '../model.js';
import { withoutPandocMarks } from '../text/markdown.js';
import { alignmentProblems } from '../tiers.js';
import { freeLineOf } from './free-line.js';
import { Macros } from './macros.js';
import { Renderer } from './render.js';
import { handSetExamples, scanExamples, type LatexExample } from './scan.js';
import { hideComments, splitWords } from './source.js';
import type { LatexOptions } from './write.js';

/** What follows these is set against the right margin, as a language's name or a source is. */
const MARGIN = /\\(?:hfill|jambox|hspace\*?\{\\fill\}|trailingcitation)(?![a-zA-Z])[^]*/;
const LABELS = /\\(?:label|il|is|index|ex[ir])\{[^{}]*\}/g;
const NUMBER = /^\\[a-zA-Z]+\.?~?\s*(?:\[([^\]]{0,100})\])?(?:<([^>]{0,100})>)?/;

/** In ExPex's first row, `+` breaks the line, `@` closes a space, and neither has a gloss. */
const isUnglossedInExpex = (word: string): boolean => /^(?:[+@[\]]$|\\nogloss)/.test(word);

function cellsOf(bundle: readonly string[], isExpex: boolean, renderer: Renderer): Rows {
  const split = (macrosEatSpace: boolean): Rows =>
    bundle.map((row, i) =>
      splitWords(
        withoutPandocMarks(row).replace(MARGIN, '').replace(LABELS, ''),
        macrosEatSpace,
      ).filter((word) => word !== '&' && !(isExpex && i === 0 && isUnglossedInExpex(word))),
    );
  const strict = split(true);
  const loose = isEven(strict) ? strict : split(false);
  return (isEven(loose) ? loose : strict).map((words, i) =>
    words.map((word) =>
      renderer.word(
        word,
        i > 0 && i >= bundle.length - 2 && (i > 1 || bundle.length === 2) ? 'glosses' : 'words',
      ),
    ),
  );
}

/** Our own LaTeX keeps in comments what it does not print. */
function commentIn(source: string, name: string): string | undefined {
  return source.includes('%')
    ? new RegExp(`^[ \\t]*%+ *${name}: (.*)`, 'm').exec(source)?.[1].trim()
    : undefined;
}

/** The row of morphs that was left out because it only repeats the words, if it still does. */
function withMorphs(rows: Rows, comment = ''): Rows {
  const morphs = splitAtSpaces(comment);
  if (rows.length !== 2 || morphs.length !== rows[0].length) return rows;
  const isCurrent = (morph: string, i: number): boolean =>
    morph === '***' || rows[0][i].toLowerCase().includes(morph.toLowerCase());
  return morphs.every(isCurrent) ? [rows[0], morphs, rows[1]] : rows;
}

function sentenceOf(example: LatexExample, written: string, renderer: Renderer): Sentence {
  const { lead, bundles, isExpex } = example;
  const cells = bundles.map((bundle) => cellsOf(bundle, isExpex, renderer));
  const rows = cells[0].map((_, row) => cells.flatMap((bundle) => bundle.at(row) ?? []));
  const [number = '', option = '', tag] = NUMBER.exec(lead) ?? [];
  const above = lead
    .slice(number.length)
    .split(/\\\\|\/\/|\\(?:glpreamble|begingl(?:\[[^\]]*\])?|newline|par)(?![a-zA-Z])|\n\s*\n/)
    .map((part) => renderer.line(part.replace(MARGIN, ''), 'prose'))
    .filter(Boolean);
  const isJudgment = (text: string): boolean => /^[*?#%]+$/.test(text);
  const note = commentIn(written, 'guess');
  const sentence = sentenceOfRows({
    rows: withMorphs(rows, commentIn(written, 'morphs')),
    surface: above.findLast((line) => isSurfaceOf(line, rows[0])),
    judgment: [renderer.word(option, 'prose'), ...above].find(isJudgment),
    id: /\\label\{([^{}\\]*)\}/.exec(lead)?.[1] ?? tag,
    note,
    ...freeLineOf(example, renderer),
  });
  // Without a note, shading is all that tells a guess.
  const printed = splitWords(bundles[0].at(-1) ?? '');
  if (note === undefined && written.includes('\\doubtful')) {
    const isShaded = (i: number): boolean =>
      printed.length !== sentence.words.length || printed[i].includes('\\doubtful');
    sentence.words = sentence.words.map((word, i) => (isShaded(i) ? asGuess(word) : word));
  }
  return sentence;
}

const MOST_COMMENTS = 20;

/** Where the comments and blank lines from `at` end. A person's may stand above our own. */
function endOfComments(lines: readonly string[], at: number): number {
  const below = lines.slice(at, at + MOST_COMMENTS);
  const count = below.findIndex((line) => !/^\s*(?:%|$)/.test(line));
  return at + (count < 0 ? below.length : count);
}

/** The examples of a document, which may have none. */
export function readExamples(text: string, shared?: Renderer, preamble = ''): Corpus {
  const source = text.replace(/\r\n?/g, '\n');
  const macros = new Macros(hideComments(source), hideComments(preamble.replace(/\r\n?/g, '\n')));
  const { document } = macros;
  const renderer = shared ?? new Renderer(macros);
  const sourceLines = source.split('\n');
  const corpus: Corpus = { sentences: [], problems: [] };
  const countWords = counterOf('words');
  let [line, counted] = [1, 0];
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted++) if (document[counted] === '\n') line++;
    return line;
  };
  for (const example of scanExamples(document)) {
    const [first, last] = [lineAt(example.start), lineAt(example.end)];
    const known = renderer.unknown.size;
    // Our own comments stand on the lines just below an example's rows and translation.
    const written =
      last - first < 100 && (sourceLines.at(first - 1)?.length ?? 0) < 100_000
        ? sourceLines.slice(first - 1, endOfComments(sourceLines, last)).join('\n')
        : '';
    const sentence = { ...sentenceOf(example, written, renderer), line: first };
    if (sentence.words.length === 0) continue;
    countWords(sentence.words.length);
    corpus.sentences.push(sentence);
    corpus.problems.push(...alignmentProblems(sentence));
    if (renderer.unknown.size > known)
      corpus.problems.push(unknownMacros([...renderer.unknown].slice(known), first));
  }
  [line, counted] = [1, 0];
  for (const start of handSetExamples(document)) {
    corpus.problems.push({
      code: 'unread-example',
      message: 'This example seems to have glosses, but no macro such as \\gll, so it is not read.',
      remedy: 'Set its rows with \\gll.',
      line: lineAt(start),
    });
  }
  return corpus;
}

function unknownMacros(names: string[], line: number): Problem {
  return {
    code: 'unknown-macro',
    message: `Nothing in this file says what ${names.map((name) => `\\${name}`).join(' or ')} prints, so the words or glosses that have it may be misread.`,
    remedy: 'Copy its \\newcommand to the top of the file.',
    line,
  };
}

const INCLUSION = /\\(?:input|include|subfile|includepaper)\s*\{([^{}\n]{1,200})\}/g;
const MOST_NAMED = 10;

/** Reports the files that a document's body includes. Those of its preamble hold no examples. */
function includedFiles(source: string): Problem[] {
  if (source.search(INCLUSION) < 0) return [];
  const document = hideComments(source);
  const body = document.slice(Math.max(0, document.indexOf('\\begin{document}')));
  const names = Array.from(body.matchAll(INCLUSION), ([, name]) => name);
  if (names.length === 0) return [];
  const listed = names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ', …' : '');
  return [
    {
      code: 'unread-file',
      message: `The files that this one includes are not opened: ${listed}.`,
      remedy: 'If they hold examples, give them too, or give their folder.',
    },
  ];
}

export function read(source: string, { preamble }: LatexOptions = {}): Corpus {
  const corpus = readExamples(source, undefined, preamble);
  const included = includedFiles(source);
  corpus.problems.push(...included);
  const isEmpty = /\\usepackage\{(?:gb4e|expex)\}/.test(source) && included.length === 0;
  if (corpus.sentences.length > 0 || isEmpty) return corpus;
  throw new GlosskitError({
    code: 'no-examples',
    message: 'This LaTeX file has no glossed examples for gb4e, linguex or ExPex.',
    remedy: 'Give the chapters that hold the examples: files that it includes are not followed.',
  });
}
