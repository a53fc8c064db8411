export * from '../formats/index.js';
export * from './files.js';
export * from './folders.js';
