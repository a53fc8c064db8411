import type { Glosser } from '../glosser.js';

/** Runs `work` on the glosser as it is now, if it can be held, so that no lesson falls between calls. */
export function holding<T>(glosser: Glosser, work: (held: Glosser) => Promise<T>): Promise<T> {
  return glosser.held ? glosser.held(work) : work(glosser);
}
