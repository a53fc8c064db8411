import type { Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { hashText, mix3 } from '../engine/hash.js';
import { isKnown } from '../lines/clues.js';
import { analysisId, isFullyGlossed, type Memory } from '../memory.js';
import type { Row } from '../storage/row.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

/** Hashes of where a word stood: the very place in a text, the word before and the word after. */
type Setting = [place: number, before: number, after: number];
type Correction = [morphs: Morph[], setting: Setting];

/** An analysis that a person taught, and the share of the probability that it takes outright. */
export interface Lesson {
  morphs: Morph[];
  trust: number;
}

/** Of a very common word, only the latest lessons are compared. */
const MOST_RECALLED = 200;
const SAME_CONTEXT = 0.9;
const NEW_ANALYSIS = 0.7;
const SAME_NEIGHBOUR = 0.35;

const readCorrections = ({ values }: Row): Correction[] =>
  JSON.parse(`[${values.slice(-MOST_RECALLED).join()}]`) as Correction[];

function settingOf({ source, words }: Passage, { index, bare }: PassageWord): Setting {
  const neighbour = (side: number): number =>
    mix3(bare.id, side, (words[index + side] as PassageWord | undefined)?.bare.id ?? 0);
  return [hashText(`${index} ${source.text}`), neighbour(-1), neighbour(1)];
}

/** 3 for the very place, or else how many neighbours are the same. */
const nearness = (a: Setting, b: Setting): number =>
  a[0] === b[0] ? 3 : Number(a[1] === b[1]) + Number(a[2] === b[2]);

/**
 * What was taught since training. One count among hundreds would change nothing, so a taught
 * analysis is put first in the same context; and everywhere, if the corpus never had it and no
 * lesson gave the word another.
 */
export class Corrections {
  /** By word, oldest first. */
  private readonly byWord: TallyTable<number>;

  constructor(
    store: Store,
    private readonly memory: Memory,
    private readonly vocabulary: Vocabulary,
  ) {
    this.byWord = store.tally('corrections');
  }

  add(passage: Passage, amount: 1 | -1): void {
    for (const word of passage.words.filter(
      ({ source }) => isFullyGlossed(source) && source.morphs.every(isKnown),
    )) {
      const morphs = word.source.morphs.map(({ form, boundary, gloss, infix }) => ({
        form,
        boundary,
        gloss,
        infix,
      }));
      const correction: Correction = [morphs, settingOf(passage, word)];
      this.byWord.add(word.bare.id, JSON.stringify(correction), amount);
    }
  }

  lessonFor(passage: Passage, word: PassageWord): Lesson | undefined {
    const all = this.byWord.read(word.bare.id, readCorrections);
    const fitting = all?.filter(([morphs]) => this.fits(morphs, word.source.morphs));
    if (!fitting?.length) return undefined;
    const here = settingOf(passage, word);
    const [nearest, setting] = fitting.reduce((best, known) =>
      nearness(known[1], here) >= nearness(best[1], here) ? known : best,
    );
    if (nearness(setting, here) >= 2) return { morphs: nearest, trust: SAME_CONTEXT };

    const [morphs] = fitting[fitting.length - 1];
    const id = analysisId(morphs, this.vocabulary);
    // Between analyses that were all taught, the counts and weights choose better than recency.
    if (fitting.some(([known]) => analysisId(known, this.vocabulary) !== id)) return undefined;
    if (this.memory.countOf(morphs) <= fitting.length) return { morphs, trust: NEW_ANALYSIS };
    return nearness(setting, here) > 0 ? { morphs: nearest, trust: SAME_NEIGHBOUR } : undefined;
  }

  private fits(taught: readonly Morph[], given: readonly Morph[]): boolean {
    const { formOf, glossOf } = this.vocabulary;
    const agrees = ({ form, gloss }: Morph, i: number): boolean =>
      formOf(form).id === formOf(taught[i].form).id &&
      (gloss === undefined || glossOf(gloss).id === glossOf(taught[i].gloss ?? '').id);
    return given.length === 0 || (given.length === taught.length && given.every(agrees));
  }
}
