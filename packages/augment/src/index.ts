export * from './augment.js';
export { skeletonizer, STEM, type StemRule } from './skeleton.js';
