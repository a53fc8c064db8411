import { escapeXml as escaped } from '@glosskit/igt-format/xml';
import { isGuess } from '../guesses.js';
import type { Sentence, Token } from '../model.js';
import type { Languages } from '../stats/languages.js';
import { lookOf } from './style.js';

function tokenHtml(token: Token, doubtBelow: number): string {
  const confidence = isGuess(token) ? token.confidence?.language : undefined;
  if (confidence === undefined || confidence >= doubtBelow) return escaped(token.form);
  const title = `${token.language}, ${Math.round(100 * confidence)}% sure`;
  return `<span class="doubt" title="${escaped(title)}">${escaped(token.form)}</span>`;
}

/** A sentence with each run of a language underlined, tinted and labelled. */
export function sentenceHtml(
  { text, tokens }: Sentence,
  scheme: Languages,
  doubtBelow: number,
): string {
  const gapBefore = (at: number): string => {
    if (at === 0) return '';
    return tokens[at - 1].start === tokens[at].start
      ? ' '
      : escaped(text.slice(tokens[at - 1].end, tokens[at].start));
  };
  let html = '';
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    const language = scheme.of(tokens[from]);
    let run = tokenHtml(tokens[from], doubtBelow);
    for (; language !== undefined && to < tokens.length && scheme.of(tokens[to]) === language; to++)
      run += gapBefore(to) + tokenHtml(tokens[to], doubtBelow);
    const look =
      language === undefined
        ? scheme.isMixed(tokens[from]) && 'mixed'
        : `run ${lookOf(scheme.names.indexOf(language))}`;
    html += gapBefore(from);
    html += look
      ? `<span class="${look}" data-label="${escaped(tokens[from].language ?? '')}">${run}</span>`
      : run;
  }
  return html;
}
