// The features by which a morph's glosses are ranked. A prior is common sense, which matters while
// a corpus is too small to teach it.

import { RARITIES, WORD_CLASSES } from '../languages/language.js';
import { CAPITALS, COUNT_GROUPS, FAMILIARITY, NO_YES, PLACE_IN_WORD, WAYS } from './cases.js';
import { COUNTED_CONTEXTS } from './counted-contexts.js';
import { declareFeatures, indicator, measure } from './declare.js';

const byMorph = { morph: FAMILIARITY };
const bySense = { morph: FAMILIARITY, attested: NO_YES };
const byKind = { lexical: NO_YES };
const byContext = { context: COUNTED_CONTEXTS };

/** Priors that rise evenly over `count` cases, and are 0 for the case `zero`. */
const slope = (count: number, zero: number, step: number): number[] =>
  Array.from({ length: count }, (_, i) => (i - zero) * step);

const ATTESTED = {
  share: measure(0.7, "Log of the gloss's share of the morph's count"),
  rank: measure(0, "The gloss's rank among the morph's", { rank: 4, count: COUNT_GROUPS }),
  lift: measure(
    [0.5, 0, 0.1, 0.4, 0.4, 0, 0.2, 0.1, 0.2, 0.5],
    'Log of how much commoner the gloss is in this context',
    byContext,
  ),
  shareInContext: measure(
    [0.3, 0, 0.3, 0.3, 0.3, 0.1, 0.2, 0.3, 0.2, 0.2],
    "The gloss's share in this context",
    { ...byContext, count: 5 },
  ),
};

const MENTIONED = {
  stemAssociated: measure(1, "How strongly a stem's gloss goes with a translation word", bySense),
  affixAssociated: measure(1.5, 'How strongly a label goes with a translation word', bySense),
  named: measure(
    [2.8, 1.2, 1.2, 1.2, 1.2],
    "The share of the gloss's words that the translation has",
    bySense,
  ),
  absent: measure(0.5, 'Log of how often translations lack the gloss, as this one does', byMorph),
  namedExactly: measure(0, 'The translation has the gloss, uninflected', bySense),
  namedAfar: measure(-1, 'How far from its expected place the translation has it', bySense),
  translationFit: measure(
    0.1,
    "Log of how much likelier the translation's words are with the gloss",
    byKind,
  ),
  fitsLine: measure(1.2, "Log of how much likelier a person's other line is with the gloss"),
  inWordGloss: measure(4, "The share of the gloss's words in a person's word gloss"),
  namedTwice: measure(-1, 'Another morph accounts for that translation word', bySense),
};

