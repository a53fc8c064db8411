export * from './calibration.js';
export type { Confusion } from './glossing/confusions.js';
export * from './glossing/evaluate.js';
export { wordOutcomes, type OutcomeOptions } from './glossing/outcomes.js';
export { assertCorresponding } from './glossing/pairs.js';
export * from './glossing/segmentation.js';
export type { VocabularyScores, VocabularySplit } from './glossing/vocabulary.js';
export type { PrecisionRecall } from './ratios.js';
export * from './tagging/index.js';
