import { matchKey, type Morph, type Word } from '@glosskit/igt-format';
import type { FittedEntry } from './fit.js';
import type { Spelling } from './spelling.js';

/** The search that found an entry, in the order in which they are tried. */
export type MatchKind = 'morph' | 'run' | 'previous-word';

export interface Match {
  kind: MatchKind;
  /** The morphs of the word that the entry covers: from `start` up to `end`. */
  start: number;
  end: number;
  entries: FittedEntry[];
}

/** Dictionaries and corpora differ on where words and morphs break. */
const keyOf = (form: string): string => matchKey(form.replace(/[\s=-]/g, ''));
const joined = (morphs: readonly Morph[]): string => morphs.map(({ form }) => form).join('');

const MOST_MORPHS_IN_A_RUN = 8;

/** The runs of morphs that include the one at `index`, shortest first. */
function* runsAround(index: number, count: number): Generator<[number, number]> {
  for (let size = 1; size <= Math.min(count, MOST_MORPHS_IN_A_RUN); size++) {
    const last = Math.min(index, count - size);
    for (let start = Math.max(0, index - size + 1); start <= last; start++) {
      yield [start, start + size];
    }
  }
}

export class FormIndex {
  private readonly byForm = new Map<string, { entry: FittedEntry; spelling: Spelling }[]>();

  constructor(entries: readonly FittedEntry[]) {
    for (const entry of entries) {
      for (const spelling of entry.spellings) {
        const key = keyOf(spelling.form);
        const item = { entry, spelling };
        if (!this.byForm.get(key)?.push(item)) this.byForm.set(key, [item]);
      }
    }
  }

  private entriesFor(form: string, isFirst: boolean, isLast: boolean): FittedEntry[] {
    return (this.byForm.get(keyOf(form)) ?? [])
      .filter(({ spelling }) => !(spelling.followsMorph && isFirst && !isLast))
      .filter(({ spelling }) => !(spelling.precedesMorph && isLast && !isFirst))
      .map(({ entry }) => entry);
  }

  /** He et al.'s search: the morph, runs of morphs in its word, then those with the word before. */
  search({ morphs }: Word, index: number, previous?: Word): Match | undefined {
    const runs = [...runsAround(index, morphs.length)];
    for (const [start, end] of runs) {
      const form = joined(morphs.slice(start, end));
      // Only at the start of a sentence does a capital not mark a name.
      for (const spelling of previous ? [form] : [form, form.toLowerCase()]) {
        const entries = this.entriesFor(spelling, start === 0, end === morphs.length);
        if (entries.length === 0) continue;
        return { kind: end - start > 1 ? 'run' : 'morph', start, end, entries };
      }
    }
    if (!previous) return undefined;
    const particle = joined(previous.morphs) || previous.form;
    for (const [start, end] of runs) {
      const entries = this.entriesFor(particle + joined(morphs.slice(start, end)), true, true);
      if (entries.length > 0) return { kind: 'previous-word', start, end, entries };
    }
    return undefined;
  }
}
