export { mostFrequentGlosser, type BaselineOptions } from './baselines.js';
export type { NamedWeight } from './features/declare.js';
export { CrfGlosser, DEFAULT_MIN_CONFIDENCE, loadGlosser } from './glosser.js';
export { newMorphs, reviewQueue, type NewMorph, type ReviewItem } from './review.js';
export { trainGlosser, type TrainOptions } from './train.js';
export * from './cross-validate.js';
