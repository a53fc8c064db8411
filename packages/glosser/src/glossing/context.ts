import { expectedPosition, nearestMention, type Passage } from '../corpus/passage.js';
import { STEM_CLASS, type Gloss } from '../corpus/vocabulary.js';
import { countBucket, mix, mix3 } from '../engine/hash.js';

/** Hashed facts about a morph's surroundings, grouped by what they are crossed with. */
export interface Context {
  /** With the morph and its gloss together. */
  specific: number[];
  /** With the gloss, so that allomorphs share them. */
  shared: number[];
  /** With the gloss's class and each of its labels. */
  general: number[];
}

const EDGE = 0;
const NEAR_MORPHS = 8;

/** What the lexicon expects of a sentence's morphs before any context is weighed. */
export class Surroundings {
  private readonly usualGlosses: number[];
  private readonly usualClasses: number[];
  /** For each word: its morphs' usual classes, and the usual gloss of its stem. */
  private readonly patterns: number[];
  private readonly stems: number[];
  private readonly stemGlosses: (Gloss | undefined)[];

  constructor(
    private readonly passage: Passage,
    usual: readonly (Gloss | undefined)[],
  ) {
    this.usualGlosses = usual.map((gloss) => gloss?.id ?? STEM_CLASS);
    this.usualClasses = usual.map((gloss) => gloss?.classId ?? STEM_CLASS);
    this.patterns = passage.words.map(({ start, end }) =>
      this.usualClasses.slice(start, end).reduce(mix, 0),
    );
    this.stemGlosses = passage.words.map(({ start, end }) => {
      const stem = usual.slice(start, end).findIndex((gloss) => !gloss || gloss.isLexical);
      return usual[start + Math.max(0, stem)];
    });
    this.stems = this.stemGlosses.map((gloss) => gloss?.id ?? STEM_CLASS);
  }

  /** How the translation renders this word's stem: its inflection, and the words around it. */
  private rendering(at: number): number[] {
    const { tokens, translation } = this.passage;
    const gloss = this.stemGlosses[tokens[at].word.index];
    if (!gloss?.isLexical) return [];
    const found = nearestMention(translation, gloss, expectedPosition(this.passage, at));
    if (found < 0) return [];
    const term = translation[found];
    const near = (offset: number): number => translation[found + offset]?.id ?? EDGE;
    const inflection = term.lemma === term.key ? 0 : term.lastLetter;
    const facts = [
      inflection,
      term.lastTwoLetters,
      near(-1),
      near(-2),
      near(-3),
      near(1),
      near(2),
      mix(near(-1), inflection),
    ];
    return facts.map((fact, i) => mix(100 + i, fact));
  }

  contextOf(at: number): Context {
    const { tokens, words, translation, finalMarks } = this.passage;
    const { usualClasses, usualGlosses, patterns, stems } = this;
    const { form, word, slot } = tokens[at];
    const hasToken = (offset: number): boolean => at + offset >= 0 && at + offset < tokens.length;
    const hasWord = (offset: number): boolean =>
      word.index + offset >= 0 && word.index + offset < words.length;
    const morph = (offset: number): number =>
      hasToken(offset) ? tokens[at + offset].form.id : EDGE;
    const kind = (offset: number): number => (hasToken(offset) ? usualClasses[at + offset] : EDGE);
    const neighbour = (offset: number): number =>
      hasWord(offset) ? words[word.index + offset].segmentationId : EDGE;
    const pattern = (offset: number): number =>
      hasWord(offset) ? patterns[word.index + offset] : EDGE;
    const stem = (offset: number): number => (hasWord(offset) ? stems[word.index + offset] : EDGE);
    const first = (offset: number): number =>
      hasWord(offset) ? tokens[words[word.index + offset].start].form.id : EDGE;
    const last = (offset: number): number =>
      hasWord(offset) ? tokens[words[word.index + offset].end - 1].form.id : EDGE;
    const fromEnd = countBucket(words.length - 1 - word.index);
    const punctuation = word.surface.key.slice(
      word.surface.key.lastIndexOf(word.bare.key) + word.bare.key.length,
    );
    const mark = punctuation.charCodeAt(0) | 0;

    const general = [
      slot,
      mix(slot, morph(-1)),
      mix(slot, morph(1)),
      mix(slot, kind(-1)),
      mix(slot, kind(1)),
      mix(slot, pattern(1)),
      mix(slot, pattern(-1)),
      stem(0),
      stem(-1),
      stem(1),
      mix(fromEnd, mark),
    ];
    const specific = [
      ...general,
      0,
      morph(-2),
      morph(2),
      mix(morph(-2), morph(-1)),
      mix(morph(1), morph(2)),
      mix(morph(-1), morph(1)),
      mix(kind(-1), kind(1)),
      mix(kind(1), kind(2)),
      mix(kind(-1), kind(-2)),
      word.segmentationId,
      word.bare.id,
      mix(slot, word.bare.lastLetter),
      mix(slot, word.bare.lastTwoLetters),
      mix(slot, word.bare.firstLetter),
      mix(pattern(0), at - word.start),
      neighbour(-1),
      neighbour(1),
      neighbour(-2),
      neighbour(2),
      first(-1),
      first(1),
      last(-1),
      last(1),
      last(0),
      mix(word.segmentationId, pattern(1)),
      mix(word.segmentationId, stem(-1)),
      mix(pattern(0), pattern(1)),
      mix3(word.bare.lastTwoLetters, fromEnd, mark),
      mix3(word.bare.lastTwoLetters, slot, pattern(1)),
      countBucket(word.index),
      mix(finalMarks, Math.min(fromEnd, 3)),
      mix3(form.exactId, word.surface.shape, word.index === 0 ? 1 : 0),
    ];

    const shared = this.rendering(at);
    const note = (fact: number): void => {
      if (!shared.includes(fact)) shared.push(fact);
    };
    const to = Math.min(tokens.length, at + NEAR_MORPHS + 1);
    for (let other = Math.max(0, at - NEAR_MORPHS); other < to; other++) {
      const side = Math.sign(tokens[other].word.index - word.index);
      if (other !== at) note(mix(side, usualGlosses[other]));
    }
    for (const term of translation) note(term.id);
    const numbered = (value: number, index: number): number => mix(index + 10, value);
    return {
      specific: specific.map(numbered),
      shared,
      general: general.map(numbered),
    };
  }
}
