import { escapeXml as escaped } from '@glosskit/igt-format/xml';
import { placesOf } from '../corpus/headings.js';
import type { Sentence } from '../model.js';
import { fieldNamesOf, fieldReader, groupBy, mixingStats } from '../stats/index.js';
import type { CorpusStats, StatsOptions } from '../stats/index.js';
import { Languages } from '../stats/languages.js';
import { FORMULAS, summaryRows, WORD_LISTS } from '../stats/table.js';
import { indexPlots } from './plots.js';
import { conversationStrips } from './strips.js';
import { lookOf, STYLE } from './style.js';
import { sentenceHtml } from './text.js';

export interface ReportOptions extends StatsOptions {
  title?: string;
  /** A guess less sure than this is shown as doubtful. Default 0.8. */
  doubtBelow?: number;
}

const SPEAKER_FIELDS = [
  'speaker',
  'speakerid',
  'participant',
  'user',
  'username',
  'author',
  'hablante',
];
const CONVERSATION_FIELDS = ['conversation', 'conversationid', 'thread', 'threadid', 'file'];

function tableHtml([headings, ...rows]: readonly (readonly string[])[]): string {
  const rowHtml = (cells: readonly string[], tag: string) =>
    `<tr>${cells.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  const body = rows.map((cells) => rowHtml(cells, 'td')).join('\n');
  return `<div class="scroll"><table><thead>${rowHtml(headings, 'th')}</thead><tbody>${body}</tbody></table></div>`;
}

function wordLists(stats: CorpusStats): string[] {
  return WORD_LISTS.filter(([key]) => stats[key].length > 0).map(([key, title]) => {
    const rows = stats[key].map(({ word, language, count }) => [word, language, String(count)]);
    return `<section><h3>${title}</h3>${tableHtml([['Word', 'Label', 'Count'], ...rows])}</section>`;
  });
}

function keyHtml({ names }: Languages, more: readonly string[] = []): string {
  const languages = names.map(
    (name, at) =>
      `<span class="${lookOf(at)}"><i></i> <span class="run">${escaped(name)}</span></span>`,
  );
  return `<ul class="key">${[...languages, ...more].map((item) => `<li>${item}</li>`).join('')}</ul>`;
}

/**
 * One HTML file that loads nothing and runs no script: the indices by group, the languages along
 * each conversation, and the text. By default the groups are the speakers, if there are any.
 */
export function formatReport(sentences: readonly Sentence[], options: ReportOptions = {}): string {
  const { title = 'Code-switching report', doubtBelow = 0.8 } = options;
  const fields = fieldNamesOf(sentences);
  const [speaker, conversation] = [SPEAKER_FIELDS, CONVERSATION_FIELDS].map((known) =>
    placesOf(fields, known)
      .map((place) => fields[place])
      .at(0),
  );
  const [speakerOf, conversationOf] = [speaker, conversation].map((field) =>
    field === undefined ? () => '' : fieldReader(sentences, field),
  );
  const stats = mixingStats(sentences, {
    ...options,
    by: options.by ?? (speaker === undefined ? [] : [speaker]),
  });
  const scheme = new Languages(sentences, options.languages);
  const conversations = [...groupBy(sentences, conversationOf)];
  const sentenceRow = (sentence: Sentence): string => {
    const name = speakerOf(sentence) || String(sentence.line ?? '');
    return `<p class="sentence"><small class="name">${escaped(name)}</small><span dir="auto">${sentenceHtml(sentence, scheme, doubtBelow)}</span></p>`;
  };
  return [
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escaped(title)}</title><style>${STYLE}</style></head><body><h1>${escaped(title)}</h1>`,
    `<p class="note">${stats.sentences} sentences and ${stats.tokens} tokens. ${(100 * stats.guessedShare).toFixed(1)}% of the labels are a model's guesses. Names, punctuation and mixed words count for no language and make no switch.</p>`,
    `<h2>Indices</h2>${tableHtml(summaryRows(stats))}${keyHtml(scheme)}`,
    `<div class="panels">${indexPlots(stats, scheme.names)}</div>`,
    `<ul class="note">${FORMULAS.map(([name, formula, source]) => `<li>${escaped(`${name}: ${formula} (${source}).`)}</li>`).join('')}</ul>`,
    `<h2>Languages along each conversation</h2>${keyHtml(scheme)}`,
    ...conversations.map(([name, own]) =>
      conversationStrips(name || 'Text', own, scheme, speakerOf),
    ),
    `<h2>Words</h2><div class="panels lists">${wordLists(stats).join('\n') || '<p>There are no switches.</p>'}</div>`,
    '<h2>Text</h2>',
    keyHtml(scheme, [
      '<span class="mixed">mixed word</span>',
      `<span class="doubt">a guess less than ${Math.round(100 * doubtBelow)}% sure</span>`,
      'plain: no language',
    ]),
    ...conversations.flatMap(([name, own]) => [
      name && `<h3>${escaped(name)}</h3>`,
      `<div lang="und">${own.map(sentenceRow).join('\n')}</div>`,
    ]),
    '</body></html>\n',
  ].join('\n');
}
