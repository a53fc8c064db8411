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
  python?: string;
}

function run(work: Work, checkout: string, folder: string, oneCore = false): Measured {
  mkdirSync(folder, { recursive: true });
  return medianOf(() => {
    const measured = measure(work.command(checkout), folder, oneCore);
    return work.timesItself ? { ...measured, seconds: Number(measured.output) } : measured;
  });
}

/** The tagging again, by python-crfsuite with the paper's features. It stands as the baseline. */
function peerRow(python: string, { guaSpa, guarani }: Workloads, scratch: string): string[] {
  const script = [python, join(THIS_CHECKOUT, 'tools/benchmark/python/tag_crfsuite.py')];
  measure([...script, 'train', guaSpa, scratch], scratch);
  const tagging = measure([...script, 'tag', scratch, guarani], scratch);
  return ['python-crfsuite, Guarani Wikipedia', describe(tagging), '', '', ''];
}

function compare(data: string, { baseline, others, python, only = '' }: Options): Promise<void> {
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
    if (python) rows.push(peerRow(python, workloads, scratch));
    printTable('Whole commands', ['Work', 'Baseline', 'One core', 'All cores', 'Ratio'], rows);
  });
}

export function registerSpeed(program: Command): void {
  program
    .command('speed')
    .description('time and peak memory of whole commands, beside an earlier release')
    .argument('<data>', 'the folder of corpora')
    .requiredOption('--baseline <folder>', 'a built checkout of the earlier release')
    .option('--python <path>', 'a Python that has python-crfsuite, to time beside the tagger')
    .option('--others', 'time the other commands instead of the main ones')
    .option('--only <pattern>', 'the rows whose names match, with the training that they need')
    .action(compare);
}
