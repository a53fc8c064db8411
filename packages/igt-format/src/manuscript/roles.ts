import { GAP } from '../leipzig.js';
import { UNKNOWN_GLOSS } from '../model.js';
import {
  countLabels,
  countMarks,
  countShared,
  isAllGaps,
  isPartsOfSpeech,
  likeness,
  spells,
} from './evidence.js';

/** Which of an example's aligned rows holds what, counting from 0. */
export interface Roles {
  /** The words as they are written, where those have a row of their own. */
  text?: number;
  segmentation?: number;
  gloss?: number;
  partsOfSpeech?: number;
}

export const USUAL_ROLES: Roles = { text: 0, segmentation: 1, gloss: 2 };

const isGap = (cell: string): boolean => cell === GAP || cell === UNKNOWN_GLOSS;

export function chooseRoles(rows: readonly (readonly string[])[], translation = ''): Roles {
  if (rows.length === 1) return { text: 0 };
  const lines = rows.map((cells) => cells.join(' '));
  const marks = lines.map(countMarks);
  if (rows.length === 2) {
    const isSegmented =
      marks[1] > marks[0] && countLabels(lines[1]) === 0 && likeness(lines[0], lines[1]) > 0.75;
    return isSegmented ? { text: 0, segmentation: 1 } : { segmentation: 0, gloss: 1 };
  }
  const last = rows.length - 1;
  const repeatsWords = (row: number): boolean =>
    row < last && (isAllGaps(rows[row]) || spells(lines[0], lines[row]));
  const isOwnOrGap = (cell: string, i: number): boolean =>
    isGap(cell) || cell === '' || spells(rows[0].at(i) ?? '', cell);
  if (rows.length === 3 && rows[1].some(isGap) && rows[1].every(isOwnOrGap)) return USUAL_ROLES;
  if (rows.length === 3 && repeatsWords(1) && (marks[1] >= marks[0] || rows[1].includes(GAP)))
    return USUAL_ROLES;
  const below = [...rows.keys()].filter((row) => row > 0 && !repeatsWords(row));
  const partsOfSpeech =
    below.length > 1 ? below.findLast((row) => isPartsOfSpeech(lines[row])) : undefined;
  const glossiness = (row: number): number =>
    countLabels(lines[row]) + countShared(lines[row], translation);
  const gloss = below
    .filter((row) => row !== partsOfSpeech)
    .reduce((best, row) => (glossiness(row) >= glossiness(best) ? row : best));
  const segmentation = [...rows.keys()]
    .filter((row) => row < gloss && row !== partsOfSpeech)
    .reduce((best, row) =>
      Math.abs(marks[row] - marks[gloss]) <= Math.abs(marks[best] - marks[gloss]) ||
      (repeatsWords(row) && marks[row] >= marks[best])
        ? row
        : best,
    );
  return { text: segmentation > 0 ? 0 : undefined, segmentation, gloss, partsOfSpeech };
}
