// A table with a post or utterance on each row.
import type { CellEdit } from '@glosskit/igt-format/csv';
import {
  LAYERS,
  OUTSIDE,
  SPAN_LAYERS,
  type Layer,
  type Sentence,
  type Token,
} from '../../model.js';
import { assertTokenCount, tokenize } from '../../tokenize.js';
import {
  assertFitsInMemory,
  assertSameTokens,
  labelsFrom,
  laidOver,
  shownLabel,
  withFields,
  type Labelled,
} from '../labels.js';
import { applyNote, isNote, noteOf } from '../marks.js';
import { fieldsOf, GridEditor, placeOf, type OwnColumn } from './editor.js';
import { cellAt, type GridRow, type Layout } from './layout.js';

/** The languages go with their words, as in `Che/gn aha/gn`. The spans follow in the same order. */
const COLUMNS: Record<Layer | 'note', OwnColumn> = {
  language: { heading: 'token_languages' },
  entity: { heading: 'token_entities' },
  codeClass: { heading: 'token_code_classes' },
  note: { heading: 'token_guesses' },
};
/** How many labelled words to pass over in looking for a word of a text that was edited. */
const LOOKAHEAD = 8;

const split = (cell: string): string[] => cell.match(/\S+/g) ?? [];

function labelledWords(cellOf: (layer: Layer) => string, line: number): Labelled[] {
  const spans = { entity: split(cellOf('entity')), codeClass: split(cellOf('codeClass')) };
  return split(cellOf('language')).map((pair, at) => {
    const slash = pair.lastIndexOf('/');
    const [form, language] = slash > 0 ? [pair.slice(0, slash), pair.slice(slash + 1)] : [pair, ''];
    const labelOf = (layer: Layer) =>
      layer === 'language' ? language : spans[layer].at(at)?.replace(/^O$/, '');
    return { form, ...labelsFrom(labelOf, line) };
  });
}

/** Where the text was edited after it was tagged, the words that are left keep their labels. */
function carriedOver(text: string, words: readonly Labelled[], line: number): Token[] {
  let next = 0;
  return tokenize(text, line).tokens.map((token) => {
    const ahead = words.slice(next, next + LOOKAHEAD);
    const found = ahead.findIndex(({ form }) => form.normalize() === token.form.normalize());
    if (found < 0) return token;
    next += found + 1;
    return { ...ahead[found], ...token };
  });
}

function sentencesOf(rows: readonly GridRow[], layout: Layout): [row: number, Sentence][] {
  const places = Object.values(COLUMNS).map((column) => placeOf(layout, column));
  const [language, entity, codeClass, note] = places;
  const layers = { language, entity, codeClass };
  let count = 0;
  return rows.flatMap((row, at): [number, Sentence][] => {
    if (at <= layout.header) return [];
    const { line } = row;
    const text = cellAt(row, layout.text);
    const words = labelledWords((layer) => cellAt(row, layers[layer]), line);
    const tokens = laidOver(text, words) ?? carriedOver(text, words, line);
    assertTokenCount(tokens.length, line);
    assertFitsInMemory((count += tokens.length));
    applyNote(tokens, cellAt(row, note));
    const fields = fieldsOf(row, layout, [layout.text, ...places]);
    return tokens.length > 0 ? [[at, withFields({ text, tokens, line }, fields)]] : [];
  });
}

function cellOf({ tokens }: Sentence, layer: Layer): string {
  const labels = tokens.map((token) => shownLabel(token, layer));
  if (!labels.some(Boolean)) return '';
  if (layer !== 'language') return labels.map((label) => label || OUTSIDE).join(' ');
  return tokens.map(({ form }, at) => `${form}/${labels[at]}`).join(' ');
}

export const sentenceRows = {
  read: (rows: readonly GridRow[], layout: Layout): Sentence[] =>
    sentencesOf(rows, layout).map(([, sentence]) => sentence),

  edits(rows: readonly GridRow[], layout: Layout, sentences: readonly Sentence[]): CellEdit[] {
    const read = sentencesOf(rows, layout);
    assertSameTokens(
      read.map(([, { tokens }]) => tokens.length),
      sentences,
    );
    const editor = new GridEditor(rows, layout, Object.values(COLUMNS));
    for (const layer of LAYERS)
      editor.fill(
        COLUMNS[layer],
        read.map(([row], at) => [row, cellOf(sentences[at], layer)]),
      );
    const notes = read.map(([row], at) => [row, noteOf(sentences[at].tokens)] as const);
    editor.fill(
      COLUMNS.note,
      notes.filter(([row]) => isNote(editor.get(row, COLUMNS.note))),
    );
    return editor.edits;
  },

  /** The headings of a new table's own columns, and their cells for each sentence. */
  create(sentences: readonly Sentence[]): { headings: string[]; rows: string[][][] } {
    const spans = SPAN_LAYERS.filter((layer) => sentences.some((each) => cellOf(each, layer)));
    const layers = ['language' as const, ...spans];
    return {
      headings: ['text', ...layers.map((layer) => COLUMNS[layer].heading), COLUMNS.note.heading],
      rows: sentences.map((each) => [
        [each.text, ...layers.map((layer) => cellOf(each, layer)), noteOf(each.tokens)],
      ]),
    };
  },
};
