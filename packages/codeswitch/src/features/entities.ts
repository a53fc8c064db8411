import type { ItemSink, KeySink } from '@glosskit/crf';
import { scaled, sum } from './feature.js';
import { addList, keyList, keyOf, pattern, piece, prepend, upTo, type Piece } from './keys.js';
import { NgramWriter } from './letters.js';
import { AFTER, BEFORE, GUESS_AT, SHAPE_AT, WORD_AT } from './word-bundles.js';
import { bundle, SLOTS, wordAt, type Word } from './words.js';

const NEARBY = 4;
const POST_WORDS = 40;

/** A handle is anonymous, so only the post around it tells a person from a company. */
function addHandle(sink: KeySink, words: readonly Word[], position: number): void {
  const post = [
    ...words.slice(Math.max(0, position - POST_WORDS), position),
    ...words.slice(position + 1, position + 1 + POST_WORDS),
  ];
  const bag = [...new Set(post.map(({ folded }) => folded))];
  const ends = new Set(bag.flatMap((word) => [`p=${word.slice(0, 4)}`, `s=${word.slice(-3)}`]));
  const features = keyList([
    'bias',
    `at=${Math.min(position, 2)},${Math.min(words.length - position - 1, 2)}`,
    `<${words[position - 1]?.folded}`,
    `>${words[position + 1]?.folded}`,
    ['length', Math.log((post.length + 1) / 12)],
    ['leaning', sum(post.map(({ leaning }) => leaning)) / (post.length + 1)],
    ...bag.map((word): [string, number] => [`w=${word}`, 0.5]),
    ...scaled(0.3, [...ends]),
  ]);
  addList(sink, features, 1, piece('@'));
}

const LISTED = pattern('listed=*');
const LISTED_BY = pattern('listed=* *');
const OTHER = pattern('other=*');

function addListed(sink: KeySink, link: Word, name: Word): void {
  if (link.folded.length > 2 || !name.isCapital) return;
  sink.add(LISTED(name.guess), 0.6);
  sink.add(LISTED_BY(link.text, name.guess), 0.6);
}

/** The names in one sentence, and more so in one list, tend to be of one class. */
function addOtherNames(sink: KeySink, words: readonly Word[], from: number, to: number): void {
  addListed(sink, wordAt(words, from - 1), wordAt(words, from - 2));
  addListed(sink, wordAt(words, to), wordAt(words, to + 1));
  const others: Piece[] = [];
  for (
    let at = Math.max(0, from - POST_WORDS);
    at < Math.min(words.length, to + POST_WORDS);
    at++
  ) {
    const word = words[at];
    if (word.isName && !word.isHandle && (at < from || at >= to)) others.push(word.guess);
  }
  for (const guess of others) sink.add(OTHER(guess), 0.4 / Math.sqrt(others.length));
}

const START_BEFORE = pattern('<p=*');
const ENDING_BEFORE = pattern('<s=*');
const INITIAL_AFTER = pattern('>p1=*');
const START_AFTER = pattern('>p3=*');
const TWO_BEFORE = pattern('<<*');
const TWO_AFTER = pattern('>>*');
const NEAR = pattern('near=*');

function addSurroundings(sink: KeySink, words: readonly Word[], from: number, to: number): void {
  const before = wordAt(words, from - 1);
  const after = wordAt(words, to);
  sink.add(WORD_AT(BEFORE, before.text), 1);
  sink.add(GUESS_AT(BEFORE, before.guess), 1);
  sink.add(WORD_AT(AFTER, after.text), 1);
  sink.add(GUESS_AT(AFTER, after.guess), 1);
  sink.add(START_BEFORE(piece(before.folded.slice(0, 4))), 0.6);
  sink.add(ENDING_BEFORE(piece(before.folded.slice(-3))), 0.6);
  sink.add(INITIAL_AFTER(piece(after.folded.slice(0, 1))), 0.6);
  sink.add(START_AFTER(piece(after.folded.slice(0, 3))), 0.6);
  sink.add(TWO_BEFORE(wordAt(words, from - 2).text), 0.6);
  sink.add(TWO_AFTER(wordAt(words, to + 1).text), 0.6);
  for (let at = Math.max(0, from - NEARBY); at < Math.min(words.length, to + NEARBY); at++) {
    if (at < from || at >= to) sink.add(NEAR(words[at].text), 0.3);
  }
}

const [FIRST, LAST, SPACE, COMMA] = ['[', ']', ' ', ','].map(piece);
const FIRST_START = pattern('[p=*');

const addFirst = bundle(SLOTS.entityStart, (sink, word) => {
  sink.add(WORD_AT(FIRST, word.text), 1);
  sink.add(FIRST_START(word.start), 1);
  sink.add(GUESS_AT(FIRST, word.guess), 1);
  for (const list of [word.classFeatures, word.summary, word.profile])
    addList(sink, list, 1, FIRST);
});
const addProfile = bundle(SLOTS.entityProfile, (sink, word) => addList(sink, word.profile));
const addClass = bundle(SLOTS.entityClass, (sink, word) => {
  addList(sink, word.classFeatures);
  addList(sink, word.summary);
});
const addLetters = bundle(SLOTS.entityLetters, (sink, { folded }) =>
  new NgramWriter(sink, 1).write(`<${folded}>`, 3, 4),
);

const BIAS = keyOf('bias');
const LENGTH = pattern('length=*');
const [ALL, CASES] = [piece('all='), piece('cases=')];
const LAST_TWO = pattern(']s2=*');
const LAST_THREE = pattern(']s3=*');
const HAS = pattern('has=*');

function addInside(sink: ItemSink, words: readonly Word[], from: number, to: number): void {
  const length = to - from;
  let [text, cases, capitals] = [0, 0, 0];
  for (let at = to - 1; at >= from; at--) {
    text = prepend(at > from ? SPACE : ALL, prepend(words[at].text, text));
    if (at < from + 4) cases = prepend(at > from ? COMMA : CASES, prepend(words[at].casing, cases));
    if (words[at].isCapital) capitals++;
  }
  sink.add(BIAS, 1);
  sink.add(LENGTH(upTo(5, length)), 1);
  sink.add(text, 1);
  sink.add(cases, 1);
  addFirst(sink, words[from]);
  const last = words[to - 1];
  sink.add(WORD_AT(LAST, last.text), 1);
  sink.add(LAST_TWO(piece(last.folded.slice(-2))), 1);
  sink.add(LAST_THREE(piece(last.folded.slice(-3))), 1);
  sink.add(GUESS_AT(LAST, last.guess), 1);
  sink.add(SHAPE_AT(LAST, last.shape), 1);
  for (let at = from; at < to; at++) {
    const word = words[at];
    if (word.isCapital && word.profile.length > 0) addProfile(sink, word, 1.5 / capitals);
    sink.add(HAS(word.text), 0.7);
    addClass(sink, word, 1 / length);
    addLetters(sink, word, 0.3 / Math.sqrt(length));
  }
}

/** Describes the named entity `words.slice(from, to)` as one item, by which it gets its class. */
export function describeEntity(
  sink: ItemSink,
  words: readonly Word[],
  from: number,
  to: number,
): void {
  if (to - from === 1 && words[from].isHandle) {
    addHandle(sink, words, from);
  } else {
    addInside(sink, words, from, to);
    addSurroundings(sink, words, from, to);
    addOtherNames(sink, words, from, to);
  }
  sink.endItem();
}
