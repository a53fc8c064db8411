import type { Writer } from '../format.js';
import type { Sentence } from '../model.js';
import { meaningOf } from '../publishing/abbreviations.js';
import { abbreviationsIn, hasDoubts, printedExample } from '../publishing/examples.js';
import type {
  GlossPart,
  GlossPiece,
  PrintedExample,
  PublishingOptions,
} from '../publishing/examples.js';
import { escapeXml } from '../xml/serialize.js';

export type HtmlOptions = PublishingOptions;

const STYLE = `
:root { color-scheme: light dark; }
body { font: 1.1rem/1.4 "Charis SIL", "Gentium Plus", "Noto Serif", Georgia, serif;
  max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; }
h2 { font-size: 1.2rem; margin-top: 2.5rem; }
ol { list-style: none; padding: 0; }
li { display: grid; grid-template-columns: 3.6em minmax(0, 1fr); margin: 0 0 1.5em; break-inside: avoid; }
li p { margin: 0.35em 0 0; }
.words { display: flex; flex-wrap: wrap; gap: 0.6em 1.1em; }
.word { display: flex; flex-direction: column; align-items: flex-start; }
.word > span { min-height: 1.4em; }
.form { font-style: italic; }
[dir="rtl"] .form { font-style: normal; }
abbr { font-variant-caps: all-small-caps; letter-spacing: 0.03em; text-decoration: none; }
mark { background: #f5b40055; color: inherit; border-bottom: 1px dotted; print-color-adjust: exact; }
dl { columns: 14em; }
dl div { display: flex; gap: 0.6em; break-inside: avoid; }
dt { min-width: 3.5em; }
dd { margin: 0; }
`;

const RIGHT_TO_LEFT =
  /^\P{L}*[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

function piece({ text, isLabel }: GlossPiece): string {
  if (!isLabel) return escapeXml(text);
  const meaning = meaningOf(text);
  return `<abbr${meaning ? ` title="${meaning}"` : ''}>${escapeXml(text)}</abbr>`;
}

function part({ pieces, isDoubtful, confidence }: GlossPart): string {
  const content = pieces.map(piece).join('');
  const title =
    confidence === undefined ? 'A guess' : `A guess, ${Math.floor(confidence * 100)}% sure`;
  return isDoubtful ? `<mark title="${title}">${content}</mark>` : content;
}

function example(
  { sentence, columns, isSegmented, isGlossed }: PrintedExample,
  index: number,
): string {
  // Each line takes its own direction, so that Latin glosses read properly under Arabic words.
  const line = (name: string, content: string): string =>
    `<span class="${name}" dir="auto">${content}</span>`;
  const words = columns.map(({ form, segmentation, gloss }) => {
    const lines = [
      line('form', escapeXml(form)),
      isSegmented ? line('morphs', escapeXml(segmentation)) : '',
      isGlossed ? line('gloss', gloss.map(part).join('')) : '',
    ];
    return `<div class="word">${lines.join('')}</div>\n`;
  });
  const { unalignedGloss, translation, text } = sentence;
  const paragraph = (content: string): string => `<p><bdi>${escapeXml(content)}</bdi></p>\n`;
  const direction = RIGHT_TO_LEFT.test(text) ? 'rtl' : 'ltr';
  return [
    `<li id="s${index + 1}"><span>(${index + 1})</span><div dir="${direction}">\n`,
    `<div class="words">\n${words.join('')}</div>\n`,
    unalignedGloss ? paragraph(unalignedGloss) : '',
    translation ? paragraph(`‘${translation}’`) : '',
    '</div></li>\n',
  ].join('');
}

function write(sentences: readonly Sentence[], options: HtmlOptions = {}): string {
  const examples = sentences.map((sentence) => printedExample(sentence, options));
  const title = escapeXml(options.title ?? 'Interlinear text');
  const abbreviations = abbreviationsIn(examples).map(
    ([label, meaning = '']) =>
      `<div><dt><abbr>${escapeXml(label)}</abbr></dt><dd>${meaning}</dd></div>\n`,
  );
  return [
    '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n',
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n',
    `<title>${title}</title>\n<style>${STYLE}</style>\n</head>\n<body>\n<h1 dir="auto">${title}</h1>\n`,
    hasDoubts(examples)
      ? '<p lang="en"><mark>Shaded</mark> glosses are doubtful guesses by a model.</p>\n'
      : '',
    `<ol>\n${examples.map(example).join('')}</ol>\n`,
    abbreviations.length > 0
      ? `<h2 lang="en">Abbreviations</h2>\n<dl lang="en">\n${abbreviations.join('')}</dl>\n`
      : '',
    '</body>\n</html>\n',
  ].join('');
}

/** One self-contained page, with no script, on which aligned words wrap to the window. */
export const html: Writer<HtmlOptions> = { name: 'html', extensions: ['.html', '.htm'], write };
