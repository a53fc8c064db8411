/// <reference types="node" />
export { inFile } from './faults.js';
export {
  assertNotAnInput,
  assertPlaceForModel,
  holdsAModel,
  readBytes,
  statusOf,
} from './paths.js';
export * from './write-whole.js';
