import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { loadGlosser } from '@glosskit/glosser';
import { FORMAT_NAMES, readDocument, writeDocument } from '@glosskit/igt-format/formats';
import type { Command } from 'commander';
import { formatNamed, withGaps } from '../formats/inputs.js';
import type { Job } from '../formats/measure.js';
import { printTable } from '../table.js';
import { glosskit, inScratchFolder, measure, medianOf, THIS_CHECKOUT } from '../timing/process.js';

interface Options {
  words: number[];
  only?: string[];
  jobs: number;
}

const command = (...args: string[]): string[] => glosskit(THIS_CHECKOUT, ...args);

async function cellsOf(job: Job): Promise<string[]> {
  const worker = new Worker(new URL('../formats/measure.js', import.meta.url), { workerData: job });
  const [cells] = (await once(worker, 'message')) as [string[]];
  console.error(job.format, job.words, ...cells);
  return cells;
}

async function printSizes(corpus: string, options: Options, folder: string): Promise<void> {
  const { words: sizes, only: formats = FORMAT_NAMES } = options;
  measure(command('train', corpus, '-o', 'model'), folder);
  const jobs = formats.map((format) => sizes.map((words) => ({ corpus, format, words, folder })));
  const waiting = jobs.flat().sort((a, b) => b.words - a.words);
  const cells = new Map<Job, string[]>();
  const work = async (): Promise<void> => {
    for (let job = waiting.shift(); job; job = waiting.shift()) cells.set(job, await cellsOf(job));
  };
  await Promise.all(Array.from({ length: options.jobs }, work));
  const rows = jobs.map((own, i) => [
    `\`${formats[i]}\``,
    ...own.flatMap((job) => cells.get(job) ?? []),
  ]);
  const header = sizes.flatMap((count) => [`${count.toLocaleString('en')} words`, '`gloss`']);
  printTable('Reading, glossing, checking and writing', ['Format', ...header], rows);
}

/** The check reads the result and compares it with what was meant: a write, less the bare update. */
async function printCheck(file: string, folder: string): Promise<void> {
  const original = readDocument(readFileSync(file, 'utf8'));
  const count = original.sentences.reduce((sum, { words }) => sum + words.length, 0);
  // An analysis cannot be taken off lines that do not align.
  const faulty = new Set(
    original.problems.map(({ line = 0 }) =>
      original.sentences.findLastIndex((own) => (own.line ?? 0) <= line),
    ),
  );
  const gapped = withGaps(original.sentences, count).map((own, i) =>
    faulty.has(i) ? original.sentences[i] : own,
  );
  const source = writeDocument(original, gapped);
  writeFileSync(join(folder, 'gapped'), source);
  measure(command('train', 'gapped', '-o', 'own-model'), folder);
  const whole = medianOf(() => measure(command('gloss', 'gapped', '-m', 'own-model'), folder));
  const document = readDocument(source);
  const glosser = loadGlosser(readFileSync(join(folder, 'own-model')));
  const glossed = await glosser.gloss(document.sentences, { alternatives: 0 });
  const format = await formatNamed(document.format);
  const secondsOf = (work: () => unknown): number =>
    medianOf(() => {
      const start = performance.now();
      work();
      return { seconds: (performance.now() - start) / 1000 };
    }).seconds;
  const check =
    secondsOf(() => writeDocument(document, glossed)) -
    secondsOf(() => format.update(source, glossed));
  const added = `${((100 * check) / (whole.seconds - check)).toFixed(0)}%`;
  const row = [count, `${whole.seconds.toFixed(2)} s`, `${check.toFixed(2)} s`, added];
  printTable(
    `The check, on ${basename(file)}`,
    ['Words', '`gloss`', 'The check', 'It adds'],
    [row],
  );
}

export function registerFormats(program: Command): void {
  program
    .command('formats')
    .description('CPU time and peak memory of gloss in each format, at the size of a large project')
    .argument('<corpus>', 'a shared-task file, which is repeated to each size')
    .option('--words <n,n>', 'the sizes', (list) => list.split(',').map(Number), [50_000, 500_000])
    .option('--only <format...>', 'these formats alone')
    .option('--jobs <n>', 'how many to run at once', Number, Math.min(2, availableParallelism()))
    .action((corpus: string, options: Options) =>
      inScratchFolder((folder) => printSizes(resolve(corpus), options, folder)),
    );
  program
    .command('write-check')
    .description('what the check of a write adds to the time of gloss')
    .argument('<file>', 'a glossed file in a text format')
    .action((file: string) => inScratchFolder((folder) => printCheck(file, folder)));
}
