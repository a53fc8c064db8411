// The features that a word gives to itself and to its neighbours, wherever it stands.

import { addList, keyOf, pattern, piece } from './keys.js';
import { addAffixes, NgramWriter } from './letters.js';
import { bundle, SLOTS } from './words.js';

const BIAS = keyOf('bias');
const WORD = pattern('w=*');
const FORM = pattern('form=*');
const SHAPE = pattern('shape=*');
const CASE = pattern('case=*');
const CASE_AND_GUESS = pattern('case&guess=*,*');
const LENGTH = pattern('length=*,*');

export const addOwn = bundle(SLOTS.own, (sink, word) => {
  const { form, folded, casing } = word;
  sink.add(BIAS, 1);
  sink.add(WORD(word.text), 1);
  sink.add(FORM(piece(form)), 1);
  sink.add(SHAPE(word.shape), 1);
  sink.add(CASE(casing), 1);
  sink.add(CASE_AND_GUESS(casing, word.guess), 1);
  sink.add(LENGTH(piece(String(Math.min(10, folded.length))), casing), 1);
  const grams = new NgramWriter(sink, 0.5);
  const lower = form.toLowerCase();
  grams.write(`<${folded}>`, 2, 5);
  grams.write(`<${lower}>`, 1, lower === folded ? 1 : 3);
  addAffixes(sink, casing, folded, 3, 0.5);
  addList(sink, word.classFeatures);
  addList(sink, word.features);
  addList(sink, word.summary);
});

export const addProfile = bundle(SLOTS.profile, (sink, word) => addList(sink, word.profile));

export const [BEFORE, AFTER] = [piece('<'), piece('>')];
export const SHAPE_AT = pattern('*shape=*');
export const GUESS_AT = pattern('*guess=*');
export const WORD_AT = pattern('*w=*');
const [ONE_BEFORE, ONE_AFTER] = [piece('-1'), piece('1')];
const ENDING_BEFORE = pattern('s<*,*');
const ENDING_AFTER = pattern('s>*');
const START_AFTER = pattern('p>*');

export const addWordBefore = bundle(SLOTS.before, (sink, word) => {
  sink.add(SHAPE_AT(ONE_BEFORE, word.shape), 0.6);
  sink.add(GUESS_AT(ONE_BEFORE, word.guess), 0.6);
  addList(sink, word.summary, 0.6, BEFORE);
  sink.add(WORD_AT(ONE_BEFORE, word.text), 0.4);
  sink.add(ENDING_BEFORE(piece(word.folded.slice(-2)), word.casing), 0.4);
});

export const addWordAfter = bundle(SLOTS.after, (sink, word) => {
  sink.add(SHAPE_AT(ONE_AFTER, word.shape), 0.6);
  sink.add(GUESS_AT(ONE_AFTER, word.guess), 0.6);
  addList(sink, word.summary, 0.6, AFTER);
  sink.add(WORD_AT(ONE_AFTER, word.text), 0.4);
  sink.add(ENDING_AFTER(piece(word.folded.slice(-2))), 0.4);
  sink.add(START_AFTER(piece(word.folded.slice(0, 2))), 0.4);
});
