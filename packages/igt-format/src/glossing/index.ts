// What any model needs to turn its own scores into glossed sentences, and to join others.
export * from './copy.js';
export * from './ensemble.js';
export * from './holding.js';
export { mergeRankings, needsGlosses, withGlosses, type Ranking } from './rankings.js';
export * from './segmentations.js';
export * from './stream.js';
