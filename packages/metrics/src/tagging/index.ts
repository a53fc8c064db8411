export * from './evaluate.js';
export * from './labels.js';
export * from './spans.js';
export type { ClassScores, ScoresByClass } from './tally.js';
