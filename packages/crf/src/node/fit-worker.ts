import { parentPort, workerData } from 'node:worker_threads';
import { GlosskitError } from '@glosskit/core';
import { fitHere, type Fitter } from '../fixed/fitter.js';

try {
  parentPort?.postMessage(await fitHere(...(workerData as Parameters<Fitter>)));
} catch (error) {
  if (!(error instanceof GlosskitError)) throw error;
  parentPort?.postMessage(error.toJSON());
}
