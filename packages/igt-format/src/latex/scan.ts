// Finds the examples in a document, and divides each into its parts, which are still LaTeX.
import { findEnd, groupAt, typeset } from './source.js';

export interface LatexExample {
  start: number;
  end: number;
  /** What stands between the example's number and its rows, such as a label and a surface line. */
  lead: string;
  /** A long example has several bundles of rows. */
  bundles: string[][];
  freeLine: string;
  /** Whether a macro such as `\glt` says that the free line is a translation. */
  isTranslated: boolean;
  isExpex: boolean;
}

const NUMBER = String.raw`\\(?:ex[ipr]?|eal?|eas|eafirst|ealnoraggedright|sn|pex|a|item|begingl)(?![a-zA-Z])|\\[b-f]\.`;
/** In ExPex's `nlevel` style no `\gla` follows: each word has its glosses after it, in brackets. */
const NLEVEL = String.raw`\\begingl(?![a-zA-Z])(?=(?:(?!\\gl[abc]\b|\\begingl)[^]){1,5000}?\]\s*\\(?:glft|endgl))`;
const GLOSSES = String.raw`\\(?:gl{2,8}|gla|(?:di|tri)gloss|shortex)(?![a-zA-Z])|${NLEVEL}|\\(?:ex|[a-f])g\.`;
const TRANSLATION = String.raw`\\(?:glt|trans|glft)(?![a-zA-Z])`;
const END = String.raw`\\(?:z|zl|zlast|zllast|xe|end|endgl|glend|begin(?=\{(?:xlist|exe))|(?:sub)*section)(?![a-zA-Z])`;
const BREAK = `${NUMBER}|${GLOSSES}|${END}`;

const ROW_END = new RegExp(String.raw`\\\\|${TRANSLATION}|${BREAK}`, 'y');
const EXPEX_END = new RegExp(String.raw`//|\\gl[a-z]+|${BREAK}`, 'y');
const FREE_END = new RegExp(BREAK, 'y');
const LINE_BREAK = /\\\\\*?(?:\[-?[\d.]+[^\]]{0,20}\])?/y;

/** Moves through one example. */
class Cursor {
  constructor(
    private readonly source: string,
    public at: number,
  ) {}

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  upTo(stop: RegExp): string {
    const start = this.at;
    this.at = findEnd(this.source, start, stop);
    return typeset(this.source.slice(start, this.at));
  }

  group(): string {
    const group = groupAt(this.source, this.at);
    this.at = group?.end ?? this.at;
    return typeset(group?.text ?? '');
  }
}

type Parts = Pick<LatexExample, 'freeLine' | 'isTranslated'> & { rows: string[] };

