import type { Passage, Token } from '../corpus/passage.js';
import { hashNames, mix, mix3 } from '../engine/hash.js';

/** The names of the {@link countedContexts}, in their order. */
export const COUNTED_CONTEXTS = [
  'place',
  'word',
  'spelling',
  'morphBefore',
  'morphAfter',
  'bothMorphs',
  'wordBefore',
  'wordAfter',
  'ending',
  'capitals',
] as const;

const IN = hashNames(...COUNTED_CONTEXTS);
const EDGE = 0;

/** The place of a morph's own word among the {@link countedContexts}. */
export const IN_WORD = COUNTED_CONTEXTS.indexOf('word');

export const placeContext = ({ form, slot }: Token): number => mix(IN.place, mix(form.id, slot));

/** The contexts in which a morph's glosses are counted. */
export function countedContexts({ tokens, words }: Passage, at: number): number[] {
  const { form, word, slot } = tokens[at];
  const before = at > 0 ? tokens[at - 1].form.id : EDGE;
  const after = at + 1 < tokens.length ? tokens[at + 1].form.id : EDGE;
  const wordBefore = word.index > 0 ? words[word.index - 1].segmentationId : EDGE;
  const wordAfter = word.index + 1 < words.length ? words[word.index + 1].segmentationId : EDGE;
  const placed = mix(form.id, slot);
  const inWord = mix3(IN.word, word.segmentationId, at - word.start);
  return [
    placeContext(tokens[at]),
    inWord,
    mix3(IN.spelling, inWord, word.surface.exactId),
    mix3(IN.morphBefore, placed, before),
    mix3(IN.morphAfter, placed, after),
    mix3(IN.bothMorphs, mix(placed, before), after),
    mix3(IN.wordBefore, inWord, wordBefore),
    mix3(IN.wordAfter, inWord, wordAfter),
    mix3(IN.ending, placed, word.bare.lastTwoLetters),
    mix(IN.capitals, form.exactId),
  ];
}
