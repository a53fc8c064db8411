import type { Dictionary } from '../corpus/dictionary.js';
import type { Lexicon, MorphEntry } from '../corpus/lexicon.js';
import { expectedPosition, type Passage, type Token } from '../corpus/passage.js';
import { Alignment } from './alignment.js';
import type { GlossStyle } from './gloss-style.js';
import { WELL_KNOWN, type Recurrence } from './recurrence.js';

/** Everything from which glosses are proposed and judged. */
export interface Knowledge {
  lexicon: Lexicon;
  dictionary: Dictionary;
  style: GlossStyle;
}

/** A sentence that is being glossed. */
export class Scene {
  private lazyAlignment?: Alignment;

  constructor(
    readonly knowledge: Knowledge,
    readonly recurrence: Recurrence,
    readonly passage: Passage,
  ) {}

  /** Only a sentence with a rare morph needs it. */
  get alignment(): Alignment {
    return (this.lazyAlignment ??= new Alignment(this.passage, this.knowledge.lexicon));
  }
}

/** How well a morph is known. Most evidence is weighed apart for each. */
export const NEW = 0;
export const RARE = 1;
export const COMMON = 2;

/** One morph of a scene. */
export interface Site {
  scene: Scene;
  at: number;
  token: Token;
  entry?: MorphEntry;
  morphCount: number;
  familiarity: typeof NEW | typeof RARE | typeof COMMON;
  /** Where its word would stand in a translation with the same word order. */
  expected: number;
}

export function siteOf(scene: Scene, at: number): Site {
  const token = scene.passage.tokens[at];
  const entry = scene.knowledge.lexicon.entry(token.form);
  const morphCount = entry?.count ?? 0;
  const familiarity = morphCount === 0 ? NEW : morphCount < WELL_KNOWN ? RARE : COMMON;
  const expected = expectedPosition(scene.passage, at);
  return { scene, at, token, entry, morphCount, familiarity, expected };
}
