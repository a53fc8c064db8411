export { fnv1a } from './hash.js';
export * from './model-signature.js';
export * from './problems.js';
export * from './random.js';
export * from './tasks.js';
