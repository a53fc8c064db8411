export * from './lattice.js';
export * from './online.js';
export * from './paths.js';
export * from './sequence.js';
