// Tells a dictionary from a text, where both use the same markup.

const TEXT_MARKER = /^(?:t|tx|txt|text|trs|m|mb|ref|id|name|ELAN\w+)$/i;
/** Morphs set out in columns, as in `tavo -mi`. */
const SPACED_MORPHS = /\S +[-=]\p{L}|\p{L}[-=] +\S/u;

const isOneWord = (text: string): boolean => /^[^\s\d]*\p{L}[^\s\d]*\d?$/u.test(text.trim());
const share = <T>(items: readonly T[], test: (item: T) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

/** Whether the start of a file with backslash markers has a record for each headword. */
export function isLexicon(start: string): boolean {
  // LaTeX starts lines with backslashes too, and ends some with two.
  if (!start.startsWith('\\') || /\\\\\s*$/m.test(start)) return false;
  const fields = Array.from(
    start.matchAll(/^[ \t]*\\([^\s_{[\\][^\s{[\\]*)(?:[ \t]+(.*))?$/gm),
    (match) => ({
      marker: match[1],
      value: match[2] ?? '',
    }),
  );
  const markers = new Set(fields.map(({ marker }) => marker));
  const hasTextLine = markers.has('tx') || markers.has('mb') || markers.has('t');
  const recordMarker = markers.has('lx') && !hasTextLine ? 'lx' : fields.at(0)?.marker;
  if (recordMarker === undefined || TEXT_MARKER.test(recordMarker)) return false;
  if (recordMarker === 'lx' && !markers.has('ref')) return true;
  if (/^\\_sh .*(?:MDF|lexi|dic)/i.test(start)) return true;
  const headwords = fields
    .filter(({ marker }) => marker === recordMarker)
    .map(({ value }) => value);
  const spacedLines = fields.filter(({ value }) => SPACED_MORPHS.test(value));
  return (
    !hasTextLine &&
    headwords.length > 1 &&
    share(headwords, ({ length }) => length > 0) > 0.9 &&
    share(headwords, isOneWord) > 0.7 &&
    // References such as `story1` and `story2` differ only in their numbers.
    share(headwords, (form) => /\d/.test(form)) < 0.5 &&
    spacedLines.length < headwords.length / 4 &&
    markers.size > 1 &&
    fields.length / headwords.length < 2 * markers.size
  );
}

/** Makes `Gloss (English)` and `gloss_english` the same. */
export const plainHeading = (cell: string): string =>
  (cell.normalize().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ').toLowerCase();

/** The headings of a column of headwords, in order of preference. */
export const HEADWORD_HEADINGS: readonly string[] = [
  ...['lexeme form', 'lexeme', 'headword', 'head word', 'morpheme', 'morph', 'word', 'form'],
  ...['lemma', 'lx', 'citation form', 'stem', 'root', 'vernacular', 'entry'],
  ...['palabra', 'forma', 'mot', 'forme', 'palavra', 'lema', 'lemme', 'entrada'],
];
const LEXICON_HEADING = /^(?:lexeme(?: form)?|head ?word|lemma|lx|citation form|entry)$/;
const MEANING_HEADING =
  /\b(?:gloss?e?s?|glosa|ge|definitions?|meanings?|translations?|english|spanish)\b/;
const ANALYSIS_HEADING =
  /segment|analy[sz]|^(?:morphs|morphemes|mb|tx|(?:primary )?text|sentence)$/;

const SENTENCE_HEADING =
  /^(?:(?:sent|sentence|utt|utterance|line|clause|phrase|example) ?(?:id|no|nr|num|number)?|ref|segnum)$/;

/** Whether a column has a number for each run of rows, as a text with a word in each row does. */
function numbersRuns(rows: readonly (readonly string[])[], column: number): boolean {
  const cells = rows.flatMap((row) => row.at(column)?.trim() || []);
  const labels = cells.filter((cell, i) => cell !== cells[i - 1]);
  return (
    labels.length > 1 &&
    labels.length * 1.5 <= rows.length &&
    new Set(labels).size === labels.length &&
    labels.every((label) => /\d$/.test(label))
  );
}

/** Whether the first rows of a table are headwords with their meanings, and not sentences. */
export function isWordList(rows: readonly (readonly string[])[]): boolean {
  return rows.slice(0, 30).some((header, at) => {
    const names = header.map(plainHeading);
    const column = HEADWORD_HEADINGS.map((name) => names.indexOf(name)).find((i) => i >= 0);
    if (column === undefined || !names.some((name) => MEANING_HEADING.test(name))) return false;
    // A row of data may hold such words too, as a treebank's does in `root` and `Gloss=dog`.
    if (/^\d+$/.test(names[0]) || header.some((cell) => cell.includes('='))) return false;
    if (names.some((name) => ANALYSIS_HEADING.test(name))) return false;
    if (names.some((name, i) => SENTENCE_HEADING.test(name) && numbersRuns(rows.slice(at + 1), i)))
      return false;
    const forms = rows.slice(at + 1).flatMap((row) => row.at(column)?.trim() || []);
    const isHeadword = (form: string): boolean => isOneWord(form.split(/[;,]/)[0]);
    // Words that are divided into morphs can be learnt from as they are.
    const isDivided = share(forms, (form) => /\p{L}[-=]\p{L}/u.test(form)) > 0.3;
    return share(forms, isHeadword) > 0.6 && (LEXICON_HEADING.test(names[column]) || !isDivided);
  });
}
