import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { crfRows, type Others } from '../timing/crf-rows.js';
import { otherWork } from '../timing/other-work.js';
import { inScratchFolder, measure, medianOf, THIS_CHECKOUT, type Cost } from '../timing/process.js';
import { printTimings, type Timings } from '../timing/timings.js';
import { Workloads, type Work } from '../timing/work.js';

interface Options extends Others {
  others?: boolean;
  only?: string;
  cpu?: boolean;
}

function timingsOf(work: Work, scratch: string, options: Options): Timings {
  const { baseline, python, others, cpu } = options;
  function time(command: string[], name: string, oneCore = false): Cost {
    const folder = join(scratch, name);
    mkdirSync(folder, { recursive: true });
    return medianOf(() => {
      const { seconds, cpuSeconds, megabytes, output } = measure(command, folder, oneCore);
      return { seconds: work.timesItself ? Number(output) : cpu ? cpuSeconds : seconds, megabytes };
    });
  }
  function timePeer(commands: string[][]): Cost {
    for (const command of commands.slice(0, -1)) measure(command, scratch);
    return time(commands[commands.length - 1], 'peer');
  }
  console.error(work.name);
  const ours = work.command(THIS_CHECKOUT);
  return {
    name: work.name,
    baseline: work.isNew ? undefined : time(work.command(baseline), 'baseline'),
    oneCore: others ? undefined : time(ours, 'ours', true),
    allCores: time(ours, 'ours'),
    peer: python && work.peer ? timePeer(work.peer(python)) : undefined,
  };
}

function compare(data: string, given: Options): Promise<void> {
  // The commands run in another folder.
  const python = given.python?.includes('/') ? resolve(given.python) : given.python;
  const options = { ...given, baseline: resolve(given.baseline), python };
  const isWanted = (name: string): boolean => new RegExp(options.only ?? '').test(name);
  return inScratchFolder((scratch) => {
    const workloads = new Workloads(resolve(data), scratch);
    const works = options.others
      ? otherWork(workloads)
      : [...workloads.main(), ...workloads.tenths()];
    const rows = works
      .filter(({ name }) => isWanted(name))
      .map((work) => timingsOf(work, scratch, options));
    if (!options.others && isWanted('CRF')) rows.push(...crfRows(workloads.data, scratch, options));
    printTimings(`${options.cpu ? 'CPU' : 'Wall'} time and peak memory`, rows);
  });
}

export function registerSpeed(program: Command): void {
  program
    .command('speed')
    .description('time and peak memory of whole commands, beside an earlier release')
    .argument('<data>', 'the folder of corpora')
    .requiredOption('--baseline <folder>', 'a built checkout of the earlier release')
    .option(
      '--python <path>',
      'a Python that has python-crfsuite, to time beside the tagger and the CRF',
    )
    .option('--others', 'time the other commands instead of the main ones')
    .option('--only <pattern>', 'the rows whose names match; name the training that they need too')
    .option('--cpu', 'give CPU time in place of wall time, for a machine that has other work')
    .action(compare);
}
