import type { Sense } from '../corpus/lexicon.js';
import type { Gloss } from '../corpus/gloss.js';
import type { Term } from '../corpus/term.js';
import type { Wording } from './wordings.js';

/** A possible gloss for a morph, with each reason for proposing it. */
export interface Candidate {
  gloss: Gloss;
  /** If the morph had it: that sense, and its rank among the morph's. */
  sense?: Sense;
  rank: number;
  /** How it copies the morph, or 0. */
  copy: number;
  /** The translation word that it was made from, where that stands (-1 if elsewhere), and how. */
  term?: Term;
  position: number;
  wording?: Wording;
  /** The likeness of the nearest morph that has it, and how many such morphs there are. */
  likeness: number;
  lookalikes: number;
  /** That morph has only its wording, with other labels. */
  isReframed: boolean;
  /** The morph repeats a neighbour that has this gloss. */
  isEcho: boolean;
  /** The likeness of the nearest dictionary headword that has it, and its rank there. */
  headwordLikeness: number;
  headwordRank: number;
  /** The headword spans several morphs. */
  isFromRun: boolean;
  /** The headword is an affix of the other side, or of any side while the morph stands alone. */
  isMisplaced: boolean;
}

export function candidateOf(gloss: Gloss, sense?: Sense, rank = 0): Candidate {
  return {
    gloss,
    sense,
    rank,
    copy: 0,
    term: undefined,
    position: -1,
    wording: undefined,
    likeness: 0,
    lookalikes: 0,
    isReframed: false,
    isEcho: false,
    headwordLikeness: 0,
    headwordRank: 0,
    isFromRun: false,
    isMisplaced: false,
  };
}

/** One morph's candidates, each gloss once. */
export class Candidates {
  private readonly ids: number[] = [];

  constructor(readonly list: Candidate[]) {
    for (const { gloss } of list) this.ids.push(gloss.id);
  }

  propose(gloss: Gloss): Candidate {
    const known = this.ids.indexOf(gloss.id);
    if (known >= 0) return this.list[known];
    this.ids.push(gloss.id);
    return this.list[this.list.push(candidateOf(gloss)) - 1];
  }
}
