// Features for where a name starts and ends.

import type { KeySink } from '@glosskit/crf';
import { flag, pattern, piece, upTo, type Piece } from './keys.js';
import { LONGEST_LINK, wordAt, type Word } from './words.js';

const MOST_LINKS = 2;
const LONGEST_ABBREVIATED = 8;

/** A run of capitals, which short words may link, as in `Ciudad del Este`. */
export interface Chunk {
  first: number;
  last: number;
  /** How many of its words are usually names. */
  names: number;
}

/** The chunk that starts with the capital at `first`. */
export function chunkFrom(words: readonly Word[], first: number): Chunk {
  let last = first;
  for (let next = first + 1; next <= last + MOST_LINKS + 1; next++) {
    const word = wordAt(words, next);
    if (word.isCapital) last = next;
    else if (word.case !== 'lower' || word.folded.length > LONGEST_LINK) break;
  }
  let names = 0;
  for (let at = first; at <= last; at++) names += Number(words[at].isName);
  return { first, last, names };
}

const CHUNK_PLACE = pattern('chunk=*,*,*');
const CHUNK_NAMES = pattern('chunk&names=*,*');
const FIRST_GUESS = pattern('chunk[*');
const LAST_GUESS = pattern('chunk]*');
const BEFORE_CHUNK = pattern('chunk<*');
const AFTER_CHUNK = pattern('chunk>*');
const FIRST_WORD = pattern('chunk[w=*');
const LAST_ENDING = pattern('chunk]s=*');
/** By how many words of the chunk come before and after, up to two. */
const PLACES = [0, 1, 2].map((before) => [0, 1, 2].map((after) => piece(`${before},${after}`)));

export function addChunk(sink: KeySink, words: readonly Word[], i: number, chunk: Chunk): void {
  const { first, last, names } = chunk;
  const { casing, isName } = words[i];
  const place = PLACES[Math.min(2, i - first)][Math.min(2, last - i)];
  sink.add(CHUNK_PLACE(place, casing, flag(wordAt(words, first - 1).endsClause)), 1);
  sink.add(CHUNK_NAMES(upTo(2, names - Number(isName)), casing), 1);
  sink.add(FIRST_GUESS(words[first].guess), 0.6);
  sink.add(LAST_GUESS(words[last].guess), 0.6);
  sink.add(BEFORE_CHUNK(wordAt(words, first - 1).text), 0.4);
  sink.add(AFTER_CHUNK(wordAt(words, last + 1).text), 0.4);
  sink.add(FIRST_WORD(words[first].text), 0.4);
  sink.add(LAST_ENDING(piece(words[last].folded.slice(-3))), 0.4);
}

const HYPHEN = pattern('hyphen<*,*,*');
const LINK = pattern('link=*,*,*');
const LINK_BEFORE = pattern('link<*,*,*');
const LINK_AFTER = pattern('link>*,*,*');
const LINK_GUESS_BEFORE = pattern('link&guess<*,*,*');
const LINK_GUESS_AFTER = pattern('link&guess>*,*,*');
const WORD_THEN_GUESS = pattern('w&guess>*,*');
const GUESS_AFTER_WORD = pattern('w<&guess=*,*');
const CASE_AFTER_START = pattern('p<&case=*,*');
const START_THEN_CASE = pattern('p&case>*,*');

/** A short word as itself, since it may link the parts of a name; another by its case or label. */
const link = (word: Word, otherwise: Piece): Piece =>
  word.folded.length <= LONGEST_LINK ? word.text : otherwise;

/** How a token joins its neighbours. */
export function addLinks(sink: KeySink, words: readonly Word[], i: number): void {
  const earlier = wordAt(words, i - 2);
  const before = wordAt(words, i - 1);
  const word = words[i];
  const after = wordAt(words, i + 1);
  const later = wordAt(words, i + 2);
  sink.add(HYPHEN(flag(before.hasHyphen), before.casing, word.casing), 0.5);
  sink.add(LINK(before.casing, link(word, word.casing), after.casing), 0.5);
  sink.add(LINK_BEFORE(earlier.casing, link(before, before.casing), word.casing), 0.5);
  sink.add(LINK_AFTER(word.casing, link(after, after.casing), later.casing), 0.5);
  sink.add(LINK_GUESS_BEFORE(earlier.guess, link(before, before.guess), word.casing), 0.5);
  sink.add(LINK_GUESS_AFTER(word.guess, link(after, after.guess), later.casing), 0.5);
  sink.add(WORD_THEN_GUESS(word.text, after.guess), 0.5);
  sink.add(GUESS_AFTER_WORD(before.text, word.guess), 0.5);
  sink.add(CASE_AFTER_START(before.start, word.casing), 0.5);
  sink.add(START_THEN_CASE(word.start, after.casing), 0.5);
}

const ABBREVIATED = pattern('abbreviated=*,*,*');

/** Whether a word leads up to an abbreviation in brackets, and whether its initial is there. */
export function addAbbreviation(sink: KeySink, words: readonly Word[], i: number): void {
  for (let next = i + 1; next <= i + LONGEST_ABBREVIATED; next++) {
    const word = wordAt(words, next);
    if (word.case !== 'none' || word.folded === ',') continue;
    if (word.folded !== '(') return;
    const short = wordAt(words, next + 1);
    const isShort =
      short.case === 'upper' || short.case === 'mixed' || wordAt(words, next + 2).folded === ')';
    if (!isShort) return;
    const capitals = words.slice(i, next).filter(({ isCapital }) => isCapital);
    const initials = capitals.map(({ folded }) => folded[0]).join('');
    const starts = short.folded[0] === words[i].folded[0];
    return sink.add(ABBREVIATED(words[i].casing, flag(starts), flag(initials === short.folded)), 1);
  }
}
