export * from './batches.js';
export * from './folder.js';
export * from './glosses.js';
export * from './scores.js';
export * from './segmentations.js';
export * from './session.js';
export * from './tokenizer.js';
