import { expectedPosition, type PassageWord } from '../corpus/passage.js';
import { nearest } from '../corpus/translation.js';
import { STEM_CLASS, type Gloss } from '../corpus/vocabulary.js';
import { countBucket, mix, mix3 } from '../engine/hash.js';
import type { Scene } from './site.js';

/** Hashed facts about a morph's surroundings, grouped by what they are crossed with. */
export interface Context {
  /** With the morph and its gloss together. */
  specific: number[];
  /** With the gloss, so that allomorphs share them. */
  shared: number[];
  /** With the gloss's class and each of its labels. */
  general: number[];
}

/** What the lexicon expects of a word. */
interface Outline {
  segmentation: number;
  /** Its morphs' usual classes. */
  pattern: number;
  /** The usual gloss of its stem. */
  stem: number;
  stemGloss?: Gloss;
  firstMorph: number;
  lastMorph: number;
}

const EDGE = 0;
const EDGE_WORD: Outline = {
  segmentation: EDGE,
  pattern: EDGE,
  stem: EDGE,
  stemGloss: undefined,
  firstMorph: EDGE,
  lastMorph: EDGE,
};
const NEAR_MORPHS = 8;
/** How many of the specific facts, from the first, are general too. */
const GENERAL_FACTS = 11;
/** The sentence is padded with two edges on each side. */
const PADDING = 2;

/** Tells equal values apart by their place in the list. */
function numbered(facts: number[], first: number): number[] {
  for (let i = 0; i < facts.length; i++) facts[i] = mix(first + i, facts[i]);
  return facts;
}

function markAfter({ surface, bare }: PassageWord): number {
  if (surface === bare) return 0;
  const at = surface.key.lastIndexOf(bare.key) + bare.key.length;
  return at < surface.key.length ? surface.key.charCodeAt(at) : 0;
}

/** What the lexicon expects of a sentence's morphs before any context is weighed. */
export class Surroundings {
  private readonly morphs = [EDGE, EDGE];
  private readonly classes = [EDGE, EDGE];
  private readonly outlines = [EDGE_WORD, EDGE_WORD];
  private readonly glosses: number[] = [];
  private readonly termIds: number[] = [];

  /** `settled` has the glosses that are given. Other morphs are taken to have their usual one. */
  constructor(
    private readonly scene: Scene,
    settled: readonly (Gloss | undefined)[],
  ) {
    const { tokens, words, translation } = scene.passage;
    for (const { start, end, segmentationId } of words) {
      let pattern = 0;
      let stemAt = -1;
      const usualAt = (at: number) => settled[at] ?? scene.entries[at]?.senses[0].gloss;
      for (let at = start; at < end; at++) {
        const gloss = usualAt(at);
        const kind = gloss ? gloss.classId : STEM_CLASS;
        this.morphs.push(tokens[at].form.id);
        this.classes.push(kind);
        this.glosses.push(gloss ? gloss.id : STEM_CLASS);
        pattern = mix(pattern, kind);
        if (stemAt < 0 && (!gloss || gloss.isLexical)) stemAt = at;
      }
      stemAt = Math.max(start, stemAt);
      this.outlines.push({
        segmentation: segmentationId,
        pattern,
        stem: this.glosses[stemAt],
        stemGloss: usualAt(stemAt),
        firstMorph: tokens[start].form.id,
        lastMorph: tokens[end - 1].form.id,
      });
    }
    this.morphs.push(EDGE, EDGE);
    this.classes.push(EDGE, EDGE);
    this.outlines.push(EDGE_WORD, EDGE_WORD);
    for (const { id } of translation) if (!this.termIds.includes(id)) this.termIds.push(id);
  }

  contextOf(at: number): Context {
    const specific = numbered(this.specificFacts(at), 10);
    // Only a gloss that the morph has had is crossed with the shared facts.
    const shared = this.scene.entries[at] ? this.sharedFacts(at) : [];
    return { specific, shared, general: specific.slice(0, GENERAL_FACTS) };
  }

  private specificFacts(at: number): number[] {
    const { tokens, words, finalMarks } = this.scene.passage;
    const { morphs, classes, outlines } = this;
    const { form, word, slot } = tokens[at];
    const { bare, index } = word;
    const here = at + PADDING;
    const before = outlines[index + PADDING - 1];
    const own = outlines[index + PADDING];
    const after = outlines[index + PADDING + 1];
    const fromEnd = countBucket(words.length - 1 - index);
    const mark = markAfter(word);
    return [
      slot,
      mix(slot, morphs[here - 1]),
      mix(slot, morphs[here + 1]),
      mix(slot, classes[here - 1]),
      mix(slot, classes[here + 1]),
      mix(slot, after.pattern),
      mix(slot, before.pattern),
      own.stem,
      before.stem,
      after.stem,
      mix(fromEnd, mark),
      0,
      morphs[here - 2],
      morphs[here + 2],
      mix(morphs[here - 2], morphs[here - 1]),
      mix(morphs[here + 1], morphs[here + 2]),
      mix(morphs[here - 1], morphs[here + 1]),
      mix(classes[here - 1], classes[here + 1]),
      mix(classes[here + 1], classes[here + 2]),
      mix(classes[here - 1], classes[here - 2]),
      own.segmentation,
      bare.id,
      mix(slot, bare.lastLetter),
      mix(slot, bare.lastTwoLetters),
      mix(slot, bare.firstLetter),
      mix(own.pattern, at - word.start),
      before.segmentation,
      after.segmentation,
      outlines[index + PADDING - 2].segmentation,
      outlines[index + PADDING + 2].segmentation,
      before.firstMorph,
      after.firstMorph,
      before.lastMorph,
      after.lastMorph,
      own.lastMorph,
      mix(own.segmentation, after.pattern),
      mix(own.segmentation, before.stem),
      mix(own.pattern, after.pattern),
      mix3(bare.lastTwoLetters, fromEnd, mark),
      mix3(bare.lastTwoLetters, slot, after.pattern),
      countBucket(index),
      mix(finalMarks, Math.min(fromEnd, 3)),
      mix3(form.exactId, word.surface.shape, index === 0 ? 1 : 0),
    ];
  }

  private sharedFacts(at: number): number[] {
    const { tokens } = this.scene.passage;
    const { start, end } = tokens[at].word;
    const near: number[] = [];
    const to = Math.min(tokens.length, at + NEAR_MORPHS + 1);
    for (let other = Math.max(0, at - NEAR_MORPHS); other < to; other++) {
      const fact = mix(other < start ? -1 : other < end ? 0 : 1, this.glosses[other]);
      if (other !== at && !near.includes(fact)) near.push(fact);
    }
    return this.rendering(at).concat(near, this.termIds);
  }

  /** How the translation renders this word's stem: its inflection, and the words around it. */
  private rendering(at: number): number[] {
    const { passage, translation } = this.scene;
    const { stemGloss } = this.outlines[passage.tokens[at].word.index + PADDING];
    if (!stemGloss) return [];
    const found = nearest(translation.namedBy(stemGloss), expectedPosition(passage, at));
    if (found < 0) return [];
    const { terms } = translation;
    const term = terms[found];
    const near = (offset: number): number =>
      found + offset >= 0 && found + offset < terms.length ? terms[found + offset].id : EDGE;
    const facts = [
      term.inflection,
      term.lastTwoLetters,
      near(-1),
      near(-2),
      near(-3),
      near(1),
      near(2),
      mix(near(-1), term.inflection),
    ];
    return numbered(facts, 100);
  }
}
