import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { printTable } from '../table.js';
import { describe, inScratchFolder, measure, medianOf, THIS_CHECKOUT } from '../timing/process.js';
import type { Measured } from '../timing/process.js';
import { Workloads, type Work } from '../timing/work.js';

interface Options {
  baseline: string;
  others?: boolean;
  only?: string;
}

function run(work: Work, checkout: string, folder: string, oneCore = false): Measured {
  mkdirSync(folder, { recursive: true });
  return medianOf(() => {
    const measured = measure(work.command(checkout), folder, oneCore);
    return work.timesItself ? { ...measured, seconds: Number(measured.output) } : measured;
  });
}

function compare(data: string, { baseline, others, only = '' }: Options): Promise<void> {
  return inScratchFolder((scratch) => {
    const workloads = new Workloads(resolve(data), scratch);
    const works = others ? workloads.others() : [...workloads.main(), ...workloads.tenths()];
    const rows = works
      .filter(({ name }) => new RegExp(only).test(name))
      .map((work) => {
        console.error(work.name);
        const before = run(work, resolve(baseline), join(scratch, 'baseline'));
        const ours = [true, false].map((oneCore) =>
          run(work, THIS_CHECKOUT, join(scratch, 'ours'), oneCore),
        );
        const ratio = `${(before.seconds / ours[1].seconds).toFixed(1)}×`;
        return [work.name, describe(before), ...ours.map(describe), ratio];
      });
    printTable('Whole commands', ['Work', 'Baseline', 'One core', 'All cores', 'Ratio'], rows);
  });
}

export function registerSpeed(program: Command): void {
  program
    .command('speed')
    .description('time and peak memory of whole commands, beside an earlier release')
    .argument('<data>', 'the folder of corpora')
    .requiredOption('--baseline <folder>', 'a built checkout of the earlier release')
    .option('--others', 'time the other commands instead of the main ones')
    .option('--only <pattern>', 'the rows whose names match, with the training that they need')
    .action(compare);
}
