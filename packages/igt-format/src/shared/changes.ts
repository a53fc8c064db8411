import { GlosskitError } from '@glosskit/core';
import type { Sentence, Word } from '../model.js';

export function sameSegmentation(a: Word, b: Word): boolean {
  return (
    a.morphs.length === b.morphs.length &&
    a.morphs.every(
      ({ form, boundary }, i) => form === b.morphs[i].form && boundary === b.morphs[i].boundary,
    )
  );
}

/** Whether two words have the same morphs and glosses, whoever made them. */
export function sameAnalysis(a: Word, b: Word): boolean {
  return (
    a.gloss === b.gloss &&
    sameSegmentation(a, b) &&
    a.morphs.every((morph, i) => morph.gloss === b.morphs[i].gloss)
  );
}

export function isAnalysed(word: Word): boolean {
  return word.morphs.length > 0 || word.gloss !== undefined;
}

/** Guards an update against writing an analysis under the wrong word. */
export function assertSameWordCount(read: Sentence, given: Sentence): void {
  if (read.provisionalWords || read.words.length === given.words.length) return;
  throw new GlosskitError({
    code: 'word-count',
    message: `This sentence has ${read.words.length} words, but ${given.words.length} were given to write into it.`,
    remedy: 'Pass the sentences that were read from this file, with their words in order.',
    line: read.line,
  });
}
