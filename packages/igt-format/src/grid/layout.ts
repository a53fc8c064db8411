// Which rows of a table are sentences, and what each column holds.
import { GlosskitError, type Problem } from '@glosskit/core';
import { dictionaryAsText, withoutBlanks, type TierOptions } from '../shared/choices.js';
import { chooseTiers, hintOf, keyOf, sampleOf, TIER_OPTIONS } from '../shared/evidence/index.js';
import { chosenLines, isLineKey, isMorphLine, type LineKey } from '../shared/other-lines.js';
import { isChecksummedNote, isNote, marksAmong } from '../shared/read-back.js';
import { assertFewEnough } from '../shared/size.js';
import { headwordColumn, type Header } from './header.js';
import { isFilled, type ColumnKey, type GridRow, type Values } from './rows.js';

/** No person would give a column this name. */
export const GUESS_HEADING = 'Glosskit_Guesses';

export interface Layout {
  header: Header;
  /** One for each column, even where the header has none. No two are the same. */
  names: string[];
  /** The indices of the rows that hold sentences. */
  body: number[];
  columns: Map<ColumnKey, number>;
  /** The columns for people's comments. */
  comments: number[];
  problems: Problem[];
}

/** What a kind of table knows before any evidence is weighed. */
export interface Declared {
  columns?: ReadonlyMap<ColumnKey | 'comment', number>;
  /** Divides a cell into its words or items. */
  split: (cell: string, column: number) => string[];
}

/** A heading such as `gn (morphs)` says what its line stands under, and so needs no evidence. */
export const lineHeading = (key: LineKey): string =>
  `${key.slice(2)} (${isMorphLine(key) ? 'morphs' : 'words'})`;

function keyInHeading(name: string): ColumnKey | undefined {
  const [, line, level] = /^(.+) \((morphs|words)\)$/.exec(name) ?? [];
  if (line) return level === 'morphs' ? `m.${line}` : `w.${line}`;
  return /^(grammaticality|judge?ment$)/.test(keyOf(name)) ? 'judgement' : undefined;
}

function namesOf({ names }: Header, width: number): string[] {
  const seen = new Set<string>();
  return Array.from({ length: width }, (_, i) => {
    const own = names.at(i) ?? '';
    const name = own === '' ? `column ${i + 1}` : seen.has(own) ? `${own} ${i + 1}` : own;
    seen.add(name);
    return name;
  });
}

function guessColumn(rows: readonly GridRow[], names: readonly string[]): number {
  return names.findIndex((name, column) => {
    const isOurs = keyOf(name).startsWith(keyOf(GUESS_HEADING));
    let hasNote = false;
    for (const { cells } of rows) {
      if (!isFilled(cells[column])) continue;
      if (!isNote(cells[column]))
        return isOurs && rows.some((row) => marksAmong(row.cells[column] ?? ''));
      hasNote ||= isChecksummedNote(cells[column]);
    }
    return isOurs || hasNote;
  });
}

/** A text may have a line of lemmas, but it then has one for each word. */
function hasPhrases(rows: readonly GridRow[], column: number): boolean {
  const cells = rows.slice(0, 100).flatMap(({ cells }) => cells.at(column)?.trim() || []);
  return cells.filter((cell) => /[^\s,;] \S/.test(cell)).length > 0.7 * cells.length;
}

