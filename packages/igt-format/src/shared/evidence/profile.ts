// What a line holds, judged from its values alone.
import { isPunctuation } from '../../labels.js';
import { GAP } from '../../leipzig.js';

/** For each sampled sentence, a line's cells: its tokens, list items or annotations. */
export type Cells = readonly (readonly string[])[];

/** Shares run from 0 to 1. */
export interface Profile {
  /** The number of sentences that have the line. */
  filled: number;
  /** The mean number of words in those. */
  length: number;
  /** The number of different values, once words are cut at their boundaries. */
  types: number;
  /** The share of values that look like grammatical labels. */
  labels: number;
  /** The share that are names of word classes. */
  categories: number;
  /** The share that have a digit and no letter. */
  numbers: number;
  /** The share of words with a boundary mark. */
  marks: number;
  /** The share of words with one at an edge, as affixes have in cells of their own. */
  affixes: number;
  /** The share of words that are English function words. */
  english: number;
  /** The share of sentences that are punctuated as prose. */
  sentences: number;
  hasGaps: boolean;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const LABELS = setOf(`sg pl du pst prs fut nom acc gen dat loc erg abs abl neg pfv ipfv caus poss
  def indef refl recp subj obj imp inf ptcp nmlz foc dem cop prog appl`);
const CATEGORIES =
  setOf(`n v a adj adv pr pro pron prn npr pn prop propn nprop noun verb vt vi vtr vintr
  sfx pfx suf suff pref suffix prefix affix aff infl clitic cl prep post postp pp adp conj cconj
  sconj conn part prt ptc ptcl particle det dem num quant interj intj aux cop ideo pronoun adjective
  adverb root stem`);
const ENGLISH = setOf(`the of and that is was are were he she it they you we his her their with
  for this have has had not will there what from him them my your at be`);

const LABEL = /\p{Lu}{2}|^\d\p{L}|^[123]$|[\p{L}\d][._:][\p{L}\d]/u;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const INFIX = /<([^<>]+)>([^-=~<]*)/g;
const BOUNDARIES = /[-=~<>‐‑–]+/;

export const isValue = (text: string): boolean =>
  text === GAP || /^\?+$/.test(text) || (text !== '' && !isPunctuation(text));

/** An infix is one piece, and its host one more. */
export function piecesOf(cell: string): string[] {
  const linear = cell.includes('<') ? cell.replace(INFIX, '$2-$1') : cell;
  return linear.split(BOUNDARIES).filter(isValue);
}

function shareOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function profileOf(cells: Cells): Profile {
  const texts = cells.map((own) => own.join(' ').trim()).filter(Boolean);
  const tokens = texts.flatMap((text) => text.split(/\s+/));
  const words = tokens.filter((token) => !isPunctuation(token));
  const pieces = words.flatMap(piecesOf).filter((piece) => !isPunctuation(piece));
  // Some texts are typed in capitals throughout.
  const isShouted =
    shareOf(pieces, (piece) => /\p{Ll}/u.test(piece)) === 0 &&
    shareOf(pieces, (piece) => /^[\p{L}\p{M}]{4}/u.test(piece)) > 0.6;
  return {
    filled: texts.length,
    length:
      (words.length + (texts.join('').match(UNSPACED)?.length ?? 0) / 2) / (texts.length || 1),
    types: new Set(pieces).size,
    labels: isShouted ? 0 : shareOf(pieces, (piece) => LABEL.test(piece) || LABELS.has(piece)),
    categories: shareOf(pieces, (piece) => CATEGORIES.has(piece.toLowerCase().split(/[.:(>]/)[0])),
    numbers: shareOf(pieces, (piece) => !/\p{L}/u.test(piece)),
    marks: shareOf(words, (word) => BOUNDARIES.test(word)),
    affixes: shareOf(tokens, (token) => /^[-=]|[-=]$/.test(token)),
    english: shareOf(words, (word) => ENGLISH.has(word.toLowerCase().replace(/^\W+|\W$/g, ''))),
    sentences: shareOf(texts, (text) => /^[\p{Lu}‘“"'`«¿¡].*[.?!’”"'»]$/su.test(text)),
    hasGaps: tokens.includes(GAP),
  };
}
