// An example's translation, and the source that follows it.
import { parseFreeLine, startsQuotation, type FreeLine } from '../manuscript/translation.js';
import type { Renderer } from './render.js';
import type { LatexExample } from './scan.js';
import { groupAt } from './source.js';

const SOURCE_MACRO = /\\[a-zA-Z]{0,20}(?:[sS]ource|[sS]rc|doi)[a-zA-Z]{0,20}\s*\{/;

/** Where a macro with the source starts. Its name shows that, or its place after one round the translation. */
function startOfSource(line: string): number {
  const wrapper = /^\s*\\(?!text|emph)[a-zA-Z]+(?=\{)/.exec(line)?.[0];
  const end = (wrapper && groupAt(line, wrapper.length)?.end) || 0;
  const isWhole =
    /[.?!]\}$/.test(line.slice(0, end)) && /^\s*(?:\\[a-zA-Z]+\{|[([])/.test(line.slice(end));
  return isWhole && !/[`‘]/.test(line.slice(end)) ? end : line.search(SOURCE_MACRO);
}

function printedLine(line: string, isTranslated: boolean, renderer: Renderer): FreeLine {
  const parts = line
    .split(/\\\\(?:\[[^\]]{0,20}\])?|\\(?:glt|hfill|newline)(?![a-zA-Z])/)
    .map((part) => renderer.line(part, 'prose'))
    .filter(Boolean);
  if (parts.length === 0) return {};
  const [first, ...others] = parts;
  if (!isTranslated && /^[([]/.test(first) && !others.some(startsQuotation))
    return { source: first };
  const quoted = parts.findIndex(startsQuotation);
  return parseFreeLine(quoted < 0 ? first : parts.slice(quoted).join(' '));
}

export function freeLineOf({ freeLine, isTranslated }: LatexExample, renderer: Renderer): FreeLine {
  const at = startOfSource(freeLine);
  const own = at > 0 ? printedLine(freeLine.slice(0, at), isTranslated, renderer) : {};
  if (!own.translation) return printedLine(freeLine, isTranslated, renderer);
  const source = `${own.source ?? ''} ${renderer.line(freeLine.slice(at), 'prose')}`.trim();
  return source ? { ...own, source } : own;
}
