import { GlosskitError } from '@glosskit/core';
import { lineOfRow, rangeOf, rowKind, type ConlluSentence } from './model.js';
import { quote } from './problems.js';

const ID = /^(?:[1-9]\d*(?:-[1-9]\d*)?|(?:0|[1-9]\d*)\.[1-9]\d*)$/;

/** Checks that words, multiword tokens and empty nodes are numbered and placed as CoNLL-U says. */
export function assertIdsInOrder(sentence: ConlluSentence): void {
  const fail = (index: number, code: string, message: string, remedy: string): never => {
    throw new GlosskitError({ code, message, remedy, line: lineOfRow(sentence, index) });
  };
  let words = 0;
  let emptyNodes = 0;
  let range = { first: 0, last: 0, index: 0 };

  sentence.rows.forEach((row, index) => {
    const id = row.ID ?? '';
    if (!ID.test(id)) {
      fail(index, 'invalid-id', `${quote(id)} is not an ID.`, 'Write it as 1, 1-2 or 1.1.');
    }
    const kind = rowKind(row);
    if (kind === 'word') {
      if (Number(id) !== ++words) {
        const remedy = 'Number the words from 1, with a blank line between sentences.';
        fail(index, 'id-out-of-order', `Word ${words} has the ID ${quote(id)}.`, remedy);
      }
      emptyNodes = 0;
    } else if (kind === 'empty') {
      if (id !== `${words}.${++emptyNodes}` || range.first > words) {
        const remedy = 'Put n.1, n.2 and so on straight after word n.';
        fail(index, 'misplaced-empty-node', `Empty node ${quote(id)} is out of place.`, remedy);
      }
    } else {
      const [first, last] = rangeOf(row);
      if (first !== words + 1 || last < first || first <= range.last) {
        const remedy = 'Put a range straight before its first word, overlapping no other range.';
        fail(index, 'misplaced-range', `The range ${quote(id)} is out of place.`, remedy);
      }
      range = { first, last, index };
    }
  });

  if (range.last > words) {
    const message = `This range ends at word ${range.last}, but the sentence has ${words} words.`;
    fail(range.index, 'misplaced-range', message, 'Shorten the range, or add its words.');
  }
}