const NLEVEL_WORD =
  /((?:\{[^{}]{0,200}\}|[^[\]{]|\{(?=[^{}]{0,200}\{)){0,300})\[((?:\{[^{}]{0,200}\}|[^[\]{]|\{(?=[^{}]{0,200}\{)){0,500})\]/g;
const SPACE = /[\s\uE001]*/y;
const FREE_START = new RegExp(String.raw`[\s\uE001}]*${TRANSLATION}[\s\uE001]*`, 'y');

/** Chapters that were converted from Word have the rows in a table, and the translation after it. */
const TABLE_END = new RegExp(String.raw`\\end\{tabular\}\s*(?:\\ea\s*)?(?=${TRANSLATION})`, 'y');

function gb4eParts(cursor: Cursor, count: number): Parts {
  let rows: string[] = [];
  do {
    cursor.take(SPACE);
    rows.push(cursor.upTo(ROW_END));
  } while (cursor.take(LINE_BREAK) && rows.length < count);
  // In the covington package, a row ends with its line.
  if (rows.length === 1) rows = rows[0].trim().split('\n');
  const before = rows.splice(count).join('\n') + cursor.upTo(ROW_END);
  cursor.take(TABLE_END);
  const isTranslated = cursor.take(FREE_START) !== undefined;
  return { rows, freeLine: (isTranslated ? '' : before) + cursor.upTo(FREE_END), isTranslated };
}

function expexParts(cursor: Cursor): Parts {
  const part = (): string => {
    cursor.take(/\s*\[[^\]]{0,200}=[^\]]{0,200}\]/y);
    const text = cursor.upTo(EXPEX_END).replace(/\\\\\s*$/, '');
    cursor.take(/\/\//y);
    cursor.take(SPACE);
    return text;
  };
  const rows = [part()];
  while (rows.length < 8 && cursor.take(/\\gl(?!a\b|ft|preamble|t\b)[a-z]+/y)) rows.push(part());
  const isTranslated = cursor.take(FREE_START) !== undefined;
  return { rows, freeLine: isTranslated ? part() : '', isTranslated };
}

function nlevelParts(cursor: Cursor): Parts {
  cursor.take(/\[[^\]]{0,400}\]/y);
  cursor.take(/\s*\\glpreamble[^]{0,5000}?\\endpreamble/y);
  const text = cursor.upTo(/\\(?:glft|endgl)/y);
  const words = Array.from(text.matchAll(NLEVEL_WORD), ([, word, levels]) =>
    [word.replace(/^\s*[@+](?=\s)/, ''), ...levels.split(/\/(?![^{}]*\})/)].map((cell) =>
      cell.trim(),
    ),
  );
  const height = Math.min(
    8,
    Math.max(1, ...words.map((cells) => cells.findLastIndex(Boolean) + 1)),
  );
  const rows = Array.from({ length: height }, (_, row) =>
    words.map((cells) => `{${cells.at(row) ?? ''}}`).join(' '),
  );
  const isTranslated = cursor.take(FREE_START) !== undefined;
  return { rows, freeLine: isTranslated ? cursor.upTo(FREE_END) : '', isTranslated };
}

function partsAfter(macro: string, cursor: Cursor): Parts {
  if (macro === '\\begingl') return nlevelParts(cursor);
  if (macro === '\\gla') return expexParts(cursor);
  if (macro === '\\shortex') {
    const [, upper, lower, freeLine] = Array.from({ length: 4 }, () => cursor.group());
    const rows = [upper, lower].map((row) =>
      row
        .split(/(?<!\\)&/)
        .map((cell) => `{${cell.trim()}}`)
        .join(' '),
    );
    return { rows, freeLine, isTranslated: true };
  }
  if (!macro.endsWith('gloss'))
    return gb4eParts(cursor, macro.endsWith('.') ? 2 : macro.length - 2);
  cursor.take(/\[[^\]]{0,200}\]/y);
  const rows = Array.from({ length: macro === '\\digloss' ? 2 : 3 }, () => cursor.group());
  return { rows, freeLine: cursor.group(), isTranslated: true };
}

export function* scanExamples(source: string): Generator<LatexExample> {
  const landmarks = new RegExp(`(${GLOSSES})|${NUMBER}|${END}|\\\\\\\\`, 'g');
  let open: LatexExample | undefined;
  let leadStart: number | undefined;
  for (let match; (match = landmarks.exec(source));) {
    const [macro, glosses] = match as (string | undefined)[] as [string, string?];
    if (macro === '\\\\') continue;
    const isNumber = !glosses || macro.endsWith('.');
    const isContinued =
      !isNumber &&
      open &&
      match.index - open.end < 200 &&
      !open.isTranslated &&
      !/[`‘]|^\s*['"“]/.test(open.freeLine);
    if (open && !isContinued) yield open;
    if (!isContinued) open = undefined;
    // ExPex's `\begingl` follows a number of its own.
    if (isNumber && (macro !== '\\begingl' || leadStart === undefined)) leadStart = match.index;
    if (!glosses) {
      if (new RegExp(END, 'y').test(macro)) leadStart = undefined;
      continue;
    }
    const cursor = new Cursor(source, landmarks.lastIndex);
    const { rows, ...free } = partsAfter(macro, cursor);
    const lead = source.slice(Math.max(leadStart ?? match.index, match.index - 5000), match.index);
    open ??= {
      start: match.index,
      end: 0,
      lead: typeset(lead),
      bundles: [],
      isExpex: macro === '\\gla',
      ...free,
    };
    Object.assign(open, free, { end: cursor.at });
    open.bundles.push(rows);
    landmarks.lastIndex = cursor.at;
    leadStart = undefined;
  }
  if (open) yield open;
}

const HAND_SET = new RegExp(
  String.raw`(?:${NUMBER})((?:(?!${BREAK}|\n\s*\n)[^]){0,2000})(?=(${GLOSSES})?)`,
  'g',
);
const GLOSSED_WORD = /\p{L}[-=.]\d?(?:\{?\\(?:text)?sc\b|\p{Lu}{2})/gu;

/** Where an example has glosses that were set by hand, in a table or with line breaks. */
export function handSetExamples(source: string): number[] {
  return Array.from(source.matchAll(HAND_SET)).flatMap((match) => {
    const [number, body, glosses] = match as (string | undefined)[] as [string, string, string?];
    if (glosses !== undefined || /^\\(?:item|begingl)/.test(number)) return [];
    const below = body.split('\\\\').slice(1);
    return below.some((row) => (row.match(GLOSSED_WORD)?.length ?? 0) > 1) ? match.index : [];
  });
}
