import type { Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from './corpus/passage.js';
import { formOf, glossOf } from './corpus/vocabulary.js';
import { getOrCreate } from './engine/tally.js';
import { analysisId, isFullyGlossed, type Memory } from './memory.js';

interface Correction {
  passage: Passage;
  word: PassageWord;
}

/** An analysis that a person taught, and the share of the probability that it takes outright. */
export interface Lesson {
  morphs: Morph[];
  trust: number;
}

/** Of a very common word, only the latest lessons are compared. */
const MOST_RECALLED = 500;
const SAME_CONTEXT = 0.9;
const NEW_ANALYSIS = 0.7;
const SAME_NEIGHBOUR = 0.35;

function fits(taught: readonly Morph[], given: readonly Morph[]): boolean {
  const agrees = ({ form, gloss }: Morph, i: number): boolean =>
    formOf(form).id === formOf(taught[i].form).id &&
    (gloss === undefined || glossOf(gloss).id === glossOf(taught[i].gloss ?? '').id);
  return given.length === 0 || (given.length === taught.length && given.every(agrees));
}

/** How many words match outwards from two occurrences, on the side that matches less and in all. */
function sharedContext(a: Correction, b: Correction): [least: number, total: number] {
  const at = ({ passage, word }: Correction, offset: number): number =>
    (passage.words[word.index + offset] as PassageWord | undefined)?.bare.id ?? 0;
  const [left, right] = [-1, 1].map((side) => {
    let length = 0;
    while (length < 8 && at(a, side * (length + 1)) === at(b, side * (length + 1))) length++;
    return length;
  });
  const isSamePlace =
    a.word.index === b.word.index && a.passage.source.text === b.passage.source.text;
  return [Math.min(left, right), isSamePlace ? Infinity : left + right];
}

/**
 * What was taught since training. One count among hundreds would change nothing, so a taught
 * analysis is put first in the same context, and everywhere if the corpus never had it.
 */
export class Corrections {
  private readonly byWord = new Map<number, Correction[]>();

  constructor(private readonly memory: Memory) {}

  add(passage: Passage, amount: 1 | -1): void {
    for (const word of passage.words.filter(({ source }) => isFullyGlossed(source))) {
      const list = getOrCreate(this.byWord, word.bare.id, () => []);
      if (amount > 0) list.push({ passage, word });
      else
        list.splice(
          list.findLastIndex((known) => known.word === word),
          1,
        );
    }
  }

  lessonFor(passage: Passage, word: PassageWord): Lesson | undefined {
    const all = this.byWord.get(word.bare.id)?.slice(-MOST_RECALLED);
    const fitting = all?.filter((known) => fits(known.word.source.morphs, word.source.morphs));
    if (!fitting?.length) return undefined;
    let nearest = { morphs: fitting[0].word.source.morphs, least: 0, total: 0 };
    for (const known of fitting) {
      const [least, total] = sharedContext(known, { passage, word });
      const isNearer = least > 0 === nearest.least > 0 ? total >= nearest.total : least > 0;
      if (isNearer) nearest = { morphs: known.word.source.morphs, least, total };
    }
    if (nearest.least > 0) return { morphs: nearest.morphs, trust: SAME_CONTEXT };

    const { morphs } = fitting[fitting.length - 1].word.source;
    const id = analysisId(morphs);
    const taught = fitting.filter((known) => analysisId(known.word.source.morphs) === id).length;
    if (this.memory.countOf(morphs) <= taught) return { morphs, trust: NEW_ANALYSIS };
    return nearest.total > 0 ? { morphs: nearest.morphs, trust: SAME_NEIGHBOUR } : undefined;
  }
}
