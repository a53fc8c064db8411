import { detectDialect } from '@glosskit/conllu';
import { GlosskitError } from '@glosskit/core';
import { linesOf } from '@glosskit/igt-format';
import { peekCsv } from '@glosskit/igt-format/csv';
import { identifyText, refusal } from '@glosskit/igt-format/identify';
import { isComment } from './columns.js';
import { layoutByHeadings } from './grid/layout.js';
import type { CorpusFormat, ReadOptions } from './types.js';

export const SAMPLE_CHARACTERS = 20_000;
/** A numbered row of two, three or ten cells, whatever separates them. */
const NUMBERED_ROW = /^"?\d[\d.E+-]*"?(?:\t|([ ,;])(?:[^ ]+(?:\1[^ ]+)?|\S+(?: +\S+){9}) *$)/;
const TOKEN_AND_LABEL = /^[^\t]{1,200}\t[^\s]*(?:\t\S*)? *$/;

export function unsupported(description: string): GlosskitError {
  return new GlosskitError({
    code: 'unsupported-format',
    message: `This is ${description}, which cannot be read for code-switching.`,
    remedy: 'Give plain text, a spreadsheet, ELAN, CoNLL-U, JSON Lines, or tokens in columns.',
  });
}

const share = (lines: readonly string[], pattern: RegExp): number =>
  lines.filter((line) => pattern.test(line)).length / (lines.length || 1);

/** Refuses markup, which would otherwise be tagged as prose. */
function assertNoMarkup(sample: string, lines: readonly string[]): void {
  const identity = identifyText(sample);
  if (identity.kind === 'unreadable' || identity.kind === 'model') throw refusal(identity, 'text');
  if (identity.description && identity.description !== 'a word list')
    throw unsupported(identity.description);
  if (/^\s*<(?:[?!]|[\w:-]+[^<>]*>\s*<)/.test(sample)) throw unsupported('XML or HTML');
  if (/\\(?:documentclass|begin\{|gll\b|begingl)/.test(sample)) throw unsupported('LaTeX');
  if (share(lines, /^\\[tmpgl](?: |$)/) > 0.9)
    throw unsupported("glossed text in the shared task's format");
  if (share(lines, /^\\[\w-]+(?:\s|$)/) > 0.3) throw unsupported('a Toolbox (SFM) file');
  if (/^\s*(?:\[\s*[{[]|\{\s*\n)/.test(sample)) throw unsupported('JSON that is not in lines');
  if (share(lines, /^\[[^\s[\]]+ .*\]\W*$/) > 0.9 && /\] ?\[/.test(sample))
    throw unsupported('tagged text in brackets');
}

/** Prose has commas too, but with spaces after them, and not as many on every line. */
function isTable(sample: string, textColumn?: string): boolean {
  const { rows, delimiter } = peekCsv(sample);
  if (rows.length === 0) return false;
  const layout = layoutByHeadings(rows, textColumn);
  const body = rows.slice(layout?.header ?? 0, sample.length < SAMPLE_CHARACTERS ? undefined : -1);
  const width = body.at(0)?.cells.length ?? 0;
  const even = body.filter(({ cells }) => cells.length === width).length / body.length;
  if (width < 2) return false;
  if (layout) return even > 0.5 || delimiter !== ',';
  const isTight = body[0].cells.every((cell) => !cell.startsWith(' '));
  return body.length > 2 && even > 0.9 && isTight;
}

export function detectFormat(source: string, { name = '', textColumn }: ReadOptions): CorpusFormat {
  const sample = source.slice(0, SAMPLE_CHARACTERS).replace(/^\uFEFF/, '');
  if (/^\s*<[^]*<ANNOTATION_DOCUMENT[\s>]|^\s*<ANNOTATION_DOCUMENT[\s>]/.test(sample)) return 'eaf';
  if (/^\s*\{[ \t]*"|^[^\n]*"tokens":\s*\[/.test(sample)) return 'jsonl';
  const all = Array.from(linesOf(sample), ({ text }) => text).filter((line) => line.trim());
  const lines = all.filter((line) => !isComment(line));
  assertNoMarkup(sample, all);
  if (/\.(?:jsonl|ndjson)$/i.test(name) || share(all, /^\{\s*"/) > 0.4) return 'jsonl';
  const rows = lines.filter((line) => !line.startsWith('#'));
  const isNumbered = share(rows, NUMBERED_ROW) > 0.5;
  const hasColumns = share(lines, TOKEN_AND_LABEL) > 0.8 && share(lines, /^\S* \S/) < 0.2;
  const dialect = detectDialect(sample);
  if (dialect && (isNumbered || !hasColumns)) return dialect === 'gua-spa' ? dialect : 'conllu';
  const isHeaded = layoutByHeadings(peekCsv(sample).rows, textColumn) !== undefined;
  if (/^# sent_enum\b/m.test(sample) || (hasColumns && !isNumbered && !isHeaded)) return 'columns';
  if (isHeaded && isTable(sample, textColumn)) return 'csv';
  if (textColumn !== undefined || /\.[ct]sv$/i.test(name)) return 'csv';
  const isTabular = isTable(sample);
  if (isTabular && share(rows, /\p{L} \p{L}/u) > 0.5) return 'csv';
  // A damaged table must be reported as one, not tagged as if it were prose.
  if (isNumbered && rows.length > 2) return 'conllu';
  return isTabular ? 'csv' : 'text';
}