const UNATTESTED = {
  newSense: measure([0, -4, 0, -3.6, 0], 'A known morph gets a gloss that it has not had', byMorph),
  stillUnknown: measure(-4, 'The morph keeps the `???` that a person gave it'),
  template: measure([0.1, 0.8], "Log of the share of senses with the gloss's labels", byKind),
  templateBySpelling: measure(0.3, "How well those labels suit the morph's spelling", byKind),
  templateByNeighbours: measure(0.45, "How well they suit the morph's neighbours", byKind),
  templateOfSense: measure(0.2, "How well a rare morph's own gloss suits its neighbours", byMorph),
  echo: measure(3, 'The morph repeats a neighbour that has the gloss'),
  glossMorphs: measure(0.4, 'Log of how many other morphs have the gloss', byMorph),
  glossUnused: measure(0.6, 'No other morph has the gloss'),
  glossInUse: measure([-0.2, -0.7], 'How many morphs have the gloss', {
    lexical: NO_YES,
    count: 8,
  }),
  newLabel: measure(0, 'The morph gets a grammatical label', { place: PLACE_IN_WORD }),
  shortAffix: measure([0, -0.4], 'A bound morph of one or two letters', { lexical: NO_YES }),
  openGloss: indicator('A gloss that many rare morphs have'),

  copy: measure([4.5, -1.7], 'The gloss copies the morph', { letters: NO_YES, way: WAYS }),
  exactCopy: measure(
    1.3,
    'The copy is the morph as it stands, or as the translation has that name',
  ),
  copiedName: measure(3, 'The copy keeps a capital from inside the sentence'),
  copyInTranslation: measure(0, 'The translation has the copy', { found: NO_YES, way: WAYS }),
  copyShape: indicator("The copied morph's pattern of capitals, digits and marks"),
  copiedLoan: measure(0.9, "The copied morph is spelt like the glosses' language"),

  likeness: measure(6, 'How like the morph is to one that has the gloss', byMorph),
  likenessBand: measure(0, 'The same, in eighths', { ...byMorph, eighths: 9 }),
  lookalikes: measure(0.8, 'Log of how many similar morphs have the gloss'),
  reframed: measure(-0.2, 'The similar morph has the wording with other labels', byMorph),
  likeAndNamed: measure(2.6, 'A similar morph has the gloss, and so has the translation'),

  headword: measure([4, 7], 'How like the morph is to a headword with the gloss', {
    exact: NO_YES,
  }),
  headwordRank: measure(-0.7, "Log of the sense's rank in the dictionary"),
  headwordMisplaced: measure(-10, 'The headword is an affix that cannot stand here'),
  headwordRun: measure(0, 'The headword spans several morphs'),
  headwordNamed: measure(1, "The translation has the dictionary's gloss"),
};

const FROM_TRANSLATION = {
  term: measure(3.3, 'The gloss is made from a translation word'),
  derivation: measure([0, 0.2, 0, 0, 0.1, 0.1, -1, 0.7, 0.1, 0, -0.6, 0], 'How it is made', {
    way: WAYS,
  }),
  wordingChance: measure(0.8, 'Log of how often the corpus makes a gloss in that way'),
  wordsMissing: measure(-2, "The share of a known gloss's words that the translation lacks"),
  secondTaken: measure(-2, "Another morph has the phrase's second word as its gloss"),
  phraseSurplus: measure(0.3, 'A phrase, times the log of free translation words per new morph'),
  wordClass: measure(
    [-0.1, 0, 0, -0.2, 0.5, 0.3, -1.5, -0.7, 0],
    'The class of the translation word',
    { class: WORD_CLASSES },
  ),
  classFit: measure(0.25, "How well that class suits the morph's spelling and neighbours"),
  rarity: measure([0.4, 0.2, 0.5, 0.6, -0.6], 'How rare the word is in its language', {
    word: RARITIES,
  }),
  functionWord: measure(-1, 'The translation word is a function word'),
  termFrequency: measure(-0.35, "Log of the word's frequency in the corpus's translations"),
  termCount: measure(0, 'How many translations have the word', { count: COUNT_GROUPS }),
  glossedRate: measure(0.4, 'Log of how often the word has been a gloss in its sentence'),
  termItself: indicator('The translation word'),
  derivedClass: indicator('How the gloss is made, with the class of the word'),
  derivedEnding: indicator('How the gloss is made, with the ending of the word'),
  spelling: measure(3.3, 'The morph is spelt like the translation word'),
  lengthGap: measure(-1, 'The morph and the word differ in length'),
  keptCapital: measure([-1.3, 0, -0.5, 0, 0], "The gloss keeps the word's capital", {
    capital: CAPITALS,
  }),
  names: measure([0.2, -0.6, -0.8, 0.3], 'Which of the two look like names', {
    names: ['neither', 'morph', 'term', 'both'],
  }),

  elsewhere: measure(-1, "The word is from another of the morph's sentences"),
  taken: measure(-1.7, 'Another morph has the word as its gloss'),
  explained: measure(-1, 'How strongly another morph goes with the word'),
  distance: measure(-2.8, 'How far the word is from its expected place'),
  offset: measure(
    [-0.3, -0.3, -0.2, -0.3, -0.5, -0.2, 0.2, 0.2, 0.2, 0.2, 0.1, -0.2, -0.2],
    'The same with its direction, in sixths of the translation',
    { sixths: 13 },
  ),
  fromAnchor: measure(
    [0, 0, 0, 0, -0.5, 0.3, 0.1, 0.1, -0.2],
    "The word's distance from that of the last linked morph",
    { gap: 9 },
  ),
  toAnchor: measure(
    [0.1, 0.3, 0.3, 0.2, -0.8, 0, 0, 0, -0.2],
    "The word's distance to that of the next linked morph",
    { gap: 9 },
  ),
  betweenAnchors: measure(0.2, 'The word lies between those two'),
  anchorDistance: measure(-0.2, 'Log of the distance to the nearer of them'),

  termBefore: indicator('The translation word before'),
  termAfter: indicator('The translation word after'),
  termInflection: indicator("The word's inflection, with the morph's place"),
  termEnding: indicator("The word's last two letters, with the morph's neighbours"),
  derivedNear: indicator("How the gloss is made, with the morph's neighbours"),

  recurs: measure(1.5, "Log of how many of the text's sentences have both morph and word"),
  morphWithTerm: measure(1, "Log of the share of the morph's sentences that have the word"),
  termWithMorph: measure(0.4, "Log of the share of the word's sentences that have the morph"),
};

