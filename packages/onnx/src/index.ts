export * from './batches.js';
export * from './folder.js';
export * from './scores.js';
export * from './session.js';
export * from './tokenizer.js';
