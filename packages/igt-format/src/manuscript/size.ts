import { LIMITS, tooLarge } from '../limits.js';

/** Counts what a reader meets, and refuses the file as soon as it is past the limit. */
export function counterOf(what: 'words' | 'lines'): (count: number) => void {
  const most = what === 'words' ? LIMITS.fileWords : LIMITS.fileLines;
  let total = 0;
  return (count) => {
    if ((total += count) > most) throw tooLarge(what, most);
  };
}
