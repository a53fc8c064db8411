// A thread that writes one input and measures `gloss` on it.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { readSentences } from '../shared-task.js';
import { describe, glosskit, measure, THIS_CHECKOUT } from '../timing/process.js';
import { withGaps, writeInput } from './inputs.js';

export interface Job {
  corpus: string;
  format: string;
  words: number;
  /** It holds the model. */
  folder: string;
}

const { corpus, format, words, folder } = workerData as Job;
const [input, output] = ['in', 'out'].map((name) => join(folder, `${name}-${format}-${words}`));
const sentences = readSentences(corpus).filter((own) => own.unalignedGloss === undefined);
await writeInput(input, format, withGaps(sentences, words));
const size = `${Math.round(statSync(input).size / 2 ** 20)} MB`;
const cost = measure(glosskit(THIS_CHECKOUT, 'gloss', input, '-m', 'model', '-o', output), folder);
for (const file of [input, output]) rmSync(file);
parentPort?.postMessage([size, describe({ ...cost, seconds: cost.cpuSeconds })]);
