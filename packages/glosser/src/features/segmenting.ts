// The features by which a word's segmentations are ranked.

import { COUNT_GROUPS, NO_YES } from './cases.js';
import { declareFeatures, indicator, measure } from './declare.js';

const bySeen = { wordSeen: NO_YES };

const byLength = { letters: 5 };

const WHOLE = {
  share: measure(1, "Log of the segmentation's share of the word's count"),
  unseen: measure(-3, 'A known word gets a segmentation that it has not had'),
  searchBest: measure(0, "It is the search's best", bySeen),
  shortfall: measure(
    [-2.1, -1.3],
    "How far its log probability falls short of the search's best",
    bySeen,
  ),
  unfound: measure(0, 'The word had it, but the search did not find it'),
  parts: measure(0, 'How many morphs it has', { ...bySeen, morphs: 7 }),
  stemsInNewWord: measure([-1.3, 0.6, -0.2, -0.7, -1.7], 'How many stems a new word has', {
    stems: 5,
  }),
  whole: measure(0.2, 'A new word is one morph'),
  stemsInKnownWord: measure(0, 'How many stems a known word has', { stems: 5 }),
  pattern: indicator("Its morphs' classes, with each fact of the context"),
  lastClass: indicator("Its last morph's class, with each fact of the context"),
  choice: indicator('The segmentation, with each fact of the context and translation word'),
};

const STEMS = {
  affixAsStem: measure([0, -3], 'A known affix stands as a stem', { letters: 4 }),
  listed: measure(0, 'Only the dictionary has the stem', { letters: 5 }),
  stemCount: measure(0, 'How many words have the stem', { count: 5, letters: 6 }),
  named: measure([-1, 0.8], "The translation has the stem's gloss", { found: NO_YES }),
  associated: measure(2.5, "How strongly the stem's gloss goes with a translation word"),
  newStemLength: measure([0, 0, 0, 0.1, 0.2, 0, 0, -0.7], 'The length of a new stem', {
    letters: 8,
  }),
  newStemName: measure([0, 0.6], 'A new stem, by whether it looks like a name', { name: NO_YES }),
  newStemLoan: measure(4.5, 'A new stem is spelt like a translation word'),
  newStemAlone: measure([0, 0, 0.4, 0.3, 0.7], 'A new stem is also a word of the text', byLength),
  newStemShared: measure(
    [0, 0.3, 0.5, 0.8, 0.8],
    'Log of how many other words of the text may have it',
    byLength,
  ),
  newStemShown: measure(0.7, "Log of how many of those share a word of this one's translation"),
  hidesStem: measure(-2, 'A new stem contains a known one whose gloss the translation has'),
  copied: measure([-2.5, 0], 'A stem is repeated', { stemKnown: NO_YES }),
  newStemLastLetter: indicator('The last letter of a new stem'),
  newStemLastTwo: indicator('The last two letters of a new stem'),
  newStemFirstLetter: indicator('The first letter of a new stem'),
};

const JOINS = {
  classPair: indicator('The classes of two neighbouring morphs'),
  threeClasses: indicator('The classes of three neighbouring morphs'),
  morphPair: indicator('Two neighbouring morphs, as spelt here'),
  afterLetter: indicator('A morph as spelt here, and the letter before it'),
  afterUnderlying: indicator('A morph as spelt here, and the underlying letter before it'),
  beforeLetter: indicator('A morph as spelt here, and the letter after it'),
  spelt: indicator('A morph as spelt here'),
  newOrder: measure([-0.2, -6, -0.5], 'Two classes have never been neighbours', {
    at: ['inside', 'start', 'end'],
  }),
  newStart: measure(-1.5, 'A word opens with a stem whose first letter has changed in a new way'),
  silent: measure(-0.7, 'A morph has no letters in the word'),
  newSpelling: measure(-0.5, 'A morph is spelt in a new way', { stem: NO_YES }),
  newPair: measure(0, 'Two morphs have never been neighbours', { afterStem: NO_YES, stem: NO_YES }),
  affinity: measure(0.5, "How well an affix goes with the stem's others"),
};

const NONE_OF_THESE = {
  none: measure(-2, 'The right segmentation was not proposed'),
  noneByCount: measure(0, "The same, by the word's count", { count: COUNT_GROUPS }),
  noneByLogCount: measure(-1.5, "The same, times the log of the word's count"),
  noneByLength: measure(0.3, "The same, times the log of a new word's length"),
};

export const SEGMENTING = declareFeatures({ ...WHOLE, ...STEMS, ...JOINS, ...NONE_OF_THESE });
