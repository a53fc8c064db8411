import type { ItemSink, KeySink } from '@glosskit/crf';
import type { Hints } from '../presets/preset.js';
import { addAbbreviation, addChunk, addLinks, chunkFrom, type Chunk } from './bounds.js';
import { flag, keyOf, pattern, piece, type Piece } from './keys.js';
import { addOwn, addProfile, addWordAfter, addWordBefore } from './word-bundles.js';
import { GUESS_AT, SHAPE_AT, WORD_AT } from './word-bundles.js';
import { wordAt, type Word } from './words.js';

const [BARE, SHOUTED, TITLED, PLAIN] = ['bare', 'shouted', 'titled', 'plain'].map(piece);

/** How the sentence uses capitals, which says how much one capital means, and where it leans. */
function surveyOf(words: readonly Word[]): { style: Piece; leaning: number } {
  let [written, capitals, upper, leaning] = [0, 0, 0, 0];
  for (const word of words) {
    if (!word.isWritten) continue;
    written++;
    leaning += word.leaning;
    if (word.isCapital) capitals++;
    if (word.case === 'upper') upper++;
  }
  const usual = capitals > 0.6 * written ? TITLED : PLAIN;
  const style = capitals === 0 ? BARE : upper > 0.5 * written ? SHOUTED : usual;
  return { style, leaning: leaning / (written + 1) };
}

const CASES = pattern('cases=*,*,*');
const CASES_BEFORE = pattern('cases<*,*,*');
const CASES_AFTER = pattern('cases>*,*,*');
const GUESSES = pattern('guesses=*,*,*');
const GUESSES_BEFORE = pattern('guesses<*,*');
const GUESSES_AFTER = pattern('guesses>*,*');
const PAIR_BEFORE = pattern('pair<* *');
const PAIR_AFTER = pattern('pair>* *');
const CASE_AFTER_WORD = pattern('w&case<*,*');
const CASE_BEFORE_WORD = pattern('w&case>*,*');
const WORD_AMONG_CASES = pattern('w&cases=*,*,*');
const [TWO_BEFORE, TWO_AFTER] = [piece('-2'), piece('2')];

function addDistant(sink: KeySink, offset: Piece, word: Word): void {
  sink.add(SHAPE_AT(offset, word.shape), 0.6);
  sink.add(GUESS_AT(offset, word.guess), 0.6);
  sink.add(WORD_AT(offset, word.text), 0.4);
}

function addNeighbours(sink: ItemSink, words: readonly Word[], i: number): void {
  const earlier = wordAt(words, i - 2);
  const before = wordAt(words, i - 1);
  const word = words[i];
  const after = wordAt(words, i + 1);
  const later = wordAt(words, i + 2);
  addWordBefore(sink, before);
  addWordAfter(sink, after);
  addDistant(sink, TWO_BEFORE, earlier);
  addDistant(sink, TWO_AFTER, later);
  sink.add(CASES(before.casing, word.casing, after.casing), 0.6);
  sink.add(CASES_BEFORE(earlier.casing, before.casing, word.casing), 0.6);
  sink.add(CASES_AFTER(word.casing, after.casing, later.casing), 0.6);
  sink.add(GUESSES_BEFORE(before.guess, word.guess), 0.6);
  sink.add(GUESSES_AFTER(word.guess, after.guess), 0.6);
  sink.add(GUESSES(before.guess, word.casing, after.guess), 0.6);
  sink.add(PAIR_BEFORE(before.text, word.text), 0.4);
  sink.add(PAIR_AFTER(word.text, after.text), 0.4);
  sink.add(CASE_AFTER_WORD(before.text, word.casing), 0.4);
  sink.add(CASE_BEFORE_WORD(after.text, word.casing), 0.4);
  sink.add(WORD_AMONG_CASES(before.casing, word.text, after.casing), 0.4);
}

const HINT = pattern('hint=*');
const LEAST_HINT = 0.01;
/** Large, so that a few examples are enough to learn to follow the hints. */
const HINT_VALUE = 3;

function addHints(sink: KeySink, row: readonly number[]): void {
  row.forEach((probability, label) => {
    if (probability > LEAST_HINT) sink.add(HINT(piece(String(label))), HINT_VALUE * probability);
  });
}

const CAPITAL = pattern('capital=*,*');
const QUOTED = pattern('quoted=*');
const OPENS = pattern('opens=*,*,*');
const OPENS_AND_GUESS = pattern('opens&guess=*,*,*');
const STYLE = pattern('style=*,*,*');
const SENTENCE = keyOf('sentence');

/** Describes each token, for finding its language and the bounds of named entities. */
export function describeInContext(sink: ItemSink, words: readonly Word[], hints?: Hints): void {
  const { style, leaning } = surveyOf(words);
  let chunk: Chunk = { first: -1, last: -1, names: 0 };
  let isQuoted = false;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    const opens = flag(wordAt(words, i - 1).endsClause);
    addOwn(sink, word);
    if (word.isCapital) {
      sink.add(CAPITAL(opens, style), 1);
      if (word.profile.length > 0) addProfile(sink, word);
      if (i > chunk.last && style !== SHOUTED) chunk = chunkFrom(words, i);
    }
    if (i <= chunk.last) addChunk(sink, words, i, chunk);
    if (word.isQuote) isQuoted = !isQuoted;
    else if (isQuoted) sink.add(QUOTED(word.casing), 0.5);
    addLinks(sink, words, i);
    addAbbreviation(sink, words, i);
    sink.add(OPENS(opens, word.casing, style), 0.6);
    sink.add(OPENS_AND_GUESS(opens, word.casing, word.guess), 0.6);
    sink.add(STYLE(style, word.casing, word.guess), 0.6);
    sink.add(SENTENCE, 0.6 * leaning);
    addNeighbours(sink, words, i);
    if (hints) addHints(sink, hints[i]);
    sink.endItem();
  }
}
