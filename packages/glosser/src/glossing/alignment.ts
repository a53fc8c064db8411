import type { Lexicon } from '../corpus/lexicon.js';
import { expectedPosition, type Passage } from '../corpus/passage.js';
import { names } from '../corpus/vocabulary.js';

const SENSES_TRIED = 3;
const ANCHOR_STRENGTH = 0.4;

/** Links the known morphs of a sentence to the translation words that they account for. */
export class Alignment {
  /** For each translation word: how surely some morph's gloss names it, and which morph. */
  private readonly named: Float32Array;
  private readonly namedBy: Int32Array;
  private readonly associated: Float32Array;
  private readonly associatedWith: Int32Array;
  /** For each token: the translation word of the nearest linked token on each side. */
  readonly anchorBefore: Int32Array;
  readonly anchorAfter: Int32Array;

  constructor(passage: Passage, lexicon: Lexicon) {
    const { tokens, translation } = passage;
    this.named = new Float32Array(translation.length);
    this.namedBy = new Int32Array(translation.length);
    this.associated = new Float32Array(translation.length);
    this.associatedWith = new Int32Array(translation.length);
    const anchors = tokens.map((_, at) => this.link(passage, at, lexicon));
    this.anchorBefore = new Int32Array(tokens.length).fill(-1);
    this.anchorAfter = new Int32Array(tokens.length).fill(translation.length);
    for (let at = 1, back = tokens.length - 2; at < tokens.length; at++, back--) {
      this.anchorBefore[at] = anchors[at - 1] ?? this.anchorBefore[at - 1];
      this.anchorAfter[back] = anchors[back + 1] ?? this.anchorAfter[back + 1];
    }
  }

  /** How surely a morph other than `token` has the translation word as its gloss. */
  namedByOther(position: number, token: number): number {
    return this.namedBy[position] === token ? 0 : this.named[position];
  }

  associatedWithOther(position: number, token: number): number {
    return this.associatedWith[position] === token ? 0 : this.associated[position];
  }

  private link(passage: Passage, at: number, lexicon: Lexicon): number | undefined {
    const { tokens, translation } = passage;
    const senses = lexicon.entry(tokens[at].form)?.senses;
    const expected = expectedPosition(passage, at);
    let anchor: number | undefined;
    let best = ANCHOR_STRENGTH;
    for (const { gloss, count } of senses?.slice(0, SENSES_TRIED) ?? []) {
      if (count === 0) break;
      if (!gloss.isLexical && gloss !== senses?.[0].gloss) continue;
      const association = lexicon.associationsOf(gloss);
      for (let position = 0; position < translation.length; position++) {
        const term = translation[position];
        const isNamed = names(gloss, term);
        const strength = association(term);
        if (isNamed && (this.named[position] === 0 || senses?.[0].gloss === gloss)) {
          this.named[position] = 1;
          this.namedBy[position] = at;
        }
        if (strength > this.associated[position]) {
          this.associated[position] = strength;
          this.associatedWith[position] = at;
        }
        const nearness = 1 - Math.abs(position - expected) / (4 * translation.length);
        const score = (isNamed && !term.isFunctionWord ? 1 : strength) * nearness;
        if (score > best) [best, anchor] = [score, position];
      }
    }
    return anchor;
  }
}
