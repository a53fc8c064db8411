// Examples are often typed in Markdown, whose marks are no part of their words.

const SAMPLED_LINES = 300;
const FENCE = /^\s*(?:`{3,}|~{3,}|:{3,}|<\/?pre\b[^>]*>\s*$)/;
const HEADING = /^#{1,6} +\S/;
const RULE = /^ {0,3}(?:-{3,}|={3,}|_{3,})\s*$/;
const TELLING =
  /^\s*> \S|(?<!\*)\*\*[^\s*][^*]{0,200}\*\*|<br ?\/?>|^\*[^\s*][^*]* [^*]*[^\s*]\*\s*$/;
/** The marks of quotations, lists and Pandoc's line blocks. */
const MARGIN = /^(?:\s*>(?=\s|$))*(?:\s*(?:[-+•]|\|(?=[^|]*$))(?= ))?/;
const TAG = /<(b|i|u|em|strong|span|small|code|sub|sup|p|div|pre)\b[^<>]{0,200}>([^<>]*)<\/\1>/g;
const SMALL_CAPITALS = /\[([^[\]]{1,100})\]\{\.(?:smallcaps|sc)\}/g;
const STRONG = /(?<![*\\])\*\*([^\s*](?:[^*\n]{0,500}[^\s*])?)\*\*/g;
const EMPHASIS = /(?<![^\s([‘“"'=-])([*_`])([^\s*_`](?:[^*_`]{0,500}[^\s*_`\\])?)\1(?![\p{L}*])/gu;

export const isMarkdown = (lines: readonly string[]): boolean =>
  lines
    .slice(0, SAMPLED_LINES)
    .some((line) => FENCE.test(line) || HEADING.test(line) || TELLING.test(line.slice(0, 1000)));

export const isHeadingLine = (line: string): boolean => HEADING.test(line);

export const withoutStrong = (text: string): string => text.replace(STRONG, '$1');

/** Takes out the marks that Pandoc allows among LaTeX, and that mean nothing in LaTeX itself. */
export const withoutPandocMarks = (text: string): string =>
  withoutStrong(text)
    .replace(SMALL_CAPITALS, (_, inner: string) => inner.toUpperCase())
    .replace(EMPHASIS, (all, mark, inner: string) => (mark === '*' ? inner : all));

export const withoutTags = (text: string): string =>
  text.replace(TAG, (all, _, inner: string) =>
    /small-?caps|"sc"/.test(all) ? inner.toUpperCase() : inner,
  );

/** The line without its emphasis, tags and escapes. */
export function withoutEmphasis(line: string): string {
  if (!/[*_`<&{\\]/.test(line)) return line;
  return withoutTags(withoutPandocMarks(line))
    .replace(EMPHASIS, '$2')
    .replace(/(?:<br ?\/?>|\\)\s*$/, '')
    .replace(/&(?:nbsp|e[mn]sp);/g, ' ')
    .replace(/\\([*_[\]<>~=-])/g, '$1');
}

const LINE_BREAK = /\s*(?:<br ?\/?>|\\)\s*$| {2}$/;
const SPAN = /(?<![*\\])(\*\*?|[_`])([^\s*_`](?:[^*_`]{0,500}[^\s*_`])?)\1(?!\*)/g;

/** A new row with the emphasis and the line break of the row that it stands for. */
export function styledLike(old: string, row: string): string {
  const ending = LINE_BREAK.exec(old.slice(-200))?.[0] ?? '';
  const written = old.slice(0, old.length - ending.length).trim();
  const [, mark, inner = ''] = /^(\*\*?|[_`])(.*)\1$/.exec(written) ?? [];
  const isWhole = inner !== '' && !inner.includes(mark[0]) && !row.includes(mark[0]);
  const words = (isWhole ? inner : written).replace(SPAN, (_, own: string, span: string) =>
    span.replace(/\S+/g, (word) => own + word + own),
  );
  const marked = new Map(words.split(/\s+/).map((word) => [withoutEmphasis(word), word]));
  const styled = row.replace(/\S+/g, (word) => marked.get(word) ?? word);
  return (isWhole ? styled.replace(/\S.*/, (all) => mark + all + mark) : styled) + ending;
}

function plainLine(line: string): string {
  if (FENCE.test(line) || RULE.test(line)) return '';
  const margin = MARGIN.exec(line)?.[0] ?? '';
  return margin.replace(/[^\t]/g, ' ') + withoutEmphasis(line.slice(margin.length));
}

/** The lines as they are shown. A margin becomes blanks, so that each row starts where it did. */
export function withoutMarkdown(lines: readonly string[]): readonly string[] {
  if (!isMarkdown(lines)) return lines;
  const hasSettings = lines[0] === '---' && /^[\w-]+:/.test(lines[1]);
  const settingsEnd = hasSettings ? lines.indexOf('---', 1) : -1;
  return lines.map((line, i) => (i <= settingsEnd ? '' : plainLine(line)));
}
