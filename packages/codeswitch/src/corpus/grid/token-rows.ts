// A table with a token on each row, which is how people correct labels.
import type { CellEdit } from '@glosskit/igt-format/csv';
import { LAYERS, SPAN_LAYERS, type Layer, type Sentence } from '../../model.js';
import { LANGUAGE_HEADINGS, placesOf, SENTENCE_HEADINGS, TEXT_HEADINGS } from '../headings.js';
import {
  assertSameTokens,
  joinTokens,
  labelsFrom,
  labelsInTag,
  shownLabel,
  withFields,
} from '../labels.js';
import { applyMark, isMark, markOf } from '../marks.js';
import { fieldsOf, GridEditor, placeOf, type OwnColumn } from './editor.js';
import { cellAt, type GridRow, type Layout } from './layout.js';

const COLUMNS: Record<Layer | 'mark', OwnColumn> = {
  language: { heading: 'language', known: LANGUAGE_HEADINGS },
  entity: { heading: 'entity' },
  codeClass: { heading: 'code_class' },
  mark: { heading: 'language_guess' },
};

/** The places of each sentence's rows. One ends at a row with no token, or where its label changes. */
function groupsOf(rows: readonly GridRow[], layout: Layout): number[][] {
  const column = placesOf(layout.headings, [...SENTENCE_HEADINGS, ...TEXT_HEADINGS]).at(0) ?? -1;
  const groups: number[][] = [[]];
  let label = '';
  for (let at = layout.header + 1; at < rows.length; at++) {
    const own = cellAt(rows[at], column).trim() || label;
    const hasToken = cellAt(rows[at], layout.text).trim() !== '';
    // A label that goes on past an emptied row says that the sentence does too.
    if (own !== label || (!hasToken && column < 0)) groups.push([]);
    if (hasToken) groups[groups.length - 1].push(at);
    label = own;
  }
  return groups.filter((group) => group.length > 0);
}

/** Spreadsheets capitalise what is typed, so `Es` in a column that also has `es` is that label. */
function inUsualCase(rows: readonly GridRow[], column: number): (row: GridRow) => string {
  const labels = new Set(rows.map((row) => cellAt(row, column).trim()));
  return (row) => {
    const label = cellAt(row, column).trim();
    return labels.has(label.toLowerCase()) ? label.toLowerCase() : label;
  };
}

function read(rows: readonly GridRow[], layout: Layout): Sentence[] {
  const places = Object.values(COLUMNS).map((column) => placeOf(layout, column));
  const [language, entity, codeClass, mark] = places;
  const tagOf = inUsualCase(rows, language);
  const spans = { language: -1, entity, codeClass };
  return groupsOf(rows, layout).map((group) => {
    const parts = group.map((at) => ({
      form: cellAt(rows[at], layout.text).trim(),
      ...labelsInTag(tagOf(rows[at])),
      ...labelsFrom((layer) => cellAt(rows[at], spans[layer]), rows[at].line),
    }));
    const sentence = joinTokens(parts, rows[group[0]].line);
    sentence.tokens.forEach((token, at) => applyMark(token, cellAt(rows[group[at]], mark)));
    return withFields(sentence, fieldsOf(rows[group[0]], layout, [layout.text, ...places]));
  });
}

export const tokenRows = {
  read,

  edits(rows: readonly GridRow[], layout: Layout, sentences: readonly Sentence[]): CellEdit[] {
    const groups = groupsOf(rows, layout);
    assertSameTokens(
      groups.map(({ length }) => length),
      sentences,
    );
    const before = read(rows, layout).flatMap(({ tokens }) => tokens);
    const [places, tokens] = [groups.flat(), sentences.flatMap((sentence) => sentence.tokens)];
    const editor = new GridEditor(rows, layout, Object.values(COLUMNS));
    // A row whose labels stand keeps its own spelling of them.
    const changed = places.flatMap((_, at) =>
      LAYERS.every((layer) => shownLabel(tokens[at], layer) === shownLabel(before[at], layer)) &&
      (editor.get(places[at], COLUMNS.mark) === '' || before[at].guess)
        ? []
        : at,
    );
    for (const layer of LAYERS)
      editor.fill(
        COLUMNS[layer],
        changed.map((at) => [places[at], shownLabel(tokens[at], layer)]),
      );
    const isFree = (cell: string): boolean => cell === '' || isMark(cell);
    const marks = places.map((row, at) => [row, markOf(tokens[at])] as const);
    editor.fill(
      COLUMNS.mark,
      marks.filter(([row]) => isFree(editor.get(row, COLUMNS.mark).trim())),
    );
    return editor.edits;
  },

  /** The headings of a new table's own columns, and their rows for each sentence. */
  create(sentences: readonly Sentence[]): { headings: string[]; rows: string[][][] } {
    const isUsed = (layer: Layer) =>
      sentences.some(({ tokens }) => tokens.some((token) => shownLabel(token, layer)));
    const layers = ['language' as const, ...SPAN_LAYERS.filter(isUsed)];
    return {
      headings: [
        'sentence',
        'token',
        ...layers.map((layer) => COLUMNS[layer].heading),
        COLUMNS.mark.heading,
      ],
      rows: sentences.map(({ tokens }, index) =>
        tokens.map((token) => [
          String(index + 1),
          token.form,
          ...layers.map((layer) => shownLabel(token, layer)),
          markOf(token),
        ]),
      ),
    };
  },
};
