import { GAP } from '../leipzig.js';
import { oneLine, type Edit } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import type { Field } from '../sfm/index.js';
import { assertSameWordCount } from '../shared/changes.js';
import { noteFor } from '../shared/read-back.js';
import { sameWord } from '../shared/same-word.js';
import { readBundle, type KnownClasses, type ReadBundle } from './bundle.js';
import type { ColumnUnit } from './columns.js';
import type { Markers } from './markers.js';
import { isNoteField, type ReadRecord } from './read.js';
import { valueOf, type Bundle } from './records.js';
import { isInColumns, laidOut, sameCells, spliced, type Rewritten } from './rewrite.js';
import { isUndivided, isVacant, isWordRow, stackOf, type RowKey, type Stack, type WordStyle } from './words.js';

export interface FileStyle extends WordStyle {
  markers: Markers;
  /** The name of every line that a bundle may have or gain, in the order in which they stand. */
  names: ReadonlyMap<RowKey, string>;
  known: KnownClasses;
  unit: ColumnUnit;
  lineBreak: string;
}

/** The lines that the bundle needs for these words, and each word's cells on them. */
function revise(read: ReadBundle, words: readonly Word[], style: FileStyle): { keys: RowKey[]; stacks: Stack[] } {
  const { markers } = style;
  const isDivided = (word: Word, w: number): boolean =>
    !isUndivided(word) && !sameWord(word, read.words[w].word);
  const hasGlossedWords = read.rows.has('gloss') || (markers.rows.has('gloss') && !markers.rows.has('morph'));
  const needsMorphs = read.rows.has('morph') || !hasGlossedWords || words.some(isDivided);
  const possible = [...style.names.keys()].filter(
    (key) => !read.unread.includes(key) && (key === 'morph' ? needsMorphs : !(read.isDetached && isWordRow(key))),
  );
  const stacks = words.map((word, w) => stackOf(word, possible, style, read.words[w]));
  const morphKeys = possible.filter((key) => !isWordRow(key));
  // Words at the end that have lost their analysis need no placeholder.
  for (let w = words.length - 1; w >= 0 && words[w].morphs.length === 0 && !read.isDetached; w--) {
    if (!morphKeys.every((key) => stacks[w].get(key)?.every((cell) => cell === GAP))) break;
    if (read.words[w].word.morphs.length > 0) for (const key of morphKeys) stacks[w].set(key, []);
    else if (stacks[w].get('morph')?.length) break;
  }
  const isNeeded = (key: RowKey): boolean =>
    key === 'words' ||
    stacks.some((stack) => !stack.get(key)?.every(isVacant)) ||
    (key === 'morph' && words.some(({ morphs, gloss }) => morphs.length > 0 || gloss !== undefined)) ||
    (read.rows.has(key) && stacks.every((stack, w) => sameCells(stack.get(key), read.words[w].stack.get(key))));
  return { keys: possible.filter(isNeeded), stacks };
}

/** The first way of writing the cells that reads back as meant, and the words that it gives. */
function rewrite(
  bundle: Bundle,
  read: ReadBundle,
  words: readonly Word[],
  style: FileStyle,
): { values: Rewritten; words: Word[] } | undefined {
  const { keys, stacks } = revise(read, words, style);
  const isSame = (other: ReadBundle): boolean =>
    other.words.length === stacks.length &&
    other.unread.length === read.unread.length &&
    other.words.every(({ stack }, w) =>
      keys.every((key) => {
        const [meant = [], found = []] = [stacks[w].get(key), stack.get(key)];
        return meant.join('\n').trimEnd() === found.join('\n').trimEnd();
      }),
    );
  const kept = [...read.rows.keys()].filter((key) => read.unread.includes(key) || (read.isDetached && key === 'words'));
  const isUnchanged = isSame(read) && keys.length + kept.length === read.rows.size;
  if (isUnchanged) return { values: new Map(), words: read.words.map(({ word }) => word) };
  if (read.unread.includes('gloss')) return undefined;

  const own = new Set([...bundle.lines.values()].flat());
  const others = bundle.fields.filter((field) => !own.has(field) && field.marker !== style.markers.translation);
  const ways = [() => laidOut(read, stacks, keys, others, style.unit), () => spliced(read, stacks, keys)];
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
    for (const key of read.rows.keys()) if (!values.has(key) && !kept.includes(key)) values.set(key, '');
    return { values, words: result.words.map(({ word }) => word) };
  }
  return undefined;
}

