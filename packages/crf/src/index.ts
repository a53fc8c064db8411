export * from './lattice/index.js';
export * from './random.js';
