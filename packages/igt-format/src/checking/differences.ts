import { matchKey } from '../labels.js';
import { loosely } from '../shared/loose-text.js';

/** A way in which a sentence that was read back differs from the one that was written. */
export interface Difference {
  /** In the plural, as a message names it: `glosses`, `parts of speech`. */
  what: string;
  /**
   * `wrong`: an analysis, or who made it, is misstated. `approved`: a guess came back as a person's.
   * `lost`: a value is missing or changed. `respelt`: it differs only in how its words are joined.
   */
  how: 'wrong' | 'approved' | 'lost' | 'respelt';
  /** Whether it is about a model's value. */
  isGuess: boolean;
}

export const spaced = (text: string): string => matchKey(text).trim().replace(/\s+/g, ' ');

/** Collects the differences of one sentence. */
export class Differences {
  readonly found: Difference[] = [];

  note(what: string, how: Difference['how'], isGuess = false): void {
    this.found.push({ what, how, isGuess });
  }

  /** Returns whether the text came back, even if respelt. */
  text(what: string, meant = '', read = '', isGuess = false): boolean {
    if (meant === read || matchKey(meant) === matchKey(read)) return true;
    const isRespelt = loosely(meant) === loosely(read);
    if (isRespelt) this.note(what, 'respelt', isGuess);
    return isRespelt;
  }

  origin(wasGuess: boolean, isGuess: boolean): void {
    if (wasGuess !== isGuess) this.note('guess marks', wasGuess ? 'approved' : 'wrong', wasGuess);
  }

  fact(what: string, meant: string | undefined, read = ''): void {
    if (meant && meant !== read && spaced(meant) !== spaced(read)) this.note(what, 'lost');
  }
}
