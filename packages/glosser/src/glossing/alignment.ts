import type { MorphEntry } from '../corpus/lexicon.js';
import { expectedPosition, type Passage } from '../corpus/passage.js';
import type { Translation } from '../corpus/translation.js';
import type { Gloss } from '../corpus/gloss.js';

type Entries = readonly (MorphEntry | undefined)[];

const SENSES_TRIED = 3;
const ANCHOR_STRENGTH = 0.4;
const EXPLAINING_STRENGTH = 0.6;
const NOWHERE = -1;

/** Visits each known morph's commonest gloss, and its next two if they are lexical. */
function forEachSense(entries: Entries, visit: (gloss: Gloss, at: number, rank: number) => void) {
  for (let at = 0; at < entries.length; at++) {
    const senses = entries[at]?.senses;
    for (let rank = 0; senses && rank < Math.min(SENSES_TRIED, senses.length); rank++) {
      const { gloss, count } = senses[rank];
      if (count > 0 && (rank === 0 || gloss.isLexical)) visit(gloss, at, rank);
    }
  }
}

/** Which translation words the known morphs of a sentence have as their glosses. */
export class Naming {
  private readonly namedBy: number[];

  constructor(entries: Entries, translation: Translation) {
    const namedBy = (this.namedBy = Array<number>(translation.terms.length).fill(NOWHERE));
    forEachSense(entries, (gloss, at, rank) => {
      for (const position of translation.namedBy(gloss))
        if (rank === 0 || namedBy[position] === NOWHERE) namedBy[position] = at;
    });
  }

  /** 1 if a morph other than `token` has the translation word as its gloss, else 0. */
  namedByOther(position: number, token: number): number {
    return this.namedBy[position] === token || this.namedBy[position] === NOWHERE ? 0 : 1;
  }
}

/** Links the known morphs of a sentence to the translation words that usually go with them. */
export class Alignment {
  /** For each translation word: the token that goes best with it, and how well. */
  private readonly associatedWith: number[];
  private readonly associated: number[];
  /** For each token: the translation word of the nearest linked token on each side. */
  readonly anchorBefore: number[];
  readonly anchorAfter: number[];
  /** The positions of the content words that no known morph accounts for. */
  readonly free: number[] = [];
  /** The log of how many of those there are for each new morph. */
  readonly surplus: number;

  constructor(passage: Passage, entries: Entries, translation: Translation) {
    const { terms } = translation;
    const associatedWith = (this.associatedWith = Array<number>(terms.length).fill(NOWHERE));
    const associated = (this.associated = Array<number>(terms.length).fill(0));
    const anchors = Array<number>(entries.length).fill(NOWHERE);
    const isFree: boolean[] = [];
    for (const term of terms) isFree.push(!term.isFunctionWord);
    let best = ANCHOR_STRENGTH;
    forEachSense(entries, (gloss, at, rank) => {
      if (rank === 0) best = ANCHOR_STRENGTH;
      const mention = translation.mentionOf(gloss);
      const { named, together } = mention;
      for (let position = 0, next = 0; position < together.length; position++) {
        let strength = translation.strength(mention, position);
        if (strength > associated[position]) {
          associated[position] = strength;
          associatedWith[position] = at;
        }
        if (next < named.length && named[next] === position) {
          next++;
          if (!terms[position].isFunctionWord) strength = 1;
        }
        if (strength > EXPLAINING_STRENGTH) isFree[position] = false;
        if (strength <= best) continue;
        const distance = Math.abs(position - expectedPosition(passage, at));
        const score = strength * (1 - distance / (4 * terms.length));
        if (score <= best) continue;
        best = score;
        anchors[at] = position;
      }
    });
    for (let position = 0; position < terms.length; position++)
      if (isFree[position]) this.free.push(position);
    let newMorphs = 0;
    for (const entry of entries) if (!entry) newMorphs++;
    this.surplus = Math.log((this.free.length + 0.5) / (newMorphs + 0.5));
    const before = (this.anchorBefore = Array<number>(anchors.length).fill(-1));
    const after = (this.anchorAfter = Array<number>(anchors.length).fill(terms.length));
    for (let at = 1, back = anchors.length - 2; at < anchors.length; at++, back--) {
      before[at] = anchors[at - 1] === NOWHERE ? before[at - 1] : anchors[at - 1];
      after[back] = anchors[back + 1] === NOWHERE ? after[back + 1] : anchors[back + 1];
    }
  }

  associatedWithOther(position: number, token: number): number {
    return this.associatedWith[position] === token ? 0 : this.associated[position];
  }
}
