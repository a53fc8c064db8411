// Examples in Wikipedia's `{{interlinear}}` template, whose arguments are the rows and the translation.
import type { Corpus } from '../format.js';
import { sentenceOfRows } from '../manuscript/example.js';
import { counterOf } from '../manuscript/size.js';
import { parseFreeLine } from '../manuscript/translation.js';
import { alignmentProblems } from '../tiers.js';
import { wordsOf } from './bundles.js';
import { withoutEmphasis } from './markdown.js';

const OPENING = /\{\{\s*(?:fs )?interlinear\s*\|/gi;
const LONGEST_TEMPLATE = 20_000;

export const hasWikiExamples = (source: string): boolean => source.search(OPENING) >= 0;

/** The arguments up to the template's end. Bars in links and other templates divide none. */
function argumentsAt(source: string): string[] {
  const values = [''];
  let depth = 0;
  const text = source
    .slice(0, LONGEST_TEMPLATE)
    .replace(/<ref\b[^<>]*\/>|<ref\b[^]*?(?:<\/ref>|$)/g, '');
  for (const [piece] of text.matchAll(/\{\{(?!\})|\[\[|\}\}|\]\]|\{\}|[^{}[\]|]+|[^]/g)) {
    if (piece === '}}' && depth === 0) break;
    if (piece === '{{' || piece === '[[') depth++;
    else if (piece === '}}' || piece === ']]') depth = Math.max(0, depth - 1);
    if (piece === '|' && depth === 0) values.push('');
    else values[values.length - 1] += piece;
  }
  return values;
}

function shown(wikitext: string): string {
  const text = wikitext
    .replace(/'{2,}/g, '')
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, '$1')
    .replaceAll('{{=}}', '=')
    .replace(/\{\{([^{}|]*)\|([^{}]*)\}\}/g, (_, name: string, inner: string) => {
      const values = inner.split('|');
      if (/^(?:gcl|sc|smallcaps)/i.test(name)) return values[0].toUpperCase();
      return /^(?:sfn|efn|harv|rp|cit)/i.test(name) ? '' : values[values.length - 1];
    });
  return withoutEmphasis(text).trim();
}

export function readWiki(source: string): Corpus {
  const countWords = counterOf('words');
  let [line, counted] = [1, 0];
  const openings = [...source.matchAll(OPENING)];
  const sentences = openings.flatMap(({ 0: opening, index }, i) => {
    for (; counted < index; counted++) if (source[counted] === '\n') line++;
    const own = source.slice(index + opening.length, openings.at(i + 1)?.index);
    const values = argumentsAt(own).map((value) => value.replace(/^\s*\d\s*=/, ''));
    const isNamed = (value: string): boolean => /^\s*[a-z][a-z_ -]*\d?\s*=/.test(value);
    const top = values.find((value) => /^\s*top\s*=/.test(value))?.replace(/^[^=]*=/, '');
    const lines = values.filter((value) => !isNamed(value)).map(shown);
    const free = lines.length > 2 ? parseFreeLine(lines.pop() ?? '') : {};
    // `{}` holds the place of a word that has no gloss.
    const rows = lines.map((row) => wordsOf(row).map((word) => (word === '{}' ? '' : word)));
    if (!rows.at(0)?.length) return [];
    countWords(rows[0].length);
    return sentenceOfRows({ rows, surface: top && shown(top), line, ...free });
  });
  const skipped = ['the prose outside the templates'];
  return { sentences, problems: sentences.flatMap(alignmentProblems), skipped };
}
