// What any model needs to turn its own scores into a glossed sentence.
export * from './rankings.js';
export * from './segmentations.js';
