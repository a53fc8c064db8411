import { GAP } from '../leipzig.js';
import { oneLine } from '../lines.js';
import type { Sentence, Word } from '../model.js';
import { cellsOf } from '../shared/cells.js';
import { guessNote } from '../shared/guess-notes.js';
import type { ColumnUnit } from './columns.js';
import { layOut, type GridWord } from './grid.js';
import { GUESS_MARKER } from './markers.js';

const WRAP_AT = 80;
const STYLE = { onForms: true, onGlosses: true, compounds: 'own cell' } as const;
const MARKERS = ['tx', 'mb', 'ge', 'ps'];

function gridWord(word: Word): GridWord {
  const cells = cellsOf(word, STYLE);
  const unspaced = (text: string): string => text.replace(/\s+/g, '_') || GAP;
  return {
    rows: [
      [unspaced(word.form)],
      cells.map(({ form }) => unspaced(form)),
      cells.map(({ gloss }) => gloss || GAP),
      cells.map(({ partOfSpeech }) => partOfSpeech || GAP),
    ],
  };
}

function wrap(words: readonly GridWord[]): GridWord[][] {
  const bundles: GridWord[][] = [];
  let used = Infinity;
  for (const word of words) {
    const width = Math.max(...word.rows.map((cells) => cells.join(' ').length)) + 1;
    if (used + width > WRAP_AT) [bundles[bundles.length], used] = [[], 0];
    bundles[bundles.length - 1].push(word);
    used += width;
  }
  return bundles;
}

const field = (marker: string, value?: string): string =>
  value ? `\\${marker} ${oneLine(value)}\n` : '';

function writeRecord(sentence: Sentence, index: number, unit: ColumnUnit): string {
  const bundles = wrap(sentence.words.map(gridWord)).map((words) => {
    const isUsed = (row: number): boolean =>
      row === 0 ||
      words.some(({ rows }) =>
        rows[row].some((cell) => /[^-*]/.test(cell) || (row === 1 && cell !== GAP)),
      );
    const shown = words.map(({ rows }) => ({
      rows: rows.map((cells, row) => (isUsed(row) ? cells : [])),
    }));
    const lines = layOut(shown, [true, false, false, false], unit);
    return lines.map((line, row) => field(MARKERS[row], line)).join('');
  });
  return [
    field('ref', sentence.id || String(index + 1)),
    bundles.join('\n'),
    field(GUESS_MARKER, guessNote(sentence)),
    field('ft', sentence.translation),
    field('nt', sentence.unalignedGloss),
  ].join('');
}

export function writeToolbox(sentences: readonly Sentence[], unit: ColumnUnit): string {
  const records = sentences.map((sentence, i) => writeRecord(sentence, i, unit));
  return ['\\_sh v3.0  400  Text\n', '\\id text\n', ...records].join('\n');
}
