import { GlosskitError } from '@glosskit/core';
import { LIMITS } from '../limits.js';

/** Counts what a reader meets, and refuses the file as soon as it is past the limit. */
export function counterOf(what: 'words' | 'lines'): (count: number) => void {
  const most = what === 'words' ? LIMITS.fileWords : LIMITS.fileLines;
  let total = 0;
  return (count) => {
    if ((total += count) <= most) return;
    throw new GlosskitError({
      code: 'too-large',
      message: `The file has more than the limit of ${most.toLocaleString('en')} ${what}.`,
      remedy: 'Split it into smaller files, and give their folder.',
    });
  };
}