const NONE_OF_THESE = {
  none: measure(
    [3.5, -0.5, -0.6, -0.8, 3.5],
    'The right gloss is not among the candidates',
    byMorph,
  ),
  noneByCount: measure(0, "The same, by the morph's count", { count: COUNT_GROUPS }),
  noneByLogCount: measure(
    [0, -0.1, -0.25, -0.1, -0.3],
    "The same, times the log of the morph's count",
    byMorph,
  ),
  noneUntranslated: measure([0, -0.4, -0.7, -0.7, 0], 'The same, without a translation', byMorph),
  noneByDistance: measure(-1.5, 'The same, times the distance of the nearest word that is free'),
  noneAtNewPlace: measure(0.8, 'The same for a common morph at a new place in its word'),
  noneSingletons: measure(0.1, 'The same, times the log of the share of glosses seen once'),
  noneInNewContext: measure(0.2, 'The same, in a new context', { ...byMorph, ...byContext }),
  noneByPlace: indicator("The same, by the morph's place in its word"),
  noneByLength: indicator("The same, by the morph's length"),
  noneByShape: indicator("The same, by the word's capitals, digits and marks"),
  noneByTranslation: indicator("The same, by the translation's length"),
};

const CROSSED = {
  senseWith: indicator('The morph and its gloss, with each fact of the context'),
  glossWith: indicator('The gloss, with each fact of the context'),
  classWith: indicator("The gloss's labels together, with each fact of the context"),
  labelWith: indicator('One label of the gloss, with each fact of the context'),

  classPair: indicator('The classes of two neighbouring glosses'),
  stemThenClass: indicator("A stem's gloss, and the class after it"),
  classThenStem: indicator("A stem's gloss, and the class before it"),
  stemPair: indicator('The glosses of two neighbouring stems'),
  affixAttested: measure(0.5, 'The stem has taken this affix'),
  affixAffinity: measure(slope(8, 4, 0.3), "How well the affix goes with the stem's others", {
    halves: 8,
  }),
  orderInWord: measure(slope(9, 4, 0.35), 'How much two classes attract in a word', { band: 9 }),
  orderBetweenWords: measure(slope(9, 4, 0.2), 'The same, between words', { band: 9 }),
};

export const GLOSSING = declareFeatures({
  ...ATTESTED,
  ...MENTIONED,
  ...UNATTESTED,
  ...FROM_TRANSLATION,
  ...NONE_OF_THESE,
  ...CROSSED,
});
