import type { Word } from '@glosskit/igt-format';
import type { Passage } from '../corpus/passage.js';
import type { Translation } from '../corpus/translation.js';
import { getOrCreate } from '../engine/tally.js';
import type { Morphology } from './morphology.js';
import { proposeSegmentations, type Proposal } from './proposals.js';
import { isStem } from './units.js';

/** What the other words of a text say of a stem that the corpus lacks. */
export interface StemSupport {
  /** It is also a word by itself. */
  standsAlone: boolean;
  /** How many other words may have it, and how many of those share a translation word. */
  words: number;
  translated: number;
}

interface Bearer {
  word: string;
  /** From 0 to 1: how well the word is parsed with the stem. */
  weight: number;
  roots: readonly number[];
}

/** A parse that falls this far short of a word's best counts for about a third. */
const SHORTFALL_SCALE = 4;
const MOST_BEARERS = 12;
/** A word in more of the corpus's translations than this share is no sign of a stem. */
const COMMON_TERM = 0.03;

/**
 * The segmentations that the words of one text may have. A new stem shows itself by recurring with
 * other affixes. It is good only until the counts change.
 */
export class TextStems {
  private readonly proposals = new Map<string, Proposal[]>();
  private readonly bearers = new Map<string, Bearer[]>();
  private readonly noted = new Set<string>();

  constructor(private readonly morphology: Morphology) {}

  proposalsFor(key: string): Proposal[] {
    return getOrCreate(this.proposals, key, () => proposeSegmentations(this.morphology, key));
  }

  /** The words' keys, in an order in which each search takes over much of the last. */
  keysOf(passages: readonly Passage[], isOpen: (word: Word) => boolean): string[] {
    const keys = new Set<string>();
    for (const { words } of passages)
      for (const word of words) if (isOpen(word.source)) keys.add(this.morphology.keyOf(word));
    return [...keys].sort();
  }

  /** Takes note of the new stems that a sentence's unseen words may have. */
  add({ words, translation }: Passage, isOpen: (word: Word) => boolean): void {
    const { morphology } = this;
    let roots: number[] | undefined;
    for (const word of words.filter(({ source }) => isOpen(source))) {
      const key = morphology.keyOf(word);
      if (this.noted.has(key) || morphology.parsesOf(key).length > 0) continue;
      this.noted.add(key);
      roots ??= translation.filter((term) => !term.isFunctionWord).map(({ root }) => root);
      for (const { parts, shortfall = 0 } of this.proposalsFor(key)) {
        const stem = parts.find(({ unit }) => isStem(unit) && morphology.morphCount(unit) === 0);
        const bearers = stem && getOrCreate(this.bearers, stem.piece, () => []);
        if (bearers && bearers.length < MOST_BEARERS && bearers.at(-1)?.word !== key)
          bearers.push({ word: key, weight: Math.exp(-shortfall / SHORTFALL_SCALE), roots });
      }
    }
  }

  supportFor(key: string, stem: string, translation: Translation, sentences: number): StemSupport {
    const support = { standsAlone: false, words: 0, translated: 0 };
    const isTelling = (root: number): boolean => {
      const at = translation.roots.indexOf(root);
      return at >= 0 && translation.counts[at] <= 1 + COMMON_TERM * sentences;
    };
    for (const { word, weight, roots } of this.bearers.get(stem) ?? []) {
      if (word === key) continue;
      support.standsAlone ||= word === stem;
      support.words += weight;
      if (roots.some(isTelling)) support.translated += weight;
    }
    return support;
  }
}
