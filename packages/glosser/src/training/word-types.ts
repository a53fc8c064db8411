import type { Morph } from '@glosskit/igt-format';
import type { Passage, PassageWord } from '../corpus/passage.js';
import { mix } from '../engine/hash.js';
import { IntMap } from '../engine/int-map.js';

/** The first of the words that are written and analysed alike, and how many they are. */
export interface WordType {
  passage: Passage;
  word: PassageWord;
  times: number;
}

const isSameMorph = (a: Morph, b: Morph): boolean =>
  a.form === b.form && a.gloss === b.gloss && a.boundary === b.boundary && !a.infix && !b.infix;

const areAlike = ({ source: a }: PassageWord, { source: b }: PassageWord): boolean =>
  a.form === b.form &&
  a.morphs.length === b.morphs.length &&
  a.morphs.every((morph, i) => isSameMorph(morph, b.morphs[i]));

/** Gathers a corpus's words so that each is counted once. What a capital means depends on its place. */
export class WordTypes {
  /** In order of first sight. */
  readonly all: WordType[] = [];
  private readonly places = new IntMap();

  add(passage: Passage): void {
    const { all, places } = this;
    for (const word of passage.words) {
      let hash = mix(word.surface.exactId, word.segmentationId);
      for (let at = word.start; at < word.end; at++)
        hash = mix(hash, passage.tokens[at].gloss?.id ?? 0);
      const place = places.get(hash);
      const isCapitalised = word.surface.isCapitalised;
      if (place > 0 && !isCapitalised && areAlike(all[place - 1].word, word))
        all[place - 1].times++;
      else places.add(hash, all.push({ passage, word, times: 1 }) - place);
    }
  }
}
