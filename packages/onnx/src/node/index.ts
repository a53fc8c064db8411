export { checkModel, checkSamples, type CheckOptions, type GraphReport } from './check.js';
export { nativeGpu, obstaclesTo } from './requirements.js';
