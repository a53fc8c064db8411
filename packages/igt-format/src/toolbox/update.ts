import { formatGloss, GAP } from '../leipzig.js';
import type { Edit } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import { cellsOf, reglossed, type Cell, type CellStyle } from '../shared/cells.js';
import { assertSameWordCount, sameAnalysis, sameSegmentation } from '../shared/changes.js';
import { guessNote, isGuessText } from '../shared/guess-notes.js';
import { cellsUnderMorphs, textsOf } from './alignment.js';
import { cut, place, UNITS, type ColumnUnit } from './columns.js';
import { tokensOf, type Field } from './fields.js';
import { layOut, type GridWord } from './grid.js';
import { GUESS_MARKER, type Markers } from './markers.js';
import type { BundleWord, ReadBundle, ReadRecord } from './read.js';
import { lineIn } from './records.js';

export interface FileStyle extends CellStyle {
  markers: Markers;
  unit: ColumnUnit;
  lineBreak: string;
}

interface Revision extends BundleWord {
  revised: Cell[];
  isResegmented: boolean;
}

/** A line to be laid out again, or added. */
interface Row {
  marker: string;
  field?: Field;
  isWordRow: boolean;
  cells: (word: Revision, index: number) => string[];
}

const unspaced = (text: string, joiner: string): string => text.replace(/\s+/g, joiner);

function revise(own: BundleWord, after: Word, read: ReadBundle, style: FileStyle): Revision {
  const withGlosses = (glosses: (string | undefined)[]): Revision => {
    const revised = own.cells.map((cell, i) =>
      glosses[i] === cell.gloss ? cell : { ...cell, gloss: glosses[i] ?? GAP },
    );
    return { ...own, revised, isResegmented: false };
  };
  if (sameAnalysis(own.word, after)) return withGlosses(own.cells.map(({ gloss }) => gloss));
  if (!read.isSegmented) return withGlosses([formatGloss(after)]);
  if (sameSegmentation(own.word, after) && after.gloss === undefined) {
    return withGlosses(reglossed(own.cells, after.morphs, style));
  }
  const cells = cellsOf(after, style).map((cell) => ({ ...cell, form: unspaced(cell.form, '_') }));
  return { ...own, revised: cells.length > 0 ? cells : [{ form: GAP }], isResegmented: true };
}

/** Keeps what another line, such as a second gloss language, has for a re-segmented word. */
function carriedOver(old: string[], { cells, revised }: Revision): string[] {
  if (old.length === revised.length) return old;
  const unused = new Set(old.keys());
  const kept = revised.map(({ form }) => {
    const i = [...unused].find((index) => cells[index].form === form);
    return i !== undefined && unused.delete(i) ? old[i] : '';
  });
  const rest = [...unused].map((i) => old[i]).filter((text) => text !== GAP);
  const free = Math.max(0, kept.indexOf(''));
  kept[free] = [kept[free], ...rest].join('').replace(/\s+/g, '.');
  return kept;
}

function morphRow(
  field: Field | undefined,
  marker: string,
  old: string[] | undefined,
  markers: Markers,
): Row {
  const cells = (word: Revision): string[] => {
    const own = word.share.map((i) => old?.[i] ?? '');
    if (!word.isResegmented) return own.map((text) => text || (field ? '' : GAP));
    const isPos = marker === markers.partOfSpeech;
    const isFresh = word.word.morphs.length === 0 || (isPos && word.word.origin === 'model');
    const kept = isFresh ? [] : carriedOver(own, word);
    return word.revised.map((cell, i) => kept[i] || (isPos && cell.partOfSpeech) || GAP);
  };
  return { marker, field, isWordRow: false, cells };
}

function rowsOf(read: ReadBundle, words: Revision[], { markers }: FileStyle): Row[] {
  const { bundle, anchor, isSegmented } = read;
  const rows: Row[] = [];
  const own = (marker: string, cells: Row['cells']): void => {
    rows.push({ marker, field: lineIn(bundle, marker), isWordRow: false, cells });
  };
  const isDetached = isSegmented && textsOf(bundle.words.value).length !== words.length;
  if (!isDetached && markers.words !== markers.morph) {
    rows.push({
      marker: markers.words,
      field: bundle.words,
      isWordRow: true,
      cells: ({ word }) => [word.form],
    });
  }
  if (isSegmented) own(markers.morph, ({ revised }) => revised.map(({ form }) => form));
  const hadGlosses = Boolean(lineIn(bundle, markers.gloss)?.value.trim());
  if (hadGlosses || words.some(({ revised }) => revised.some(({ gloss }) => gloss))) {
    own(markers.gloss, ({ revised, isResegmented }) =>
      revised.map(({ gloss }) => gloss || (isResegmented || !hadGlosses ? GAP : '')),
    );
  }
  const laidOut = new Set([
    markers.words,
    markers.morph,
    markers.gloss,
    markers.translation,
    GUESS_MARKER,
  ]);
  for (const field of [...(bundle.above ? [bundle.above] : []), ...bundle.below]) {
    const { marker, value } = field;
    if (laidOut.has(marker)) continue;
    laidOut.add(marker);
    if (markers.underMorphs.has(marker)) {
      const old = cellsUnderMorphs(anchor, value);
      const isWanted = value.trim() !== '' || marker === markers.partOfSpeech;
      if (old && isWanted) rows.push(morphRow(field, marker, old, markers));
      continue;
    }
    const tokens = textsOf(value);
    const cuts = UNITS.map((unit) => cut(bundle.words.value, value, unit));
    const isAligned = cuts.some((cells) => cells?.every((cell) => cell.length === 1));
    if (isAligned && !isDetached)
      rows.push({ marker, field, isWordRow: true, cells: (_, i) => [tokens[i]] });
  }
  const { partOfSpeech } = markers;
  const isNew =
    anchor.trim() === '' && words.some(({ revised }) => revised.some((cell) => cell.partOfSpeech));
  if (partOfSpeech && isNew && !laidOut.has(partOfSpeech)) {
    rows.push(morphRow(undefined, partOfSpeech, undefined, markers));
  }
  return rows;
}

