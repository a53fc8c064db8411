// Plain words take far more memory than bytes, so a limit on a file's size is not enough.
import { GlosskitError } from '@glosskit/core';

/** Counts what a reader meets, and refuses the file as soon as there is too much. */
function counter(most: number, what: string): (count: number) => void {
  let total = 0;
  return (count) => {
    if ((total += count) <= most) return;
    throw new GlosskitError({
      code: 'too-large',
      message: `This file has more than the limit of ${most.toLocaleString('en')} ${what}.`,
      remedy: 'Split it into several files.',
    });
  };
}

/** For the words of sentences. */
export const wordCounter = (): ((count: number) => void) => counter(1_000_000, 'words');

/** For all of a document, before it is read: prose, glosses and markup too. */
export function textCounter(): (text: string) => void {
  const add = counter(8_000_000, 'lines and words, counting glosses and prose');
  return (text) => {
    const piece = /\S+|\r\n?|[\n\t]/g;
    while (piece.test(text)) add(1);
  };
}
