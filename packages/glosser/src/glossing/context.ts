import { expectedPosition, type PassageWord } from '../corpus/passage.js';
import { nearest } from '../corpus/translation.js';
import { STEM_CLASS, type Gloss } from '../corpus/gloss.js';
import { countBucket, mix, mix3 } from '../engine/hash.js';
import { FACT } from '../features/context-facts.js';
import type { SentenceToGloss } from './in-context.js';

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
/** The sentence is padded with two edges on each side. */
const PADDING = 2;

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
    private readonly sentence: SentenceToGloss,
    settled: readonly (Gloss | undefined)[],
  ) {
    const { tokens, words, translation } = sentence.passage;
    for (const { start, end, segmentationId } of words) {
      let pattern = 0;
      let stemAt = -1;
      const usualAt = (at: number) => settled[at] ?? sentence.entries[at]?.senses[0].gloss;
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
    const general = this.generalFacts(at);
    // Only a gloss that the morph has had is crossed with the other facts.
    if (!this.sentence.entries[at]) return { specific: general, shared: [], general };
    const specific = general.concat(this.morphFacts(at), this.wordFacts(at));
    return { specific, shared: this.sharedFacts(at), general };
  }

  private generalFacts(at: number): number[] {
    const { tokens, words } = this.sentence.passage;
    const { morphs, classes, outlines } = this;
    const { word, slot } = tokens[at];
    const here = at + PADDING;
    const before = outlines[word.index + PADDING - 1];
    const after = outlines[word.index + PADDING + 1];
    return [
      mix(FACT.place, slot),
      mix3(FACT.morphBefore, slot, morphs[here - 1]),
      mix3(FACT.morphAfter, slot, morphs[here + 1]),
      mix3(FACT.classBefore, slot, classes[here - 1]),
      mix3(FACT.classAfter, slot, classes[here + 1]),
      mix3(FACT.patternBefore, slot, before.pattern),
      mix3(FACT.patternAfter, slot, after.pattern),
      mix(FACT.ownStem, outlines[word.index + PADDING].stem),
      mix(FACT.stemBefore, before.stem),
      mix(FACT.stemAfter, after.stem),
      mix3(FACT.closing, countBucket(words.length - 1 - word.index), markAfter(word)),
    ];
  }

  private morphFacts(at: number): number[] {
    const { morphs, classes } = this;
    const here = at + PADDING;
    return [
      FACT.always,
      mix(FACT.secondMorphBefore, morphs[here - 2]),
      mix(FACT.secondMorphAfter, morphs[here + 2]),
      mix3(FACT.morphsBefore, morphs[here - 2], morphs[here - 1]),
      mix3(FACT.morphsAfter, morphs[here + 1], morphs[here + 2]),
      mix3(FACT.morphsAround, morphs[here - 1], morphs[here + 1]),
      mix3(FACT.classesBefore, classes[here - 2], classes[here - 1]),
      mix3(FACT.classesAfter, classes[here + 1], classes[here + 2]),
      mix3(FACT.classesAround, classes[here - 1], classes[here + 1]),
    ];
  }

  private wordFacts(at: number): number[] {
    const { tokens, words, finalMarks } = this.sentence.passage;
    const { outlines } = this;
    const { form, word, slot } = tokens[at];
    const { bare, index } = word;
    const before = outlines[index + PADDING - 1];
    const own = outlines[index + PADDING];
    const after = outlines[index + PADDING + 1];
    const fromEnd = countBucket(words.length - 1 - index);
    return [
      mix(FACT.ownMorphs, own.segmentation),
      mix(FACT.ownSpelling, bare.id),
      mix3(FACT.lastLetter, slot, bare.lastLetter),
      mix3(FACT.lastTwoLetters, slot, bare.lastTwoLetters),
      mix3(FACT.firstLetter, slot, bare.firstLetter),
      mix3(FACT.ownPattern, own.pattern, at - word.start),
      mix(FACT.wordBefore, before.segmentation),
      mix(FACT.wordAfter, after.segmentation),
      mix(FACT.secondWordBefore, outlines[index + PADDING - 2].segmentation),
      mix(FACT.secondWordAfter, outlines[index + PADDING + 2].segmentation),
      mix(FACT.firstMorphBefore, before.firstMorph),
      mix(FACT.firstMorphAfter, after.firstMorph),
      mix(FACT.lastMorphBefore, before.lastMorph),
      mix(FACT.lastMorphAfter, after.lastMorph),
      mix(FACT.ownLastMorph, own.lastMorph),
      mix3(FACT.morphsThenPattern, own.segmentation, after.pattern),
      mix3(FACT.stemThenMorphs, own.segmentation, before.stem),
      mix3(FACT.patternThenPattern, own.pattern, after.pattern),
      mix3(FACT.endingThenClosing + fromEnd, bare.lastTwoLetters, markAfter(word)),
      mix3(FACT.endingThenPattern + slot, bare.lastTwoLetters, after.pattern),
      mix(FACT.fromStart, countBucket(index)),
      mix3(FACT.finalMarks, finalMarks, Math.min(fromEnd, 3)),
      mix3(FACT.capitals + (index === 0 ? 1 : 0), form.exactId, word.surface.shape),
    ];
  }

  private sharedFacts(at: number): number[] {
    const { tokens } = this.sentence.passage;
    const { start, end } = tokens[at].word;
    const near: number[] = [];
    const to = Math.min(tokens.length, at + NEAR_MORPHS + 1);
    for (let other = Math.max(0, at - NEAR_MORPHS); other < to; other++) {
      const side =
        other < start ? FACT.glossBefore : other < end ? FACT.glossInWord : FACT.glossAfter;
      const fact = mix(side, this.glosses[other]);
      if (other !== at && !near.includes(fact)) near.push(fact);
    }
    return this.rendering(at).concat(near, this.termIds);
  }

  /** How the translation renders this word's stem: its inflection, and the words around it. */
  private rendering(at: number): number[] {
    const { passage, translation } = this.sentence;
    const { stemGloss } = this.outlines[passage.tokens[at].word.index + PADDING];
    if (!stemGloss) return [];
    const found = nearest(translation.namedBy(stemGloss), expectedPosition(passage, at));
    if (found < 0) return [];
    const { terms } = translation;
    const term = terms[found];
    const near = (offset: number): number =>
      found + offset >= 0 && found + offset < terms.length ? terms[found + offset].id : EDGE;
    return [
      mix(FACT.stemInflection, term.inflection),
      mix(FACT.stemEnding, term.lastTwoLetters),
      mix3(FACT.beforeStem, 1, near(-1)),
      mix3(FACT.beforeStem, 2, near(-2)),
      mix3(FACT.beforeStem, 3, near(-3)),
      mix3(FACT.afterStem, 1, near(1)),
      mix3(FACT.afterStem, 2, near(2)),
      mix3(FACT.inflectionAfter, near(-1), term.inflection),
    ];
  }
}