export function layOutGrid(
  rows: readonly GridRow[],
  header: Header,
  options: TierOptions,
  declared: Declared,
): Layout {
  const filled = [...rows.keys()].filter((i) => i >= header.body && rows[i].cells.some(isFilled));
  const data = filled.map((i) => rows[i]);
  const headword = options.textTier === undefined && headwordColumn(header);
  if (
    headword &&
    !declared.columns?.has('text') &&
    !hasPhrases(data, header.names.indexOf(headword))
  )
    throw dictionaryAsText(`it has a column "${headword}"`);
  const width = data.reduce((most, { cells }) => Math.max(most, cells.length), header.names.length);
  if (filled.length === 0 && !header.names.some(isFilled))
    throw new GlosskitError({
      code: 'empty-table',
      message: 'The table is empty.',
      remedy: 'Save it again.',
    });
  const names = namesOf(header, width);
  const columns = new Map<ColumnKey | 'comment', number>();
  const given = new Set(Object.values(TIER_OPTIONS).map((option) => keyOf(options[option] ?? '')));
  const reserve = (key: ColumnKey | 'comment' | undefined, column: number): void => {
    if (key && column >= 0 && !given.has(keyOf(names[column]) || ' ')) columns.set(key, column);
  };
  names.forEach((name, column) => reserve(keyInHeading(name), column));
  reserve('guess', guessColumn(data, names));

  const settings: TierOptions = { ...options, wordTier: undefined };
  settings.textTier ??= options.wordTier;
  for (const [key, column] of declared.columns ?? []) {
    if (key === 'text' || key === 'morph' || key === 'gloss' || key === 'translation') {
      if (!given.has(keyOf(names[column]))) settings[TIER_OPTIONS[key]] ??= names[column];
    } else reserve(key, column);
  }
  const sample = sampleOf(data, ({ cells }) => [...cells.keys()].filter((i) => isFilled(cells[i])));
  const reserved = new Set(columns.values());
  const tiers = names.flatMap((name, column) => {
    if (reserved.has(column)) return [];
    return { name, cells: sample.map(({ cells }) => declared.split(cells[column] ?? '', column)) };
  });
  const chosen = chooseTiers(tiers, settings, { noun: 'column' });
  const roles = ['text', 'morph', 'gloss', 'translation', 'id', 'speaker', 'start', 'end'] as const;
  for (const [key, name] of [
    ...roles.map((role) => [role, chosen[role]] as const),
    ...chosenLines(chosen),
  ])
    if (name !== undefined && !columns.has(key)) columns.set(key, names.indexOf(name));
  if (columns.get('text') === columns.get('morph')) columns.delete('text');

  const comments = [...names.keys()].filter(
    (i) =>
      i === columns.get('comment') ||
      hintOf(names[i]).role === 'note' ||
      /^guess(es)?$/.test(keyOf(names[i])),
  );
  columns.delete('comment');
  const own = columns as Map<ColumnKey, number>;
  const wordings = (['text', 'morph', 'gloss', 'translation'] as const).flatMap(
    (key) => own.get(key) ?? [],
  );
  // Pasted tables repeat their header, and some have rows that only number a section.
  const isSentence = ({ cells }: GridRow): boolean =>
    wordings.some((i) => isFilled(cells[i])) &&
    (wordings.length < 2 || wordings.some((i) => (cells[i] ?? '').trim() !== header.names[i]));
  const body = filled.filter((i) => isSentence(rows[i]));
  const cellsOf = (keys: readonly ColumnKey[]): string[] =>
    keys.flatMap((key) => body.map((row) => rows[row].cells[own.get(key) ?? -1] ?? ''));
  const characters = data.reduce(
    (sum, { cells }) => cells.reduce((n, cell) => n + cell.length + 1, sum),
    0,
  );
  assertFewEnough(characters, () => ({
    words: cellsOf([own.has('text') ? 'text' : 'morph']),
    aligned: cellsOf(['text', 'morph', 'gloss', ...linesIn(own)]),
  }));
  return { header, names, body, columns: own, comments, problems: chosen.problems };
}

/** Refuses a row with a value past the last heading: a delimiter in a cell has shifted it. */
export function assertRowsFit(rows: readonly GridRow[], header: Header, delimiter: string): void {
  const width = header.names.length;
  const long = rows.find(({ cells }, i) => i >= header.body && cells.slice(width).some(isFilled));
  if (!long || header.row === undefined) return;
  throw new GlosskitError({
    code: 'invalid-csv',
    message: `This row has ${long.cells.length} cells, but the header has ${width}.`,
    remedy: `Put quotes around a cell that contains "${delimiter}", or give every column a heading.`,
    line: long.line,
  });
}

export const linesIn = (columns: Layout['columns']): LineKey[] =>
  [...columns.keys()].filter(isLineKey);

export function valuesIn({ cells }: GridRow, columns: Layout['columns']): Values {
  const values: Values = {};
  for (const [key, column] of columns) values[key] = cells[column] ?? '';
  return values;
}

/** What was chosen and what was left out, as a reader reports them. */
export function describeLayout({ names, columns }: Layout): {
  choices: Record<string, string>;
  skipped: string[];
} {
  const nameOf = (key: ColumnKey): string | undefined => names[columns.get(key) ?? -1];
  const used = new Set(columns.values());
  return {
    choices: withoutBlanks({
      textTier: nameOf('text'),
      morphTier: nameOf('morph'),
      glossTier: nameOf('gloss'),
      posTier: nameOf('pos'),
      translationTier: nameOf('translation'),
    }),
    skipped: names.flatMap((name, i) =>
      used.has(i) ? [] : name.replace(/^(column )?/, 'column '),
    ),
  };
}
