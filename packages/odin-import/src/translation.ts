import {
  closeBracket,
  isAnnotated,
  squeeze,
  withHyphens,
  withoutCitation,
  withoutNumber,
} from './clean.js';
import type { Line } from './lines.js';

/** One font's quotation marks were extracted as Æ and fl. */
const OPENING_QUOTE = /^(?:[`'"‘’“”«´]+|Æ(?=.*fl))\s*/;
const FINAL_QUOTE = /\s*(?:['"’”»`´]+|(?<=[.?!])fl)([.?!]?)$/;
/** A closing quotation mark with something after it that is not the translation. */
const QUOTE_THEN_REMARK =
  /^(.*\S)\s?['"’”]([.?!]?)(?:\s*[([]|\s{3,}\S|\d{1,3}$|,? (?:or|OR|\/) [`'"‘“])/;
const SENTENCE_THEN_REMARK = /^(.*[.?!)]|.*\p{L}(?=['’]\s+[\p{Lu}\d]))\s?(?:['"’”]|fl)+()\s/u;
const ALTERNATIVE = /^(?:[`‘“"(=]|(?:or|not|lit|literally|i\.e|intended)\b[.:,]|[*#?]|[a-z]\.\s)/i;
const PREFACE = /^\(?(?:intended(?: meaning| reading)?|lit|literally|translation|for)[.:]+\)?\s*/i;

const isClosed = (text: string): boolean => /[.?!]['"’”]|['"’”]\s*[([]|[.?!)]\s*$/.test(text);

/** Joins the lines of the first translation; the rest are other readings or remarks. */
function firstTranslation(lines: readonly Line[]): Line {
  let { text, tags } = lines[0];
  for (const next of lines.slice(1)) {
    const isAnother = next.tags.some((tag) => ['AL', 'LT'].includes(tag) && !tags.includes(tag));
    if (isAnother || ALTERNATIVE.test(next.text.trim())) break;
    if (next.tags.includes('AL') && isClosed(text)) break;
    text = `${text.trimEnd()} ${next.text.trim()}`;
    tags = [...tags, ...next.tags];
  }
  return { role: 'T', text, tags };
}

function withoutRemark(line: Line): string {
  const text = line.text.trim();
  const isTagged = isAnnotated(line) || line.tags.includes('LT') || line.tags.includes('AL');
  const quoted = QUOTE_THEN_REMARK.exec(text) ?? (isTagged && SENTENCE_THEN_REMARK.exec(text));
  // The cut may leave an earlier one, as in `go.' (Smith 1990) 'x' (rare)`.
  if (quoted) return withoutRemark({ ...line, text: quoted[1] + quoted[2] });
  if (!isAnnotated(line)) return withoutCitation(text);
  return withoutCitation(text.replace(/(?<=[.?!])\s+[([].*|\s{4,}.*/, ''));
}

export const isRejectedReading = ({ text, judgment }: Line): boolean =>
  Boolean(judgment) || /^[`'"‘“]?\s*(?:[*#]|\?\?)/.test(withoutNumber(text));

/** One translation, without its number, quotation marks, citation or other readings. */
export function cleanTranslation(lines: readonly Line[]): string | undefined {
  const start = lines.findIndex((line) => !isRejectedReading(line));
  if (start < 0) return undefined;
  const line = firstTranslation(lines.slice(start));
  const opened = withoutNumber(withHyphens(line.text))
    .replace(/^[=:]\s*/, '')
    .replace(PREFACE, '')
    .replace(OPENING_QUOTE, '');
  const text = squeeze(withoutRemark({ ...line, text: opened })).replace(/(?<=["”])['’]$/, '');
  // A mark that closes a quotation inside the translation stays.
  const endsInnerQuote = /\s["“][^"“”]+["”][.?!]?$/.test(text);
  const bare = endsInnerQuote ? text : text.replace(FINAL_QUOTE, '$1').replace(/([.?!])\.$/, '$1');
  return /[\p{L}\p{N}]/u.test(bare) ? closeBracket(bare) : undefined;
}
