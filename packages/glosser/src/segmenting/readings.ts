import { isPunctuation } from '@glosskit/igt-format';
import type { Diacritics } from '../corpus/diacritics.js';
import { fold } from '../corpus/spelling.js';
import { sortDown } from '../engine/sort.js';
import type { Morphology } from './morphology.js';
import type { Link } from './morphotactics.js';
import type { Homographs, Spelling } from './spellings.js';

/** A unit that a piece of a word may spell. */
export interface Reading {
  link: Link;
  piece: string;
  /** P(piece | morph). */
  spelt: number;
  /** It is no morph of a word with letters: a bracket, or a mark that the corpus has only alone. */
  standsApart: boolean;
}

const MOST_READINGS = 6;
/** In a segmentation these enclose morphs, so one that was a morph could not be written. */
const BRACKETS = /^[()[\]]+$/;
const UNCHANGED = 0.8;
const DIACRITIC_CHANGE = 0.03;
/** What a morph counts for that only the dictionary has. */
export const DICTIONARY_COUNT = 0.3;

/** Finds the likeliest units that a piece may stand for. It is good only until the counts change. */
export class Readings {
  /** Marks what this has found. Rows outlive a model, so they must not hold on to it. */
  private readonly name = Symbol();

  constructor(
    private readonly morphology: Morphology,
    private readonly diacritics: Diacritics,
  ) {}

  /** That span of the word is one of the homographs. */
  of(homographs: Homographs, word: string, start: number, end: number): Reading[] {
    const { reader, piece } = homographs;
    if (reader === this.name && isSpan(piece, word, start, end)) return homographs.readings;
    homographs.reader = this.name;
    homographs.piece = word.slice(start, end);
    return (homographs.readings = this.find(homographs.piece, homographs.spellings));
  }

  private find(piece: string, spellings: readonly Spelling[]): Reading[] {
    const { morphology } = this;
    const readings: Reading[] = [];
    const folded = fold(piece);
    const isMark = isPunctuation(piece);
    for (const spelling of spellings) {
      const isExact = spelling.piece === piece;
      if (!isExact && (spelling.folded !== folded || folded === '')) continue;
      const seen = morphology.spellingCount(spelling) + UNCHANGED * spelling.prior;
      const likeness = isExact
        ? 1
        : DIACRITIC_CHANGE * this.diacritics.freedom(spelling.piece, piece);
      const spelt = (likeness * seen) / (morphology.morphCount(spelling) + 1);
      if (spelt === 0) continue;
      for (const unit of morphology.unitsOf(spelling)) {
        const inClass = morphology.inClass(unit);
        if (inClass === 0) continue;
        const known = readings.find((reading) => reading.link.unit === unit);
        if (known) known.spelt += spelt;
        else {
          const standsApart =
            isMark && (BRACKETS.test(piece) || morphology.order.isAlwaysAlone(unit));
          readings.push({ link: morphology.order.link(unit, inClass), piece, spelt, standsApart });
        }
      }
    }
    const weightOf = ({ link, spelt }: Reading): number => spelt * (link.count + DICTIONARY_COUNT);
    sortDown(readings, weightOf).length = Math.min(readings.length, MOST_READINGS);
    return readings;
  }
}

function isSpan(piece: string, word: string, start: number, end: number): boolean {
  if (piece.length !== end - start) return false;
  for (let i = 0; i < piece.length; i++)
    if (piece.charCodeAt(i) !== word.charCodeAt(start + i)) return false;
  return true;
}
