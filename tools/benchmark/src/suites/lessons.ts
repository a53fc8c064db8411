import { expectedCalibrationError, type Outcome } from '@glosskit/metrics';
import type { Command } from 'commander';
import { trainGlosser } from '../glossing/train.js';
import { outcomesOf, shareRight, split } from '../field/accuracy.js';
import { readCorpora } from '../field/corpora.js';
import { FIRST_SENTENCES } from '../field/effort.js';
import { mean, printTable } from '../table.js';

const SENTENCES = 200;
const COLUMNS = ['Segmented: taught', 'Segmented: retrained', 'Raw: taught', 'Raw: retrained'];

async function run(folder: string): Promise<void> {
  const corpora = readCorpora(folder);
  const results: Outcome[][][] = [];
  const times: number[] = [];
  for (const { sentences } of corpora) {
    const [training, gold] = split(sentences, SENTENCES);
    const taught = await trainGlosser(training.slice(0, FIRST_SENTENCES));
    for (const sentence of training.slice(FIRST_SENTENCES)) {
      const start = performance.now();
      taught.learn(sentence);
      times.push(performance.now() - start);
    }
    const glossers = [taught, await trainGlosser(training)];
    const row: Outcome[][] = [];
    for (const input of ['segmented', 'raw'] as const)
      for (const glosser of glossers) row.push(await outcomesOf(glosser, gold, input));
    results.push(row);
  }
  const percent = (among: Outcome[][][]): string[] =>
    COLUMNS.map((_, i) => (100 * mean(among.map((row) => shareRight(row[i])))).toFixed(1));
  const errors = COLUMNS.map((_, i) => expectedCalibrationError(results.flatMap((row) => row[i])));
  printTable(
    `Word accuracy after ${SENTENCES} sentences (%)`,
    ['Corpus', ...COLUMNS],
    [
      ...corpora.map(({ name }, i) => [name, ...percent([results[i]])]),
      ['Mean', ...percent(results)],
      ['Calibration error', ...errors.map((error) => error.toFixed(3))],
    ],
  );
  times.sort((a, b) => a - b);
  const at = (share: number): string => times[Math.floor(share * (times.length - 1))].toFixed(1);
  printTable('One lesson (ms)', ['Median', '99th percentile', 'Slowest'], [[0.5, 0.99, 1].map(at)]);
}

export function registerLessons(program: Command): void {
  program
    .command('lessons')
    .description('A model taught sentence by sentence, beside one trained on the same sentences')
    .argument('<folder>', "small corpora, as .txt files in the shared task's format")
    .action(run);
}
