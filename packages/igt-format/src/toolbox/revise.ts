// Works out the new lines of a bundle whose words have changed.
import { GAP } from '../leipzig.js';
import type { Word } from '../model.js';
import { sameWord } from '../shared/same-word.js';
import { readBundle, type KnownClasses, type ReadBundle } from './bundle.js';
import type { ColumnUnit } from './columns.js';
import type { Markers } from './markers.js';
import type { Bundle } from './records.js';
import { isInColumns, laidOut, sameCells, spliced, type Rewritten } from './rewrite.js';
import {
  isUndivided,
  isVacant,
  isWordRow,
  stackOf,
  type RowKey,
  type Stack,
  type WordStyle,
} from './words.js';

export interface FileStyle extends WordStyle {
  markers: Markers;
  /** The name of every line that a bundle may have or gain, in the order in which they stand. */
  names: ReadonlyMap<RowKey, string>;
  known: KnownClasses;
  unit: ColumnUnit;
  lineBreak: string;
}

/** What stands for a word with no analysis, in the order in which they are tried. */
const PLACEHOLDERS = ['none at the end', 'one a word', 'one a morph'] as const;
type Placeholders = (typeof PLACEHOLDERS)[number];

function fitPlaceholders(read: ReadBundle, stacks: readonly Stack[], kind: Placeholders): void {
  const fill = (w: number, count: number): void => {
    for (const key of stacks[w].keys())
      if (!isWordRow(key)) stacks[w].set(key, Array<string>(count).fill(GAP));
  };
  const isEmpty = (stack: Stack): boolean =>
    [...stack].every(([key, cells]) => isWordRow(key) || cells.every((cell) => cell === GAP));
  const isRemoved = (w: number): boolean =>
    isEmpty(stacks[w]) && read.words[w].word.morphs.length > 0;
  const last = stacks.findLastIndex((stack) => !isEmpty(stack));
  const places = [...stacks.keys()];
  if (kind === 'none at the end') {
    const end = places.slice(last + 1);
    if (!read.isDetached && end.some(isRemoved)) for (const w of end) fill(w, 0);
    return;
  }
  for (const w of places) {
    if (kind === 'one a morph' && isRemoved(w)) fill(w, read.words[w].slots.length);
    else if (w < last && stacks[w].get('morph')?.length === 0) fill(w, 1);
  }
}

/** The lines that the bundle needs for these words, and each word's cells on them. */
function revise(
  read: ReadBundle,
  words: readonly Word[],
  style: FileStyle,
  placeholders: Placeholders,
): { keys: RowKey[]; stacks: Stack[] } {
  const { markers } = style;
  const isDivided = (word: Word, w: number): boolean =>
    !isUndivided(word) && !sameWord(word, read.words[w].word);
  const hasGlossedWords =
    read.rows.has('gloss') || (markers.rows.has('gloss') && !markers.rows.has('morph'));
  const needsMorphs = read.rows.has('morph') || !hasGlossedWords || words.some(isDivided);
  const possible = [...style.names.keys()].filter(
    (key) =>
      !read.unread.includes(key) &&
      (key === 'morph' ? needsMorphs : !(read.isDetached && isWordRow(key))),
  );
  const stacks = words.map((word, w) => stackOf(word, possible, style, read.words[w]));
  fitPlaceholders(read, stacks, placeholders);
  const isNeeded = (key: RowKey): boolean =>
    key === 'words' ||
    stacks.some((stack) => !stack.get(key)?.every(isVacant)) ||
    (key === 'morph' &&
      words.some(({ morphs, gloss }) => morphs.length > 0 || gloss !== undefined)) ||
    (read.rows.has(key) &&
      stacks.every((stack, w) => sameCells(stack.get(key), read.words[w].stack.get(key))));
  return { keys: possible.filter(isNeeded), stacks };
}

/** The first way of writing the cells that reads back as meant, and the words that it gives. */
export function rewrite(
  bundle: Bundle,
  read: ReadBundle,
  words: readonly Word[],
  style: FileStyle,
  attempt = 0,
): { values: Rewritten; words: Word[] } | undefined {
  const { keys, stacks } = revise(read, words, style, PLACEHOLDERS[attempt]);
  const isSame = (other: ReadBundle): boolean =>
    other.words.length === stacks.length &&
    other.unread.length === read.unread.length &&
    other.words.every(({ stack }, w) =>
      keys.every((key) => {
        const [meant = [], found = []] = [stacks[w].get(key), stack.get(key)];
        return meant.join('\n').trimEnd() === found.join('\n').trimEnd();
      }),
    );
  const kept = [...read.rows.keys()].filter(
    (key) => read.unread.includes(key) || (read.isDetached && key === 'words'),
  );
  const isUnchanged = isSame(read) && keys.length + kept.length === read.rows.size;
  if (isUnchanged) return { values: new Map(), words: read.words.map(({ word }) => word) };
  if (read.unread.includes('gloss')) return undefined;

  const own = new Set([...bundle.lines.values()].flat());
  const others = bundle.fields.filter(
    (field) => !own.has(field) && field.marker !== style.markers.translation,
  );
  const ways = [
    () => laidOut(read, stacks, keys, others, style.unit),
    () => spliced(read, stacks, keys),
  ];
  if (own.size > bundle.lines.size) ways.shift();
  else if (!isInColumns(read)) ways.reverse();
  for (const way of ways) {
    const values = way();
    const lines = [
      ...keys.map((key) => [key, values.get(key) ?? ''] as const),
      ...kept.map((key) => [key, read.rows.get(key)?.value ?? ''] as const),
    ];
    const result = readBundle(lines, style.known);
    if (!isSame(result)) continue;
    for (const key of read.rows.keys())
      if (!values.has(key) && !kept.includes(key)) values.set(key, '');
    return { values, words: result.words.map(({ word }) => word) };
  }
  return attempt + 1 < PLACEHOLDERS.length
    ? rewrite(bundle, read, words, style, attempt + 1)
    : undefined;
}