const gapsBetween = (columns: number[]): number[] =>
  columns.map((column, i) => (columns[i + 1] ?? column) - column);

/** In a bundle that has drifted, new glosses take the place of old ones and nothing else moves. */
function swapGlosses(
  read: ReadBundle,
  words: Revision[],
  { markers }: FileStyle,
): Edit | undefined {
  const field = lineIn(read.bundle, markers.gloss);
  if (!field || words.some((word) => word.isResegmented)) return undefined;
  const tokens = tokensOf(field.value);
  const [cells, revised] = [
    words.flatMap((word) => word.cells),
    words.flatMap((word) => word.revised),
  ];
  if (tokens.length !== cells.length || tokens.some(({ text }, i) => text !== cells[i].gloss))
    return undefined;
  const inColumns = UNITS.some((unit) =>
    cut(read.anchor, field.value, unit)?.every((cell) => cell.length === 1),
  );
  if (
    inColumns &&
    read.bundle.below.every(
      ({ marker, value }) =>
        !markers.underMorphs.has(marker) || cellsUnderMorphs(read.anchor, value),
    )
  ) {
    return undefined;
  }
  let i = 0;
  const text = field.value.replace(/[^ \t]+/g, () => unspaced(revised[i++].gloss ?? GAP, '.'));
  return { start: field.start, end: field.end, text: ` ${text}` };
}

function bundleEdits(read: ReadBundle, words: Revision[], style: FileStyle): Edit[] {
  const swap = swapGlosses(read, words, style);
  if (swap) return [swap];
  const rows = rowsOf(read, words, style);
  const inColumns = cut(read.bundle.words.value, read.anchor, style.unit) !== undefined;
  const widthsOf = (value: string): number[] =>
    inColumns ? gapsBetween(place(value, style.unit).map(({ column }) => column)) : [];
  const [wordWidths, morphWidths] = [widthsOf(read.bundle.words.value), widthsOf(read.anchor)];
  const grid = words.map((word, w): GridWord => ({
    rows: rows.map((row) => row.cells(word, w)),
    width: wordWidths[w],
    morphWidths: word.isResegmented ? [] : word.share.slice(0, -1).map((i) => morphWidths[i] ?? 0),
  }));
  const lines = layOut(
    grid,
    rows.map((row) => row.isWordRow),
    style.unit,
  );
  let previousEnd = read.bundle.words.end;
  return rows.flatMap(({ marker, field }, r): Edit[] => {
    if (!field) {
      return [
        { start: previousEnd, end: previousEnd, text: `${style.lineBreak}\\${marker} ${lines[r]}` },
      ];
    }
    previousEnd = Math.max(previousEnd, field.end);
    if (lines[r] === field.value.trimEnd()) return [];
    return [{ start: field.start, end: field.end, text: ` ${lines[r]}` }];
  });
}

function noteEdits(
  { record, sentence }: ReadRecord,
  words: Word[],
  { markers, lineBreak }: FileStyle,
): Edit[] {
  const note = guessNote({ words });
  if (note === guessNote(sentence)) return [];
  const removals = record.fields.flatMap((field, i) =>
    field.marker === GUESS_MARKER && isGuessText(field.value)
      ? { start: record.fields[i - 1].end, end: field.end, text: '' }
      : [],
  );
  const last = record.bundles[record.bundles.length - 1];
  const aligned = last.below.findLast(
    ({ marker }) =>
      marker === markers.morph || marker === markers.gloss || markers.underMorphs.has(marker),
  );
  const { end } = aligned ?? last.words;
  return note
    ? [...removals, { start: end, end, text: `${lineBreak}\\${GUESS_MARKER} ${note}` }]
    : removals;
}

export function recordEdits(read: ReadRecord, sentence: Sentence, style: FileStyle): Edit[] {
  assertSameWordCount(read.sentence, sentence);
  const written: Word[] = [];
  const edits = read.bundles.flatMap((bundle) => {
    const words = bundle.words.map((own) => {
      const given = sentence.words[written.length];
      const after = own.isLocked && !sameAnalysis(own.word, given) ? own.word : given;
      written.push(after);
      return revise(own, after, bundle, style);
    });
    const isChanged = words.some(
      ({ cells, revised }) =>
        cells.length !== revised.length || cells.some((cell, i) => cell !== revised[i]),
    );
    return isChanged ? bundleEdits(bundle, words, style) : [];
  });
  return [...edits, ...noteEdits(read, written, style)];
}
