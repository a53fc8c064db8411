// Measures one corpus in a process of its own, so that its peak memory is its own.
// Arguments: the training file and the gold file, or one file to hold its last fifth out of.

import { readSentences } from '../shared-task.js';
import { measure } from './measure.js';

const [trainPath, goldPath] = process.argv.slice(2) as [string, string?];
const train = readSentences(trainPath);
const gold = goldPath ? readSentences(goldPath) : train.splice(Math.round(0.8 * train.length));
process.stdout.write(JSON.stringify(await measure(train, gold)));