/** Edits one record's fields. */
class FieldEditor {
  readonly edits: Edit[] = [];

  constructor(
    private readonly source: string,
    private readonly lineBreak: string,
  ) {}

  set(field: Field, value: string): void {
    if (value.trimEnd() !== field.value.trimEnd())
      this.edits.push({ start: field.start, end: field.end, text: ` ${value}` });
  }

  addAfter({ end }: Field, name: string, value: string): void {
    this.edits.push({ start: end, end, text: `${this.lineBreak}\\${name} ${value}` });
  }

  /** Takes the line break before the field with it. */
  remove({ start, end }: Field): void {
    let from = start;
    while (from > 0 && !/[\r\n]/.test(this.source[from])) from--;
    if (this.source[from] === '\n' && this.source[from - 1] === '\r') from--;
    this.edits.push({ start: from, end, text: '' });
  }
}

function writeLines(editor: FieldEditor, bundle: Bundle, values: Rewritten, { names }: FileStyle): void {
  let previous = bundle.fields[0];
  for (const [key, name] of names) {
    const [fields, value] = [bundle.lines.get(key), values.get(key)];
    if (value && !fields) editor.addAfter(previous, name, value);
    if (value !== undefined && fields && value !== valueOf(fields)) {
      const parts = value.split('\n');
      fields.forEach((field, i) => (parts[i]?.trim() ? editor.set(field, parts[i]) : editor.remove(field)));
    }
    for (const field of fields ?? []) if (field.end > previous.end) previous = field;
  }
  for (const [field, value] of values) if (typeof field !== 'string') editor.set(field, value);
}

/** The edits that make a record hold `sentence`, or `undefined` if its lines cannot take them. */
export function recordEdits(
  source: string,
  { record, bundles, sentence: before }: ReadRecord,
  sentence: Sentence,
  style: FileStyle,
): Edit[] | undefined {
  assertSameWordCount(before, sentence);
  const { markers } = style;
  const editor = new FieldEditor(source, style.lineBreak);
  const written: Word[] = [];
  let isChanged = !before.synthetic !== !sentence.synthetic;
  for (const [i, read] of bundles.entries()) {
    const words = sentence.words.slice(written.length, written.length + read.words.length);
    const isSame = words.every((word, w) => sameWord(word, read.words[w].word));
    const result = isSame ? { words, values: undefined } : rewrite(record.bundles[i], read, words, style);
    if (!result) return undefined;
    if (result.values) writeLines(editor, record.bundles[i], result.values, style);
    isChanged ||= !isSame;
    for (const word of result.words) written.push(word);
  }
  const note = isChanged ? noteFor(written, sentence) : '';
  if (isChanged && note !== noteFor(before.words, before)) {
    for (const field of record.fields) if (isNoteField(field, markers)) editor.remove(field);
    const lines = new Set([...(record.bundles.at(-1)?.lines.values() ?? [])].flat());
    const last = record.fields.findLast((field) => lines.has(field)) ?? record.fields[0];
    if (note) editor.addAfter(last, markers.guess, note);
  }
  const translation = sentence.translation === undefined ? undefined : oneLine(sentence.translation);
  if (translation !== undefined && translation !== (before.translation ?? '')) {
    const [first, ...rest] = record.fields.filter(({ marker }) => marker === markers.translation) as (Field | undefined)[];
    const name = markers.uses.get(markers.translation ?? '')?.name ?? 'ft';
    if (first) editor.set(first, translation);
    else editor.addAfter(record.fields[record.fields.length - 1], name, translation);
    for (const field of rest) if (field) editor.remove(field);
  }
  return editor.edits;
}
